"""The calls that run in a worker process. Results travel as the JSON that the cache keeps."""

import functools
import gc
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from reviewer.model.checks import DocumentInput, DocumentRow, RowInput
from reviewer.model.profile import Profile
from reviewer.rules import engine

if TYPE_CHECKING:
    from reviewer.language.parser import Parser

_decode_row = msgspec.json.Decoder(DocumentRow).decode
_document_rows: list[DocumentRow] = []
_WARM_UP = "The first row shall load whatever the rules load late."


@functools.cache
def _parser(model_folder: Path) -> "Parser":
    from reviewer.language.parser import load_parser

    parser = load_parser(model_folder)
    gc.freeze()  # or every full collection would walk the whole model
    return parser


def warm_up(model_folder: Path) -> None:
    check_rows(model_folder, Profile(), [RowInput(_WARM_UP)])


def warm_up_document_rules() -> None:
    engine.check_document(DocumentInput((DocumentRow("", "", _WARM_UP),)), Profile())


def check_rows(model_folder: Path, profile: Profile, rows: Sequence[RowInput]) -> list[bytes]:
    return [msgspec.json.encode(result) for result in engine.check_rows(rows, profile, _parser(model_folder))]


def take_rows(first: int, rows: Sequence[bytes]) -> None:
    """Receive the rows for `check_document`, from the number `first` on."""
    _document_rows[first:] = map(_with_shared_words, map(_decode_row, rows))


def _with_shared_words(row: DocumentRow) -> DocumentRow:
    """The facts repeat a few thousand words a million times."""
    facts = {name: tuple(map(sys.intern, words)) for name, words in row.result.facts.items()}
    return replace(row, result=replace(row.result, facts=facts))


def check_document(profile: Profile, context: bytes) -> bytes:
    document = DocumentInput(tuple(_document_rows), msgspec.json.decode(context, type=tuple[str, ...]))
    _document_rows.clear()
    return msgspec.json.encode(engine.check_document(document, profile))
