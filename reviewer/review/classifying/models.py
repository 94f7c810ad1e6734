"""The models that a project has taken up, newest last. Under them all lies the default one."""

from pathlib import Path

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.model_file import MOST_BYTES, SUFFIX, decode_model, encode_model
from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.source import Unreadable, cannot_read, load_source
from reviewer.host.files import replacing
from reviewer.model.errors import ReviewerError
from reviewer.review.exporting import refuse_to_overwrite
from reviewer.review.review import Review

_PROPERTY = "classifier.models"
_MOST_KEPT = 10


def stored_models(review: Review) -> list[str]:
    return (review.project.recall(_PROPERTY, list[str]) if review.project else None) or []


def current_model(review: Review) -> ClassifierModel:
    stored = stored_models(review)
    return decode_model(stored[-1], f"the classifier model in {review.title}") if stored else ClassifierModel()


def take_up(review: Review, model: ClassifierModel) -> None:
    stored, encoded = stored_models(review), encode_model(model)
    if stored[-1:] != [encoded]:
        review.file.remember(_PROPERTY, [*stored, encoded][-_MOST_KEPT:])


def take_back(review: Review) -> None:
    if not (stored := stored_models(review)):
        raise ReviewerError("This project uses the default model, so there is none to take back.")
    review.file.remember(_PROPERTY, stored[:-1])


def shareable_model(review: Review) -> ClassifierModel:
    model = current_model(review)
    if not model.labels:
        raise ReviewerError("This project uses the default model, which everyone has. Train one on your labels first.")
    return model


def export_model(review: Review, target: Path) -> str:
    """Return what to tell the analyst."""
    model = shareable_model(review)
    refuse_to_overwrite(review, target)
    if target.suffix.lower() != SUFFIX:  # any other file of that name may be someone's document
        raise ReviewerError(f"Cannot export to {target}: the name of a model's file must end in {SUFFIX}.")
    with replacing(target) as draft:
        draft.write_text(encode_model(model), "utf-8", newline="\n")
    return f"Wrote the model to {target}. It holds single words of the labelled requirements, but no sentences."


def read_model(path: Path) -> ClassifierModel:
    data = load_source(path).data
    try:
        if len(data) > MOST_BYTES:
            raise Unreadable("it is far larger than any model")
        text = decode(data)[0]
    except Unreadable as error:
        raise cannot_read(path.name, "it is not a classifier model of Requirements Reviewer") from error
    return decode_model(text, path.name)
