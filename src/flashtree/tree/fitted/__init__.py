"""What a fit leaves behind: its data and names, its nodes, and the ways to read them."""
