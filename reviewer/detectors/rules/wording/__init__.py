"""Words and phrases that cannot be verified."""
