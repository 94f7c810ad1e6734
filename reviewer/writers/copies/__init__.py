"""Copies of the analyst's own spreadsheet, with the review in added columns."""
