"""Each file format in one place: reading it, writing it, and reading our own exports back."""
