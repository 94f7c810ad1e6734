"""Splits by content, so that every copy of a sentence lands in one fold, in any file and on any machine."""

import hashlib

from reviewer.model.finding import normal_phrase

FOLDS = 10


def digest(text: str) -> str:
    """Recognises a text without holding it."""
    return hashlib.sha256(normal_phrase(text).encode("utf-8", "replace")).hexdigest()[:8]


def fold_of(text: str, folds: int = FOLDS) -> int:
    return int(digest(text), 16) % folds
