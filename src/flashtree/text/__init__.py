"""Card text: Markdown, LaTeX, cloze blanks and templates."""
