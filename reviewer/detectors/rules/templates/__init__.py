"""Sentence templates. A profile's template switches its rule on, and that rule names each row's pattern."""
