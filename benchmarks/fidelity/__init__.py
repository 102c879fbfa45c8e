"""Imported Anki cards, compared with what Anki shows."""
