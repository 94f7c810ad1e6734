"""Rules that compare requirements with each other."""
