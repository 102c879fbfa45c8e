"""Whole-process timings of the commands, beside their peers. See docs/benchmarks.md."""
