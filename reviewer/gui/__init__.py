"""The window. Only this package imports Qt."""

import builtins

import PySide6  # noqa: F401

# For the sake of `from __feature__ import`, which is not used here, PySide would read the source of every later import.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
