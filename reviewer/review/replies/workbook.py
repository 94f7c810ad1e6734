"""Plans the merge of a returned workbook: only what its reader changed is taken."""

from collections.abc import Iterator
from dataclasses import replace

from reviewer.formats.excel.returned import ORIGINAL, ReturnedLine, ReturnedSheet, ReturnedWorkbook, header_key
from reviewer.formats.writing import layout, review_columns
from reviewer.formats.writing.cell_text import CUT_MARK
from reviewer.formats.writing.finding_keys import digest
from reviewer.model.decision import State
from reviewer.model.errors import ReviewerError
from reviewer.model.feedback import NotTaken
from reviewer.model.finding import Finding, Origin, Part
from reviewer.model.row import Row
from reviewer.model.specification import Source
from reviewer.review import columns
from reviewer.review.importing import sha256_of
from reviewer.review.merge_plan import Answers, Merge, MergeKind, NotOurs
from reviewer.review.replies.three_way import STATE, ThreeWay, words_in_cell
from reviewer.review.review import Review
from reviewer.review.rulebook import OWN_RULE
from reviewer.review.wording import quoted

_OF_FINDINGS = {
    layout.DECISION: STATE,
    layout.SEVERITY: "severity",
    layout.OWNER: "owner",
    layout.NOTE: "note",
    layout.RESPONSE: "response",
    layout.ANSWER: "answer",
}
_OF_ROWS = {
    layout.ORIGINAL_TEXT: columns.TEXT,
    layout.REVISED_TEXT: columns.TEXT,
    layout.RATIONALE: columns.RATIONALE,
    layout.STATUS: columns.STATUS,
    layout.COMMENT: columns.COMMENT,
    review_columns.REVISED_TEXT: columns.TEXT,
    review_columns.REVISED_RATIONALE: columns.RATIONALE,
    review_columns.STATUS: columns.STATUS,
    review_columns.COMMENT: columns.COMMENT,
}
_OURS = {
    header_key(column.header): column
    for column in (*layout.REQUIREMENT_COLUMNS, *layout.FINDING_COLUMNS, *layout.QUESTION_COLUMNS, *_OF_ROWS)
}
_REVISED = header_key(layout.REVISED_TEXT.header)
_SPELLINGS = {"confirm": State.CONFIRMED, "dismiss": State.DISMISSED, "accept": "accepted", "reject": "rejected"}


class _NotTaken(Exception):
    """The message says why."""


def belongs_to(book: ReturnedWorkbook, project: str) -> bool:
    """A workbook whose column of project keys was deleted is still checked row by row."""
    projects = book.keys(layout.PROJECT_HEADER)
    return not projects or project in projects


