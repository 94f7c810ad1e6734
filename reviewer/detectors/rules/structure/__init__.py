"""Sentences that can be grouped in more than one way."""
