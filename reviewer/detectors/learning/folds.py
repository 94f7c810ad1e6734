"""Splits by content, so that no model is scored on a copy or a variant of what it was fitted to."""

import hashlib
from collections.abc import Sequence

from reviewer.model.finding import normal_phrase

_LEAST_COSINE = 0.75
_BLOCK = 500  # rows compared at once, which bounds the memory


def digest(text: str) -> str:
    """Recognises a text without holding it."""
    return hashlib.sha256(normal_phrase(text).encode("utf-8", "replace")).hexdigest()[:8]


def near_copy_groups(texts: Sequence[str]) -> list[int]:
    """A number for each text. Texts share it when a chain of near copies joins them; figures do not count."""
    from scipy.sparse import vstack
    from scipy.sparse.csgraph import connected_components
    from sklearn.feature_extraction.text import TfidfVectorizer

    worded = [text if any(character.isalpha() for character in text) else "wordless" for text in texts]
    vectors = TfidfVectorizer(binary=True, token_pattern=r"[^\W\d_]+").fit_transform(worded)
    near = [vectors[start : start + _BLOCK] @ vectors.T >= _LEAST_COSINE for start in range(0, len(texts), _BLOCK)]
    groups: list[int] = connected_components(vstack(near), directed=False)[1].tolist()
    return groups