class WorkbookMerge:
    def __init__(self, review: Review, source: Source, book: ReturnedWorkbook) -> None:
        if not book.sheets:
            raise NotOurs(f"Cannot merge {source.name}. {book.problems[0].reason}")
        keys = book.keys(layout.REQUIREMENT_KEY_HEADER)
        if not belongs_to(book, review.file.key) or (keys and keys.isdisjoint(review.state.rows)):
            raise NotOurs(
                f"Cannot merge {source.name}: it was exported from another project, not from {review.title}. "
                "Bring it into that project."
            )
        if any(found.isdecimal() and int(found) > layout.FORMAT_VERSION for found in book.keys(layout.FORMAT_HEADER)):
            raise ReviewerError(f"Cannot merge {source.name}: a newer Requirements Reviewer wrote it. Install that.")
        self._review, self._name, self._digest, self._book = review, source.name, sha256_of(source), book
        state = review.state
        names = (name for document in state.documents_in_order() for name in document.columns)
        source_headers, own_headers = layout.extra_headers(dict.fromkeys(names), state.own_columns.names)
        self._from_source = {header_key(header): name for name, header in source_headers.items()}
        self._own = {header_key(header): name for name, header in own_headers.items()}
        self._own |= {header_key(review_columns.PREFIX + name): name for name in state.own_columns.names}

    def __call__(self, answers: Answers) -> Merge:
        merge = Merge(MergeKind.WORKBOOK, self._name, problems=list(self._book.problems), notes=list(self._book.notes))
        values = ThreeWay(self._review, merge, answers, self._digest)
        for sheet in self._book.sheets:
            merge.problems += self._unmerged_cells(sheet)
            for line in sheet.lines:
                for header, was, value in line.edits() if line.key(layout.REQUIREMENT_KEY_HEADER) else ():
                    try:
                        self._take(values, line, header, was, value)
                    except _NotTaken as why:
                        merge.problems.append(NotTaken(_where(sheet, line, header), value, str(why)))
        merge.changes = list(values.changes())
        return merge

    def _unmerged_cells(self, sheet: ReturnedSheet) -> Iterator[NotTaken]:
        """Added rows and columns, changes to cells that are only there to be read, and columns with no twin."""
        for line in sheet.lines:
            ours = {h: v for h, v in line.shown.items() if v and (not sheet.is_own or line.exported(h) is not None)}
            if ours and not line.key(layout.REQUIREMENT_KEY_HEADER):
                yield NotTaken(line.where, " | ".join(ours.values()), "This row was added, or lost its hidden cells.")
                continue
            for header in line.retyped():
                yield NotTaken(_where(sheet, line, header), line.shown[header], "This column is not merged.")
            for header, value in ours.items():
                if line.exported(header) is not None:
                    continue
                if header in self._from_source:
                    if not self._was_in_source(line, self._from_source[header], value):
                        yield NotTaken(
                            _where(sheet, line, header), value, "Only a revision changes the source's cells."
                        )
                elif header not in _OURS and header not in self._own:
                    yield NotTaken(_where(sheet, line, header), value, "The project has no such column.")
                elif header in self._own or _OURS[header].editable:
                    yield NotTaken(_where(sheet, line, header), value, "The hidden twin of this column was deleted.")

    def _was_in_source(self, line: ReturnedLine, name: str, value: str) -> bool:
        row = self._review.state.rows.get(line.key(layout.REQUIREMENT_KEY_HEADER))
        cells = (dict(version.imported.columns).get(name, "") for version in self._versions(row)) if row else ()
        return any(cell == value or words_in_cell(cell.casefold()) == value.casefold().split() for cell in cells)

    def _take(self, values: ThreeWay, line: ReturnedLine, header: str, was: str, value: str) -> None:
        row, column = self._row(line), _OURS.get(header)
        if was.endswith(CUT_MARK.strip()):
            raise _NotTaken("The cell held only a part of the text, so taking it would lose the rest.")
        if column and column.choices:
            was, value = was.casefold(), _chosen(column, value)
            if was == value:
                return
        if header in self._own:
            values.cell(row.key, columns.OWN_PREFIX + self._own[header], was, value)
        elif column in _OF_FINDINGS and layout.FINDING_KEY_HEADER in line.hidden:
            values.finding(*self._finding(row, line), _OF_FINDINGS[column], column.header, was, value)
        elif column in _OF_ROWS:
            values.cell(row.key, _OF_ROWS[column], *_base_and_theirs(row, line, column, was, value))
        else:
            raise _NotTaken("The project has no such column any more.")

    def _row(self, line: ReturnedLine) -> Row:
        first, *others = line.key(layout.REQUIREMENT_KEY_HEADER).split()
        if others:
            raise _NotTaken("This line holds several requirements, and nothing tells which one is meant.")
        if first not in self._review.state.rows:
            raise _NotTaken("The project has no such requirement.")
        return self._review.state.rows[first]

    def _finding(self, row: Row, line: ReturnedLine) -> tuple[Row, Finding]:
        """The finding as it was exported, and the row as it read then. No detector needs to have run."""
        try:
            rule, name, start, end, text_digest, partner, basis = line.key(layout.PLACE_HEADER).split("/")
            part, span, basis = Part(name), slice(int(start), int(end)), bytes.fromhex(basis).decode()
        except ValueError:
            raise _NotTaken("The hidden cells of this line were changed or deleted.") from None
        seen = next((found for found in self._versions(row) if digest(found.part(part)) == text_digest), None)
        if seen is None:
            raise _NotTaken("It is about a wording that this copy of the project never had.")
        origin = Origin.ANALYST if rule == OWN_RULE.id else Origin.RULE
        finding = Finding(rule, 2, span.start, span.stop, seen.part(part)[span], "", part=part, origin=origin)
        return seen, replace(finding, partner=partner or None, basis=basis)

    def _versions(self, row: Row) -> Iterator[Row]:
        yield row
        yield replace(row, text=row.imported.text, rationale=row.imported.rationale)
        for action in self._review.file.history(row.key):
            for change in action.changes:
                yield from (version for version in (change.before, change.after) if isinstance(version, Row))


def _where(sheet: ReturnedSheet, line: ReturnedLine, header: str) -> str:
    shown_id = line.shown.get(header_key(layout.ID.header))
    return f"{line.where}{f' ({shown_id})' if shown_id else ''}, {sheet.titles[header]}"


def _chosen(column: layout.ExportColumn, value: str) -> str:
    """An emptied cell goes back to the start: open, unreviewed, or no severity."""
    if not value:
        return "" if column is layout.SEVERITY else column.choices[0]
    word = " ".join(value.casefold().replace("-", " ").replace("_", " ").split()).rstrip(".")
    if (word := str(_SPELLINGS.get(word, word))) not in column.choices:
        raise _NotTaken(f"{quoted(value)} is not one of: {', '.join(column.choices)}.")
    return word


def _base_and_theirs(
    row: Row, line: ReturnedLine, column: layout.ExportColumn, was: str, value: str
) -> tuple[str, str]:
    """The exported and the returned value. An empty cell for a rewrite stands for the wording as imported."""
    if column is layout.ORIGINAL_TEXT:
        if not value:
            raise _NotTaken("The requirement was emptied. Delete it in the project if it should go.")
        revised = line.shown.get(_REVISED, "")
        if revised and revised.split() not in (value.split(), (line.exported(_REVISED) or "").split()):
            raise _NotTaken(f"“{layout.REVISED_TEXT.header}” was changed as well, and that counts.")
    elif column in (layout.REVISED_TEXT, review_columns.REVISED_TEXT):
        original = line.exported(ORIGINAL) if column is layout.REVISED_TEXT else None
        original = row.imported.text if original is None else original
        if not (value or original):
            raise _NotTaken("The requirement was emptied. Delete it in the project if it should go.")
        return was or original, value or original
    elif column is review_columns.REVISED_RATIONALE:
        return was or row.imported.rationale, value or row.imported.rationale
    return was, value
