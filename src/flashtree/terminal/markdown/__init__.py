"""Drawing the tree of a card's text."""
