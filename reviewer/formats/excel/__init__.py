"""Workbooks: the readers, the reviewed workbook, an annotated copy of the source, and reading those two back."""
