"""What an analyst's labels gain, on a file that the default model never saw.

python -m reviewer.evaluation.hybrid.learning_curve LABELLED.csv [COLUMN ...]

With columns named, a row is ambiguous when any of them is filled in. Otherwise the column label says so.
"""

import csv
import sys
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
from sklearn.model_selection import GroupShuffleSplit

from reviewer.detectors.classifier import training
from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.neighbours import Neighbours
from reviewer.detectors.classifier.reader import read_texts
from reviewer.detectors.classifier.reading import decode_reading
from reviewer.detectors.classifier.verdict import THRESHOLD, RowFeatures
from reviewer.detectors.learning.folds import near_copy_groups
from reviewer.detectors.learning.metrics import Confusion, f_score
from reviewer.detectors.rules.engine import check_rows
from reviewer.evaluation.hybrid.markdown import table
from reviewer.evaluation.hybrid.preprocessing import SEED
from reviewer.evaluation.labelled import LabelledFile, LabelledRow, read_labelled
from reviewer.evaluation.likelihood.out_of_fold import OutOfFold
from reviewer.language.models import ENGLISH, MINILM, ensure_model
from reviewer.language.parser import load_parser
from reviewer.model.checks import RowInput
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile

SIZES = (25, 50, 100)
_DRAWS = 30
_TEST_SHARE = 0.25

Taught = tuple[RowFeatures, bool]


def evidence_for(file: LabelledFile) -> list[Taught]:
    texts = [row.text for row in file.rows]
    readings = map(decode_reading, read_texts(ensure_model(MINILM), texts))
    results = check_rows([RowInput(text) for text in texts], Profile(), load_parser(ensure_model(ENGLISH)))
    return list(zip(map(RowFeatures.of, texts, readings, results), (row.label for row in file.rows), strict=True))


def curve(rows: Sequence[Taught], draws: int = _DRAWS) -> str:
    """Each draw keeps a quarter of the rows for the test, and plays an analyst who labels some of the rest."""
    groups = near_copy_groups([evidence.text for evidence, _ in rows])
    splits = GroupShuffleSplit(draws, test_size=_TEST_SHARE, random_state=SEED).split(groups, groups=groups)
    chance = np.random.default_rng(SEED)
    found: dict[tuple[str, int], list[tuple[Confusion, bool]]] = {}
    for seen, held in splits:
        pool, test = [rows[index] for index in chance.permutation(seen)], [rows[index] for index in held]
        found.setdefault(("Flag every row", 0), []).append((Confusion.of((label, True) for _, label in test), False))
        for way, size, model in _models(pool):
            counts = Confusion.of((label, model.probability(evidence) >= THRESHOLD) for evidence, label in test)
            found.setdefault((way, size), []).append((counts, bool(model.labels)))
    lines = [
        (
            way,
            size,
            _spread([f_score(counts) for counts, _ in runs]),
            _spread([counts.mcc for counts, _ in runs]),
            f"{fmean((counts.hits + counts.passes) / sum(astuple(counts)) for counts, _ in runs):.2f}",
            f"{sum(is_trained for _, is_trained in runs)} of {len(runs)}" if size else "",
        )
        for (way, size), runs in found.items()
    ]
    return table(["Rows labelled", "Labels", "F1", "MCC", "Accuracy", "Draws with a new model"], lines)


def _models(pool: Sequence[Taught]) -> Iterator[tuple[str, int, ClassifierModel]]:
    """The analyst trains after each size, and accepts whatever the product offers."""
    yield "None: the default model", 0, ClassifierModel()
    for way in ("At random", "As suggested"):
        model, labelled, rest = ClassifierModel(), list[Taught](), list(pool)
        for size in (size for size in SIZES if size <= len(pool)):
            chosen = list(range(size - len(labelled)))
            if way == "As suggested":
                readings, known = ([evidence.reading for evidence, _ in part] for part in (rest, labelled))
                chosen = Neighbours(known).worth_labelling(
                    readings, [model.probability(each) for each, _ in rest], len(chosen)
                )
            labelled += [rest.pop(index) for index in sorted(chosen, reverse=True)]
            try:
                trial = training.train([each for each, _ in labelled], [label for _, label in labelled], model)
                model = trial.model if trial.is_better else model
            except ReviewerError:  # too few of one kind
                pass
            yield way, size, model


def _spread(values: Sequence[float]) -> str:
    return f"{fmean(values):.2f} ± {stdev(values):.2f}"


def unseen_rows(path: Path, columns: Sequence[str]) -> LabelledFile:
    """Without the sentences that the shipped weights were fitted to."""
    if columns:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = tuple(LabelledRow(row["text"], any(row[name] for name in columns)) for row in csv.DictReader(file))
    else:
        rows = read_labelled(path).rows
    seen = OutOfFold()
    return LabelledFile(path.name, tuple(row for row in rows if row.text not in seen))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    unseen = unseen_rows(Path(sys.argv[1]), sys.argv[2:])
    print(f"{len(unseen.rows):,} rows, {sum(row.label for row in unseen.rows):,} of them ambiguous.\n")
    print(curve(evidence_for(unseen)))
