"""The study screen, and the keys that drive it."""
