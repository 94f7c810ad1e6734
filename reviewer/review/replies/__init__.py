"""Merges what the readers of an export wrote in it. See docs/revisions.md."""
