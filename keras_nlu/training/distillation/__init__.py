"""Trains the compact encoder from the shipped weights, from a teacher, or from both."""
