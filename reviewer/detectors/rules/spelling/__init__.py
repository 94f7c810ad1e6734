"""Rules about spelling, and about the language that a row is in."""
