"""Walks of spreadsheets: each sheet is one table, and each cell is the text that it shows."""
