"""The walk of a Word document."""
