"""Runs every detector: one scheduler, one pool of worker processes and one cache."""
