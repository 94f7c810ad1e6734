"""Profile files: reading and writing them, the shipped ones, and glossaries from other files."""
