"""Reading Anki packages, and what an export must know of their notes."""
