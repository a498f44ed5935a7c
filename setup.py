"""Shim for tools that predate pyproject.toml, which holds all the settings."""

from setuptools import setup

setup()
