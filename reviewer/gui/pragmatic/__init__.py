"""The pragmatic check in the window."""
