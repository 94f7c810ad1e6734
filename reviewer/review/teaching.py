"""The models that a project has taken up, newest last, and their way to the team's next project."""

from dataclasses import replace
from pathlib import Path

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.model_file import (
    MOST_BYTES,
    STORED_MODELS,
    SUFFIX,
    decode_model,
    encode_model,
    latest_model,
)
from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.source import Unreadable, cannot_read, load_source
from reviewer.host.files import replacing
from reviewer.model.action import now
from reviewer.model.errors import ReviewerError
from reviewer.review.learning import lesson_of
from reviewer.review.overwriting import overwriting, would_lose_work
from reviewer.review.review import Review

_MOST_KEPT = 10


def stored_models(review: Review) -> list[str]:
    return (review.project.recall(STORED_MODELS, list[str]) if review.project else None) or []


def current_model(review: Review) -> ClassifierModel:
    return latest_model(stored_models(review))


def take_up(review: Review, model: ClassifierModel) -> None:
    stored, encoded = stored_models(review), encode_model(model)
    if stored[-1:] != [encoded]:
        review.file.remember(STORED_MODELS, [*stored, encoded][-_MOST_KEPT:])


def accept(review: Review, model: ClassifierModel) -> None:
    """Use a newly trained model in the project."""
    take_up(review, replace(model, author=review.analyst, time=now()))


def take_back(review: Review) -> None:
    if not (stored := stored_models(review)):
        raise ReviewerError("This project uses the default model, so there is none to take back.")
    review.file.remember(STORED_MODELS, stored[:-1])


def shareable_model(review: Review) -> ClassifierModel:
    """The project's model, with all that its decisions have taught."""
    model, lesson = current_model(review), lesson_of(review.state, review.project)
    if not (model.labels or lesson.decisions):
        raise ReviewerError(
            "This project uses the default model, which everyone has, and has learned nothing yet. "
            "Confirm or dismiss some findings first."
        )
    return model if lesson == model.lesson else replace(model, lesson=lesson, author=review.analyst, time=now())


def export_model(review: Review, target: Path, *, force: bool = False) -> str:
    """Return what to tell the analyst."""
    model = shareable_model(review)
    would_lose_work(target, [review])  # a project or a source is refused as such
    if target.suffix.lower() != SUFFIX:  # any other file of that name may be someone's document
        raise ReviewerError(f"Cannot export to {target}: the name of a model's file must end in {SUFFIX}.")
    with overwriting(target, [review], force=force), replacing(target, like=review.file.path) as draft:
        draft.write_text(encode_model(model), "utf-8", newline="\n")
    words = "single words of the settled requirements, and " * bool(model.words)
    return (
        f"Wrote the model to {target}. It holds no sentences. It holds {words}digests of flagged words, "
        "against which a guess can be tested."
    )


def read_model(path: Path) -> ClassifierModel:
    data = load_source(path).data
    try:
        if len(data) > MOST_BYTES:
            raise Unreadable("it is far larger than any model")
        text = decode(data)[0]
    except Unreadable as error:
        raise cannot_read(path.name, "it is not a classifier model of Requirements Reviewer") from error
    return decode_model(text, path.name)
