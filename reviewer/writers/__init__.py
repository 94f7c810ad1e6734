"""Writes a review out, one module or package for each format. Cheap to import: a format loads when it is used."""

from reviewer.writers.formats import FORMATS, ExportFormat, format_for, write_report
from reviewer.writers.selection import ExportOptions

__all__ = ["FORMATS", "ExportFormat", "ExportOptions", "format_for", "write_report"]
