"""Turns a returned workbook or CSV into feedback: values of requirements and findings, and what cannot be taken."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from reviewer.formats.excel.alignment import Line, LineAlignment, LineDoubt
from reviewer.formats.excel.cell_meaning import LineMeaning, Refused
from reviewer.formats.excel.exported_lines import exported_lines
from reviewer.formats.excel.returned import ReturnedLine, ReturnedSheet, ReturnedWorkbook, SourceContents
from reviewer.formats.writing import layout, review_columns
from reviewer.formats.writing.cell_text import cell_text
from reviewer.formats.writing.layout import ExportColumn, header_key
from reviewer.formats.writing.line_keys import ExportedLine, ProjectKeys
from reviewer.model.feedback import Feedback, Field, NotTaken, ReturnedValue
from reviewer.model.row import Row, Status

_DAMAGED = "The hidden cells of this line were changed, perhaps by Replace All, so nothing tells what else was."
_SHIFTED = "The cells of this column were shifted up or down, so nothing tells whose this is."
_NO_COLUMN = "The project has no such column."
_SAYS_NOTHING = ("", Status.UNREVIEWED, review_columns.DELETED)  # in a copy without keys
OF_SOURCE = "Only a revision changes the source's cells."


@dataclass(frozen=True, slots=True)
class ProjectContents:
    """What a returned file is read against."""

    keys: ProjectKeys
    rows: Mapping[str, Row]
    source_columns: Iterable[str]
    own_columns: tuple[str, ...]
    sources: SourceContents  # empty unless the file is a copy of one


def feedback_in(book: ReturnedWorkbook, project: ProjectContents) -> Feedback:
    feedback = Feedback(problems=list(book.problems), notes=list(book.notes))
    feedback.problems += (note for note in book.cell_notes if not project.sources.has_note(note.value))
    feedback.notes += (
        f"The sheet “{name}” has none of our hidden columns and was not merged."
        for name in book.other_sheets
        if name not in project.sources.sheets
    )
    for sheet in book.sheets:
        if sheet.format or review_columns.STATUS.header not in project.sources.cells:  # else the columns are its own
            _SheetReader(sheet, project, feedback).read()
    return feedback


@dataclass(frozen=True, slots=True)
class _Column:
    header: str  # its key in the returned lines
    digest: bytes
    ours: ExportColumn | None
    name: str  # in the project
    is_recorded: bool  # whether the file tells what it held. Format 1 does not for all

    @property
    def field(self) -> Field | None:
        return self.ours.field if self.ours else None


class _SheetReader:
    def __init__(self, sheet: ReturnedSheet, project: ProjectContents, feedback: Feedback) -> None:
        self._sheet, self._project, self._keys, self._feedback = sheet, project, project.keys, feedback
        self._exported = exported_lines(sheet, project.keys, project.rows.values())
        first = next(filter(None, self._exported), None)
        self._is_for_author = first is not None and self._was_for_author(first)
        self._columns = self._identify_columns(first)

    def read(self) -> None:
        sheet, keys = self._sheet, self._keys
        if any(map(self._is_in_project, self._exported)):
            self._feedback.is_ours = True
        elif sheet.format is None:
            return
        lines = [
            Line({c.digest: keys.value(line.shown[c.header]) for c in self._columns if c.is_recorded}, exported)
            for line, exported in zip(sheet.lines, self._exported, strict=True)
        ]
        alignment = LineAlignment(lines, keys.empty)
        shifted = [
            column
            for column in self._columns
            if column.field
            and alignment.is_shifted(column.digest, is_always_filled=column.field in (Field.STATUS, Field.DECISION))
        ]
        for returned, line in zip(sheet.lines, lines, strict=True):
            changed = [c for c in self._columns if c.digest in line.changed or self._is_new(c, returned, line)]
            # Format 1 has no checksum, but a changed key names no requirement.
            if any(returned.hidden.values()) and not (self._is_in_project(line.key) if sheet.format == 1 else line.key):
                self._leave_line(returned, [c for c in self._columns if returned.shown[c.header]], _DAMAGED)
            elif line.origin is None or line.doubt:
                self._leave_line(returned, changed, (line.doubt or LineDoubt.ADDED).value, is_known=bool(line.origin))
            else:
                self._read_line(returned, line.origin, changed, shifted)

    def _identify_columns(self, first: ExportedLine | None) -> list[_Column]:
        sheet, project = self._sheet, self._project
        names: dict[ExportColumn, str] = {}
        if sheet.is_own:
            names = {column: name for name, column in review_columns.own_columns(project.own_columns).items()}
        elif not (self._is_for_author or (first and first.finding)):
            source_headers, own_headers = layout.extra_headers(project.source_columns, project.own_columns)
            names = {ExportColumn(header, field=Field.SOURCE_CELL): name for name, header in source_headers.items()}
            names |= {ExportColumn(header, field=Field.OWN_CELL): name for name, header in own_headers.items()}
        fixed = (
            review_columns.FIXED
            if sheet.is_own
            else layout.AUTHOR_COLUMNS
            if self._is_for_author
            else layout.ALL_COLUMNS
        )
        known = {self._keys.column(column.header): column for column in (*fixed, *names)}
        digests = {header: self._keys.column(header) for header in sheet.titles}
        digests.update(zip(reversed(sheet.before_key), reversed(first.review_columns if first else ()), strict=False))
        is_complete = sheet.format == layout.FORMAT_VERSION
        columns = []
        for header, digest in digests.items():
            ours = known.get(digest)
            name = names.get(ours, ours.header) if ours else ""
            columns.append(_Column(header, digest, ours, name, is_complete or bool(first and digest in first.cells)))
        return columns

    def _was_for_author(self, line: ExportedLine) -> bool:
        """The sealed key tells, so that no header which its reader types can decide a finding."""
        return self._keys.column(layout.PROBLEM.header) in line.subject_columns

    def _is_in_project(self, line: ExportedLine | None) -> bool:
        return line is not None and line.requirements[0] in self._project.rows

    def _is_new(self, column: _Column, returned: ReturnedLine, line: Line) -> bool:
        """For a cell of which the file does not tell what it held."""
        if column.is_recorded or not (value := returned.shown[column.header]):
            return False
        if column.ours is None:
            return value not in self._project.sources.cells
        return bool(column.field) or line.origin is None

    def _leave_line(self, line: ReturnedLine, columns: list[_Column], reason: str, *, is_known: bool = False) -> None:
        is_own, cells = self._sheet.is_own, line.shown
        if is_own and not is_known:  # such as a heading, which never had a key
            columns = [one for one in columns if one.ours or cells[one.header] not in self._project.sources.cells]
        if self._sheet.format is None:
            columns = [one for one in columns if not one.ours or (one.field and cells[one.header] not in _SAYS_NOTHING)]
        if columns:
            values = (cells[one.header] or f"({self._sheet.titles[one.header]} emptied)" for one in columns)
            is_of_source = is_own and not any(one.ours for one in columns)
            problems = self._feedback.source_changes if is_of_source else self._feedback.problems
            problems.append(NotTaken(line.where, " | ".join(values), reason))

    def _read_line(
        self, line: ReturnedLine, origin: ExportedLine, changed: list[_Column], shifted: list[_Column]
    ) -> None:
        shown_id = line.shown.get(header_key(layout.ID.header))
        for column in self._columns:
            value, is_changed = line.shown[column.header], column in changed
            if not (is_changed or (column.is_recorded and column.field not in (None, Field.SOURCE_CELL))):
                continue
            where = f"{line.where}{f' ({shown_id})' if shown_id else ''}, {self._sheet.titles[column.header]}"
            if self._sheet.is_own and column.ours is None:
                self._feedback.source_changes.append(NotTaken(where, value, OF_SOURCE))
            elif column in shifted:
                self._feedback.problems += [NotTaken(where, value, _SHIFTED)] * is_changed
            else:
                try:
                    self._read_cell(where, line, origin, column, is_changed)
                except Refused as why:
                    if is_changed or (self._sheet.format is None and value not in _SAYS_NOTHING):
                        self._feedback.problems.append(NotTaken(where, value, str(why)))

    def _read_cell(
        self, where: str, line: ReturnedLine, origin: ExportedLine, column: _Column, is_changed: bool
    ) -> None:
        if column.ours is None:
            raise Refused(_NO_COLUMN)
        if column.field is None:
            raise Refused("This column is only there to be read.")
        if column.field is Field.SOURCE_CELL and column.is_recorded:
            raise Refused(OF_SOURCE)
        if column.field is not Field.SOURCE_CELL and not column.is_recorded:
            raise Refused("The hidden twin of this column was deleted.")
        if self._was_for_author(origin) != self._is_for_author:
            raise Refused("This line was copied in from another workbook.")
        if self._is_for_author:
            if is_changed and origin.requirements[0] in self._project.rows:
                field = Field.PROPOSAL if column.ours is layout.PROPOSED else Field.RESPONSE
                reply = (origin.requirements[0], origin.finding, field, column.name, line.shown[column.header])
                self._feedback.values.append(ReturnedValue(where, *reply, is_from_author=True))
            return
        if column.field.is_of_finding != bool(origin.finding):
            raise Refused(_DAMAGED if layout.PLACE_HEADER in line.hidden and not origin.finding else _NO_COLUMN)
        if len(origin.requirements) > 1:
            raise Refused("This line holds several requirements, and nothing tells which one is meant.")
        if (row := self._project.rows.get(origin.requirements[0])) is None:
            raise Refused("The project has no such requirement.")
        if meaning := LineMeaning(self._keys, row, origin, line.shown).of(column.ours, line.shown[column.header]):
            exported, value = meaning
            found = ReturnedValue(
                where,
                row.key,
                origin.finding,
                column.field,
                column.name,
                value,
                was=functools.partial(_reads_as, self._keys, exported),
                is_changed=is_changed and self._keys.value(value) != exported,
                is_base_certain=self._sheet.format == layout.FORMAT_VERSION,
            )
            self._feedback.values.append(found)


def _reads_as(keys: ProjectKeys, digest: bytes, text: str) -> bool:
    return keys.value(text) == digest or keys.value(cell_text(text)) == digest
