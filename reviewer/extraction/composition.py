"""Makes one record of its passages: which of them are the statement, the rationale, or the value of a column."""

import re
from collections import defaultdict
from dataclasses import replace
from enum import Enum, auto

from reviewer.extraction.candidate import Candidate, Origin, Parents, Reason
from reviewer.extraction.signs import GroupSign
from reviewer.formats.reading import names, wording
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import NO_TEXT, Text, join
from reviewer.model.specification import Role

TITLE = "Title"
_RUN_IN_TITLE = re.compile(r"\[?([A-Z][^.:\n]{1,70}?)(?:[.:\]] | ?[–—] ?| - |\n(?=[A-Z]))\s*(?=[A-Za-z].{12})")
_TAUGHT = 9.0  # outweighs any label


class _Slot(Enum):
    """Where a passage goes, unless into the column of some name."""

    TEXT = auto()
    RATIONALE = auto()
    NOWHERE = auto()  # it stays a passage of its own


def compose(head: Candidate, body: list[Candidate], parents: Parents, *, is_title: bool) -> Candidate:
    """`head` is the statement, or else the id or the title that stands above the body."""
    is_field = head.origin is Origin.FIELD and not head.id  # a form without an id starts with any field
    lines = [head, *body] if is_field else body
    slots = _slots(lines, parents, has_text=not is_title)
    stating = [line for line in lines if slots[line] is _Slot.TEXT and (_text_of(line).value)]
    first = head.value if head.field is ColumnRole.TEXT or is_title else head.text
    has_title = is_title and bool(stating) and not head.states
    if is_field or has_title:
        title, first = "" if is_field else first.value, NO_TEXT
    else:
        title, stating = "", [head, *stating]
    text = join((first, *(_text_of(line) for line in stating if is_field or line is not head)), "\n")
    cells: dict[str, list[str]] = defaultdict(list, {name: [value] for name, value in head.columns})
    cells[TITLE] += [title] * bool(title)
    for line in lines:
        if isinstance(slot := slots[line], str) and line.role is not Role.HEADING and line.value.value:
            cells[slot].append(line.value.value)
    kept = [line for line in lines if slots[line] is not _Slot.NOWHERE and line.role is not Role.HEADING]
    reasons = (line.value if slots[line] is _Slot.RATIONALE else line.rationale for line in kept)
    fields = [_field_of(line)[0] for line in lines]
    has_flow = any(names.is_in("main_flow", name) for name in fields)
    has_flow |= head.kind is not LabelKind.NAME and names.describe_flow(fields)
    main = next((line for line in stating if line.role is not Role.HEADING), head)
    record = replace(
        head,
        text=text,
        location=main.location,
        value_start=0,
        modal=min((line.modal for line in stating), key=("shall", "must", "should", "will", "").index, default=""),
        states=any(line.states for line in stating),
        rationale=join((head.rationale, *reasons), "\n"),
        columns=tuple(
            (name, "\n".join(values)) for name, values in cells.items() if values or name in dict(head.columns)
        ),
        group=head.group or ("records" if is_title else ""),
        signs=head.signs.union(*(line.signs for line in stating), [GroupSign.USE_CASES] * has_flow),
        members=tuple(dict.fromkeys((main, head, *(line for line in lines if slots[line] is not _Slot.NOWHERE)))),
    )
    return _settled(record, head, lines, stating)


def _settled(record: Candidate, head: Candidate, lines: list[Candidate], stating: list[Candidate]) -> Candidate:
    """What the analyst or the structure has said of its statement holds for the whole record."""
    if head.role is not Role.HEADING and head.role:
        return record
    if any(line.role is Role.REQUIREMENT for line in stating):
        return replace(record, role=Role.REQUIREMENT, reason=None, is_marked=True)
    dropped = next((line for line in lines if line.role is Role.LEFT_OUT and (line.states or line.is_marked)), None)
    # Without its description, what is left of a use case is no requirement either.
    is_gone = dropped and dropped.is_marked and dropped.field is ColumnRole.TEXT
    rest = [line for line in stating if line is not head and not (is_gone and line.field is ColumnRole.FLOW)]
    if dropped and not rest and not head.states:
        return replace(record, role=Role.LEFT_OUT, reason=dropped.reason, is_marked=dropped.is_marked)
    statuses = (line.value.value for line in lines if line.field is ColumnRole.STATUS)
    if status := next((value for value in statuses if names.is_in("retired_status", value)), ""):
        return replace(record, role=Role.LEFT_OUT, reason=Reason.STATUS, detail=status)
    text = record.text.value
    if not text or names.is_in("vacant", text):
        return replace(record, role=Role.LEFT_OUT, reason=Reason.VACANT if text else Reason.NO_TEXT)
    if head.origin is Origin.FIELD and (wording.is_template(text) or "{" in head.id or head.id.count(" ") > 3):
        return replace(record, role=Role.LEFT_OUT, reason=Reason.TEMPLATE)
    return replace(record, role=None, reason=None) if head.role else record


