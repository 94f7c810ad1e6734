"""Adding, deleting, splitting and merging requirements, and applying a rule's fix. Each is one undo step."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from reviewer.model.action import Change
from reviewer.model.decision import JudgedFinding
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Fix, Part
from reviewer.model.row import Row, Status
from reviewer.model.spans import carried
from reviewer.model.specification import Requirement
from reviewer.model.wording import counted
from reviewer.review.editing import cleaned, joined, with_text
from reviewer.review.matching import inherited_decisions
from reviewer.review.review import Review
from reviewer.review.state import ReviewState

_SMALLEST_GAP = 1e-6  # well above the point where halving a gap stops giving a new float


def add_row(review: Review, after: str | None, text: str = "") -> str:
    """Add a requirement below `after`, or at the end, and return its key."""
    state = review.state
    neighbour = state.rows[after or state.order[-1]] if state.order else None
    blank = Requirement(next(_free_ids(state, "NEW")), "", id_is_stable=False)
    if neighbour:
        blank = replace(blank, section=neighbour.imported.section, lead_in=neighbour.imported.lead_in)
    row = replace(
        Row.of(blank, neighbour.document if neighbour else next(iter(state.documents)), 0), text=cleaned(text)
    )
    review.perform(f"Add {row.id}", insertion(state, [(neighbour and _last_under(state, neighbour), row)]))
    return row.key


def delete_rows(review: Review, keys: Iterable[str]) -> bool:
    """A deleted row stays in the project with its decisions and history."""
    rows = [review.state.rows[key] for key in keys]
    what = rows[0].id if len(rows) == 1 else counted(len(rows), "requirement")
    return review.perform(f"Delete {what}", [Change(row, replace(row, removed=True)) for row in rows])


def restore_rows(review: Review, keys: Iterable[str]) -> bool:
    rows = [review.state.rows[key] for key in keys]
    what = rows[0].id if len(rows) == 1 else counted(len(rows), "requirement")
    return review.perform(f"Restore {what}", [Change(row, replace(row, removed=False)) for row in rows])


def split_row(review: Review, key: str, texts: Sequence[str]) -> bool:
    """The row keeps the first text. Decisions and the analyst's findings follow their words to the others."""
    state, row = review.state, review.state.rows[key]
    first, *others = [text for part in texts if (text := cleaned(part).strip())] or [""]
    if not others:
        raise ReviewerError("A split needs some text in at least two parts.")
    staying = list(row.own_findings)
    parts = []
    for text, name in zip(others, _free_ids(state, row.id, 2), strict=False):
        leaving = {own: moved for own in staying if own.text not in first and (moved := carried(own, row.text, text))}
        staying = [own for own in staying if own not in leaving]
        origin = Requirement(name, "", row.imported.section, row.imported.lead_in, columns=row.imported.columns)
        part = Row.of(replace(origin, id_is_stable=False), row.document, 0)
        parts.append(replace(part, text=text, derived_from=(key,), own_findings=tuple(leaving.values())))
    placing = insertion(state, [(_last_under(state, row), part) for part in parts])
    row = next((change.after for change in placing if change.before is row and isinstance(change.after, Row)), row)
    decisions = state.decisions.get(key, {}).values()
    changes = [
        *placing,
        Change(row, with_text(replace(row, own_findings=tuple(staying)), first)),
        *(change for part in parts for change in inherited_decisions(decisions, part)),
    ]
    return review.perform(f"Split {row.id}", changes)


def merge_rows(review: Review, keys: Iterable[str]) -> bool:
    """Join the rows into the first of them, with their comments, findings and decisions."""
    state = review.state
    first, *others = rows = sorted((state.rows[key] for key in keys), key=lambda row: row.position)
    if not others:
        raise ReviewerError("Select two or more requirements to merge.")
    if any(row.document != first.document for row in others):
        raise ReviewerError("Requirements from different documents cannot be merged.")
    starts, text = {}, ""
    for row in rows:
        starts[row.key] = len(text := f"{text} " if text else "")
        text += row.text
    merged = replace(
        first,
        text=text,
        rationale=joined(row.rationale for row in rows),
        comment=joined(row.comment for row in rows),
        status=first.status if all(row.status is first.status for row in others) else Status.UNREVIEWED,
        own_cells={name: joined(row.own_cells.get(name, "") for row in rows) for row in rows for name in row.own_cells},
        own_findings=tuple(
            replace(own, start=own.start + starts[row.key], end=own.end + starts[row.key])
            for row in rows
            for own in row.own_findings
        ),
        derived_from=(*first.derived_from, *(row.key for row in others)),
    )
    changes = [Change(first, merged)]
    for row in others:
        changes.append(Change(row, replace(row, removed=True)))
        changes += inherited_decisions(state.decisions.get(row.key, {}).values(), merged, text[: starts[row.key]])
        items = (state.rows[key] for key in state.items_of(row.key) if key not in starts)
        changes += (Change(item, replace(item, imported=replace(item.imported, lead_in=first.key))) for item in items)
    return review.perform(f"Merge {counted(len(rows), 'requirement')} into {first.id}", changes)


def apply_fix(review: Review, judged: JudgedFinding, fix: Fix) -> bool:
    row, part = review.state.rows[judged.requirement], judged.finding.part
    if not any(fix in current.finding.fixes for current in review.findings.of(row.key)):
        raise ReviewerError("The requirement has changed since this fix was offered.")
    old = row.part(part)
    text = old[: fix.start] + fix.replacement + old[fix.end :]
    if fix.new_rows:
        return split_row(review, row.key, [text, *fix.new_rows])
    fixed = with_text(row, text) if part is Part.TEXT else replace(row, rationale=text)
    return review.perform(f"{fix.title} in {row.id}", [Change(row, fixed)])


def insertion(state: ReviewState, placed: Sequence[tuple[Row | None, Row]]) -> list[Change]:
    """The changes that put each new row right below its neighbour, or with None at the top."""
    below: dict[float, list[Row]] = {}
    positions = sorted({row.position for row in state.rows.values()})
    for neighbour, row in placed:
        below.setdefault(neighbour.position if neighbour else min(positions, default=0) - 1, []).append(row)
    added, is_tight = [], False
    for low, rows in below.items():
        following = bisect_right(positions, low)
        step = (positions[following] - low) / (len(rows) + 1) if following < len(positions) else 1
        is_tight |= step < _SMALLEST_GAP
        added += [((low, n), replace(row, position=low + step * n)) for n, row in enumerate(rows, 1)]
    if not is_tight:
        return [Change(None, row) for _, row in added]
    everyone = sorted([((row.position, 0), row) for row in state.rows.values()] + added, key=lambda pair: pair[0])
    return [Change(state.rows.get(row.key), replace(row, position=float(n))) for n, (_, row) in enumerate(everyone)]


def _last_under(state: ReviewState, row: Row) -> Row:
    """New rows go below a lead-in's items, never between them."""
    while items := state.items_of(row.key):
        row = state.rows[items[-1]]
    return row


def _free_ids(state: ReviewState, stem: str, first: int = 1) -> Iterator[str]:
    taken = {row.id for row in state.rows.values()}
    return (name for number in count(first) if (name := f"{stem}-{number}") not in taken)
