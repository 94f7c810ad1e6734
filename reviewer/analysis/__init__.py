"""Runs the detectors: batches, the cache and the worker processes."""
