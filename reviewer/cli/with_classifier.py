"""`--with classifier`"""

import argparse
from typing import Any

from reviewer.cli import output
from reviewer.language.models import MINILM, find_model
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Row
from reviewer.review.classifying.labels import NAMES, current_label
from reviewer.review.classifying.learning import Judged
from reviewer.review.classifying.running import classify_fully
from reviewer.review.classifying.scores import Scores, is_in_use
from reviewer.review.review import Review


def run(review: Review, arguments: argparse.Namespace) -> dict[str, dict[str, Any]]:
    scores = classify(review)
    judged = Judged(scores)
    return {row.key: _as_json(row, scores, judged) for row in review.state.live_rows()}


def classify(review: Review) -> Scores:
    """For a review that the rules have checked."""
    with (
        output.progress(f"Classifying {review.title}") as progress,
        output.progress(f"Fetching the classifier's model {MINILM.name}", at_once=True) as download_progress,
    ):
        scores = classify_fully(review, progress, download_progress)
    if scores.problem:
        output.note(scores.problem)
    return scores


def resume(review: Review) -> None:
    """Add the advisory findings to a project on which the classifier has run, as its window does. Fetches nothing."""
    if not is_in_use(review):
        return
    cause = f"The classifier's model {MINILM.name} is not on this computer; `reviewer models` fetches it."
    if find_model(MINILM):
        try:
            classify(review)
            return
        except ReviewerError as error:
            cause = str(error)
    scores = Scores(review)
    scores.refresh()
    if scores.unread:
        output.note(f"{cause} So {len(scores.unread):,} of the requirements were not classified.")


def _as_json(row: Row, scores: Scores, judged: Judged) -> dict[str, Any]:
    score, label, rows = scores.of(row), current_label(scores.review, row), scores.review.state.rows
    assert score is not None
    return {
        "ambiguous": score.is_ambiguous,
        "probability": score.probability,
        "words": [{"text": row.text[start:end], "start": start, "end": end} for start, end in scores.drivers(score)],
        "label": NAMES[label.is_ambiguous] if label else None,
        "similar": [
            {"id": rows[other.key].id, "label": NAMES[other.is_ambiguous], "similarity": round(similarity, 2)}
            for other, similarity in judged.most_like(row)
        ],
    }
