"""What one run of the code means for its card: text, claims and the expected reply."""
