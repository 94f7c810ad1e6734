"""Fits the default classifier and scores it out of fold.

    python -m reviewer.evaluation.hybrid.default_model [--write] LABELLED.csv ...

Give it the public sets that the rules' tagger was fitted to. With --write it replaces the shipped weights.
"""

import argparse
import functools
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from reviewer.detectors.classifier.reader import Reader, ReaderWeights, tagger_input, term_value, terms_of
from reviewer.detectors.classifier.reading import DIMENSIONS, READER_FILE, words_of
from reviewer.detectors.classifier.verdict import WEIGHTS_FILE, RowFeatures, Weights, probability_of
from reviewer.detectors.learning.folds import near_copy_groups
from reviewer.detectors.rules.catalogue import running_rules
from reviewer.detectors.rules.engine import check_statement
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.evaluation.hybrid.default_scores import OutOfFold, report
from reviewer.evaluation.hybrid.preprocessing import FOLDS, SEED, five_folds
from reviewer.evaluation.labelled import LabelledFile, LabelledRow, read_labelled
from reviewer.evaluation.likelihood.out_of_fold import OutOfFold as OutOfFoldTags
from reviewer.host.folders import resource
from reviewer.language.embeddings import Embedded, Embedder
from reviewer.language.models import ENGLISH, MINILM, ensure_model
from reviewer.language.parser import Parser, load_parser
from reviewer.model.checks import RowInput
from reviewer.model.profile import Profile

_HIDDEN_UNITS = 128
_EPOCHS = 8
_SMALLEST_TERM_WEIGHT = 0.05
_ABOUT = (
    "Fitted to {files} by `python -m reviewer.evaluation.hybrid.default_model`. docs/classifier.md credits the data."
)


@dataclass(frozen=True, slots=True)
class _Example:
    file: str
    row: LabelledRow
    judges_row: bool  # otherwise the label is about its phrase alone
    fold: int = 0


