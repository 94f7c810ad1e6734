"""Writes and searches the three bases of a domain.

They are one memory-mapped matrix, ordered by level, so each base is a prefix of it. The chunks' texts stay on disk.
"""

import contextlib
import shutil
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import msgspec
import numpy as np

from reviewer.detectors.pragmatic.knowledge.chunks import chunk_spans
from reviewer.detectors.pragmatic.knowledge.embedders import CachedVectors, VectorSource
from reviewer.detectors.pragmatic.knowledge.index import Vectors, nearest
from reviewer.detectors.pragmatic.knowledge.library import (
    MANIFEST,
    BasesInfo,
    Expertise,
    SourceText,
    bases_folder,
    remove_bases,
)
from reviewer.detectors.pragmatic.knowledge.store import Store, key_of
from reviewer.host.files import cannot_write, replacing
from reviewer.model.action import now
from reviewer.model.errors import ReviewerError
from reviewer.model.keys import new_key
from reviewer.model.progress import Progress, silent

VECTORS, CHUNKS = "vectors.f32", "chunks.sqlite"
_AT_ONCE = 32


@dataclass(frozen=True, slots=True)
class Neighbour:
    score: float
    chunk: SourceText
    vector: Vectors


class DomainBases:
    def __init__(self, info: BasesInfo) -> None:
        self.info = info
        try:
            shape = (sum(info.chunks), info.dimensions)
            self._matrix = np.asarray(np.memmap(info.folder / VECTORS, np.float32, "r", shape=shape))
        except (OSError, ValueError) as error:
            raise self._damaged() from error

    def search(self, queries: Vectors, count: int) -> list[list[list[Neighbour]]]:
        """For each query and each level, the nearest of the chunks that this level adds. It reads the matrix once."""
        if queries.shape[1] != self.info.dimensions:
            raise self._damaged()
        ranked: list[list[list[tuple[int, float]]]] = [[] for _ in queries]
        for start, end in pairwise(accumulate(self.info.chunks, initial=0)):
            rows, scores = nearest(self._matrix[start:end], queries, count)
            for levels, own_rows, own_scores in zip(ranked, (rows + start).tolist(), scores.tolist(), strict=True):
                levels.append(list(zip(own_rows, own_scores, strict=True)))
        chunks = self._chunks({row for levels in ranked for best in levels for row, _ in best})
        return [
            [[Neighbour(score, chunks[row], self._matrix[row]) for row, score in best] for best in levels]
            for levels in ranked
        ]

    def _chunks(self, rows: Iterable[int]) -> dict[int, SourceText]:
        query = "SELECT level, title, text, address FROM chunks WHERE row = ?"
        try:
            with contextlib.closing(sqlite3.connect(self.info.folder / CHUNKS)) as database:
                found = {row: database.execute(query, (row,)).fetchone() for row in rows}
            return {row: SourceText(Expertise(level), *rest) for row, (level, *rest) in found.items()}
        except (sqlite3.Error, TypeError, ValueError) as error:
            raise self._damaged() from error

    def _damaged(self) -> ReviewerError:
        return ReviewerError(f"The knowledge bases “{self.info.name}” are damaged or out of date. Build them again.")


def best_in_base(added: Sequence[Sequence[Neighbour]], level: Expertise, count: int) -> list[Neighbour]:
    """From one query's result: the nearest chunks of a level's whole base, which includes the levels below."""
    return sorted((found for best in added[: level + 1] for found in best), key=lambda found: -found.score)[:count]


def build_bases(
    name: str,
    texts: Iterable[SourceText],
    embedder: VectorSource,
    source: str,
    keywords: Sequence[str] = (),
    progress: Progress = silent,
) -> BasesInfo:
    """Bases of that name are replaced only once the new ones are whole. `progress` counts the chunks embedded."""
    key = new_key()
    folder, unfinished = bases_folder() / key, Store(f"build-{key_of(name.casefold())}")
    try:
        folder.mkdir(parents=True)
        with (
            contextlib.closing(sqlite3.connect(folder / CHUNKS)) as database,
            contextlib.closing(database.cursor()) as stored,  # left open, it would keep Windows from deleting the file
            (folder / VECTORS).open("wb") as file,
        ):
            text_counts, chunk_counts = _store_chunks(database, texts, embedder)
            vectors, done, dimensions = CachedVectors(embedder, unfinished), 0, 0
            stored.execute("SELECT text FROM chunks ORDER BY row")
            while batch := stored.fetchmany(_AT_ONCE):
                progress(done, sum(chunk_counts))
                embedded = vectors.embed([text for (text,) in batch])
                file.write(embedded.tobytes())
                done, dimensions = done + len(batch), embedded.shape[1]
        info = BasesInfo(
            name, key, embedder.name, dimensions, text_counts, chunk_counts, source, now(), tuple(keywords)
        )
        with replacing(folder / MANIFEST) as draft:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(info)))
    except BaseException as error:
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, OSError | sqlite3.Error):
            raise cannot_write(folder, error if isinstance(error, OSError) else OSError(error)) from error
        raise
    unfinished.clear()
    remove_bases(name, but=key)
    return info


def _store_chunks(
    database: sqlite3.Connection, texts: Iterable[SourceText], embedder: VectorSource
) -> tuple[tuple[int, int, int], tuple[int, int, int]]:
    """`texts` come level by level. A chunk that a lower level already has is not stored again."""
    database.execute("CREATE TABLE chunks (row INTEGER PRIMARY KEY, level INTEGER, title, text, address)")
    sources, chunks = [0, 0, 0], [0, 0, 0]
    seen: set[str] = set()
    for text in texts:
        assert not any(chunks[text.level + 1 :])
        sources[text.level] += 1
        for start, end in chunk_spans(text.text, embedder.chunk_tokens, embedder.count_tokens):
            if (digest := key_of(chunk := text.text[start:end])) not in seen:
                values = (len(seen), int(text.level), text.title, chunk, text.address)
                database.execute("INSERT INTO chunks VALUES (?, ?, ?, ?, ?)", values)
                seen.add(digest)
                chunks[text.level] += 1
    database.commit()
    if not chunks[Expertise.NOVICE]:
        raise ReviewerError("No text was found for the novice level, so there are no readings to compare.")
    return (sources[0], sources[1], sources[2]), (chunks[0], chunks[1], chunks[2])
