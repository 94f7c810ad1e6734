"""The vocabulary of the product as frozen dataclasses. Imports nothing else of ours."""
