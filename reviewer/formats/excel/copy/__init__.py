"""A copy of the analyst's own workbook, with the review in added columns."""
