"""Cards from other tools' Markdown."""
