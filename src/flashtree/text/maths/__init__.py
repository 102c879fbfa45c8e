"""LaTeX: one parser, and the forms in which a formula is shown."""
