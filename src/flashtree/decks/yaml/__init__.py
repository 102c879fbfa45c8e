"""Reading a deck's YAML as it was typed, and explaining what is wrong with it."""
