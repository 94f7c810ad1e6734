"""Brings labels in from a spreadsheet with the column Label, and the column Text or ID."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from reviewer.detectors.classifier.labels import LABELS, label_of
from reviewer.formats.detection import format_of
from reviewer.formats.reading.blocks import Table
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import Unreadable, load_source, reading
from reviewer.model.action import Change
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import normal_phrase
from reviewer.model.progress import Progress, silent
from reviewer.model.row import RowLabel
from reviewer.model.wording import counted, quoted
from reviewer.review.review import Review

_TEXT_HEADERS = ("text", "requirement")
_HEADER_ROWS = 10
_PLACES_NAMED = 5


@dataclass(frozen=True, slots=True)
class LabelLine:
    place: str
    id: str
    text: str
    is_ambiguous: bool


def read_labels(path: Path, progress: Progress = silent) -> list[LabelLine]:
    source = load_source(path)
    with reading(path.name):
        walk = format_of(source).walk(source.data, Meter(progress))
        tables = (block for block in walk.blocks if isinstance(block, Table) and not block.hidden)
        if entries := [entry for table in tables for entry in _entries(table)]:
            return entries
        raise Unreadable(
            "it has no labels. It needs the column Label, which says ambiguous or clear, and the column Text or ID"
        )


def _entries(table: Table) -> Iterator[LabelLine]:
    for top, cells in enumerate(table.rows[:_HEADER_ROWS]):
        columns = {normal_phrase(cell): number for number, cell in reversed(list(enumerate(cells)))}
        text = next((columns[name] for name in _TEXT_HEADERS if name in columns), None)
        if "label" not in columns or (text is None and "id" not in columns):
            continue
        for row in range(top + 1, len(table.rows)):
            value, place = table.shown(row, columns["label"]), table.location(row, columns["label"])
            if value and value.lower() not in LABELS:
                raise Unreadable(f"the label at {place} is {quoted(value)}. Write ambiguous or clear, or 1 or 0")
            if value:
                yield LabelLine(place, table.cell(row, columns.get("id")), table.cell(row, text), LABELS[value.lower()])
        return


def take_labels(review: Review, entries: list[LabelLine], name: str) -> str:
    """Label the rows as one undo step, and say what happened.

    An entry with a text goes by that alone, since ids repeat between documents and shift between revisions.
    """
    by_text, by_id = defaultdict(list), defaultdict(list)
    for row in review.state.live_rows():
        by_text[normal_phrase(row.text)].append(row.key)
        by_id[row.id].append(row.key)
    given: dict[str, set[bool]] = defaultdict(set)
    unmatched = []
    for entry in entries:
        keys = by_text[normal_phrase(entry.text)] if entry.text else by_id[entry.id]
        if entry.text and (with_id := set(keys).intersection(by_id[entry.id])):
            keys = list(with_id)
        if not keys or (not entry.text and len(keys) > 1):
            unmatched.append(entry.place)
            continue
        for key in keys:
            given[key].add(entry.is_ambiguous)
    if not given:
        raise ReviewerError(f"No text or id in {name} fits one requirement of {review.title}, so nothing was labelled.")
    marks = {key: True in values for key, values in given.items() if len(values) == 1}
    earlier = (label_of(review.state, review.state.rows[key]) for key in marks)
    overruled = sum(label.is_ambiguous != marks[label.key] for label in earlier if label)
    rows = [review.state.rows[key] for key in marks]
    changes = [Change(row, replace(row, label=RowLabel(row.text, marks[row.key]))) for row in rows]
    review.perform(f"Import the labels in {name}", changes)
    ambiguous = sum(marks.values())
    said = [
        f"Labelled {counted(len(marks), 'requirement')}: {ambiguous:,} ambiguous, {len(marks) - ambiguous:,} clear."
    ]
    if overruled:
        said.append(f"{overruled:,} of them had the other label before.")
    if unmatched:
        places = ", ".join(unmatched[:_PLACES_NAMED]) + "…" * (len(unmatched) > _PLACES_NAMED)
        said.append(f"Left out {counted(len(unmatched), 'label')} whose text or id fits no one requirement ({places}).")
    if len(given) > len(marks):
        said.append(f"Left out {counted(len(given) - len(marks), 'requirement')} that the file labels both ways.")
    return " ".join(said)
