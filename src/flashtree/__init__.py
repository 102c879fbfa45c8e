"""Spaced-repetition flashcards whose answers are checked against computed values."""

__version__ = "0.2.0"
