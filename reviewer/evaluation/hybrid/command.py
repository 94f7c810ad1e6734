"""Runs the whole study on one file, and writes its report and plots."""

import importlib.util
import json
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np
from sklearn.metrics import cohen_kappa_score

from reviewer.detectors.learning.folds import near_copy_groups
from reviewer.evaluation.hybrid import bert
from reviewer.evaluation.hybrid.preprocessing import FOLDS, eighty_twenty, five_folds, preprocess
from reviewer.evaluation.labelled import read_labelled, read_labelled_twice
from reviewer.host.files import make_folder, replacing
from reviewer.language.embeddings import Embedder
from reviewer.language.models import ENGLISH, MINILM, ensure_model
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress

Stage = Callable[[str], AbstractContextManager[Progress]]  # shows the progress of a step with that title
_LEAST_OF_A_KIND = 2 * FOLDS
_SEEDS = 2**31


def run_study(
    path: Path,
    folder: Path,
    seed: int,
    second: Path | None,
    is_grouped: bool,
    bert_with: tuple[str, str] | None,
    *,
    stage: Stage,
) -> str:
    """Return the report. `bert_with` is the Python that runs BERT, and the name of the model."""
    if missing := [name for name in ("imblearn", "matplotlib") if importlib.util.find_spec(name) is None]:
        raise ReviewerError(f'The study needs {" and ".join(missing)}. In the checkout, run `pip install ".[study]"`.')
    from reviewer.evaluation.hybrid.experiments import Predictions, Rows, run_splits
    from reviewer.evaluation.hybrid.plots import plots
    from reviewer.evaluation.hybrid.report import TITLE, report
    from reviewer.evaluation.hybrid.study import Study

    if not 0 <= seed < _SEEDS:
        raise ReviewerError(f"--seed must be from 0 to {_SEEDS - 1:,}.")
    target = folder / "report.md"
    if folder.is_file():
        raise ReviewerError(f"--out must name a folder, and {folder} is a file.")
    if target.is_file() and not target.read_bytes().startswith(TITLE.encode()):
        raise ReviewerError(f"{target} is there already, and is no report of this study. Choose another folder.")
    file, agreement = read_labelled(path), agreement_in(second) if second else None
    texts, labels = [row.text for row in file.rows], [row.label for row in file.rows]
    groups = near_copy_groups(texts) if is_grouped else None
    kinds = [label for label, _ in set(zip(labels, groups or range(len(labels)), strict=True))]
    if min(kinds.count(True), kinds.count(False)) < _LEAST_OF_A_KIND:
        raise ReviewerError(f"The study needs at least {_LEAST_OF_A_KIND} different rows of each label in {path.name}.")
    make_folder(folder)
    splits = [eighty_twenty(labels, seed), *five_folds(labels, seed, groups)]
    with stage("Pre-processing") as progress:
        cleaned = preprocess(texts, ensure_model(ENGLISH, progress), progress)
    if min(sum(bool(cleaned[index]) for index in train) for train, _ in splits) == 0:
        raise ReviewerError(f"The texts in {path.name} hold nothing but stop words and signs.")
    with stage("Embedding") as progress:
        rows = Rows(cleaned, Embedder(ensure_model(MINILM, progress)).embed(texts, progress), np.array(labels))
    tuned = None
    if bert_with:
        (python, name), (train, test) = bert_with, splits[0]
        job = {
            "name": name,
            "texts": [texts[index] for index in train],
            "labels": [labels[index] for index in train],
            "asked": [texts[index] for index in test],
            "seed": seed,
        }
        with stage("Fine-tuning BERT") as progress:
            tuned = (
                f"{name}: {bert.SETTINGS}",
                Predictions(rows.labels[test], np.array(run_bert(python, job, progress)) - 0.5),
            )
    with stage("Training") as progress:
        study = Study(file, seed, is_grouped, splits, run_splits(rows, splits, seed, progress), agreement, tuned)
    text, figures = report(study), plots(study)
    with replacing(target, like=path) as draft:
        draft.write_text("\n".join([text, "## Plots", *(f"\n![{name}]({name})" for name in figures), ""]), "utf-8")
    for name, figure in figures.items():
        with replacing(folder / name) as draft:
            figure.savefig(draft)
    return text


def agreement_in(path: Path) -> tuple[int, float]:
    """How many rows have both a label and a second_label, and Cohen's kappa for them."""
    pairs = read_labelled_twice(path)
    if len({label for pair in pairs for label in pair}) < 2:
        raise ReviewerError(f"Cohen's kappa needs rows of both kinds in {path.name}, each labelled twice.")
    return len(pairs), float(cohen_kappa_score(*zip(*pairs, strict=True)))


def run_bert(python: str, job: Mapping[str, object], progress: Progress) -> list[float]:
    """`job` holds the arguments of `bert.fine_tuned`."""
    advice = "--bert must name the Python of an environment that has torch and transformers."
    answer = {}
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+", errors="replace") as log:
        json.dump(job, given)
        given.seek(0)
        try:
            process = subprocess.Popen([python, "-I", bert.__file__], stdin=given, stdout=subprocess.PIPE, stderr=log)
        except OSError as error:
            raise ReviewerError(f"Cannot start {python}: {error.strerror}. {advice}") from error
        with process:
            try:
                for line in process.stdout or ():
                    if line.startswith(b"{") and "progress" in (answer := json.loads(line)):
                        progress(*answer["progress"])
            finally:
                process.kill()
        if "probabilities" not in answer:
            log.seek(0)
            last_line = log.read().strip().rpartition("\n")[2]
            raise ReviewerError(f"The BERT baseline failed: {last_line or 'it gave no answer'}. {advice}")
    return list(answer["probabilities"])
