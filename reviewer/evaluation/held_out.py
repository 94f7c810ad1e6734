"""Runs the rules on labelled files so that the context model never judges what it was fitted to."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from reviewer.detectors.learning.folds import FOLDS, digest, fold_of
from reviewer.detectors.learning.logistic import LogisticModel, Scorer
from reviewer.detectors.rules.catalogue import running_rules
from reviewer.detectors.rules.engine import check_statement
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.context_model import shipped_weights
from reviewer.detectors.rules.wording.features import stem_in
from reviewer.evaluation.context_fit import Use, fit_context, labelled_uses, parse_all
from reviewer.evaluation.documents import standing_findings
from reviewer.evaluation.labelled import LabelledFile
from reviewer.language.parser import Parser
from reviewer.model.checks import DocumentInput, DocumentRow
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding
from reviewer.model.profile import Profile
from reviewer.model.progress import Progress, silent


class Split(StrEnum):
    SENTENCE = "sentence"
    WORD = "word"
    FILE = "file"


@dataclass(frozen=True, slots=True)
class CheckedFile:
    file: LabelledFile
    findings: Mapping[str, Sequence[Finding]]  # by text
    method: str


@dataclass(frozen=True, slots=True)
class _ByWord:
    """Judges each word with the model that never saw it."""

    model_without: Callable[[int], LogisticModel]

    def probability(self, features: Sequence[str]) -> float:
        return self.model_without(fold_of(stem_in(features))).probability(features)


class HeldOut:
    def __init__(self, files: Sequence[LabelledFile], parser: Parser) -> None:
        self._files = files
        self._parsed = parse_all(files, parser)
        self._seen = frozenset(shipped_weights().fitted_on.split())

    def check(self, split: Split, progress: Progress = silent) -> list[CheckedFile]:
        if split is Split.FILE and len({file.name for file in self._files}) < 2:
            raise ReviewerError("A split by file needs at least two labelled files with different names.")
        refitted = [file for file in self._files if split is not Split.SENTENCE or self._is_training_data(file)]
        vocabulary_for = _vocabularies(list(labelled_uses(refitted, self._parsed)), split)
        shipped = Vocabulary(Profile())
        checked = []
        for number, file in enumerate(self._files):
            progress(number, len(self._files))
            if file in refitted:
                names = [other.name for other in refitted if split is not Split.FILE or other is not file]
                how = "fitted to" if split is Split.FILE else f"out of fold, {FOLDS} folds split by {split}, over"
                vocabularies = [vocabulary_for(file.name, text) for text in file.texts]
                checked.append(self._checked(file, vocabularies, f"{how} {' and '.join(names)}"))
            else:
                unseen = replace(file, rows=tuple(row for row in file.rows if digest(row.text) not in self._seen))
                left_out = len(file.rows) - len(unseen.rows)
                how = "as shipped" + (f"; rows left out because it was fitted to them: {left_out}" if left_out else "")
                checked.append(self._checked(unseen, [shipped] * len(unseen.texts), how))
        return checked

    def _is_training_data(self, file: LabelledFile) -> bool:
        return 2 * sum(digest(row.text) in self._seen for row in file.rows) > len(file.rows)

    def _checked(self, file: LabelledFile, vocabularies: Sequence[Vocabulary], method: str) -> CheckedFile:
        rules = running_rules(Profile())
        rows = tuple(
            DocumentRow(str(n), f"R{n}", text, result=check_statement(self._parsed[text], None, rules, vocabulary))
            for n, (text, vocabulary) in enumerate(zip(file.texts, vocabularies, strict=True))
        )
        return CheckedFile(file, dict(zip(file.texts, standing_findings(DocumentInput(rows)), strict=True)), method)


def _vocabularies(uses: Sequence[Use], split: Split) -> Callable[[str, str], Vocabulary]:
    """A function from a row's file and text to a vocabulary with the model that may judge it."""

    def group_of(file: str, text: str) -> str | int:
        return file if split is Split.FILE else fold_of(text)

    groups = [fold_of(stem_in(use.features)) if split is Split.WORD else group_of(use.file, use.text) for use in uses]

    @functools.cache
    def model_without(group: str | int) -> LogisticModel:
        return fit_context(use for use, own in zip(uses, groups, strict=True) if own != group)

    @functools.cache
    def vocabulary_without(group: str | int) -> Vocabulary:
        model: Scorer = _ByWord(model_without) if split is Split.WORD else model_without(group)
        vocabulary = Vocabulary(Profile())
        vocabulary.context_model = model
        return vocabulary

    return lambda file, text: vocabulary_without(group_of(file, text))
