"""Changing the cells of rows. Each function that takes a review is one undo step."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from reviewer.model.action import Change, OwnColumns
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding
from reviewer.model.row import Row, Status
from reviewer.model.spans import carried, follow
from reviewer.model.wording import counted, quoted
from reviewer.review import columns
from reviewer.review.matching import inherited_decisions
from reviewer.review.review import Review
from reviewer.review.state import ReviewState

Cell = tuple[str, str, str]  # a row's key, a column's key and a value
_LINE_END = re.compile("\r\n?")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")  # the clipboard can hold one, and SQLite cannot


def cleaned(text: str) -> str:
    return _LONE_SURROGATE.sub("\ufffd", _LINE_END.sub("\n", text))


def joined(texts: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, texts)))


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


def _picked(column: columns.Column, value: str) -> str:
    """The value as the column's pick list spells it."""
    if not column.choices or column.key == columns.STATUS:
        return value
    typed = " ".join(value.casefold().split())
    if (choice := next((each for each in ("", *column.choices) if each.casefold() == typed), None)) is None:
        listed = ", ".join(column.choices)
        raise ReviewerError(f"{quoted(value)} is not in the pick list of {quoted(column.title)}. Use one of: {listed}.")
    return choice


def set_cells(review: Review, cells: Iterable[Cell], title: str | None = None) -> bool:
    rows = review.state.rows
    known = {column.key: column for column in columns.columns_of(review)}
    edited: dict[str, Row] = {}
    touched = []
    for key, column, value in cells:
        if value != known[column].value(row := edited.get(key, rows[key])):
            if not known[column].is_editable:
                raise ReviewerError(f"The column {quoted(known[column].title)} cannot be changed.")
            edited[key] = with_value(row, column, _picked(known[column], cleaned(value)))
            if edited[key] != row:  # an id cannot be cleared, and a pick list respells what is typed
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
    """Return to the wording as imported. A row that the analyst added has none, and stays.

    Rows that were merged into it come back, and parts that were split from it go, so each word stands once.
    """
    state = review.state
    rows = [row for key in keys if (row := state.rows[key]).imported.text]
    parts_of = defaultdict(list)
    for part in state.rows.values():
        # An added row that others were merged into has no source either, but stands above them.
        if part.derived_from and not part.imported.text and state.rows[part.derived_from[0]].position < part.position:
            parts_of[part.derived_from[0]].append(part)
    changes: list[Change] = []
    for row in rows:
        family = [row]
        for member in family:
            family += parts_of[member.key]
        changes += _reverted(state, family)
    changes += _items_returned(state, changes)
    what = rows[0].id if len(rows) == 1 else counted(len(rows), "requirement")
    return review.perform(f"Revert {what}", changes)


def _reverted(state: ReviewState, family: list[Row]) -> list[Change]:
    """`family` is a row and all that was ever split from it."""
    row, own = family[0], {member.key: member for member in family}
    live = [row, *(part for part in family[1:] if not part.removed)]
    holders, returning = list(live), {}
    for holder in holders:
        for source in (state.rows[key] for key in holder.derived_from):
            if source.key in own and source.removed and source.position > holder.position:
                holders.append(source)  # a part that was merged back, perhaps with another row in it
            elif source.key not in own and source.removed and not source.is_dropped:
                returning[source.key] = replace(source, removed=False)
    whole = replace(
        row,
        text=row.imported.text,
        rationale=row.imported.rationale,
        comment=joined(member.comment for member in live),
        own_cells={name: joined(one.own_cells.get(name, "") for one in live) for one in live for name in one.own_cells},
        own_findings=(),
        derived_from=tuple(key for key in row.derived_from if key not in returning),
    )
    # The analyst's findings and the decisions go with their words.
    after = {row.key: whole} | returning
    for member in live:
        for finding in member.own_findings:
            home = next((one for one in after.values() if carried(finding, member.text, one.text)), after[row.key])
            findings = dict.fromkeys([*home.own_findings, _moved(finding, member.text, home.text)])
            after[home.key] = replace(home, own_findings=tuple(findings))
    changes = [Change(part, replace(part, removed=True)) for part in live[1:]]
    for key, new in after.items():
        known = {(one.time, one.family, one.phrase) for one in state.decisions.get(key, {}).values()}
        decisions = (one for member in live for one in state.decisions.get(member.key, {}).values())
        changes.append(Change(state.rows[key], new))
        changes += inherited_decisions(
            (one for one in decisions if (one.time, one.family, one.phrase) not in known), new
        )
    return changes


def _items_returned(state: ReviewState, changes: list[Change]) -> list[Change]:
    """A merge gave all list items to the first row. Those below a row that comes back are its own again."""
    after = {change.after.key: change.after for change in changes if isinstance(change.after, Row)}
    moved: dict[str, tuple[Row, str]] = {}
    for key in after:
        sources = (after[source] for source in state.rows[key].derived_from if source in after)
        for lead_in in sorted(sources, key=lambda source: source.position):
            if state.rows[lead_in.key].removed and lead_in.imported.lead_in != key:
                items = (after.get(item, state.rows[item]) for item in state.items_of(key))
                moved |= {item.key: (item, lead_in.key) for item in items if item.position > lead_in.position}
    return [Change(item, replace(item, imported=replace(item.imported, lead_in=key))) for item, key in moved.values()]


def add_column(review: Review, name: str, choices: Iterable[str] = ()) -> bool:
    own, name = review.state.own_columns, _free_name(review, name)
    added = OwnColumns((*own.names, name), {**own.choices, **_pick_list(name, choices)})
    return review.perform(f"Add the column {quoted(name)}", [Change(own, added)])


def change_column(review: Review, old: str, new: str, choices: Iterable[str] = ()) -> bool:
    """Values that the new pick list lacks stay in their cells."""
    return _replace_column(review, old, _free_name(review, new, but=old), "Change", choices)


def delete_column(review: Review, name: str) -> bool:
    return _replace_column(review, name, None, "Delete")


def _pick_list(name: str | None, lines: Iterable[str]) -> dict[str, tuple[str, ...]]:
    choices = tuple(dict.fromkeys(" ".join(cleaned(line).split()) for line in lines if line.strip()))
    return {name: choices} if name and choices else {}


def _replace_column(review: Review, old: str, new: str | None, verb: str, choices: Iterable[str] = ()) -> bool:
    own = review.state.own_columns
    lists = {name: listed for name, listed in own.choices.items() if name != old} | _pick_list(new, choices)
    names = {name: kept for name in own.names if (kept := new if name == old else name)}
    changes = [
        Change(
            row, replace(row, own_cells={names[name]: text for name, text in row.own_cells.items() if name in names})
        )
        for row in review.state.rows.values()
        if old in row.own_cells
    ]
    return review.perform(
        f"{verb} the column {quoted(old)}", [Change(own, OwnColumns(tuple(names.values()), lists)), *changes]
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
