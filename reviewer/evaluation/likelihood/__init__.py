"""Fits the tagger and the likelihood model, and measures them on documents that they were not fitted to."""
