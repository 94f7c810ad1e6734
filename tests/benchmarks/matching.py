"""Measures how revisions are matched: `python -m tests.benchmarks.matching --help`."""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from reviewer.extraction import read_file
from reviewer.review.opening import create_project
from reviewer.review.revisions.pairing import pair_up
from reviewer.review.revisions.revision import Revision
from reviewer.review.revisions.similarity import plain
from tests.review.revisions.drafts import invented, numbered, revised, specification_of

SIZES, MOST_RATIO = (5_000, 50_000), 12


def cost(size, verb):
    """CPU seconds to plan a renumbered revision, and to commit it."""
    rows = invented(size + size // 10)
    old, spare = rows[:size], [row for row in rows[size:] if not row.lead_in]
    new = numbered(revised(old, spare, random.Random(1))[0])
    new = [replace(row, text=row.text.replace("shall", verb)) for row in new]
    with (
        tempfile.TemporaryDirectory() as folder,
        create_project(Path(folder, "p.review"), specification_of(old), None) as review,
    ):
        (document,) = review.state.documents.values()
        specification = specification_of(new)
        start = time.process_time()
        merge = Revision(review, document, specification, None)({})
        planned = time.process_time()
        merge.perform(review)
        return planned - start, time.process_time() - planned


def speed():
    worst = 0
    for title, verb in (("a tenth reworded", "shall"), ("every sentence reworded", "must")):
        # Interleaved, and the middle one of three, because other work disturbs even CPU time.
        runs = [[cost(size, verb) for size in SIZES] for _ in range(3)]
        for step, name in enumerate(("match", "commit")):
            small, large = (sorted(run[at][step] for run in runs)[1] for at in range(len(SIZES)))
            print(f"{title}, {name}: {small:.2f} s and {large:.2f} s, ratio {large / small:.1f}", flush=True)
            worst = max(worst, large / small) if name == "match" else worst
    return int(worst > MOST_RATIO)


def score(old, new, truth, tally):
    """Counts for the matcher, and for the baseline that pairs equal texts in their order."""
    pairing = pair_up(old, new)
    texts = {row.key: plain(row.text) for row in [*old, *new]}
    waiting = {}
    for row in old:
        waiting.setdefault(texts[row.key], []).append(row.key)
    baseline = {row.key: waiting[texts[row.key]].pop(0) for row in new if waiting.get(texts[row.key])}
    asked = {doubt.new: doubt.old for doubt in pairing.doubts}
    tally["true pairs"] += len(truth)
    tally["reworded"] += sum(texts[one] != texts[other] for one, other in truth.items())
    mistaken = ((key, other) for key, other in pairing.sure.items() if truth.get(key) != other)
    tally["sure wrong, with equal words"] += sum(texts[one] == texts[other] for one, other in mistaken)
    for name, pairs in (("sure", pairing.sure), ("asked", asked), ("baseline", baseline)):
        right = sum(truth.get(key) == other for key, other in pairs.items())
        tally.update({f"{name} right": right, f"{name} wrong": len(pairs) - right})


def simulated(paths):
    for path in paths:
        rows, tally = read_file(path).requirements, Counter()
        lead_ins = {row.lead_in for row in rows}
        for seed in range(10):
            chance = random.Random(seed)
            # The inserted rows are the document's own, held back from the first revision.
            spare = [row for row in rows if not row.lead_in and row.key not in lead_ins and chance.random() < 0.1]
            old = [replace(row, columns=()) for row in rows if row not in spare]
            new, truth = revised(old, spare, chance, edits=1 + seed % 3)
            score(numbered(old, False), numbered([replace(row, columns=()) for row in new], False), truth, tally)
        print(path.name, dict(tally))


def real(first, second):
    old, new = read_file(first).requirements, read_file(second).requirements
    keys = {plain(row.id): row.key for row in old}
    truth = {row.key: keys[plain(row.id)] for row in new if plain(row.id) in keys}
    score(numbered(old, False), numbered(new, False), truth, tally := Counter())
    print(first.name, second.name, dict(tally))


def main():
    parser = argparse.ArgumentParser(description="With no option, times 5,000 and 50,000 rows.")
    parser.add_argument("--simulate", nargs="+", type=Path, metavar="FILE", help="revise these at random, ids hidden")
    parser.add_argument(
        "--pair", nargs=2, type=Path, metavar="FILE", help="two versions whose hidden ids are the truth"
    )
    arguments = parser.parse_args()
    if arguments.simulate:
        return simulated(arguments.simulate)
    return real(*arguments.pair) if arguments.pair else speed()


if __name__ == "__main__":
    sys.exit(main())
