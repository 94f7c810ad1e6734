"""Classifying against embedding alone: `python -m tests.benchmarks.classifying TEXTS.csv [ROWS]`.

TEXTS.csv has the column text. Times are CPU seconds on one thread.
"""

import csv
import os
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from reviewer.language.embeddings import Embedder
from reviewer.language.models import MINILM, ensure_model
from reviewer.model.specification import ImportChoices, Requirement, Source, Specification
from reviewer.review.checking import check_fully
from reviewer.review.classifying import jobs
from reviewer.review.classifying.running import classify_fully
from reviewer.review.opening import create_project, open_project

MOST_RATIO = 1.3


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main(path, count=5000):
    os.environ["OMP_NUM_THREADS"] = "1"
    with Path(path).open(encoding="utf-8", newline="") as file:
        texts = list(dict.fromkeys(row["text"] for row in csv.DictReader(file)))[: int(count)]
    requirements = tuple(Requirement(f"R-{number}", text) for number, text in enumerate(texts))
    specification = Specification(Source("texts.csv", b"texts"), ImportChoices(), requirements)
    folder = ensure_model(MINILM)
    Embedder(folder)  # neither side pays for the imports
    with tempfile.TemporaryDirectory() as scratch:
        with create_project(Path(scratch, "p.review"), specification, None) as review:
            check_fully(review)
            # Half before and half after, so that a change in the machine's load hits both sides.
            embedding = timed(lambda: Embedder(folder).embed(texts[::2]))
            classifying = timed(lambda: classify_fully(review))
            embedder = Embedder(folder)
            embedding += timed(lambda: embedder.embed(texts[1::2]))
        with (
            open_project(Path(scratch, "p.review")) as review,
            mock.patch.object(jobs, "read", wraps=jobs.read) as read,
        ):
            check_fully(review)
            rerun = timed(lambda: classify_fully(review))
    ratio = classifying / embedding
    print(
        f"{len(texts):,} requirements: embedding {embedding:.1f} s, classifying {classifying:.1f} s, ratio {ratio:.2f}"
    )
    print(f"Rerun after reopening: {rerun:.2f} s, {read.call_count} batches embedded")
    return int(ratio > MOST_RATIO or read.called)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
