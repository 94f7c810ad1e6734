"""The spreadsheet of requirements."""
