"""Works out what stands under what, and which titles are headings though no style says so."""

import re
from dataclasses import replace

from reviewer.extraction.candidate import MAX_NESTING, UNNUMBERED_DEPTH, Candidate, Origin, Parents, Reason
from reviewer.formats.reading import labels, wording
from reviewer.formats.reading.blocks import Aside
from reviewer.formats.reading.labels import LabelKind
from reviewer.model.specification import Role


def outlined(candidates: list[Candidate]) -> tuple[list[Candidate], Parents]:
    parents: Parents = {}
    text, rows = _TextOutline(parents), _RowOutline(parents)
    placed: list[Candidate] = []
    for at, candidate in enumerate(candidates):
        if candidate.origin is Origin.ROW:
            candidate = rows.place(candidate)
        elif candidate.origin is Origin.PARAGRAPH and _is_in_outline(candidate):
            following = candidates[at + 1] if at + 1 < len(candidates) else None
            candidate = text.place(candidate, placed[-1] if placed else None, following)
        placed.append(candidate)
    return placed, parents


def as_heading(candidate: Candidate, depth: int) -> Candidate:
    return replace(candidate, role=Role.HEADING, reason=Reason.HEADING, depth=depth)


def _is_in_outline(line: Candidate) -> bool:
    return not isinstance(line.reason, Aside) and (line.role is not Role.NOTE or bool(line.kind))


class _RowOutline:
    """Rows nest by their ids, unless the format states their levels."""

    def __init__(self, parents: Parents) -> None:
        self._parents = parents
        self._open: list[Candidate] = []
        self._latest: Candidate | None = None

    def place(self, row: Candidate) -> Candidate:
        stack = self._open
        nests = not row.is_child and (row.level or row.kind > LabelKind.LETTER)
        while stack and (stack[-1].table != row.table or (nests and not _is_below(row, stack[-1]))):
            stack.pop()
        parent = self._latest if row.is_child else stack[-1] if stack and (nests or row.kind) else None
        if row.role is None and parent and parent.role is not Role.HEADING:
            is_in_note = parent.reason in (Reason.TYPE, Reason.FLAG) and not row.binds and not row.reason
            if is_in_note or (row.is_child and parent.role):
                row = replace(row, role=parent.role, reason=parent.reason, detail=parent.detail)
        elif row.role is None and row.depth:
            row = as_heading(row, row.depth)
        if parent:
            self._parents[row] = parent
        if nests and len(stack) < MAX_NESTING:
            stack.append(row)
        self._latest = self._latest if row.is_child else row
        return row


def _is_below(row: Candidate, other: Candidate) -> bool:
    return row.level > other.level if row.level else labels.extends(row.id, other.id)


