"""Brings returned exports and new revisions into the open review."""
