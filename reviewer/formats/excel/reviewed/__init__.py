"""The reviewed workbook."""
