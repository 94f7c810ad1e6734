"""Word documents with comments and tracked changes."""
