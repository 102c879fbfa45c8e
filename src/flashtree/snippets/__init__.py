"""Running a card's code, in the sandbox or in full Python."""
