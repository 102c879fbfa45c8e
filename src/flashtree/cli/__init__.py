"""Arguments in, exit status out. The real clock, paths and config enter here."""
