"""A model as JSON, the same in a project and in a file for the team. Reading one runs nothing."""

import hashlib
from dataclasses import dataclass
from typing import Any

import msgspec

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.reading import DIMENSIONS
from reviewer.language.models import MINILM
from reviewer.model.errors import ReviewerError

SUFFIX = ".classifier"
STORED_MODELS = "classifier.models"  # the name under which a project keeps its models
MOST_BYTES = 20 * 2**20
_FORMAT = "requirements-reviewer-classifier"
_VERSION = 2  # which added the lesson
_LARGEST = 1e4  # of a weight


@dataclass(frozen=True, slots=True)
class _Envelope:
    format: str
    version: int
    embedding: str = ""
    sha256: str = ""
    model: Any = None


def encode_model(model: ClassifierModel) -> str:
    content = msgspec.to_builtins(model)
    envelope = _Envelope(_FORMAT, _VERSION, MINILM.name, _checksum(content), content)
    return msgspec.json.format(msgspec.json.encode(envelope), indent=1).decode() + "\n"


def decode_model(text: str, name: str) -> ClassifierModel:
    def refuse(cause: str) -> ReviewerError:
        return ReviewerError(f"Cannot use {name}: {cause}.")

    foreign = refuse("it is not a classifier model of Requirements Reviewer")
    damaged = refuse("it is damaged, or was changed after it was saved. Export the model again")
    try:
        envelope = msgspec.json.decode(text, type=_Envelope)
        if envelope.format != _FORMAT:
            raise foreign
        if envelope.version > _VERSION:
            raise refuse("a later release of Requirements Reviewer made it. Install that release")
        if envelope.sha256 != _checksum(envelope.model):
            raise damaged
        model = msgspec.convert(envelope.model, ClassifierModel)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise (damaged if _FORMAT in text else foreign) from error
    if envelope.embedding != MINILM.name:
        raise refuse(f"it was made for another embedding model than {MINILM.name}")
    weights = (model.signals, model.words, model.held_back, model.lesson.weights)
    numbers = (*model.vector, *(number for each in weights for number in each.values()))
    is_whole = len(model.vector) == DIMENSIONS if model.labels else model.lesson.decisions > 0 and not model.words
    if not is_whole or min(model.labels, model.lesson.decisions) < 0 or max(map(abs, numbers), default=0) > _LARGEST:
        raise damaged
    return model


def latest_model(stored: list[str] | None) -> ClassifierModel:
    return decode_model(stored[-1], "the project's classifier model") if stored else ClassifierModel()


def _checksum(content: object) -> str:
    """Of the values, so that a change of line ends or indentation on the way does no harm."""
    return hashlib.sha256(msgspec.json.encode(content, order="sorted")).hexdigest()
