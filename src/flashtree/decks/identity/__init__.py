"""Which card found now is which card known before."""
