"""Word: the reader, documents with comments and tracked changes, and reading their replies back."""
