"""Matches a new revision of a document with the rows under review. See docs/revisions.md."""
