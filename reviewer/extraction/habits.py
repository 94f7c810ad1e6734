"""Where the sure requirements stand and how they are written, and so the signs of any other obligation."""

from collections import Counter

from reviewer.extraction.candidate import Candidate
from reviewer.extraction.sections import Sections, Zone, zone_of
from reviewer.extraction.signs import GroupSign, Sign, present
from reviewer.formats.reading import wording
from reviewer.formats.reading.labels import LabelKind
from reviewer.model.specification import Role

FIRM_HABIT = 20  # so many requirements show one


class Habits:
    def __init__(self, records: list[Candidate], sure: list[Candidate], sections: Sections) -> None:
        self._sections = sections
        self._first = records.index(sure[0]) if sure else 0
        self._last = _end_of_next_section(records, records.index(sure[-1]), sections) if sure else len(records)
        self._headings = {sections.heading[record] for record in sure}
        self._tables = {record.table for record in sure}
        self._chapters = {chapter for heading in self._headings for chapter in sections.chapters(heading)}
        tops = [record for record in records if record.role is Role.HEADING and not sections.heading[record]]
        # A document's title, as in Markdown, heads its introduction too, so it is no chapter of requirements.
        self._title = tops[0] if len(tops) == 1 and zone_of(tops[0].text.value) is not Zone.REQUIREMENTS else None
        self._has_ids = sum(record.has_id or bool(record.group) for record in sure) > len(sure) / 2
        self._is_counted = sum(record.is_counted for record in sure) > len(sure) / 2
        self._is_firm = len(sure) >= FIRM_HABIT
        sample = sure[:: len(sure) // 1000 + 1]
        subjects = Counter(wording.subject_of(record.text.value) for record in sample)
        self._subjects = {subject for subject, count in subjects.items() if subject and count >= len(sample) / 10}
        modals = Counter(record.modal for record in sample if record.modal or record.states)
        self._modals = {modal for modal, count in modals.items() if count >= modals.total() / 5} | {"shall"}

    def signs(self, record: Candidate, at: int, is_labelled: bool) -> frozenset[Sign]:
        text, zone, place = record.text.value, self._sections.zone(record), self._place(record, at)
        is_apart = place is Sign.APART
        lacks_id = self._has_ids and not (record.has_id or (record.id and record.is_counted and self._is_counted))
        other_modal = record.modal not in self._modals and (is_apart or record.modal != "must")
        other_modal |= lacks_id and record.modal == "will"
        is_off = place or record.modal == "will" or (other_modal and "" not in self._tables and not record.table)
        is_usual = wording.subject_of(text) in self._subjects
        introduces = at < self._first and zone is Zone.INTRODUCTION
        is_about_document = wording.has_words("about_document", text)
        return present(
            {
                Sign.OBLIGES: True,
                Sign.OWN_ID: record.kind is LabelKind.NAME and not is_labelled and not record.table,
                Sign.USUAL_SUBJECT: is_usual and self._is_firm and not other_modal and not is_labelled,
                Sign.AMONG: place is Sign.AMONG,
                Sign.APART: is_apart,
                Sign.LACKS_ID: lacks_id,
                Sign.OTHER_MODAL: other_modal,
                Sign.FIRM_HABIT: self._is_firm and (lacks_id or other_modal) and is_off,
                Sign.OTHER_LABEL: is_labelled,
                Sign.OUTSIDE_BODY: is_apart and zone < Zone.BODY and record.modal != "shall",
                Sign.LEGAL: is_apart and wording.has_words("legal", text),
                Sign.LICENCE: wording.has_words("licence", text),
                Sign.QUOTED: record.kind is LabelKind.NAME and is_apart and introduces and not is_usual,
                Sign.LATE_MODAL: (lacks_id or other_modal or is_apart or is_about_document) and _has_late_modal(record),
                Sign.ABOUT_DOCUMENT: is_about_document,
            }
        )

    def _place(self, record: Candidate, at: int) -> Sign | None:
        """None beside a sure requirement, in its section."""
        heading, is_new_table = self._sections.heading[record], record.table and record.table not in self._tables
        if not self._headings or (heading in self._headings and not is_new_table):
            return None
        if is_new_table and GroupSign.SHEET in record.signs:
            return Sign.APART
        chapters = self._chapters.intersection(self._sections.chapters(heading))
        chapters -= {self._title} if at < self._first else set()
        return Sign.AMONG if chapters or self._first <= at <= self._last else Sign.APART


def _has_late_modal(record: Candidate) -> bool:
    return bool(wording.modal_of(record.text.value)) and not wording.opens_with_obligation(record.text.value)


def _end_of_next_section(records: list[Candidate], last: int, sections: Sections) -> int:
    """The index of the last record of the first section with any text after that of `records[last]`."""
    seen = {sections.heading[records[last]]}
    for at in range(last, len(records)):
        if records[at].role is not Role.HEADING:
            seen.add(sections.heading[records[at]])
            if len(seen) > 2:
                return at - 1
    return len(records)
