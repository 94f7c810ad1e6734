"""Describes the finding of the classifier, which runs after the rules."""
