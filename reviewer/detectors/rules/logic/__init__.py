"""Negation, quantifiers and operators."""