class _TextOutline:
    def __init__(self, parents: Parents) -> None:
        self._parents = parents
        self._open: list[Candidate] = []
        self._chapter = 0
        self._set_chapter = 0  # the latest that is set as a heading, in bold or by its style
        self._misplaced: Candidate | None = None  # the latest item that was typed at the level of its lead-in

    def place(self, line: Candidate, previous: Candidate | None, following: Candidate | None) -> Candidate:
        stack = self._open
        if line.role is Role.HEADING or line.depth or self._opens_chapter(line, following):
            stack.clear()
        self._unwind(line)
        parent = stack[-1] if stack else None
        is_free = not (line.role or line.reason or line.group)
        if is_free and previous and parent is not previous and self._is_misplaced_item(line, previous):
            parent = previous if _leads_in(previous) else self._parents.get(previous)
            self._misplaced = line
        elif is_free and (parent is None or parent.role is Role.HEADING) and self._is_heading(line, following):
            line = as_heading(line, line.id.count(".") + 1 if line.kind is LabelKind.NUMBER else UNNUMBERED_DEPTH)
        elif line.number and not line.depth and not line.states and wording.is_title(line.text.value):
            line = replace(line, depth=line.number.count(".") + 1)
        if line.role is Role.HEADING and (number := re.match(r"\d{1,3}\b", line.id)):
            self._chapter = int(number[0])
            self._set_chapter = self._chapter if line.is_bold or line.style else self._set_chapter
        if parent:
            self._parents[line] = parent
        if len(stack) < MAX_NESTING:
            stack.append(line)
        return line

    def _is_heading(self, line: Candidate, following: Candidate | None) -> bool:
        """The steps "1." and "1.1" within chapter 3 are none."""
        number = line.id.partition(".")[0]
        is_step = number.isdecimal() and int(number) < self._set_chapter and not line.is_bold
        return not is_step and _is_set_as_title(line, following)

    def _opens_chapter(self, line: Candidate, following: Candidate | None) -> bool:
        """Tells "2. Overview" from the second item of a list."""
        is_item = self._open and _leads_in(self._open[-1])
        if is_item or not (line.id.isdecimal() and wording.is_title(line.text.value)):
            return False
        in_list = any(other.id.isdecimal() and other.role is not Role.HEADING for other in self._open)
        has_sections = following is not None and labels.extends(following.id, line.id)
        return has_sections or (not in_list and (line.is_bold or line.id == str(self._chapter + 1) != "1"))

    def _is_misplaced_item(self, line: Candidate, previous: Candidate) -> bool:
        """It has the same kind of number as its lead-in, or none."""
        text, is_sequel = line.text.value, previous is self._misplaced
        alike = line.kind is previous.kind and line.id.count(".") == previous.id.count(".")
        is_whole = line.is_bold or line.states or len(text) > 200
        if previous.table or is_whole or not (alike or not (line.kind or is_sequel)):
            return False
        if is_sequel:
            return text[:1].islower() or not (text.endswith((".", ":")) or previous.text.value.endswith("."))
        return _leads_in(previous) and previous.states

    def _unwind(self, line: Candidate) -> None:
        """Closes the open lines that this one does not stand under."""
        stack = self._open
        if line.kind is LabelKind.NAME or _form(line) == (LabelKind.NUMBER, "dotted"):
            kept = 0
            if stack and not stack[0].kind and _leads_in(stack[0]) and not line.is_bold:
                # A lead-in with no number holds the numbered rows that follow it, while they are of one series.
                kept = len(stack) == 1 or line.id.startswith(stack[1].id.rstrip("0123456789"))
            while len(stack) > kept and not labels.extends(line.id, stack[-1].id):
                stack.pop()
        elif line.kind:
            del stack[next((at for at, other in enumerate(stack) if _closes(line, other)), len(stack)) :]
        elif line.level and stack:  # indented under the line before, as a quotation is
            while len(stack) > 1 and stack[-1].level >= line.level:
                stack.pop()
        else:
            stack.clear()


def _leads_in(line: Candidate) -> bool:
    return wording.opens_list(line.text.value)


def _form(line: Candidate) -> tuple[LabelKind, str]:
    """Items of one list have the same."""
    if line.kind is not LabelKind.LETTER:
        return line.kind, "dotted" * ("." in line.id)
    return line.kind, re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", labels.shape(line.id)))


def _closes(item: Candidate, other: Candidate) -> bool:
    # Typed "i)" and "ii)" stand under "a)", unless "i)" merely follows "h)".
    is_roman = re.fullmatch(r"\W?[ivx]+\W", item.id) and not re.fullmatch(r"\W?(?:[ivx]+|[huw])\W", other.id)
    is_alike = _form(other) == _form(item) and other.level >= item.level and not other.depth
    return is_alike and not (is_roman and not item.is_counted)


def _is_set_as_title(line: Candidate, following: Candidate | None) -> bool:
    text = line.text.value
    if not text or line.states or not wording.is_title(text):
        return False
    if line.kind is not LabelKind.NUMBER:
        return not line.kind and not line.label and (line.is_bold or (text.isupper() and len(text) > 5))
    if line.is_bold or following is None or text.endswith(":"):
        return line.is_bold
    if following.kind is not LabelKind.NUMBER or labels.extends(following.id, line.id):
        return "." in line.id or wording.word_count(text) <= 6
    is_short = wording.word_count(text) < 4 and wording.is_title(following.text.value)
    return "." in line.id and ("." not in following.id or is_short)
