"""Reads running text: takes the labels off, finds the headings, and works out what stands under what."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from reviewer.model.specification import Role
from reviewer.readers.blocks import Aside, Paragraph
from reviewer.readers.layout import labels, wording
from reviewer.readers.layout.entry import Basis, Entry, split_rationale
from reviewer.readers.layout.labels import Kind, Label
from reviewer.readers.layout.names import Field, field_of
from reviewer.readers.limits import Meter
from reviewer.readers.text import Text

_REQUIREMENT_STYLE = re.compile(r"(?<![a-z])(?:req(?:uirements?|t|mt)?|rqmt|shall|anforderung)(?![a-z])", re.I)
_OTHER_STYLE = re.compile(r"head|title|note|rationale|comment|table|attr|\bid\b", re.I)
_FIELD = re.compile(r"([A-Za-z][\w /#-]{0,30}?)[ \t]*[:\t]\s*")
_UNNUMBERED_DEPTH = 9  # a bold line stands under any real heading
_MAX_NESTING = 30


@dataclass(slots=True)
class Line:
    """A paragraph with its label taken off."""

    entry: Entry
    source: Paragraph
    label: Label
    follows_table: bool = False


def read_lines(paragraphs: list[Paragraph], meter: Meter) -> list[list[Line]]:
    """The lines of each paragraph: more than one where it holds several requirements, each with its id."""
    families = _id_families(paragraphs, meter)
    lines = []
    for paragraph in paragraphs:
        meter.tick()
        lines.append([_line(paragraph, text, families) for text in _parts(paragraph, families)])
    return lines


def split_field(text: Text) -> tuple[str, Field | None, Text]:
    """A line such as "Priority: High", as its name, its kind and its value."""
    found = _FIELD.match(text.value)
    if found and found[1].count(" ") < 4 and (field := field_of(found[1])[0]):
        return found[1], field, text.cut(found.end())
    return "", None, text


def _name_of(paragraph: Paragraph, text: Text) -> tuple[Label, Text]:
    """A typed id, before or after the text, and perhaps behind a number or a bullet."""
    label, rest = labels.split_label(text)
    if Kind.NONE < label.kind < Kind.NAME:
        label, rest = labels.split_label(rest)
    if label.kind is Kind.NAME:
        return label, rest
    _, field, value = split_field(text)
    if field is Field.ID and labels.is_id(value.value):
        return Label(Kind.NAME, value.value, True), Text("")
    if field in (Field.ID, Field.TEXT) and (found := labels.split_label(value))[0].kind is Kind.NAME:
        return found
    label, rest = labels.split_last_name(text)
    return (label, labels.split_label(rest, names=False)[1]) if label.kind else (label, text)


def _id_families(paragraphs: list[Paragraph], meter: Meter) -> set[str]:
    """The schemes of ids in use. "RS232" or a citation may look like an id, but ids come in series."""
    seen: dict[str, list[Label]] = defaultdict(list)
    for paragraph in paragraphs:
        meter.tick()
        if paragraph.aside in (None, Aside.STRUCK):
            for text in _parts(paragraph, None):
                if (label := _name_of(paragraph, text)[0]).kind:
                    seen[labels.family(label.value)].append(label)
    series = {
        family
        for family, found in seen.items()
        if len({label.value for label in found}) >= max(2, len(found) // 5) or labels.names_requirements(found[0].value)
    }
    # A scheme with a prefix for each topic may use one of them only once.
    shapes = {_pattern(label.value) for family in series for label in seen[family]}
    hyphenated = [family for family, found in seen.items() if found[0].marked and re.search("[-_]", found[0].value)]
    return (
        series
        | {family for family, found in seen.items() if _pattern(found[0].value) in shapes and "-" in found[0].value}
        | set(hyphenated if len(hyphenated) >= 3 else ())
    )


def _pattern(name: str) -> str:
    return re.sub("[A-Za-z]+", "A", labels.shape(name))


def _parts(paragraph: Paragraph, families: set[str] | None) -> Iterator[Text]:
    text = paragraph.text
    value = text.value
    cuts = []
    if "\n" in value and not paragraph.aside:  # line breaks typed where paragraphs were meant
        for found in re.finditer(r"\n\s*", value):
            line = Text(value[found.end() : found.end() + 200])
            label = labels.split_label(line)[0]
            if (
                (label.kind is Kind.NAME and (families is None or labels.family(label.value) in families))
                or (label.kind is Kind.NUMBER and "." in label.value)
                or split_field(line)[1]
            ):
                cuts.append(found.end())
    tags = list(labels.NAME_IN_BRACKETS.finditer(value)) if value.count("[") + value.count("(") > 1 else []
    tags = [tag for tag in tags if families is None or labels.family(tag[1]) in families]
    if len(tags) > 1 and not cuts:
        if tags[0].start() == 0:
            cuts = [
                tag.start() for tag in tags[1:] if value[max(0, tag.start() - 3) : tag.start()].rstrip().endswith(".")
            ]
        elif tags[-1].end() >= len(value) - 1:
            ends = (re.compile(r"\.?\s+(?=[A-Z])").match(value, tag.end()) for tag in tags[:-1])
            cuts = [end.end() for end in ends if end]
    for start, end in zip([0, *cuts], [*cuts, len(value)], strict=True):
        yield text.cut(start, end).stripped()


def _line(paragraph: Paragraph, whole: Text, families: set[str]) -> Line:
    automatic = labels.automatic_label(paragraph.number)
    label, text = _name_of(paragraph, whole)
    typed = label.kind is Kind.NAME and (labels.family(label.value) in families or (not text.value and label.marked))
    if not typed and automatic.kind > Kind.BULLET:
        label, text = automatic, whole
    elif not typed:
        label, text = labels.split_label(whole, names=False)
        if (paragraph.heading or paragraph.bold) and (found := re.match(r"(\d{1,2}) +(?=[A-Z])", whole.value)):
            label, text = Label(Kind.NUMBER, found[1]), whole.cut(found.end())
        label = label if label.kind else automatic
    if label.kind is not Kind.NAME and (inner := _inner_name(text.value, families)):
        label = inner
    entry = Entry(text, paragraph.location, "", basis=Basis.PROSE, kind=label.kind, style=paragraph.style)
    entry.id = label.value if label.kind > Kind.BULLET else ""
    entry.stable = label is not automatic and label.kind is not Kind.LETTER
    marker = labels.shape(label.value) if label.kind is not Kind.LETTER else "a)"
    entry.look = " ".join(filter(None, (paragraph.style or "Text", "bold" * paragraph.bold, marker)))
    _classify(entry, paragraph, whole)
    return Line(entry, paragraph, label)


def _inner_name(text: str, families: set[str]) -> Label | None:
    """An id that stands by the verb: "The pump shall [SYS-12] stop"."""
    found = (
        re.search(rf"\b(?:shall|must) ?{labels.NAME_IN_BRACKETS.pattern}", text) if "[" in text or "(" in text else None
    )
    return Label(Kind.NAME, found[1], True) if found else None


def _classify(entry: Entry, paragraph: Paragraph, whole: Text) -> None:
    text = entry.text.value
    styled = _REQUIREMENT_STYLE.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", paragraph.style))
    if paragraph.aside:
        entry.leave_out(paragraph.aside.value)
        if paragraph.aside is not Aside.STRUCK:
            entry.text, entry.id = whole, ""
    elif wording.is_contents_line(text) or (entry.id and re.search(r"\t\d{1,3}$", text) and not wording.obliges(text)):
        entry.leave_out(Aside.CONTENTS.value)
    elif wording.is_caption(whole.value):
        entry.leave_out(Aside.CAPTION.value)
    elif entry.kind is Kind.NAME or (styled and not _OTHER_STYLE.search(paragraph.style)):
        entry.basis = Basis.NAMED
        entry.text, entry.rationale = split_rationale(entry.text)
    elif paragraph.heading and not (wording.is_statement(text) and wording.word_count(text) > 4):
        entry.make_heading(paragraph.heading)
    elif wording.is_note(text) or re.match(r"notes?\b", paragraph.style, re.I):
        entry.leave_out("a note", Role.NOTE)
    elif wording.is_template(text):
        entry.leave_out(Aside.GUIDANCE.value)
    elif wording.is_statement(text) and wording.is_boilerplate(text):
        entry.leave_out("boilerplate")
    else:
        entry.text, entry.rationale = split_rationale(entry.text)


def build_outline(lines: list[Line]) -> None:
    """Sets each line's parent, and makes headings of the titles that no style marks."""
    stack: list[Line] = []
    for at, line in enumerate(lines):
        entry = line.entry
        if line.source.aside or entry.reason in (Aside.CONTENTS.value, Aside.CAPTION.value):
            continue
        if entry.role is Role.HEADING:
            stack = [line]
            continue
        if entry.role is Role.NOTE and not entry.kind:
            continue
        _unwind(stack, line)
        entry.parent = stack[-1].entry if stack else None
        if entry.basis is Basis.PROSE and _is_heading(line, lines[at + 1] if at + 1 < len(lines) else None):
            entry.make_heading(entry.id.count(".") + 1 if entry.kind is Kind.NUMBER else _UNNUMBERED_DEPTH)
        if len(stack) < _MAX_NESTING:
            stack.append(line)


