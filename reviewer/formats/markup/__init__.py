"""Walks of HTML, Markdown and plain text."""
