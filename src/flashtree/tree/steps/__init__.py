"""A recording as plain, bounded steps. Each is a dict whose `kind` says how to draw it."""
