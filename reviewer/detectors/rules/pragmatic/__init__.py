"""Describes the findings of the pragmatic check, which runs apart from the rules."""
