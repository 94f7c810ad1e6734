"""Applies the profile and the analyst's decisions to what the detectors found. It never causes a new parse."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import compress

from reviewer.detectors.learning.lesson import Lesson, showing_after
from reviewer.detectors.likelihood.usage import shifted
from reviewer.detectors.likelihood.weighing import repeats_a_rule
from reviewer.detectors.rules.measured import figures
from reviewer.model.checks import WHOLE_DOCUMENT, DocumentResult, Exemptions
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.finding import Finding, Origin, Part, normal_phrase
from reviewer.model.profile import BlacklistEntry, Profile
from reviewer.model.row import Row
from reviewer.review.matching import Place, match, place_of
from reviewer.review.state import ReviewState


def text_order(finding: Finding) -> tuple[bool, int, str, int, str, str]:
    """Neither tier nor likelihood counts, so that weighing a finding again never moves it."""
    in_rationale = finding.part is Part.RATIONALE
    return in_rationale, finding.start, finding.rule, finding.end, finding.partner or "", finding.basis


class Judge:
    def __init__(self, profile: Profile, whole: DocumentResult | None = None) -> None:
        whole = whole or DocumentResult()
        self._shifts = whole.shifts
        self._off = {rule for rule, is_on in profile.switches.items() if not is_on}
        self._tiers = profile.tiers
        self._thresholds = figures().thresholds
        self._in_full = {rule for rule, is_on in profile.switches.items() if is_on}.union(profile.shown_in_full)
        if profile.flag_every_row:
            self._in_full |= {"weak-modal", "template-violation"}
        self._blacklist = frozenset(profile.blacklist)
        self._long_entries = [entry for entry in profile.blacklist if " " in entry.phrase]
        # A document's convention excuses no rule that the team has made blocking.
        self._exemptions = Exemptions(
            each for each in whole.exemptions if each.phrase or each.row or profile.tiers.get(each.rule) != 1
        )

    def judge(
        self, row: Row, found: Sequence[Finding], decisions: Collection[Decision], lesson: Lesson | None = None
    ) -> tuple[JudgedFinding, ...]:
        shifts = None if self._shifts is None else self._shifts.get(row.document, {})
        findings = [shifted(one, shifts) for one in found if not self._exemptions.cover(one, row.document, row.key)]
        findings.sort(key=text_order)
        holding, earlier = _match(row, findings, decisions) if decisions else ({}, {})
        held = [holding.get(place_of(finding)) if decisions else None for finding in findings]
        findings = list(map(self._in_its_tier, findings, held))
        judged = []
        lifts, before = [lesson.lift(one) if lesson else 0.0 for one in findings], self._worth_showing(findings)
        after = showing_after(lifts, findings, before, self._worth_showing) if any(lifts) else before
        for finding, decision, lift, was_likely, is_likely in zip(findings, held, lifts, before, after, strict=True):
            if (
                finding.origin is Origin.PRAGMATIC
                and not decision
                and repeats_a_rule(finding, compress(findings, before))
            ):
                continue  # that rule's card gains what the check found
            state = decision.state if decision else State.OPEN
            # A decision on this very finding outranks the blacklist.
            if state is State.OPEN and self._blacklist and self.entries_covering(row, finding):
                state = State.BLACKLISTED
            reopened = earlier.get(place_of(finding)) if earlier else None
            is_kept = bool(decision or reopened) or finding.rule in self._in_full
            shown, is_moved = is_likely or is_kept, is_likely != was_likely and not is_kept
            judged.append(JudgedFinding(row.key, finding, state, decision, reopened, shown, False, lift, is_moved))
        return tuple(judged)

    def entries_covering(self, row: Row, finding: Finding) -> list[BlacklistEntry]:
        """An entry of several words also covers findings inside it: "fast Ethernet" covers that "fast"."""
        if finding.origin is Origin.ANALYST:
            return []
        phrase, families = finding.phrase, (finding.family, None)
        entries = [entry for family in families if (entry := BlacklistEntry(phrase, family)) in self._blacklist]
        return entries + [
            entry
            for entry in self._long_entries
            if entry.family in families
            and phrase in entry.phrase
            and phrase != entry.phrase
            and _lies_within(row.part(finding.part), finding, entry.phrase)
        ]

    def _worth_showing(self, findings: Sequence[Finding]) -> list[bool]:
        """The gate never asks this: what blocks is settled in `_in_its_tier`, by the shipped model and the profile."""
        shown = iter(self._thresholds.showing([finding for finding in findings if finding.rule not in self._off]))
        return [self._thresholds.showing([one])[0] if one.rule in self._off else next(shown) for one in findings]

    def _in_its_tier(self, finding: Finding, decision: Decision | None) -> Finding:
        """A rule that the team has made blocking blocks whatever the likelihood."""
        is_confirmed = decision is not None and decision.state is State.CONFIRMED
        tier = self._tiers.get(finding.rule) or self._thresholds.tier_of(finding, is_confirmed=is_confirmed)
        if tier == finding.tier:
            return finding
        question = finding.question or f"What exactly is meant by “{finding.text}” here?"
        return replace(finding, tier=tier, question=question if tier == 3 else None)


def decisions_for(state: ReviewState, row: Row, found: Iterable[Finding]) -> list[Decision]:
    """The row's own. A finding about the whole document may have been decided while it stood on another row."""
    decisions = list(state.decisions.get(row.key, {}).values())
    if any(finding.basis == WHOLE_DOCUMENT for finding in found):
        decisions += [
            decision
            for key, of_row in state.decisions.items()
            for decision in of_row.values()
            if decision.basis == WHOLE_DOCUMENT and key != row.key and state.rows[key].document == row.document
        ]
    return decisions


def _match(
    row: Row, findings: Sequence[Finding], decisions: Collection[Decision]
) -> tuple[dict[Place, Decision], dict[Place, Decision]]:
    """As `match`, but a decision about the whole document holds whatever words its finding stands on."""
    on_words = [finding for finding in findings if finding.basis != WHOLE_DOCUMENT]
    holding, earlier = match(row, on_words, [decision for decision in decisions if decision.basis != WHOLE_DOCUMENT])
    for finding in (finding for finding in findings if finding.basis == WHOLE_DOCUMENT):
        if made := [each for each in decisions if (each.family, each.basis) == (finding.family, WHOLE_DOCUMENT)]:
            holding[place_of(finding)] = max(made, key=lambda decision: decision.time)
    return holding, earlier


def _lies_within(text: str, finding: Finding, phrase: str) -> bool:
    through_finding = len(normal_phrase(text[: finding.end]))
    return any(
        found.start() <= through_finding - len(finding.phrase) and through_finding <= found.end()
        for found in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", normal_phrase(text))
    )
