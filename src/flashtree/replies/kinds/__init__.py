"""One class for each kind of reply."""
