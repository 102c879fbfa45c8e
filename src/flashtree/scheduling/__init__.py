"""Leitner rules and study days, as pure functions."""
