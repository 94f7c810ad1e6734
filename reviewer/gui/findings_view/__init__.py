"""The Findings view, in which the analyst follows each finding from confirming it to closing it."""
