"""Chooses the requirements. Groups and plain statements are the sure ones; the rest is weighed against them."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from reviewer.extraction.candidate import Candidate, Parents, Reason
from reviewer.extraction.groups import Group, judged_groups
from reviewer.extraction.habits import Habits
from reviewer.extraction.sections import Sections, Zone
from reviewer.extraction.signs import GroupSign, Sign, score, weights
from reviewer.formats.reading import wording
from reviewer.formats.reading.blocks import Aside
from reviewer.formats.reading.labels import LabelKind
from reviewer.model.specification import Role

_IN_BRACKETS = re.compile(r"\([^()]*\)\.?")
_PAGE = re.compile(r"\t\d{1,3}$")  # ends a line of a table of contents
_ZONES = {Zone.RETIRED: Reason.RETIRED, Zone.FRONT_MATTER: Reason.FRONT_MATTER, Zone.INTRODUCTION: Reason.INTRODUCTION}


class Verdict(NamedTuple):
    role: Role
    reason: Reason | Aside | None = None  # for a requirement: it was kept in doubt, and this speaks against it
    detail: str = ""
    signs: frozenset[Sign] = frozenset()

    @property
    def why(self) -> str:
        return self.reason.value.format(self.detail) if self.reason else ""


SURE = Verdict(Role.REQUIREMENT)


class Selection:
    def __init__(self, records: list[Candidate], parents: Parents, sections: Sections, by_style: bool) -> None:
        self._parents, self.sections = parents, sections
        self.groups = judged_groups(records, parents, sections)
        self.group_of = {member: group for group in self.groups for member in group.members}
        self.verdicts = {r: Verdict(r.role, r.reason, r.detail) for r in records if r.role}
        for record in records:
            if record in self.verdicts:
                continue
            if by_style and not record.table and GroupSign.CHOSEN not in record.signs:
                self.verdicts[record] = Verdict(Role.LEFT_OUT, Reason.NOT_CHOSEN, "style")
            elif sections.zone(record) is Zone.RETIRED and GroupSign.CHOSEN not in record.signs:
                self.verdicts[record] = Verdict(Role.LEFT_OUT, Reason.RETIRED)
        self.verdicts |= dict.fromkeys(self._sure([r for r in records if r not in self.verdicts]), SURE)
        sure = [
            record for record in records if record in self.verdicts and self.verdicts[record].role is Role.REQUIREMENT
        ]
        # A correction must not bring in other rows by changing the habits.
        self._habits = Habits(records, [record for record in sure if not record.is_marked] or sure, sections)
        for at, record in enumerate(records):
            if record not in self.verdicts:
                self.verdicts[record] = self._weighed(record, at)
        self._drop_repeats([record for record in records if self.verdicts[record].role is Role.REQUIREMENT])

    def _sure(self, records: list[Candidate]) -> set[Candidate]:
        """The members of lists of requirements and, unless those outnumber them, the statements in prose."""
        groups = [group for group in self.groups if group.is_listed]
        is_misled = 2 * sum(len(group.body) for group in groups) < sum(len(group.members) for group in groups)
        sure = {m for group in groups if not group.is_plain_list for m in self._listed(group, is_misled)}
        cases = {record for record in sure if GroupSign.USE_CASES in record.signs}  # they replace no statement
        prose = [r for r in records if r not in sure and not self._is_called_otherwise(r) and not r.table]
        prose = [r for r in prose if self.sections.zone(r) >= Zone.BODY and not _is_about_text(r)]
        if len(sure - cases) < max(1, sum(record.binds for record in prose)):
            sure.update(m for group in groups if group.is_plain_list for m in self._listed(group, is_misled))
            sure.update(record for record in prose if record.states)
            sure |= self._informal(prose, len(sure - cases))
        sure.update([self._parents.get(r, r) for r in sure if wording.lacks_subject(r.text.value)])
        return sure.intersection(records)

    def _listed(self, group: Group, is_misled: bool) -> list[Candidate]:
        """Introductions quote contracts and show examples, under ids that the body does not use."""
        if GroupSign.CHOSEN in group.signs:
            return [member for member in group.members if member.reason is not Reason.TYPE]
        if not group.members[0].group:  # any paragraph may have a number, even a title
            return [m for m in group.body if not m.reason and (m.states or not _is_name(m.text.value))]
        is_foreign = not group.body and not (is_misled and len(group.members) > 1)
        return [] if is_foreign else [member for member in group.members if not member.reason]

    def _informal(self, prose: list[Candidate], stated: int) -> set[Candidate]:
        """Some specifications say "will" or "can", or only list what they want."""
        called = [record for record in prose if self.sections.zone(record) is Zone.REQUIREMENTS]
        others = [
            record for record in called or prose if wording.word_count(record.text.value) > 3 and not record.states
        ]
        wanted = {r for r in others if wording.intends(r.text.value) and (called or not stated)}
        wanted.update(r for r in others if r.kind and stated < 3 and (called or not stated))
        wanted.update(record for record in prose if record.modal == "will" and not record.states)
        if len(wanted) > stated:
            return wanted
        return set() if stated or any(map(self.sections.heading.get, prose)) else set(others)

    def _is_called_otherwise(self, record: Candidate) -> Reason | Aside | None:
        group = self.group_of.get(record)
        signs = group.signs if group and not group.is_listed else set()
        if record.reason or GroupSign.BESIDE_REQUIREMENTS in signs:
            return record.reason or Reason.USE_CASE
        return Reason.OTHER_TABLE if GroupSign.OTHER_HEADER in signs else None

    def _weighed(self, record: Candidate, at: int) -> Verdict:
        text, parent = record.text.value, self._parents.get(record)
        above = self.verdicts.get(parent) if parent else None
        label = self._is_called_otherwise(record)
        if above and above.role is Role.REQUIREMENT and text and not label:  # an item shares the fate of its lead-in
            return Verdict(Role.NOTE, Reason.NOTE) if _IN_BRACKETS.fullmatch(text) else above
        obliges = record.modal or (
            record.states and not wording.explains_keywords(text) and wording.word_count(text) > 3
        )
        signs = self._habits.signs(record, at, bool(label)) if obliges else frozenset()
        reason = label or _ZONES.get(self.sections.zone(record)) or _usual_reason(record)
        detail = record.modal if reason is Reason.WEAK else record.detail
        if score(signs) >= weights()["kept"]:
            is_sure = score(signs) >= weights()["sure"] and not label and reason not in _ZONES.values()
            return SURE if is_sure else Verdict(Role.REQUIREMENT, reason, detail, signs)
        return Verdict(Role.NOTE if reason in (Reason.NOTE, Reason.TYPE) else Role.LEFT_OUT, reason, detail, signs)

    def _drop_repeats(self, chosen: list[Candidate]) -> None:
        """Summaries, views and traceability tables give requirements again. Within one table every row stays."""
        sizes = Counter(record.table for record in chosen)
        if len(sizes) == 1 and chosen[0].table:
            return
        same: dict[str, list[Candidate]] = defaultdict(list)
        for record in chosen:
            if record.id or GroupSign.SHEET in record.signs:
                same[record.id if record.kind >= LabelKind.NUMBER else record.text.value].append(record)
        repeated = [records for records in same.values() if len(records) > 1]
        # Without ids, only a sheet that is mostly made of repeats is a copy.
        shared = Counter(record.table for records in repeated for record in records)
        repeated = [
            rs for rs in repeated if rs[0].kind >= LabelKind.NUMBER or 2 * shared[rs[-1].table] > sizes[rs[-1].table]
        ]
        # Some templates count from REQ-1 again in each section.
        restarts = 2 * sum(len({r.text.value for r in rs if r.states}) > 1 for rs in repeated) > len(repeated)
        for records in repeated:
            first = min(records, key=lambda r: (_is_mention(r), -sizes[r.table] * (GroupSign.SHEET in r.signs)))
            for record in records:
                if record is first or record.is_marked or (record.table == first.table and record.table):
                    continue
                shorter, longer = sorted((_letters(first), _letters(record)), key=len)
                is_elsewhere = record.table != first.table or _PAGE.search(record.text.value)
                is_title = not restarts and record.kind is LabelKind.NAME and _is_mention(record) > _is_mention(first)
                if is_title or (is_elsewhere and len(shorter) > 8 and shorter in longer):
                    self.verdicts[record] = Verdict(Role.LEFT_OUT, Reason.REPEAT)


def _is_name(text: str) -> bool:
    return wording.is_title(text) and not wording.has_words("verb", text)


def _is_mention(record: Candidate) -> bool:
    return bool(_PAGE.search(record.text.value)) or (not record.states and wording.is_title(record.text.value))


def _letters(record: Candidate) -> str:
    return "".join(filter(str.isalnum, record.text.value)).casefold()


def _is_about_text(record: Candidate) -> bool:
    text = record.text.value
    return (
        wording.explains_keywords(text) or wording.has_words("legal", text) or wording.has_words("about_document", text)
    )


def _usual_reason(record: Candidate) -> Reason:
    if record.table:
        return Reason.OTHER_TABLE
    if record.states:
        return Reason.BOILERPLATE if _is_about_text(record) else Reason.OUTSIDE
    return Reason.WEAK if record.modal else Reason.NO_OBLIGATION
