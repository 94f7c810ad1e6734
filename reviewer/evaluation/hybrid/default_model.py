"""Refits the default classifier and prints its figures: `python -m reviewer.evaluation.hybrid.default_model CORPUS`

With --write it replaces the shipped weights. With --set-aside it only scores them, on documents that nothing was
fitted to.
"""

import argparse
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.reader import HYBRID, ReaderWeights, feature_blocks, new_vectorizers, shipped_reader
from reviewer.detectors.classifier.reading import READER_FILE, Question, Reading
from reviewer.detectors.classifier.verdict import AMBIGUOUS_FROM, AT_RISK_FROM, WEIGHTS_FILE, RowFeatures, Weights
from reviewer.detectors.learning.metrics import Confusion, Share, f_score
from reviewer.detectors.likelihood.model import LikelihoodModel, shipped_model
from reviewer.detectors.likelihood.tagger import Tags, shipped_tags
from reviewer.detectors.likelihood.weighing import worth_keeping
from reviewer.detectors.rules.measured import figures
from reviewer.evaluation.hybrid.markdown import table
from reviewer.evaluation.likelihood import fitting
from reviewer.evaluation.likelihood.cases import Case, outcome_of
from reviewer.evaluation.likelihood.data import Source
from reviewer.evaluation.likelihood.out_of_fold import OutOfFold
from reviewer.evaluation.likelihood.refit import labelled_cases, set_aside_cases
from reviewer.host.folders import resource
from reviewer.language.embeddings import Embedder, Vectors
from reviewer.language.models import ENGLISH, MINILM, ensure_model
from reviewer.language.parser import load_parser

_ABOUT = "Fitted by `python -m reviewer.evaluation.hybrid.default_model`. docs/classifier.md credits the data."
_PUBLIC = (Source.FR_NFR, Source.QURE)
_STRENGTH = 1.0  # the inverse of the hybrid model's L2 penalty
_PUBLIC_WEIGHT = 0.3  # of a public row in the hybrid model of risk
_LONG_ROW = 25  # words


@dataclass(frozen=True, slots=True)
class Example:
    case: Case
    features: RowFeatures
    is_flagged: bool  # a rule's finding is shown on it

    @classmethod
    def of(cls, case: Case, model: LikelihoodModel, tags: Tags, reading: Reading) -> "Example":
        """The classifier sees a row's own findings, before the document has had its say."""
        own = worth_keeping(model.weighed(one.finding, one.in_row) for one in case.proposals if "tagged" in one.in_row)
        shown = outcome_of(case, case.weighed(model), figures().thresholds).shown
        return cls(case, RowFeatures(case.sample.text, reading, tags.summary, own), bool(shown))


class DefaultModel:
    """Both layers, in the folds of the tagger. The last learns from scores of rows that the others had not seen."""

    def __init__(self, cases: Sequence[Case], tags_of: Callable[[str], Tags], vectors: Vectors) -> None:
        samples = [case.sample for case in cases]
        self._texts, self._vectors = [one.text for one in samples], vectors
        self.labels = np.array([bool(one.defects) for one in samples])
        self.sources = np.array([one.source.value for one in samples])
        self._folds = np.array([one.fold for one in samples])
        is_inspected, is_own = self.sources == Source.INSPECTED, np.array([not one.is_copy for one in samples])
        self._counts = {Question.AMBIGUITY: is_own & ~is_inspected, Question.RISK: is_inspected}
        self._blocks = {fold: self._blocks_from(self._folds != fold)[1] for fold in set(self._folds.tolist())}
        models = {fold: fitting.fit([one for one in cases if one.sample.fold != fold]) for fold in self._blocks}
        scores = zip(*(self.hybrid(question, HYBRID).tolist() for question in Question), strict=True)
        self.examples = [
            Example.of(case, models[case.sample.fold], tags_of(case.sample.text), Reading(b"", *its))
            for case, its in zip(cases, scores, strict=True)
        ]
        self._signals = [example.features.signals() for example in self.examples]

    def hybrid(self, question: Question, families: Sequence[str]) -> Any:
        """The first layer's log-odds, out of fold."""
        scores = np.zeros(len(self.labels))
        for fold, blocks in self._blocks.items():
            matrix, held = sparse.hstack([blocks[family] for family in families], format="csr"), self._folds == fold
            scores[held] = self._fit_hybrid(question, matrix, ~held).decision_function(matrix[held])
        return scores

    def chances(self, question: Question, without: Sequence[str] = ()) -> Any:
        """The last layer's, out of fold, without the signals from some sources."""
        matrix = np.array([[row[name] for name in row if name.split()[0] not in without] for row in self._signals])
        chances = np.zeros(len(self.labels))
        for held in (self._folds == fold for fold in self._blocks):
            chances[held] = self._fit_last(question, matrix, ~held).predict_proba(matrix[held])[:, 1]
        return chances

    def fitted(self) -> tuple[ReaderWeights, Weights]:
        everything = np.ones(len(self.labels), bool)
        idf, blocks = self._blocks_from(everything)
        matrix = sparse.hstack([blocks[family] for family in HYBRID], format="csr")
        signals, first, last = np.array([list(row.values()) for row in self._signals]), {}, {}
        for question in Question:
            hybrid = self._fit_hybrid(question, matrix, everything)
            first[question] = np.append(hybrid.coef_[0], hybrid.intercept_).round(3).tolist()
            weights = self._fit_last(question, signals, everything).coef_[0].round(4).tolist()
            last[question] = dict(zip(self._signals[0], weights, strict=True))
        return ReaderWeights(_ABOUT, idf, first), Weights(_ABOUT, last)

    def _blocks_from(self, seen: Any) -> tuple[dict[str, dict[str, float]], dict[str, Any]]:
        texts = [text for text, is_seen in zip(self._texts, seen, strict=True) if is_seen]
        fitted = {family: vectorizer.fit(texts) for family, vectorizer in new_vectorizers().items()}
        idf = {
            family: dict(zip(each.get_feature_names_out().tolist(), each.idf_.round(3).tolist(), strict=True))
            for family, each in fitted.items()
        }
        return idf, feature_blocks(fitted, self._texts, self._vectors)

    def _fit_hybrid(self, question: Question, matrix: Any, seen: Any) -> LogisticRegression:
        weights = seen * np.maximum(self._counts[question], _PUBLIC_WEIGHT * self._counts[Question.AMBIGUITY])
        used = weights > 0
        return LogisticRegression(C=_STRENGTH, solver="liblinear").fit(matrix[used], self.labels[used], weights[used])

    def _fit_last(self, question: Question, matrix: Any, seen: Any) -> LogisticRegression:
        used = seen & self._counts[question]
        return LogisticRegression(fit_intercept=False, max_iter=1000).fit(matrix[used], self.labels[used])


