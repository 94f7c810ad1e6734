"""The classifier in a review: scores, the advisory finding, labels and the project's models."""
