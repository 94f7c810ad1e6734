"""Works out which paragraph stands under which, and which titles are headings though no style says so."""

import re

from reviewer.extraction.fragment import UNNUMBERED_DEPTH, Basis
from reviewer.extraction.paragraphs import LabelledParagraph
from reviewer.formats.reading import labels, wording
from reviewer.formats.reading.blocks import Aside
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.names import split_field
from reviewer.model.specification import Role

_MAX_NESTING = 30


def build_outline(lines: list[LabelledParagraph]) -> None:
    stack: list[LabelledParagraph] = []
    chapter = 0
    for at, line in enumerate(lines):
        fragment = line.fragment
        if line.source.aside or fragment.reason in (Aside.CONTENTS.value, Aside.CAPTION.value):
            continue
        if fragment.role is Role.NOTE and not fragment.kind:
            continue
        following = lines[at + 1] if at + 1 < len(lines) else None
        if fragment.role is Role.HEADING or _opens_chapter(line, following, stack, chapter):
            stack.clear()
        _unwind(stack, line)
        fragment.parent = stack[-1].fragment if stack else None
        if at and _is_misplaced_item(line, lines[at - 1]):
            fragment.parent = lines[at - 1].fragment if _leads_in(lines[at - 1]) else lines[at - 1].fragment.parent
            line.misplaced = True
        elif fragment.basis is Basis.PROSE and _is_heading(line, following):
            fragment.make_heading(fragment.id.count(".") + 1 if fragment.kind is LabelKind.NUMBER else UNNUMBERED_DEPTH)
        if fragment.role is Role.HEADING and (number := re.match(r"\d{1,3}\b", fragment.id)):
            chapter = int(number[0])
        if len(stack) < _MAX_NESTING:
            stack.append(line)


def _opens_chapter(
    line: LabelledParagraph, following: LabelledParagraph | None, stack: list[LabelledParagraph], chapter: int
) -> bool:
    """Tells "2. Overview" from the second item of a list."""
    fragment = line.fragment
    if not (fragment.id.isdecimal() and wording.is_title(fragment.text.value)) or (stack and _leads_in(stack[-1])):
        return False
    in_list = any(other.fragment.id.isdecimal() and other.fragment.role is not Role.HEADING for other in stack)
    has_sections = following is not None and labels.extends(following.fragment.id, fragment.id)
    return has_sections or (not in_list and (line.source.bold or int(fragment.id) == chapter + 1 > 1))


def _leads_in(line: LabelledParagraph) -> bool:
    return wording.opens_list(line.fragment.text.value)


def _is_misplaced_item(line: LabelledParagraph, previous: LabelledParagraph) -> bool:
    """An item that was typed at the level of its lead-in, with the same kind of number or none."""
    text, above = line.fragment.text.value, previous.fragment
    if (
        line.fragment.basis is not Basis.PROSE
        or line.source.bold
        or line.follows_table
        or line.fragment.parent is above
    ):
        return False
    alike = line.label.kind is previous.label.kind and line.fragment.id.count(".") == above.id.count(".")
    if not (alike or (not line.label.kind and not previous.misplaced)) or wording.is_statement(text) or len(text) > 200:
        return False
    if previous.misplaced:
        return text[:1].islower() or not (text.endswith((".", ":")) or above.text.value.endswith("."))
    return _leads_in(previous) and wording.is_statement(above.text.value)


def _form(line: LabelledParagraph) -> tuple[LabelKind, str]:
    """Items of one list have the same."""
    kind, value = line.label.kind, line.label.value
    if kind is not LabelKind.LETTER:
        return kind, "dotted" * ("." in value)
    return kind, re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", labels.shape(value)))


def _unwind(stack: list[LabelledParagraph], line: LabelledParagraph) -> None:
    """Closes the open lines that this one does not stand under."""
    kind, level = line.label.kind, line.source.level
    if kind is LabelKind.NAME or _form(line) == (LabelKind.NUMBER, "dotted"):
        _unwind_by_id(stack, line)
    elif kind:
        for at, other in enumerate(stack):
            alike = _form(other) == _form(line) and other.source.level >= level and not other.source.heading
            deeper = (
                other.source.number and line.source.number and other.source.level > level and other.label.kind <= kind
            )
            if (alike and not _starts_roman_list(line, other)) or (deeper and level):
                del stack[at:]
                break
    elif level and stack:  # indented under the line before, as a quotation is
        while len(stack) > 1 and stack[-1].source.level >= level:
            stack.pop()
    else:
        stack.clear()


def _starts_roman_list(line: LabelledParagraph, other: LabelledParagraph) -> bool:
    """Typed "i)" and "ii)" stand under "a)", unless "i)" merely follows "h)"."""
    letters, above = line.label.value.strip("()."), other.label.value.strip("().")
    roman = re.fullmatch("[ivx]+", letters) and not re.fullmatch("[ivx]+|[huw]", above)
    return line.label.kind is LabelKind.LETTER and bool(roman) and not line.source.number


def _unwind_by_id(stack: list[LabelledParagraph], line: LabelledParagraph) -> None:
    value = line.fragment.id
    kept = 0
    if stack and not stack[0].label.kind and _leads_in(stack[0]) and not line.source.bold:
        # A lead-in with no number of its own holds the numbered rows that follow it, while they are of one series.
        kept = len(stack) == 1 or value.startswith(stack[1].fragment.id.rstrip("0123456789"))
    while len(stack) > kept and not labels.extends(value, stack[-1].fragment.id):
        stack.pop()


def _is_heading(line: LabelledParagraph, following: LabelledParagraph | None) -> bool:
    fragment = line.fragment
    text = fragment.text.value
    if not text or not wording.is_title(text) or (fragment.parent and fragment.parent.role is not Role.HEADING):
        return False
    if text.endswith(":") and following and wording.lacks_subject(following.fragment.text.value):
        return False
    if fragment.kind is not LabelKind.NUMBER:
        stands_out = line.source.bold or (text.isupper() and len(text) > 5)
        return not fragment.kind and stands_out and not split_field(fragment.text)[1]
    if line.source.bold or following is None or text.endswith(":"):
        return line.source.bold
    if following.label.kind is not LabelKind.NUMBER or labels.extends(following.fragment.id, fragment.id):
        return "." in fragment.id or wording.word_count(text) <= 6
    return "." in fragment.id and (
        "." not in following.fragment.id
        or (wording.word_count(text) < 4 and wording.is_title(following.fragment.text.value))
    )
