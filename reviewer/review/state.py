"""The records of a review in memory: what a project file holds, indexed for the window."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from reviewer.model.action import Change, OwnColumns, Record
from reviewer.model.checks import RowInput
from reviewer.model.decision import Decision
from reviewer.model.profile import Profile
from reviewer.model.row import Document, Row

T = TypeVar("T", Row, Decision, Document)


@dataclass(slots=True)
class Update:
    """What has just changed, for those who show or check a review."""

    rows: set[str] = field(default_factory=set)  # whose values or findings changed
    reworded: set[str] = field(default_factory=set)  # whose input to the detectors may have changed
    order: bool = False  # rows came, went or moved
    profile: bool = False
    columns: bool = False
    documents: bool = False
    by_analyst: bool = False  # as opposed to findings that arrived


class ReviewState:
    def __init__(self, records: Iterable[Record]) -> None:
        self.profile = Profile()
        self.own_columns = OwnColumns()
        self.documents: dict[str, Document] = {}
        self.rows: dict[str, Row] = {}  # removed ones too: they keep their history
        self.decisions: dict[str, dict[str, Decision]] = {}  # by requirement, then by their own key
        self.numbered: dict[int, Decision] = {}
        self.order: list[str] = []  # of the rows that are not removed
        self.index: dict[str, int] = {}  # into `order`
        self._items: dict[str, list[str]] = {}
        others = []
        for record in records:
            if isinstance(record, Row):  # most are, and no one is there yet to be told what changed
                self.rows[record.key] = record
            else:
                others.append(Change(None, record))
        self.has_labels = any(row.label for row in self.rows.values())
        self.apply(others)
        self._arrange()

    def apply(self, changes: Iterable[Change]) -> Update:
        update = Update(by_analyst=True)
        for change in changes:
            match record := change.record:
                case Row():
                    self._apply_row(record, change.after is not None, update)
                case Decision():
                    _put(self.decisions.setdefault(record.requirement, {}), record, change.after is not None)
                    if isinstance(change.before, Decision):
                        self.numbered.pop(change.before.number or 0, None)
                    if change.after and record.number:
                        self.numbered[record.number] = record
                    update.rows.add(record.requirement)
                case Document():
                    _put(self.documents, record, change.after is not None)
                    update.documents = update.columns = True
                case Profile():
                    update.columns |= record.template is not self.profile.template
                    self.profile, update.profile = record, True
                case OwnColumns():
                    self.own_columns, update.columns = record, True
        if update.order:
            self._arrange()
        pending = list(update.reworded)
        while pending:  # an item is checked as the end of its lead-in's sentence
            items = set(self.items_of(pending.pop())) - update.reworded
            update.reworded |= items
            pending += items
        update.rows |= update.reworded
        return update

    def _apply_row(self, row: Row, stays: bool, update: Update) -> None:
        old = self.rows.get(row.key)
        _put(self.rows, row, stays)
        update.rows.add(row.key)
        if row.label and not self.has_labels:
            self.has_labels = update.columns = True
        if old is None or not stays or _standing(old) != _standing(row):
            update.order = True
            related = (row.key, row.imported.lead_in, old and old.imported.lead_in)
            update.reworded.update(key for key in related if key)
            update.reworded.update(self.items_of(row.key))
        elif (old.text, old.rationale, old.id, old.imported) != (row.text, row.rationale, row.id, row.imported):
            update.reworded.add(row.key)

    def _arrange(self) -> None:
        live = sorted((row.position, key) for key, row in self.rows.items() if not row.removed)
        self.order = [key for _, key in live]
        self.index = {key: number for number, key in enumerate(self.order)}
        self._items = {}
        for key in self.order:
            if lead_in := self.lead_in_of(self.rows[key]):
                self._items.setdefault(lead_in.key, []).append(key)

    def live_rows(self) -> list[Row]:
        return [self.rows[key] for key in self.order]

    def documents_in_order(self) -> list[Document]:
        if len(self.documents) == 1:
            return list(self.documents.values())
        keys = dict.fromkeys([*(self.rows[key].document for key in self.order), *self.documents])
        return [self.documents[key] for key in keys]

    def import_notes(self) -> list[str]:
        documents = self.documents_in_order()
        several = len(documents) > 1
        return [f"{one.name}: {note}" if several else note for one in documents for note in (*one.doubts, *one.notes)]

    def items_of(self, key: str) -> list[str]:
        return self._items.get(key, [])

    def lead_in_of(self, row: Row) -> Row | None:
        key = row.imported.lead_in
        # Only an earlier row counts, so a chain of lead-ins always ends.
        if key and key in self.index and self.rows[key].position < row.position:
            return self.rows[key]
        return None

    def lead_ins_of(self, row: Row) -> list[Row]:
        """Outermost first."""
        chain: list[Row] = []
        while lead_in := self.lead_in_of(row):
            chain.append(row := lead_in)
        return chain[::-1]

    def input_of(self, row: Row) -> RowInput:
        lead_ins = tuple(lead_in.text for lead_in in self.lead_ins_of(row))
        return RowInput(row.text, row.rationale, lead_ins, row.key in self._items)


def _standing(row: Row) -> tuple[object, ...]:
    return row.position, row.removed, row.document, row.imported.lead_in, row.imported.section


def _put(records: dict[str, T], record: T, stays: bool) -> None:
    if stays:
        records[record.key] = record
    else:
        del records[record.key]
