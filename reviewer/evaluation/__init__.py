"""Studies that score the detectors on labelled files."""
