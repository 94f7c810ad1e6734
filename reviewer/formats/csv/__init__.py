"""CSV and TSV: the reader, the table of findings, and an annotated copy of the source."""