class DefaultModel:
    """The last layer must learn from scores like those of new text. So, inside each fold, the tagger and the
    sentence model are refitted again without each of the other folds. The listed words keep the scores that they got
    out of fold from the rules' own tagger.
    """

    def __init__(self, files: Sequence[LabelledFile], parser: Parser, embedded: Mapping[str, Embedded]) -> None:
        self._about = _ABOUT.format(files=" and ".join(file.name for file in files))
        self._embedded = embedded
        self._examples = _in_folds(files)
        rules, vocabulary = running_rules(Profile()), Vocabulary(Profile())
        vocabulary.tags_of = OutOfFoldTags().tags_of
        parsed = parser.parse([RowInput(text) for text in embedded])
        self._results = {one.text: check_statement(one, None, rules, vocabulary) for one in parsed}
        self._judged_without = functools.cache(self._judge_without)

    def out_of_fold(self) -> Iterator[OutOfFold]:
        for fold in range(FOLDS):
            others = [other for other in range(FOLDS) if other != fold]
            weights = self._fit_last([self._held(other, frozenset({fold, other})) for other in others])
            held = self._held(fold, frozenset({fold}))
            # The word lists were written with these files in view, and no fold can undo that. So each row is also
            # scored without the listed words that are culprits in its own fold alone.
            seen = (pair for other in others for pair in self._held(other, frozenset({fold, other})))
            novel = _listed_culprits(held) - _listed_culprits(seen)
            for example, evidence in held:
                kept = [one for one in evidence.suspects if evidence.text[one[0] : one[1]].lower() not in novel]
                scores = (weights.score(each) for each in (evidence, replace(evidence, suspects=kept)))
                yield OutOfFold(example.file, example.row.label, evidence, *map(probability_of, scores))

    def fitted(self) -> tuple[ReaderWeights, Weights]:
        held = [self._held(fold, frozenset({fold})) for fold in range(FOLDS)]
        return self._fit_reader(self._examples), self._fit_last(held)

    def _held(self, fold: int, hidden: frozenset[int]) -> list[tuple[_Example, RowFeatures]]:
        return [pair for pair in self._judged_without(hidden) if pair[0].fold == fold]

    def _judge_without(self, hidden: frozenset[int]) -> list[tuple[_Example, RowFeatures]]:
        print(f"Fitting without folds {sorted(hidden)}…", file=sys.stderr)
        held = [example for example in self._examples if example.fold in hidden]
        reader = Reader(self._fit_reader([example for example in self._examples if example.fold not in hidden]))

        def evidence(text: str) -> RowFeatures:
            return RowFeatures.of(text, reader.read(text, self._embedded[text]), self._results[text])

        return [(example, evidence(example.row.text)) for example in held]

    def _fit_last(self, folds: Sequence[Sequence[tuple[_Example, RowFeatures]]]) -> Weights:
        pairs = [pair for fold in folds for pair in fold]
        columns = DictVectorizer(sparse=False)
        matrix = columns.fit_transform(evidence.signals() for _, evidence in pairs)
        fitted = LogisticRegression(C=0.5, max_iter=1000).fit(matrix, [example.row.label for example, _ in pairs])
        weights = dict(zip(columns.feature_names_, fitted.coef_[0].tolist(), strict=True))
        weights["bias"] += float(fitted.intercept_[0])
        return Weights(self._about, {name: round(weight, 4) for name, weight in weights.items()})

    def _fit_reader(self, examples: Sequence[_Example]) -> ReaderWeights:
        tagger, (bias, vector, terms) = self._fit_tagger(examples), self._fit_sentence(examples)
        return ReaderWeights(
            about=self._about,
            hidden=tagger.coefs_[0].astype("<f2").tobytes(),
            hidden_bias=_rounded(tagger.intercepts_[0].tolist()),
            output=_rounded(tagger.coefs_[1][:, 0].tolist()),
            output_bias=round(float(tagger.intercepts_[1][0]), 4),
            bias=round(bias, 4),
            vector=_rounded(vector),
            terms=terms,
        )

    def _fit_tagger(self, examples: Sequence[_Example]) -> MLPClassifier:
        """Every word of a clear row is innocent. Any other row tells only about its phrase."""
        inputs, labels = [], []
        for example in examples:
            row = example.row
            spans, states = tagger_input(row.text, self._embedded[row.text])
            is_clear = example.judges_row and not row.label
            known = [number for number, span in enumerate(spans) if is_clear or row.covers(*span)]
            inputs.append(states[known])
            labels += [row.label] * len(known)
        tagger = MLPClassifier((_HIDDEN_UNITS,), alpha=0.01, batch_size=256, max_iter=_EPOCHS, random_state=SEED)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is what keeps it general
            return tagger.fit(np.concatenate(inputs), labels)

    def _fit_sentence(self, examples: Sequence[_Example]) -> tuple[float, list[float], dict[str, float]]:
        texts = [example.row.text for example in examples]
        counted = [_term_values(text) for text in texts]
        rows_with = Counter(term for values in counted for term in values)
        columns = DictVectorizer()
        terms = columns.fit_transform(
            {term: values[term] for term in values if rows_with[term] > 1} for values in counted
        )
        matrix = sparse.hstack([np.array([self._embedded[text].vector for text in texts]), terms], format="csr")
        fitted = LogisticRegression(C=5, max_iter=1000).fit(matrix, [example.row.label for example in examples])
        weights = fitted.coef_[0].tolist()
        named = zip(columns.feature_names_, weights[DIMENSIONS:], strict=True)
        kept = {term: round(weight, 2) for term, weight in named if abs(weight) >= _SMALLEST_TERM_WEIGHT}
        return float(fitted.intercept_[0]), weights[:DIMENSIONS], kept


def _in_folds(files: Sequence[LabelledFile]) -> list[_Example]:
    examples = []
    for file in files:
        judges_rows = not file.judges_phrases
        examples += [_Example(file.name, row, judges_rows) for row in file.rows]
    kinds = [f"{example.file} {example.row.label}" for example in examples]
    splits = five_folds(kinds, groups=near_copy_groups([example.row.text for example in examples]))
    return [replace(examples[index], fold=fold) for fold, (_, held) in enumerate(splits) for index in held]


def _listed_culprits(pairs: Iterable[tuple[_Example, RowFeatures]]) -> set[str]:
    return {
        evidence.text[start:end].lower()
        for example, evidence in pairs
        for start, end, _ in evidence.suspects
        if example.row.label and example.row.covers(start, end)
    }


def _term_values(text: str) -> dict[str, float]:
    words = [word for _, _, word in words_of(text)]
    counts = Counter(term for terms in terms_of(words) for term in terms)
    return {term: count * term_value(len(words)) for term, count in counts.items()}


def _rounded(values: Sequence[float]) -> list[float]:
    return [round(value, 4) for value in values]


def write(reader: ReaderWeights, weights: Weights) -> None:
    resource(*READER_FILE).write_bytes(msgspec.json.encode(reader) + b"\n")
    resource(*WEIGHTS_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(weights), indent=1) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", metavar="LABELLED.csv", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    files = [read_labelled(path) for path in arguments.files]
    texts = [text for file in files for text in file.texts]
    embedded = dict(zip(texts, Embedder(ensure_model(MINILM)).embed_words(texts), strict=True))
    model = DefaultModel(files, load_parser(ensure_model(ENGLISH)), embedded)
    print(report(list(model.out_of_fold())))
    if arguments.write:
        write(*model.fitted())


if __name__ == "__main__":
    main()
