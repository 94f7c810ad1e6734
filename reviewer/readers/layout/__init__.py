"""Finds the requirements in paragraphs and tables, whichever format they came from."""
