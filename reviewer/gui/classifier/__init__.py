"""The classifier in the window."""
