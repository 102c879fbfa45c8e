"""Reading and comparing numbers and formulas."""
