"""The two sources of vectors, behind one interface, and a cache in front of either."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from reviewer.detectors.pragmatic.knowledge.chunks import PAPER_TOKENS
from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.detectors.pragmatic.knowledge.model_server import ModelServer
from reviewer.detectors.pragmatic.knowledge.store import Store, key_of
from reviewer.detectors.pragmatic.knowledge.web import ServerFault
from reviewer.language.embeddings import MAX_TOKENS, Embedder
from reviewer.language.models import MINILM
from reviewer.model.progress import Progress, silent

_AT_ONCE = 32


class VectorSource(Protocol):
    name: str  # vectors and thresholds hold for one name only
    chunk_tokens: int

    def count_tokens(self, text: str) -> int: ...

    def embed(self, texts: Sequence[str]) -> Vectors: ...


class LocalVectors(Embedder):
    name = MINILM.folder_name
    chunk_tokens = min(PAPER_TOKENS, MAX_TOKENS - 2)  # two go to the marks of start and end


class ServedVectors:
    def __init__(self, name: str, server: ModelServer, model: str, input_tokens: int) -> None:
        self.name = name
        self.chunk_tokens = min(PAPER_TOKENS, input_tokens - 2)
        self._server = server
        self._model = model

    def count_tokens(self, text: str) -> int:
        """A guess for one word: the server does not share its tokenizer."""
        return 1 + len(text.encode("utf-8", "replace")) // 6

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = np.array(self._server.embed(self._model, list(texts)))
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        if not (np.isfinite(lengths).all() and lengths.all()):
            raise ServerFault("The server returned an empty embedding.")
        unit: Vectors = (vectors / lengths).astype(np.float32)
        return unit


class CachedVectors:
    def __init__(self, source: VectorSource, store: Store) -> None:
        self.source = source
        self._store = store

    def embed(self, texts: Sequence[str], progress: Progress = silent) -> Vectors:
        keys = [key_of(self.source.name, text) for text in texts]
        known = self._store.get_many(keys)
        lacking = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        missing = sorted(lacking, key=lambda key: len(lacking[key]))
        for first in range(0, len(missing), _AT_ONCE):
            progress(first, len(missing))
            batch = missing[first : first + _AT_ONCE]
            vectors = self.source.embed([lacking[key] for key in batch])
            made = {key: vector.tobytes() for key, vector in zip(batch, vectors, strict=True)}
            self._store.put(made)
            known |= made
        if len({len(vector) for vector in known.values()}) > 1:
            raise ServerFault("The embedding model's vectors have changed their size. Clear the cache.")
        return np.frombuffer(b"".join(known[key] for key in keys), np.float32).reshape(len(keys), -1 if keys else 0)
