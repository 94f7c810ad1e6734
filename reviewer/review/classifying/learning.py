"""What the analyst's labels are good for: showing like rows, choosing what to label next, and training."""

from collections.abc import Container
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.reading import Reading
from reviewer.detectors.classifier.trial import require_enough
from reviewer.model.action import now
from reviewer.model.row import Row
from reviewer.review.classifying import models
from reviewer.review.classifying.jobs import TrainingExample
from reviewer.review.classifying.labels import Label, current_label, labels_in
from reviewer.review.classifying.scores import Scores, says_something
from reviewer.review.review import Review

if TYPE_CHECKING:
    from reviewer.detectors.classifier.neighbours import Neighbours


class Judged:
    """The labelled rows as they stand now."""

    def __init__(self, scores: Scores) -> None:
        self._scores = scores
        self.labels = labels_in(scores.review)
        self._read = [(label, reading) for label in self.labels if (reading := _reading(scores, label))]

    def most_like(self, row: Row, count: int = 3) -> list[tuple[Label, float]]:
        score = self._scores.of(row)
        if not (score and score.evidence and self._read):
            return []
        nearest = self._neighbours.nearest(score.evidence.reading, count + 1)  # one may be the row itself
        found = ((self._read[index][0], similarity) for index, similarity in nearest)
        return [pair for pair in found if (pair[0].key, pair[0].text) != (row.key, row.text)][:count]

    @cached_property
    def _neighbours(self) -> "Neighbours":
        from reviewer.detectors.classifier.neighbours import Neighbours

        return Neighbours([reading for _, reading in self._read])

    def suggestions(self, count: int, skipped: Container[str] = ()) -> list[Row]:
        """The unlabelled rows that would teach most, best first."""
        from reviewer.detectors.classifier.neighbours import worth_labelling

        review = self._scores.review
        rows = (row for row in review.state.live_rows() if row.key not in skipped and not current_label(review, row))
        scored = ((row, self._scores.of(row)) for row in rows)
        open_rows = [
            (row, score.evidence.reading, score.probability) for row, score in scored if score and score.evidence
        ]
        readings, probabilities = [each[1] for each in open_rows], [each[2] for each in open_rows]
        chosen = worth_labelling(readings, probabilities, [reading for _, reading in self._read], count)
        return [open_rows[index][0] for index in chosen]


def _reading(scores: Scores, label: Label) -> Reading | None:
    score = scores.of(scores.review.state.rows[label.key])
    return (
        score.evidence.reading
        if score and score.evidence and score.text == label.text
        else scores.reading_of(label.text)
    )


def lessons(scores: Scores) -> list[TrainingExample]:
    """One for each wording and label, so that a repeated row counts once. Says so if they are too few."""
    review = scores.review
    taught: dict[tuple[str, bool], TrainingExample] = {}
    for label in labels_in(review):
        if says_something(label.text):
            row = review.state.rows[label.key]
            is_known = label.text == row.text and review.findings.is_checked(row.key)
            result = review.findings.result_of(row.key) if is_known else None
            judged = replace(review.state.input_of(row), text=label.text)
            taught[label.text, label.is_ambiguous] = TrainingExample(
                judged, label.is_ambiguous, _reading(scores, label), result
            )
    require_enough([is_ambiguous for _, is_ambiguous in taught])
    return list(taught.values())


def accept(review: Review, model: ClassifierModel) -> None:
    """Use a newly trained model in the project."""
    models.take_up(review, replace(model, author=review.analyst, time=now()))
