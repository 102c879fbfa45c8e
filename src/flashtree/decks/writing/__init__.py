"""Changing a deck file, leaving the rest of it as it was typed."""
