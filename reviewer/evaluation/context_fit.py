"""Fits the context model. To refit the shipped weights: `python -m reviewer.evaluation.context_fit LABELLED.csv ...`"""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from reviewer.detectors.learning.folds import digest
from reviewer.detectors.learning.logistic import Example, LogisticModel, fit_logistic
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.candidates import candidates
from reviewer.detectors.rules.wording.context_model import WEIGHTS_FILE, ContextWeights
from reviewer.detectors.rules.wording.features import WORD, features, is_identity
from reviewer.evaluation.labelled import LabelledFile, read_labelled
from reviewer.host.folders import resource
from reviewer.language.models import ENGLISH, ensure_model
from reviewer.language.parser import Parser, load_parser
from reviewer.language.syntax import Statement
from reviewer.model.checks import RowInput
from reviewer.model.profile import Profile

_STRENGTH = 0.3
_IDENTITY_SCALE = 2.0
# Each use is also shown with its word hidden, so that the other features learn to judge a word that was never seen.
_HIDDEN_WORD_WEIGHT = 0.3
_ABOUT = (
    "Logistic regression weights, fitted to {files} by `python -m reviewer.evaluation.context_fit`. "
    "docs/figures.md gives the method and credits the data."
)


@dataclass(frozen=True, slots=True)
class Use:
    """A suspect word whose label is known."""

    file: str
    text: str
    features: list[str]
    label: bool


def parse_all(files: Sequence[LabelledFile], parser: Parser) -> dict[str, Statement]:
    texts = list(dict.fromkeys(text for file in files for text in file.texts))
    return dict(zip(texts, parser.parse([RowInput(text) for text in texts]), strict=True))


def labelled_uses(files: Sequence[LabelledFile], parsed: Mapping[str, Statement]) -> Iterator[Use]:
    """Every word of a clear row is innocent. A defective row tells only about its culprit."""
    vocabulary = Vocabulary(Profile())
    for file in files:
        judges_rows = not file.judges_phrases
        for row in file.rows:
            for candidate in candidates(parsed[row.text], vocabulary):
                if (judges_rows and not row.label) or row.covers(candidate.match.first.start, candidate.match.last.end):
                    yield Use(file.name, row.text, features(candidate, vocabulary), row.label)


def fit_context(uses: Iterable[Use]) -> LogisticModel:
    examples = []
    for use in uses:
        hidden = [name for name in use.features if not name.startswith(WORD)]
        examples += [Example(use.features, use.label), Example(hidden, use.label, _HIDDEN_WORD_WEIGHT)]
    return fit_logistic(examples, _STRENGTH, lambda name: _IDENTITY_SCALE if is_identity(name) else 1.0)


def refit(files: Sequence[LabelledFile], parser: Parser) -> ContextWeights:
    parsed = parse_all(files, parser)
    about = _ABOUT.format(files=" and ".join(file.name for file in files))
    return ContextWeights(about, fit_context(labelled_uses(files, parsed)), " ".join(sorted(set(map(digest, parsed)))))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    weights = refit([read_labelled(Path(name)) for name in sys.argv[1:]], load_parser(ensure_model(ENGLISH)))
    resource(*WEIGHTS_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(weights), indent=1) + b"\n")
