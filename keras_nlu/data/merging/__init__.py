"""Joins what several files hold into one data set."""
