"""Cards from spreadsheets and delimited text."""
