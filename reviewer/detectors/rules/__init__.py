"""The tiered detectors."""
