"""The rules as two detectors: those that parse one row, and those that compare the rows."""

import functools
import gc
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from reviewer.detectors.detector import Changes, Context, Detector, Runner, Task, digest_of
from reviewer.detectors.rules import engine
from reviewer.detectors.rules.catalogue import running_rules
from reviewer.language.models import ENGLISH, AnyModel, ensure_model
from reviewer.language.parser import Parser, load_parser
from reviewer.model.checks import Detections, DocumentInput, DocumentResult, DocumentRow, RowInput, RowResult
from reviewer.model.finding import Origin
from reviewer.model.profile import Profile
from reviewer.model.progress import Progress
from reviewer.model.row import Row

DRAFT = "draft"  # stands for a key while a row is being typed
_WHOLE = "document"  # the one key of the rules across requirements
_WARM_UP = "The first row shall load whatever the rules load late."

decode_result = msgspec.json.Decoder(RowResult).decode
_decode_row = msgspec.json.Decoder(DocumentRow).decode


class RowRules(Detector):
    origin = Origin.RULE
    title = "Analysis"
    is_parallel = True

    def __init__(self, context: Context, cached: Mapping[str, bytes]) -> None:
        super().__init__(context, cached)
        self.batch_size = 5 if context.is_interactive else 128  # small lets an edit overtake; large parses faster
        self.draft: Row | None = None
        self._fingerprint = ""
        self._news: dict[str, RowResult] = {}

    def follow(self, changes: Changes) -> Iterable[str]:
        index, keys = self.state.index, set(changes.reworded)
        if changes.profile and (fingerprint := engine.fingerprint(self.state.profile)) != self._fingerprint:
            self._fingerprint = fingerprint
            keys.update(index)
        for key in keys:
            self.context.rule_results.pop(key, None)
            self._news.pop(key, None)
        return sorted(keys, key=lambda key: index.get(key, -1))

    def task(self, key: str) -> Task | None:
        self._news.pop(key, None)
        row = self.draft if key == DRAFT else self.state.rows[key] if key in self.state.index else None
        if row is None:
            return None
        given = self.state.input_of(row)
        return Task(given, digest_of(self._fingerprint, msgspec.json.encode(given)))

    def models(self) -> Sequence[AnyModel]:
        return (ENGLISH,)

    def runner(self) -> Runner:
        return functools.partial(_check_rows, ensure_model(ENGLISH), self.state.profile)

    def take(self, key: str, result: bytes) -> bytes | None:
        self._news[key] = decode_result(result)
        if key != DRAFT:
            self.context.rule_results[key] = result
        return None if self._news[key].failed else result

    def failure(self, reason: str) -> bytes:
        return msgspec.json.encode(RowResult(failed=tuple(rule.info.id for rule in running_rules(self.state.profile))))

    def report(self) -> Detections | None:
        news, self._news = self._news, {}
        return Detections(news) if news else None


class _PackedRow(NamedTuple):
    """Encoded when it changes, so that a rerun costs the window almost nothing."""

    row: bytes  # without its result
    result: bytes
    digest: bytes


class DocumentRules(Detector):
    """They never parse, and have a worker of their own, so they never hold up an edited row."""

    origin = Origin.RULE
    title = RowRules.title
    waits = is_slow = True
    keeps_old_results = False

    def __init__(self, context: Context, cached: Mapping[str, bytes]) -> None:
        super().__init__(context, cached)
        self._rows: dict[str, _PackedRow] = {}
        self._prose = b"[]"
        self._fingerprint = ""
        self._news: DocumentResult | None = None

    def follow(self, changes: Changes) -> Iterable[str]:
        results, old_fingerprint = self.context.rule_results, self._fingerprint
        if changes.documents:
            passages = (one for each in self.state.documents_in_order() for one in self.context.passages(each))
            self._prose = msgspec.json.encode([passage.text for passage in passages if passage.requirement is None])
        if changes.profile:
            self._fingerprint = engine.fingerprint(self.state.profile)
        for key in changes.reworded:
            self._rows.pop(key, None)
        checked = (key for key in changes.rows if key in results)
        fresh = [key for key in checked if key not in self._rows or self._rows[key].result is not results[key]]
        self._rows.update((key, self._packed(self.state.rows[key])) for key in fresh)
        is_due = fresh or changes.reworded or changes.documents or self._fingerprint != old_fingerprint
        return [_WHOLE] if is_due else []

    def task(self, key: str) -> Task | None:
        order = list(self.state.order)
        if len(self.context.rule_results) < len(order):  # the check was cancelled
            return None
        digests = b"".join([self._rows[key].digest for key in order])
        return Task((order, self._prose), digest_of(self._fingerprint, self._prose, digests))

    def runner(self) -> Runner:
        return functools.partial(_check_documents, self.state.profile)

    def shared(self) -> Mapping[str, Any]:
        return self._rows

    @staticmethod
    def unpack(value: _PackedRow) -> DocumentRow:
        result = decode_result(value.result)
        if gist := result.facts.gist:  # it repeats a few thousand words a million times
            interned = gist._replace(tokens=tuple(map(sys.intern, gist.tokens)))
            result = replace(result, facts=msgspec.structs.replace(result.facts, gist=interned))
        return replace(_decode_row(value.row), result=result)

    def take(self, key: str, result: bytes) -> bytes | None:
        self._news = msgspec.json.decode(result, type=DocumentResult)
        return None if self._news.failed else result

    def failure(self, reason: str) -> bytes:
        failed = tuple(rule.info.id for rule in running_rules(self.state.profile) if rule.check_document)
        return msgspec.json.encode(DocumentResult(failed=failed))

    def report(self) -> Detections | None:
        news, self._news = self._news, None
        return Detections(document=news) if news else None

    def _packed(self, row: Row) -> _PackedRow:
        lead_in, imported, result = self.state.lead_in_of(row), row.imported, self.context.rule_results[row.key]
        bare = msgspec.json.encode(
            DocumentRow(
                row.key,
                row.id,
                row.text,
                imported.section,
                lead_in.key if lead_in else None,
                imported.aliases,
                imported.id_is_stable,
                row.document,
            )
        )
        return _PackedRow(bare, result, digest_of("", bare, result).encode())


# The rest runs in a worker.


@functools.cache
def warm_parser(model_folder: Path) -> Parser:
    parser = load_parser(model_folder)
    engine.check_rows([RowInput(_WARM_UP)], Profile(), parser)
    gc.freeze()  # or every full collection would walk the whole model
    return parser


def _check_rows(model_folder: Path, profile: Profile, rows: Sequence[RowInput], *_: object) -> list[bytes]:
    return [msgspec.json.encode(result) for result in engine.check_rows(rows, profile, warm_parser(model_folder))]


def _check_documents(
    profile: Profile, inputs: Sequence[tuple[list[str], bytes]], rows: Mapping[str, DocumentRow], _: Progress
) -> list[bytes]:
    documents = (
        DocumentInput(tuple(rows[key] for key in order), msgspec.json.decode(prose, type=tuple[str, ...]))
        for order, prose in inputs
    )
    return [msgspec.json.encode(engine.check_document(document, profile)) for document in documents]
