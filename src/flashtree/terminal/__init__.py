"""Everything that draws or reads a key."""
