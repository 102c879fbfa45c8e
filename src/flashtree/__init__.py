"""Spaced-repetition flashcards whose answers are checked against computed values."""

__version__ = "0.1.0"
