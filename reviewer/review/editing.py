"""Changing the cells of rows. Each function that takes a review is one undo step."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from reviewer.model.action import Change, OwnColumns
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding
from reviewer.model.row import Row, Status
from reviewer.model.spans import follow
from reviewer.review import columns
from reviewer.review.review import Review
from reviewer.review.wording import counted, quoted

Cell = tuple[str, str, str]  # a row's key, a column's key and a value
_LINE_END = re.compile("\r\n?")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")  # the clipboard can hold one, and SQLite cannot


def cleaned(text: str) -> str:
    return _LONE_SURROGATE.sub("\ufffd", _LINE_END.sub("\n", text))


def with_text(row: Row, text: str) -> Row:
    """The analyst's own findings move with their words. One whose words are gone stays, on the whole text."""
    return replace(row, text=text, own_findings=tuple(_moved(own, row.text, text) for own in row.own_findings))


def _moved(finding: Finding, old: str, new: str) -> Finding:
    start, end = follow(old, new, finding.start, finding.end)
    if start >= end:
        start, end = 0, len(new)
    return replace(finding, start=start, end=end, text=new[start:end])


def with_value(row: Row, column: str, value: str) -> Row:
    match column:
        case columns.TEXT:
            return with_text(row, value)
        case columns.ID:
            return replace(row, id=" ".join(value.split()) or row.id)
        case columns.RATIONALE:
            return replace(row, rationale=value)
        case columns.COMMENT:
            return replace(row, comment=value)
        case columns.STATUS:
            return replace(row, status=_status(value))
    cells = {**row.own_cells, column.removeprefix(columns.OWN_PREFIX): value}
    return replace(row, own_cells={name: text for name, text in cells.items() if text})


def _status(value: str) -> Status:
    try:
        return Status(" ".join(value.lower().split()) or Status.UNREVIEWED)
    except ValueError:
        raise ReviewerError(f"{quoted(value)} is not a status. Use one of: {', '.join(Status)}.") from None


def set_cells(review: Review, cells: Iterable[Cell], title: str | None = None) -> bool:
    rows = review.state.rows
    known = {column.key: column for column in columns.columns_of(review)}
    edited: dict[str, Row] = {}
    touched = []
    for key, column, value in cells:
        if value != known[column].value(row := edited.get(key, rows[key])):
            if not known[column].is_editable:
                raise ReviewerError(f"The column {quoted(known[column].title)} cannot be changed.")
            edited[key] = with_value(row, column, cleaned(value))
            touched.append(f"the {known[column].title.lower()} of {row.id}" if column != columns.TEXT else row.id)
    title = title or f"Edit {touched[0] if len(touched) == 1 else counted(len(touched), 'cell')}"
    return review.perform(title, [Change(rows[key], row) for key, row in edited.items()])


def edit_text(review: Review, key: str, text: str) -> bool:
    return set_cells(review, [(key, columns.TEXT, text)])


def set_status(review: Review, keys: Iterable[str], status: Status) -> bool:
    cells = [(key, columns.STATUS, status.value) for key in keys]
    what = review.state.rows[cells[0][0]].id if len(cells) == 1 else counted(len(cells), "requirement")
    return set_cells(review, cells, f"Mark {what} as {status.value}")


def revert(review: Review, keys: Iterable[str]) -> bool:
    """Return to the wording as imported. A row that the analyst added has none, and stays."""
    rows = [row for key in keys if (row := review.state.rows[key]).imported.text]
    reverted = [replace(with_text(row, row.imported.text), rationale=row.imported.rationale) for row in rows]
    what = rows[0].id if len(rows) == 1 else counted(len(rows), "requirement")
    return review.perform(f"Revert {what}", map(Change, rows, reverted))


def add_column(review: Review, name: str) -> bool:
    own = review.state.own_columns
    name = _free_name(review, name)
    return review.perform(f"Add the column {quoted(name)}", [Change(own, OwnColumns((*own.names, name)))])


def rename_column(review: Review, old: str, new: str) -> bool:
    return new != old and _replace_column(review, old, _free_name(review, new, but=old), "Rename")


def delete_column(review: Review, name: str) -> bool:
    return _replace_column(review, name, None, "Delete")


def _replace_column(review: Review, old: str, new: str | None, verb: str) -> bool:
    own = review.state.own_columns
    names = {name: kept for name in own.names if (kept := new if name == old else name)}
    changes = [
        Change(
            row, replace(row, own_cells={names[name]: text for name, text in row.own_cells.items() if name in names})
        )
        for row in review.state.rows.values()
        if old in row.own_cells
    ]
    return review.perform(
        f"{verb} the column {quoted(old)}", [Change(own, OwnColumns(tuple(names.values()))), *changes]
    )


def _free_name(review: Review, name: str, but: str = "") -> str:
    name = " ".join(cleaned(name).split())
    if not name:
        raise ReviewerError("A column needs a name.")
    if any(name.casefold() == column.title.casefold() for column in columns.columns_of(review) if column.title != but):
        raise ReviewerError(f"There is already a column {quoted(name)}. Choose another name.")
    return name


@dataclass(frozen=True, slots=True)
class Replacement:
    key: str
    column: str
    before: str
    after: str
    count: int


def find_replacements(
    rows: Iterable[Row], column: columns.Column, wanted: str, new: str, *, match_case: bool, whole_words: bool
) -> list[Replacement]:
    """What find and replace would do. Both texts are taken literally."""
    if not wanted:
        return []
    pattern = re.escape(wanted)
    finder = re.compile(rf"(?<!\w){pattern}(?!\w)" if whole_words else pattern, 0 if match_case else re.IGNORECASE)
    found = []
    for row in rows:
        after, count = finder.subn(lambda _: new, before := column.value(row))
        if count:
            found.append(Replacement(row.key, column.key, before, after, count))
    return found


def reject_rewrite(review: Review, key: str, rewrite: str) -> None:
    """The pragmatic check does not offer it again."""
    row = review.state.rows[key]
    review.perform(f"Reject the rewrite of {row.id}", [Change(row, replace(row, rejected_rewrite=rewrite))])
