"""Turns a file's bytes into text, trees or rows, each part of which knows its line."""
