"""Turns the decided entries into requirements and passages."""

from collections import Counter, defaultdict

from reviewer.extraction.fragment import RATIONALE, Fragment
from reviewer.extraction.lead_ins import find_lead_ins
from reviewer.extraction.marks import shown_text
from reviewer.formats.reading import limits, wording
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.text import Text, join
from reviewer.model.specification import Passage, Requirement, Role


def assemble(entries: list[Fragment], sheets: set[str], meter: limits.Meter) -> tuple[list[Requirement], list[Passage]]:
    """A sheet's name is the section of last resort where `sheets` has it."""
    chosen = [entry for entry in entries if entry.role is Role.REQUIREMENT]
    limits.check_requirements(len(chosen))
    parts: dict[Fragment, list[Fragment]] = defaultdict(list)
    for entry in entries:
        if entry.host and entry.host.role is Role.REQUIREMENT:
            parts[entry.host].append(entry)
    lead_ins = find_lead_ins(chosen)
    ids = _Ids(chosen)
    made: dict[Fragment, Requirement] = {}
    passages = []
    for at, entry in enumerate(entries):
        if at % 2000 == 0:
            meter.sorted(0.6 + 0.4 * at / len(entries))
        section = entry.section or _title(entry.heading) or (entry.table if entry.table in sheets else "")
        if entry.role is Role.REQUIREMENT:
            lead_in = made[lead_ins[entry]] if entry in lead_ins else None
            label = ids.of(entry, lead_in, made.get(entry.parent) if entry.parent else None)
            made[entry] = _requirement(entry, label, parts.get(entry), section, lead_in)
        if text := shown_text(entry):
            passages.append(_passage(entry, text, section, made.get(entry.host or entry)))
    return list(made.values()), passages


def _title(heading: Fragment | None) -> str:
    return heading.title.partition("\n")[0] if heading else ""


class _Ids:
    """Makes up an id for what shows none: after its lead-in, or its numbered section, or else by counting."""

    def __init__(self, chosen: list[Fragment]) -> None:
        self._taken = {entry.id for entry in chosen}
        self._counts: Counter[str] = Counter()

    def of(self, entry: Fragment, lead_in: Requirement | None, parent: Requirement | None) -> str:
        if entry.id and not _counts_within(entry, lead_in):
            return entry.id
        section = entry.heading.id.rstrip(".") if entry.heading else ""
        stem = lead_in.id if lead_in else parent.id if parent and entry.id else section
        if entry.id:
            return f"{stem.rstrip('.')}({entry.id.strip('().')})" if stem else entry.id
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


def _counts_within(entry: Fragment, lead_in: Requirement | None) -> bool:
    """The "b)" or the "2." of a nested list means nothing without what it stands under."""
    nested = lead_in is not None and entry.id.isdecimal() and not entry.table and not lead_in.id.startswith("#")
    return entry.kind is LabelKind.LETTER or (nested and entry.parent is not None and bool(entry.parent.kind))


def _requirement(
    entry: Fragment, label: str, parts: list[Fragment] | None, section: str, lead_in: Requirement | None
) -> Requirement:
    text, rationale, columns = entry.text, entry.rationale, entry.columns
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
        text.value or shown_text(entry),
        section,
        lead_in.key if lead_in else None,
        rationale.value,
        entry.location,
        columns,
        entry.aliases,
        label == entry.id and entry.stable and entry.kind is not LabelKind.LETTER,
        text.anchors,
        rationale_anchors=rationale.anchors,
    )


def _passage(entry: Fragment, text: str, section: str, requirement: Requirement | None) -> Passage:
    if requirement:
        reason = f"part of {requirement.id}" if entry.host else ""
        return Passage(text, entry.location, section, requirement.key, Role.REQUIREMENT, reason, entry.id, entry.look)
    reason = entry.host.reason if entry.host else entry.reason
    anchors = entry.text.anchors if text == entry.text.value else ()
    return Passage(
        text, entry.location, section, None, entry.role, reason, entry.id, entry.look, wording.obliges(text), anchors
    )
