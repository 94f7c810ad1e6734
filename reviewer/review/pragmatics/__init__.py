"""The pragmatic check within a review: its input, its runs, its stored results and its knowledge bases."""
