"""The classifier's heavy calls. They import their libraries late, so that the window's process need not."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.reading import Reading, decode_reading
from reviewer.detectors.classifier.trial import Trial
from reviewer.detectors.classifier.verdict import Evidence
from reviewer.language.models import ENGLISH, MINILM, ensure_model
from reviewer.model.checks import RowInput, RowResult
from reviewer.model.profile import Profile


@dataclass(frozen=True, slots=True)
class TrainingExample:
    """A labelled text. What is not known of it, as after an edit of its row, is worked out again."""

    row: RowInput
    is_ambiguous: bool
    reading: Reading | None
    result: RowResult | None


def read(model_folder: Path, texts: Sequence[str], threads: int = 0) -> list[bytes]:
    from reviewer.detectors.classifier.reader import read_texts

    return read_texts(model_folder, texts, threads)


def train(lessons: Sequence[TrainingExample], current: ClassifierModel, profile: Profile) -> Trial:
    from reviewer.detectors.classifier import training
    from reviewer.detectors.rules.engine import check_rows
    from reviewer.language.parser import load_parser

    unread = [lesson.row.text for lesson in lessons if lesson.reading is None]
    unchecked = [lesson.row for lesson in lessons if lesson.result is None]
    readings = map(decode_reading, read(ensure_model(MINILM), unread) if unread else ())
    results = iter(check_rows(unchecked, profile, load_parser(ensure_model(ENGLISH))) if unchecked else ())
    rows = [Evidence.of(one.row.text, one.reading or next(readings), one.result or next(results)) for one in lessons]
    return training.train(rows, [lesson.is_ambiguous for lesson in lessons], current)
