"""Step 7: the study that scores and calibrates the pragmatic check, and the rating of its rewrites."""
