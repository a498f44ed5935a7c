"""The package's version, which each model records."""

__version__ = "0.2.0"
