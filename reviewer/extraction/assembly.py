"""Turns the decided fragments into requirements and passages."""

from collections import Counter, defaultdict

from reviewer.extraction.fragment import RATIONALE, Fragment
from reviewer.extraction.lead_ins import find_lead_ins
from reviewer.extraction.marks import shown_text
from reviewer.formats.reading import limits, wording
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.text import Text, join
from reviewer.model.specification import Passage, Requirement, Role


def assemble(
    fragments: list[Fragment], sheets: set[str], meter: limits.Meter
) -> tuple[list[Requirement], list[Passage]]:
    """A sheet's name is the section of last resort where `sheets` has it."""
    chosen = [fragment for fragment in fragments if fragment.role is Role.REQUIREMENT]
    limits.check_requirements(len(chosen))
    parts: dict[Fragment, list[Fragment]] = defaultdict(list)
    for fragment in fragments:
        if fragment.host and fragment.host.role is Role.REQUIREMENT:
            parts[fragment.host].append(fragment)
    lead_ins = find_lead_ins(chosen)
    ids = _Ids(chosen)
    made: dict[Fragment, Requirement] = {}
    passages = []
    for at, fragment in enumerate(fragments):
        if at % 2000 == 0:
            meter.sorted(0.6 + 0.4 * at / len(fragments))
        section = fragment.section or _title(fragment.heading) or (fragment.table if fragment.table in sheets else "")
        if fragment.role is Role.REQUIREMENT:
            lead_in = made[lead_ins[fragment]] if fragment in lead_ins else None
            label = ids.of(fragment, lead_in, made.get(fragment.parent) if fragment.parent else None)
            made[fragment] = _requirement(fragment, label, parts.get(fragment), section, lead_in)
        if text := shown_text(fragment):
            passages.append(_passage(fragment, text, section, made.get(fragment.host or fragment)))
    return list(made.values()), passages


def _title(heading: Fragment | None) -> str:
    return heading.title.partition("\n")[0] if heading else ""


class _Ids:
    """Makes up an id for what shows none: after its lead-in, or its numbered section, or else by counting."""

    def __init__(self, chosen: list[Fragment]) -> None:
        self._taken = {fragment.id for fragment in chosen}
        self._counts: Counter[str] = Counter()

    def of(self, fragment: Fragment, lead_in: Requirement | None, parent: Requirement | None) -> str:
        if fragment.id and not _counts_within(fragment, lead_in):
            return fragment.id
        section = fragment.heading.id.rstrip(".") if fragment.heading else ""
        stem = lead_in.id if lead_in else parent.id if parent and fragment.id else section
        if fragment.id:
            return f"{stem.rstrip('.')}({fragment.id.strip('().')})" if stem else fragment.id
        while True:
            self._counts[stem] += 1
            count = self._counts[stem]
            if lead_in:
                made = f"{stem.rstrip('.')}({count})"
            else:
                made = f"#{count}" if not stem else stem if count == 1 else f"{stem}-{count}"
            if made not in self._taken:
                self._taken.add(made)
                return made


def _counts_within(fragment: Fragment, lead_in: Requirement | None) -> bool:
    """The "b)" or the "2." of a nested list means nothing without what it stands under."""
    nested = lead_in is not None and fragment.id.isdecimal() and not fragment.table and not lead_in.id.startswith("#")
    return fragment.kind is LabelKind.LETTER or (nested and fragment.parent is not None and bool(fragment.parent.kind))


def _requirement(
    fragment: Fragment, label: str, parts: list[Fragment] | None, section: str, lead_in: Requirement | None
) -> Requirement:
    text, rationale, columns = fragment.text, fragment.rationale, fragment.columns
    if parts:
        text = join((text, *(join((Text(part.prefix), part.text)) for part in parts if not part.field)), "\n")
        reasons = (part.text if part.field == RATIONALE else part.rationale for part in parts)
        rationale = join((rationale, *reasons), "\n")
        cells = dict(columns)
        for part in parts:
            if part.field and not part.field.startswith("\0"):
                cells[part.field] = f"{cells.get(part.field, '')}\n{part.text.value}".strip()
        columns = tuple(cells.items())
    return Requirement(
        label,
        text.value or shown_text(fragment),
        section,
        lead_in.key if lead_in else None,
        rationale.value,
        fragment.location,
        columns,
        fragment.aliases,
        label == fragment.id and fragment.stable and fragment.kind is not LabelKind.LETTER,
        text.anchors,
        rationale_anchors=rationale.anchors,
    )


def _passage(fragment: Fragment, text: str, section: str, requirement: Requirement | None) -> Passage:
    if requirement:
        reason = f"part of {requirement.id}" if fragment.host else ""
        return Passage(
            text,
            fragment.location,
            section,
            requirement.key,
            Role.REQUIREMENT,
            reason,
            fragment.id,
            fragment.look,
            table=fragment.table,
        )
    reason = fragment.host.reason if fragment.host else fragment.reason
    anchors = fragment.text.anchors if text == fragment.text.value else ()
    return Passage(
        text,
        fragment.location,
        section,
        None,
        fragment.role,
        reason,
        fragment.id,
        fragment.look,
        wording.obliges(text) or bool(wording.modal_of(text)),
        anchors,
        fragment.table,
    )
