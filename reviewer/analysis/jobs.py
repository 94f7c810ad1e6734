"""The calls that run in a worker process. Results travel as the JSON that the cache keeps."""

import functools
import gc
import importlib
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from reviewer.detectors.rules import engine
from reviewer.model.checks import DocumentInput, DocumentRow, RowInput, RowResult
from reviewer.model.profile import Profile

if TYPE_CHECKING:
    from reviewer.language.parser import Parser

PackedRow = tuple[bytes, bytes]  # a row without its result, and that result, which the cache holds anyway

decode_result = msgspec.json.Decoder(RowResult).decode
_decode_row = msgspec.json.Decoder(DocumentRow).decode
_document_rows: dict[str, DocumentRow] = {}
_WARM_UP = "The first row shall load whatever the rules load late."


@functools.cache
def _parser(model_folder: Path) -> "Parser":
    from reviewer.language.parser import load_parser

    parser = load_parser(model_folder)
    gc.freeze()  # or every full collection would walk the whole model
    return parser


def warm_up(model_folder: Path | None) -> None:
    """With no model, load all but the parser."""
    engine.load_rules()
    if model_folder:
        check_rows(model_folder, Profile(), [RowInput(_WARM_UP)])


def warm_up_document_rules() -> None:
    importlib.import_module("numpy")  # only a document of several rows would load it
    engine.check_document(DocumentInput((DocumentRow("", "", _WARM_UP),)), Profile())


def check_rows(model_folder: Path, profile: Profile, rows: Sequence[RowInput]) -> list[bytes]:
    return [msgspec.json.encode(result) for result in engine.check_rows(rows, profile, _parser(model_folder))]


def take_rows(rows: Sequence[PackedRow]) -> None:
    """Keep new and changed rows for `check_document`."""
    for bare, encoded in rows:
        row, result = _decode_row(bare), decode_result(encoded)
        if gist := result.facts.gist:  # it repeats a few thousand words a million times
            shared = gist._replace(tokens=tuple(map(sys.intern, gist.tokens)))
            result = replace(result, facts=msgspec.structs.replace(result.facts, gist=shared))
        _document_rows[row.key] = replace(row, result=result)


def keep_rows(keys: Sequence[str]) -> None:
    for key in _document_rows.keys() - keys:
        del _document_rows[key]


def check_document(order: Sequence[str], profile: Profile, context: bytes) -> bytes:
    keep_rows(order)
    rows = tuple(_document_rows[key] for key in order)
    document = DocumentInput(rows, msgspec.json.decode(context, type=tuple[str, ...]))
    return msgspec.json.encode(engine.check_document(document, profile))
