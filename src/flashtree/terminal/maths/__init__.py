"""LaTeX formulas as Unicode text. What is not on the allow-list is left as its source."""
