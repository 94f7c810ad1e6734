"""The pragmatic check: finds what a novice and an expert would read differently, and drafts the fix."""
