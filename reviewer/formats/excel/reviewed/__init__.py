"""The reviewed workbook. `layout` names its sheets and columns, and imports no spreadsheet library."""
