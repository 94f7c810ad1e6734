"""Reads a CSV file of labelled requirements."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from reviewer.readers.encoding import decode
from reviewer.readers.source import Unreadable, cannot_read, load_source

_LABELS = {"1": True, "1.0": True, "true": True, "yes": True, "0": False, "0.0": False, "false": False, "no": False}


@dataclass(frozen=True, slots=True)
class LabelledRow:
    text: str
    label: bool  # true for a defect
    span: tuple[int, int] | None = None

    def covers(self, start: int, end: int) -> bool:
        return self.span is not None and start < self.span[1] and self.span[0] < end


@dataclass(frozen=True, slots=True)
class LabelledFile:
    name: str
    rows: tuple[LabelledRow, ...]
    unlabelled: int = 0

    @property
    def judges_phrases(self) -> bool:
        """Whether a label is about its phrase alone. Otherwise it is about the row, and a phrase is the culprit."""
        return all(row.span for row in self.rows)

    @property
    def texts(self) -> list[str]:
        return list(dict.fromkeys(row.text for row in self.rows))


def read_labelled(path: Path) -> LabelledFile:
    data = load_source(path).data
    try:
        records = _records(decode(data)[0])
        rows = [_row(record, line) for line, record in records if record.get("label", "").strip()]
        if not rows:
            raise Unreadable("it has no labelled rows")
    except (Unreadable, csv.Error) as error:
        raise cannot_read(path.name, str(error)) from error
    return LabelledFile(path.name, tuple(rows), len(records) - len(rows))


def _records(text: str) -> list[tuple[int, dict[str, str]]]:
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        header = [name.strip().lower() for name in next(reader, [])]
        if {"text", "label"} <= set(header):
            return [(reader.line_num, dict(zip(header, cells, strict=False))) for cells in reader if any(cells)]
    raise Unreadable('its first row must name the columns "text" and "label"')


def _row(record: dict[str, str], line: int) -> LabelledRow:
    text, label = record.get("text", ""), record["label"].strip()
    if label.lower() not in _LABELS:
        raise Unreadable(f'line {line} has the label "{label[:40]}". Write 1 for a defect and 0 for none')
    return LabelledRow(text, _LABELS[label.lower()], _span(record, text, line))


def _span(record: dict[str, str], text: str, line: int) -> tuple[int, int] | None:
    phrase, start, end = (record.get(name, "").strip() for name in ("phrase", "start", "end"))
    if start or end:
        are_numbers = start.isdecimal() and end.isdecimal() and len(start + end) < 20
        if not (are_numbers and int(start) < int(end) <= len(text)):
            raise Unreadable(f'"start" and "end" on line {line} do not lie within its text')
        return int(start), int(end)
    if phrase and phrase not in text:
        raise Unreadable(f"the phrase on line {line} is not in its text")
    return (text.index(phrase), text.index(phrase) + len(phrase)) if phrase else None
