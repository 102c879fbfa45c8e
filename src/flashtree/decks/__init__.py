"""The card model, YAML in and out, and recognising an edited card."""
