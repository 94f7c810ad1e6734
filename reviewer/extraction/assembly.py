"""Turns the chosen records into requirements, and every candidate into a passage."""

from collections import Counter
from functools import partial

from reviewer.extraction.candidate import Candidate, Parents
from reviewer.extraction.composition import TITLE, run_in_title
from reviewer.extraction.lead_ins import find_lead_ins
from reviewer.extraction.marks import shown_text
from reviewer.extraction.sections import Sections
from reviewer.extraction.selection import Verdict
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.names import ColumnRole
from reviewer.model.specification import Passage, Requirement, Role

_MOST = 0.6  # of the requirements: what they share is the document's habit


class Assembly:
    def __init__(self, chosen: list[Candidate], parents: Parents, sections: Sections, sheets: set[str]) -> None:
        """A sheet's name is the section of last resort where `sheets` has it."""
        self._chosen, self._parents, self._sections, self._sheets = chosen, parents, sections, sheets
        self._taken = {record.id for record in chosen}
        self._counts: Counter[str] = Counter()
        self._lead_ins = find_lead_ins(chosen, parents, sections)
        self._own_headings = self._headings_of_one()
        sizes = Counter(record.group for record in chosen)
        titled = Counter(r.group for r in chosen if r.id and run_in_title(r.text.value))
        self._titled = {group for group, count in titled.items() if count >= max(3, _MOST * sizes[group])}

    def requirements(self, extended: dict[Candidate, Candidate], meter: Meter) -> dict[Candidate, Requirement]:
        made: dict[Candidate, Requirement] = {}
        for record in self._chosen:
            meter.tick()
            lead_in = made[self._lead_ins[record]] if record in self._lead_ins else None
            label = self._id_of(record, lead_in, made.get(self._parents.get(record, record)))
            whole, columns = extended.get(record, record), record.columns
            text = whole.value if whole.field is ColumnRole.TEXT else whole.text
            if record.group in self._titled and (found := run_in_title(text.value)):
                text, columns = text.cut(found.end()), _with_title(columns, found[1].strip())
            elif (heading := self._sections.heading[record]) and heading in self._own_headings:
                columns = _with_title(columns, heading.text.value)
            made[record] = Requirement(
                label,
                text.value or shown_text(record),
                self._section_of(record),
                lead_in.key if lead_in else None,
                record.rationale.value,
                record.location,
                columns,
                record.aliases,
                label == record.id and not record.is_counted and record.kind is not LabelKind.LETTER,
                text.anchors,
                rationale_anchors=record.rationale.anchors,
            )
        return made

    def passage(self, line: Candidate, record: Candidate, verdict: Verdict, made: Requirement | None) -> Passage:
        shown = partial(Passage, shown_text(line), line.location, id=line.id, look=line.look, table=line.table)
        if made:
            reason = "" if record.passages[0] is line else f"part of {made.id}"
            return shown(made.section, made.key, Role.REQUIREMENT, reason)
        anchors = line.text.anchors if line.text.value else ()
        return shown(
            self._section_of(record), None, verdict.role, verdict.why, obliges=bool(line.modal), anchors=anchors
        )

    def _headings_of_one(self) -> set[Candidate]:
        """Where each requirement has a heading of its own, that is its title, and the chapter above is its section."""
        rows = [record for record in self._chosen if record not in self._lead_ins]
        counts = Counter(self._sections.heading[record] for record in rows)
        chapters = {above for heading in counts if heading and (above := self._sections.heading[heading])}
        own = {h for h, count in counts.items() if h and count == 1 and h not in chapters and self._sections.heading[h]}
        return own if len(own) >= max(3, _MOST * len(rows)) else set()

    def _section_of(self, record: Candidate) -> str:
        heading = self._sections.heading[record]
        heading = self._sections.heading[heading] if heading and heading in self._own_headings else heading
        title = f"{heading.id} {heading.text.value}".strip().partition("\n")[0] if heading else ""
        return record.section or title or (record.table if record.table in self._sheets else "")

    def _id_of(self, record: Candidate, lead_in: Requirement | None, parent: Requirement | None) -> str:
        """Makes one up for what shows none: after its lead-in, or its numbered section, or else by counting."""
        # The "b)" or the "2." of a nested list means nothing without what it stands under.
        is_nested = lead_in and record.id.isdecimal() and not record.table and self._parents.get(record, record).kind
        is_relative = record.kind is LabelKind.LETTER or (is_nested and lead_in and not lead_in.id.startswith("#"))
        if record.id and not is_relative:
            return record.id
        above = lead_in or (parent if record.id else None) or self._sections.heading[record]
        stem = above.id.rstrip(".") if above else ""
        if record.id:
            return f"{stem}({record.id.strip('().')})" if stem else record.id
        while True:
            self._counts[stem] += 1
            count = self._counts[stem]
            in_section = f"{stem}-{count}" if count > 1 else stem
            made = f"{stem}({count})" if lead_in else in_section if stem else f"#{count}"
            if made not in self._taken:
                self._taken.add(made)
                return made


def _with_title(columns: tuple[tuple[str, str], ...], title: str) -> tuple[tuple[str, str], ...]:
    cells = dict(columns)
    known = cells.get(TITLE, "")
    return tuple((cells | {TITLE: known if title in known else f"{known}\n{title}".strip()}).items())
