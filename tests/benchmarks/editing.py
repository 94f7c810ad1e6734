"""Times a replace in a long cell with many decisions: `python -m tests.benchmarks.editing`. Exits with 1 on a miss."""

import os
import sys
import tempfile
import time
from pathlib import Path

from reviewer.extraction import read_source
from reviewer.host.folders import HOME_VARIABLE
from reviewer.model.checks import Detections, RowResult
from reviewer.model.decision import State
from reviewer.model.finding import Finding, Origin
from reviewer.model.spans import compare
from reviewer.model.specification import Source
from reviewer.review import editing, triage
from reviewer.review.opening import create_project, open_project

DECISIONS, MOST_SECONDS, MOST_GROWTH = 252, 1.0, 3.0  # the growth is for twice the text and twice the decisions
SIZES = DECISIONS, 2 * DECISIONS
SENTENCE = (
    "When the operator presses button B{:04} on the panel, "
    "the pump shall stop quickly and then report the state of the valve. "
)
REPLACEMENTS = {
    "one word": ("B0100", "S1"),
    "a word in every sentence": ("pump", "cooling fan"),
    "the neighbours of every finding": ("stop quickly and", "halt quickly or"),
    "every flagged word": ("quickly", "rapidly"),
}


def flag(review, key):
    """Stands in for the recheck, which runs in another process."""
    text, found, start = review.state.rows[key].text, [], 0
    for word in text.split(" "):
        if word in ("quickly", "rapidly"):
            found.append(Finding("vague-term", 2, start, start + len(word), word, "How fast?"))
        start += len(word) + 1
    review.findings.take(Origin.RULE, Detections({key: RowResult(tuple(found))}))


def cost(count, old, new):
    """CPU seconds to make the edit and judge the findings again, and how many decisions still hold."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE], path = str(Path(folder, "home")), Path(folder, "p.review")
        specification = read_source(Source("spec.csv", b"ID,Requirement\nR-1,The pump shall stop."))
        with create_project(path, specification, None) as review:
            (key,), text = review.state.order, "".join(map(SENTENCE.format, range(count)))
            editing.edit_text(review, key, text)
            flag(review, key)
            triage.decide(review, review.findings.of(key), State.DISMISSED)
        with open_project(path) as review:
            flag(review, key)
            editing.set_cells(review, [(key, "comment", "Read.")])  # the first action after opening makes a backup
            compare.cache_clear()
            start = time.process_time()
            editing.edit_text(review, key, text.replace(old, new))
            flag(review, key)
            seconds = time.process_time() - start
            return seconds, sum(judged.state is State.DISMISSED for judged in review.findings.of(key))


def main():
    print(f"{DECISIONS * len(SENTENCE.format(0)):,} characters, {DECISIONS} decisions")
    is_met = True
    for name, replacement in REPLACEMENTS.items():
        (seconds, holding), (doubled, _) = (min(cost(size, *replacement) for _ in range(3)) for size in SIZES)
        print(f"Replacing {name}: {seconds:.3f} s, {doubled / seconds:.1f} times at twice the size, {holding} hold")
        is_met &= seconds < MOST_SECONDS and doubled < MOST_GROWTH * seconds
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
