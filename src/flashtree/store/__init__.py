"""SQLite: progress, the review log, consent, and the rebuildable deck index."""
