"""Classifying against embedding alone: `python -m tests.benchmarks.classifying TEXTS.csv [ROWS]`.

TEXTS.csv has the column text. Each side has one thread, so run it on a quiet computer.
"""

import csv
import os
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from reviewer.analysis.worker import Worker
from reviewer.language.embeddings import Embedder
from reviewer.language.models import MINILM, ensure_model
from reviewer.model.finding import Origin
from reviewer.model.specification import ImportChoices, Requirement, Source, Specification
from reviewer.review.checking import check_fully
from reviewer.review.opening import create_project, open_project

MOST_RATIO = 1.3


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(path, count=5000):
    os.environ["OMP_NUM_THREADS"] = os.environ["REVIEWER_WORKERS"] = "1"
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
            classifying = timed(lambda: check_fully(review, [Origin.CLASSIFIER]))
            embedder = Embedder(folder)
            embedding += timed(lambda: embedder.embed(texts[1::2]))
        with (
            open_project(Path(scratch, "p.review")) as review,
            mock.patch.object(Worker, "submit_batch", autospec=True, side_effect=Worker.submit_batch) as read,
        ):
            rerun = timed(lambda: check_fully(review, [Origin.CLASSIFIER]))
    ratio = classifying / embedding
    print(
        f"{len(texts):,} requirements: embedding {embedding:.1f} s, classifying {classifying:.1f} s, ratio {ratio:.2f}"
    )
    print(f"Rerun after reopening: {rerun:.2f} s, {read.call_count} batches computed")
    return int(ratio > MOST_RATIO or read.called)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
