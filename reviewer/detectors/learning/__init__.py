"""Fitting and measuring: metrics, folds, and weights as plain data."""
