"""The Markdown of cards: a cautious dialect, in which text that looks like code stays as typed."""
