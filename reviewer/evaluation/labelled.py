"""Reads a CSV file of labelled requirements."""

from dataclasses import dataclass
from pathlib import Path

from reviewer.detectors.classifier.labels import LABELS
from reviewer.formats.csv.reader import delimited, records
from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.source import Unreadable, load_source, reading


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
    with reading(path.name):
        lines = _records(path, "text", "label")
        rows = [_row(record, line) for line, record in lines if record.get("label", "").strip()]
        if not rows:
            raise Unreadable("it has no labelled rows")
    return LabelledFile(path.name, tuple(rows), len(lines) - len(rows))


def read_labelled_twice(path: Path) -> list[tuple[bool, bool]]:
    """The label and the second_label of each row that has both."""
    with reading(path.name):
        return [
            (_label(record["label"], line), _label(record["second_label"], line))
            for line, record in _records(path, "label", "second_label")
            if record.get("label", "").strip() and record.get("second_label", "").strip()
        ]


def _records(path: Path, one: str, other: str) -> list[tuple[int, dict[str, str]]]:
    """Each row with its line, from a file that has these two columns."""
    text = decode(load_source(path).data)[0]
    rows = records(text, delimited(text).separator)
    header = [name.strip().lower() for name in next((row.cells for row in rows), [])]
    if not {one, other} <= set(header):
        raise Unreadable(f'its first row must name the columns "{one}" and "{other}"')
    return [(line, dict(zip(header, cells, strict=False))) for cells, line in rows if any(cells)]


def _label(cell: str, line: int) -> bool:
    if (label := LABELS.get(cell.strip().lower())) is None:
        raise Unreadable(f'line {line} has the label "{cell.strip()[:40]}". Write 1 for a defect and 0 for none')
    return label


def _row(record: dict[str, str], line: int) -> LabelledRow:
    if not (text := record.get("text", "")).strip():
        raise Unreadable(f"line {line} has a label but no text")
    return LabelledRow(text, _label(record["label"], line), _span(record, text, line))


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
