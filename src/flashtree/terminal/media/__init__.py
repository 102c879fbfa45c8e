"""Pictures drawn in a card, and pictures and sounds handed to other programs."""
