"""Benchmarks of accuracy, speed and assistant behaviour. See docs/benchmarks.md."""
