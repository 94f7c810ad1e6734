"""Numbers, limits, comparisons and times."""
