"""Measures the detectors against labels, and refits their weights."""