def _field_of(line: Candidate) -> tuple[str, ColumnRole | None, float]:
    if line.role is Role.HEADING:
        name = line.text.value.rstrip(":")
        return name, names.field_of(name)[0] or ColumnRole.OTHER, names.field_of(name)[1]
    if line.role in (Role.REQUIREMENT, Role.PART):
        return line.label, ColumnRole.TEXT, _TAUGHT * (line.role is Role.REQUIREMENT and bool(line.label))
    return line.label, line.field, names.field_of(line.label)[1]


def _slots(lines: list[Candidate], parents: Parents, has_text: bool) -> dict[Candidate, _Slot | str]:
    """Of several labels for a statement, the most telling wins. No label but a note's takes an obligation out."""
    fields = {line: _field_of(line) for line in lines if line.role not in (Role.NOTE, Role.LEFT_OUT)}
    best = max((weight for _, field, weight in fields.values() if field is ColumnRole.TEXT), default=0)
    if any(names.is_in("main_flow", name) for name, _, _ in fields.values()):
        best = min(best, names.field_of("Description")[1])  # "Special requirements" do not replace a use case's own
    slots: dict[Candidate, _Slot | str] = {}
    carried: _Slot | str = _Slot.TEXT
    reaches_on = False
    for line in lines:
        if line not in fields or (not line.label and slots.get(parents.get(line, line)) is _Slot.NOWHERE):
            slots[line] = _Slot.NOWHERE
            continue
        name, field, weight = fields[line]
        if field is ColumnRole.FLOW or (field is ColumnRole.TEXT and (weight >= best - 0.2 or line.is_marked)):
            carried = _Slot.TEXT
        elif field:
            carried = _Slot.RATIONALE if field is ColumnRole.RATIONALE else name
        # Only a label that stands alone, or a rationale, reaches over an obligation in the next paragraph.
        is_noted = field in (ColumnRole.NOTE, ColumnRole.RATIONALE) or (reaches_on and not field)
        reaches_on = is_noted and (carried is _Slot.RATIONALE or line.role is Role.HEADING or not line.value.value)
        obliges = line.binds or (not best and (line.modal == "should" or (bool(line.modal) and not has_text)))
        has_text |= carried is _Slot.TEXT and bool(line.value.value)
        is_statement = obliges and line.role is not Role.HEADING and best < _TAUGHT
        if is_statement and (not is_noted or not (field or has_text)):
            carried = _Slot.TEXT
        slots[line] = carried
    if not has_text and _Slot.TEXT not in slots.values():
        sentences = (line for line in fields if not line.label and wording.word_count(line.text.value) > 3)
        slots |= dict.fromkeys(sentences, _Slot.TEXT)
    return slots


def _text_of(line: Candidate) -> Text:
    """An item keeps its marker, and a flow its label."""
    name, field, _ = _field_of(line)
    if line.role is Role.HEADING:
        return Text(f"{name}:") if field is ColumnRole.FLOW else NO_TEXT
    if line.label and line.field is not ColumnRole.FLOW:
        return line.value
    marker = f"{line.id}{'.' * (line.kind is LabelKind.NUMBER)}" if line.id else "•" * bool(line.kind)
    return join((Text(marker), line.text), " ")


def run_in_title(text: str) -> re.Match[str] | None:
    """The "Start-up." or "Start-up –" before a statement. A condition is none, nor the first of several subheadings."""
    found = _RUN_IN_TITLE.match(text)
    is_title = found and wording.word_count(found[1]) <= 7 and wording.is_title(found[1].strip())
    if not found or not is_title or wording.has_words("condition", found[1]):
        return None
    return None if "\n" in found[0] and names.label_of(found[1].strip()) and ":" not in found[0] else found
