"""Running counts of the findings, so that no panel has to walk every row after each decision."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from reviewer.model.decision import JudgedFinding, State

SectionKey = tuple[str, str]  # the document's key and the section's heading


class TallyKey(NamedTuple):
    rule: str
    tier: int
    state: State
    is_light: bool
    shown: bool = True


class Tally:
    def __init__(self) -> None:
        self.total: Counter[TallyKey] = Counter()
        self.by_section: dict[SectionKey, Counter[TallyKey]] = {}
        # For each rule and phrase, the rows in which it is open and shown, and how often.
        self.open_phrases: dict[tuple[str, str], dict[str, int]] = {}

    def count(self, section: SectionKey, findings: Iterable[JudgedFinding], sign: int) -> None:
        in_section = self.by_section.get(section)
        if in_section is None:
            in_section = self.by_section[section] = Counter()
        for judged in findings:
            finding = judged.finding
            kind = TallyKey(finding.rule, finding.tier, judged.state, finding.is_light, judged.shown)
            self.total[kind] += sign
            in_section[kind] += sign
            if judged.state is State.OPEN and judged.shown:
                self._count_phrase((finding.rule, finding.phrase), judged.requirement, sign)

    def _count_phrase(self, group: tuple[str, str], row: str, sign: int) -> None:
        rows = self.open_phrases.setdefault(group, {})
        rows[row] = rows.get(row, 0) + sign
        if not rows[row]:
            del rows[row]
        if not rows:
            del self.open_phrases[group]
