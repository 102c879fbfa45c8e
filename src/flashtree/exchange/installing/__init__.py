"""Installing flashtree decks whole, and updating them from their source."""
