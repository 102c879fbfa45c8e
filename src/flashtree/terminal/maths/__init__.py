"""Display formulas, set in two dimensions."""