def _marker(line: Line) -> tuple[Kind, str, int]:
    """Items of one list have the same."""
    form = ""
    if line.label.kind is Kind.LETTER:
        roman = re.search("[ivx]{2}", line.label.value) and line.entry.stable is False and not line.source.number
        form = "i" if roman else re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", labels.shape(line.label.value)))
    return line.label.kind, form, line.source.level


def _unwind(stack: list[Line], line: Line) -> None:
    """Closes the open lines that this one does not stand under."""
    kind, value = line.label.kind, line.label.value
    if kind is Kind.NAME or (kind is Kind.NUMBER and "." in value):
        plain_lead_in = next((o for o in stack if not o.label.kind and wording.opens_list(o.entry.text.value)), None)
        while stack and not labels.extends(value, stack[-1].entry.id) and stack[-1] is not plain_lead_in:
            stack.pop()
    elif kind:
        marker = _marker(line)
        for at, other in enumerate(stack):
            alike = _marker(other)[:2] == marker[:2] and not (kind is Kind.NUMBER and "." in other.label.value)
            deeper = other.source.number and line.source.number and other.source.level > line.source.level > 0
            is_styled_heading = other.entry.role is Role.HEADING and other.source.heading
            if (alike and other.source.level >= marker[2] and not is_styled_heading) or (
                deeper and other.label.kind <= kind
            ):
                del stack[at:]
                break
    elif line.source.level and stack:  # indented under the line before, as a quotation is
        while len(stack) > 1 and stack[-1].source.level >= line.source.level:
            stack.pop()
    else:
        stack.clear()


def _is_heading(line: Line, following: Line | None) -> bool:
    entry = line.entry
    text = entry.text.value
    if not text or not wording.is_title(text) or (entry.parent and entry.parent.role is not Role.HEADING):
        return False
    if text.endswith(":") and following and (following.label.kind or wording.lacks_subject(following.entry.text.value)):
        return False
    if entry.kind is Kind.NUMBER:
        if line.source.bold or following is None:
            return line.source.bold
        sibling = following.label.kind is Kind.NUMBER and not labels.extends(following.entry.id, entry.id)
        return not sibling or (
            "." in entry.id and following.entry.id.count(".") < entry.id.count(".") and wording.word_count(text) < 4
        )
    return (
        not entry.kind and (line.source.bold or (text.isupper() and len(text) > 5)) and not split_field(entry.text)[1]
    )
