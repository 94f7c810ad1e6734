"""Repeats the study of the hybrid classifier paper on a labelled file. docs/classifier.md describes it."""
