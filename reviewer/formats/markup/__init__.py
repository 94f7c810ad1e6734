"""Walks of HTML, web archives, Markdown and plain text."""
