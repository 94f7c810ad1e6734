"""Turns a review into a file, one module for each format."""