def ablation(model: DefaultModel) -> str:
    """A hybrid model alone is not calibrated, so it flags as many rows as have the label."""

    def line(name: str, scores_for: Callable[[Question], Any], cuts: Sequence[float] = ()) -> tuple[object, ...]:
        ambiguity, risk = map(scores_for, Question)
        counts = []
        for source, scores in ((Source.INSPECTED, risk), *((source, ambiguity) for source in _PUBLIC)):
            labels, scores = model.labels[model.sources == source], scores[model.sources == source]
            cut = cuts[source is Source.INSPECTED] if cuts else np.quantile(scores, 1 - labels.mean())
            counts.append(Confusion.of(zip(labels.tolist(), (scores >= cut).tolist(), strict=True)))
        return name, counts[0].mcc, *map(f_score, counts[1:])

    cuts = AMBIGUOUS_FROM, AT_RISK_FROM
    lines = [line("Flag every row", lambda _: np.ones(len(model.labels)), cuts)]
    for chosen in (chosen for size in (1, 2, 3) for chosen in combinations(HYBRID, size)):
        lines.append(line(" + ".join(chosen), partial(model.hybrid, families=chosen)))
    for without in (("hybrid",), ("tagger",), ("findings",), ("tagger", "findings"), ()):
        name = f"Default model without {' and '.join(without)}" if without else "Default model"
        lines.append(line(name, partial(model.chances, without=without), cuts))
    return table(["", "Inspected: MCC", "FR-NFR: F1", "QuRE: F1"], lines)


def on_inspected_rows(examples: Sequence[Example], risks: Sequence[float], ambiguities: Sequence[float]) -> str:
    labels = [bool(one.case.sample.defects) for one in examples]
    judges: Mapping[str, tuple[Sequence[float], float]] = {
        f"At least {_LONG_ROW} words": ([len(one.features.text.split()) for one in examples], _LONG_ROW),
        "A rule's finding is shown": ([one.is_flagged for one in examples], 1),
        "Ambiguity": (ambiguities, AMBIGUOUS_FROM),
        "Risk": (risks, AT_RISK_FROM),
    }

    def lines() -> Iterator[tuple[object, ...]]:
        for name, (scores, cut) in judges.items():
            counts = Confusion.of(zip(labels, (score >= cut for score in scores), strict=True))
            yield name, counts.mcc, float(roc_auc_score(labels, scores)), counts.precision, counts.recall

    unflagged = [(label, risk) for one, label, risk in zip(examples, labels, risks, strict=True) if not one.is_flagged]
    return (
        f"{table(['', 'MCC', 'AUC', 'Precision', 'Recall'], lines())}\n\nDefective: {Share.of(labels)} of all rows, "
        f"{Share.of(label for label, _ in unflagged)} of those that no rule flags, and "
        f"{Share.of(label for label, risk in unflagged if risk >= AT_RISK_FROM)} where only the classifier does."
    )


def report(model: DefaultModel) -> str:
    chosen = np.flatnonzero(model.sources == Source.INSPECTED)
    ambiguities, risks = (model.chances(question)[chosen].tolist() for question in Question)
    return f"{ablation(model)}\n\n{on_inspected_rows([model.examples[n] for n in chosen], risks, ambiguities)}"


def shipped_report(cases: Sequence[Case], embedder: Embedder) -> str:
    texts = [case.sample.text for case in cases]
    read = zip(cases, shipped_reader().read(texts, embedder.embed(texts)), strict=True)
    examples = [Example.of(case, shipped_model(), shipped_tags(case.sample.text), reading) for case, reading in read]
    ratings = [ClassifierModel().rate(example.features) for example in examples]
    return on_inspected_rows(examples, [one.risk for one in ratings], [one.ambiguity for one in ratings])


def write(reader: ReaderWeights, weights: Weights) -> None:
    resource(*READER_FILE).write_bytes(msgspec.json.encode(reader) + b"\n")
    resource(*WEIGHTS_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(weights), indent=1) + b"\n")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("corpus", type=Path)
    options.add_argument("--write", action="store_true")
    options.add_argument("--set-aside", action="store_true")
    arguments = options.parse_args()
    corpus, parser, embedder = arguments.corpus, load_parser(ensure_model(ENGLISH)), Embedder(ensure_model(MINILM))
    if arguments.set_aside:
        print(shipped_report(set_aside_cases(corpus, parser), embedder))
        return
    cases = labelled_cases(corpus, parser)
    model = DefaultModel(cases, OutOfFold().tags_of, embedder.embed([case.sample.text for case in cases]))
    print(report(model))
    if arguments.write:
        write(*model.fitted())


if __name__ == "__main__":
    main()
