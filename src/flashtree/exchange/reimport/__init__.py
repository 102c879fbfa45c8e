"""Importing a source again without losing the user's edits."""
