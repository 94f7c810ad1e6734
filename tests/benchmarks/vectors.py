"""Searches bases of the paper's size, beside a bare NumPy product, and times the embedder.

    python tests/benchmarks/vectors.py [PAGES]

The vectors are random, in bases that are stored as real ones are. Times are CPU seconds on one thread.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import contextlib
import resource
import sqlite3
import statistics
import sys
import tempfile
import time

import numpy as np

from reviewer.detectors.pragmatic.domain import CHUNKS_A_PAGE
from reviewer.detectors.pragmatic.knowledge.bases import CHUNKS, VECTORS, DomainBases
from reviewer.detectors.pragmatic.knowledge.crawl import DEFAULT_PAGES
from reviewer.detectors.pragmatic.knowledge.embedders import LocalVectors
from reviewer.detectors.pragmatic.knowledge.library import BasesInfo
from reviewer.host.folders import HOME_VARIABLE
from reviewer.language.embeddings import DIMENSIONS
from reviewer.language.models import MINILM, ensure_model

MOST_RATIO, MOST_GIGABYTES = 1.2, 2
ROUNDS = 11


def unit_vectors(count, chance):
    vectors = chance.standard_normal((count, DIMENSIONS), np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def stored_bases(pages, chance):
    texts = (pages // 300, pages * 4 // 9, pages - pages // 300 - pages * 4 // 9)  # shared out as in the paper's DUAP
    info = BasesInfo("Benchmark", "key", "random", DIMENSIONS, texts, tuple(CHUNKS_A_PAGE * n for n in texts), "", "")
    info.folder.mkdir(parents=True)
    with (info.folder / VECTORS).open("wb") as file:
        for first in range(0, sum(info.chunks), 10_000):
            file.write(unit_vectors(min(10_000, sum(info.chunks) - first), chance).tobytes())
    with contextlib.closing(sqlite3.connect(info.folder / CHUNKS)) as database, database:
        database.execute("CREATE TABLE chunks (row INTEGER PRIMARY KEY, level, title, text, address)")
        rows = ((row, "word " * 200) for row in range(sum(info.chunks)))
        database.executemany("INSERT INTO chunks VALUES (?, 0, 'Title', ?, '')", rows)
    return info


def seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def time_search(pages):
    chance = np.random.default_rng(0)
    info = stored_bases(pages, chance)
    bases, met = DomainBases(info), True
    print(f"{pages:,} pages, {sum(info.chunks):,} vectors of {DIMENSIONS} numbers")
    bases.search(unit_vectors(256, chance), 3)
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    print(f"Peak memory after 256 questions, the mapped file included: {gigabytes:.2f} GB")
    matrix = np.fromfile(info.folder / VECTORS, np.float32).reshape(-1, DIMENSIONS)
    for count in (1, 8, 64):
        queries = unit_vectors(count, chance)
        times = [(seconds(bases.search, queries, 3), seconds(np.matmul, queries, matrix.T)) for _ in range(ROUNDS)]
        ours, bare = (statistics.median(column) for column in zip(*times, strict=True))
        print(f"{count:3} questions: {ours:.3f} s, bare product {bare:.3f} s, ratio {ours / bare:.2f}")
        met &= ours / bare <= MOST_RATIO
    return met and gigabytes < MOST_GIGABYTES


def time_embedder(embedder):
    chunks = [f"{n} " + "the valve limits the pressure in the pipe and " * 28 for n in range(48)]
    embedder.embed(chunks[:1])
    each = seconds(embedder.embed, chunks) / len(chunks)
    crawl = each * DEFAULT_PAGES * CHUNKS_A_PAGE / 60
    print(f"Embedding: {1 / each:.1f} full chunks a second, so {crawl:.1f} minutes for {DEFAULT_PAGES} pages")


if __name__ == "__main__":
    folder = ensure_model(MINILM)
    with tempfile.TemporaryDirectory() as os.environ[HOME_VARIABLE]:
        is_met = time_search(int(sys.argv[1]) if len(sys.argv) > 1 else 45_000)
    time_embedder(LocalVectors(folder))
    sys.exit(not is_met)
