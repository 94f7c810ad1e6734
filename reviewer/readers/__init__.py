"""Turns a specification file into requirements, one module for each format."""
