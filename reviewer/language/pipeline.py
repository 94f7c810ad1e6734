"""Loads spaCy and its model, less what is never used. Every first underline waits for this."""

import functools
import sys
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from reviewer.model.errors import ReviewerError

if TYPE_CHECKING:
    from spacy.language import Language

_BLANK_TOKENIZER = "reviewer.BlankTokenizer"


def load_pipeline(model_folder: Path) -> "Language":
    _import_spacy()
    import spacy

    # By default spaCy builds its English tokenizer, and then replaces all of it with the model's.
    config = {"nlp": {"tokenizer": {"@tokenizers": _BLANK_TOKENIZER}}}
    try:
        return spacy.load(model_folder, exclude=["ner", "senter"], config=config)
    except Exception as error:  # a damaged file fails in whichever library reads it
        raise ReviewerError(
            f"Cannot load the language model in {model_folder}: {error}. "
            "Delete that folder and run `reviewer models` to fetch it again."
        ) from error


@functools.cache
def _import_spacy() -> None:
    """A quarter of spaCy's import is its command line, with a web client, which it wants only for `spacy.info`."""
    stand_in = ModuleType("spacy.cli.info")
    vars(stand_in)["info"] = None
    sys.modules.setdefault(stand_in.__name__, stand_in)
    try:
        from spacy.tokenizer import Tokenizer
        from spacy.util import registry
    finally:
        if sys.modules[stand_in.__name__] is stand_in:
            del sys.modules[stand_in.__name__]
    registry.tokenizers.register(_BLANK_TOKENIZER, func=lambda: lambda nlp: Tokenizer(nlp.vocab))
