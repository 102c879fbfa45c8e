"""Bringing a source's cards into the library, and keeping them up to date with it."""
