"""The findings of a review as they stand: the detectors' latest results, judged and counted."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import msgspec

from reviewer.detectors.learning.lesson import Lesson
from reviewer.detectors.rules.rule import LIGHT
from reviewer.model.checks import WHOLE_DOCUMENT, Answer, Detections, DocumentResult, Facts, Notice, RowResult
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import Finding, Origin, Part, normal_phrase
from reviewer.model.profile import BlacklistEntry, Profile
from reviewer.model.row import Row
from reviewer.model.rule_info import RuleInfo
from reviewer.model.spans import carried
from reviewer.review.judging import Judge, decisions_for, text_order
from reviewer.review.record import as_recorded, no_longer_raised
from reviewer.review.rulebook import disabled_rules, rules_in
from reviewer.review.state import ReviewState, Update
from reviewer.review.tally import SectionKey, Tally, TallyKey

ACROSS_ROWS = "across rows"
_decode_facts = msgspec.json.Decoder(Facts).decode


def _answered(finding: Finding, answers: Iterable[Answer]) -> Finding:
    for answer in answers:
        if (answer.rule, answer.phrase) == (finding.rule, finding.phrase):
            return replace(finding, weight=min(finding.weight, LIGHT), message=f"{finding.message} {answer.text}")
    return finding


@dataclass(frozen=True, slots=True)
class _Found:
    """A detector's result, and the row as it read when that was made."""

    row: Row
    findings: tuple[Finding, ...]
    failed: tuple[str, ...] = ()
    cells: tuple[tuple[str, str], ...] = ()
    answers: tuple[Answer, ...] = ()

    def on(self, row: Row) -> Iterator[Finding]:
        """Until the recheck arrives, an edited row keeps the underlines of its untouched words."""
        for finding in self.findings:
            if moved := carried(finding, self.row.part(finding.part), row.part(finding.part)):
                yield moved


class Findings:
    def __init__(self, state: ReviewState, lesson: Lesson) -> None:
        self.lesson = lesson  # the latest
        self._lessons: dict[str, Lesson] = {}  # the one that each row is judged by
        self.rules: Mapping[str, RuleInfo] = rules_in(state.profile)
        self.disabled = disabled_rules(state.profile)
        self.across_rows = DocumentResult()
        self.columns: dict[str, Origin] = {}  # by title, those that a detector fills
        self._state = state
        self._profile = state.profile
        self._judge = Judge(state.profile)
        self._tally = Tally()
        self._found: dict[str, dict[str, _Found]] = {Origin.RULE: {}, ACROSS_ROWS: {}}  # by detector, then by row
        self._judged: dict[str, tuple[SectionKey, tuple[JudgedFinding, ...]]] = {}
        self._facts: dict[str, bytes] = {}  # as JSON, which takes a fraction of the memory
        self._rejudge(key for key, row in state.rows.items() if row.own_findings or key in state.decisions)

    def of(self, key: str, *, less_likely: bool = False) -> tuple[JudgedFinding, ...]:
        """A row's findings from the enabled rules, in every state, in the order of the text.

        Here and below, those that are not shown are left out unless `less_likely` asks for them too.
        """
        entry = self._judged.get(key)
        return self._listed(entry[1], less_likely) if entry else ()

    def rows_where(
        self, keys: Iterable[str], wanted: Callable[[JudgedFinding], bool], *, less_likely: bool = False
    ) -> list[str]:
        """Those of the rows that have such a finding."""
        kept = []
        for key in keys:
            for judged in self._judged[key][1] if key in self._judged else ():
                if (judged.shown or less_likely) and wanted(judged) and self._is_on(judged.finding.rule, judged.state):
                    kept.append(key)
                    break
        return kept

    def everywhere(self, *, less_likely: bool = False) -> Iterator[JudgedFinding]:
        return (judged for key in self._state.order for judged in self.of(key, less_likely=less_likely))

    def on_record(self) -> list[JudgedFinding]:
        """The tracked findings by their numbers, also those that are closed or whose words are gone."""
        rows = {decision.requirement for decision in self._state.numbered.values()}
        if any(decision.basis == WHOLE_DOCUMENT for decision in self._state.numbered.values()):
            rows.update(self.across_rows.findings)
        held = {judged.decision.key: judged for key in rows for judged in reversed(self.of(key)) if judged.decision}
        tracked = (decision for _, decision in sorted(self._state.numbered.items()) if decision.is_tracked)
        return [held.get(one.key) or as_recorded(one, self.rules, is_gone=True) for one in tracked]

    def gone(self) -> list[JudgedFinding]:
        """Those on record that `of` does not give."""
        return [judged for judged in self.on_record() if judged.is_gone]

    def has_new_response(self, key: str) -> bool:
        return any(event.is_new for one in self._state.decisions.get(key, {}).values() for event in one.thread)

    def of_draft(
        self, draft: Row, checked: tuple[Row, RowResult] | None, *, less_likely: bool = False
    ) -> tuple[JudgedFinding, ...]:
        """The findings of a text that is still being typed, from the latest check of it or else of its row."""
        row = self._state.rows[draft.key]
        known = {detector: by_row[row.key] for detector, by_row in self._found.items() if row.key in by_row}
        known[Origin.ANALYST] = _Found(row, row.own_findings)
        if checked:
            known[Origin.RULE] = _Found(checked[0], checked[1].findings)
        found = [finding for each in known.values() for finding in each.on(draft)]
        decisions, lesson = decisions_for(self._state, draft, found), self._lessons.get(row.key, self.lesson)
        return self._listed(self._judge.judge(draft, found, decisions, lesson), less_likely)

    def is_checked(self, key: str) -> bool:
        found, row = self._found[Origin.RULE].get(key), self._state.rows[key]
        return found is not None and (found.row.text, found.row.rationale) == (row.text, row.rationale)

    def is_flagged(self, key: str) -> bool:
        """Whether an enabled rule has a finding in the row's text that is shown, or that the analyst has put away."""
        seen = (one for one in self.of(key, less_likely=True) if one.shown or one.is_moved or not one.stands)
        return any(one.finding.origin is Origin.RULE and one.finding.part is Part.TEXT for one in seen)

    def cell(self, title: str, row: Row) -> str:
        found = self._found[self.columns[title]].get(row.key)
        return dict(found.cells).get(title, "") if found and found.row.text == row.text else ""

    def result_of(self, key: str) -> RowResult | None:
        """What the rules made of the row when it was last checked."""
        if key not in self._facts:
            return None
        return RowResult(self._found[Origin.RULE][key].findings, _decode_facts(self._facts[key]))

    def pattern_of(self, key: str) -> str | None:
        """Which pattern of the profile's template the row follows, or what it lacks."""
        result = self.result_of(key)
        return result.facts.pattern or None if result else None

    def counts(
        self, section: SectionKey | None = None, *, disabled_too: bool = False, less_likely: bool = False
    ) -> Counter[TallyKey]:
        counted = self._tally.total if section is None else self._tally.by_section.get(section, Counter())
        wanted = (kind for kind, count in counted.items() if count and (kind.shown or less_likely))
        return Counter({kind: counted[kind] for kind in wanted if disabled_too or self._is_on(kind.rule, kind.state)})

    def less_likely_count(self, section: SectionKey | None = None) -> int:
        """How many open findings are not shown."""
        counts = self.counts(section, less_likely=True)
        return sum(count for kind, count in counts.items() if not kind.shown and kind.state is State.OPEN)

    def groups(self, least_rows: int) -> list[tuple[str, str, int]]:
        """The rule, phrase and number of rows of each phrase that is open in many rows, commonest first."""
        groups = [
            (rule, phrase, len(rows))
            for (rule, phrase), rows in self._tally.open_phrases.items()
            if len(rows) >= least_rows and rule not in self.disabled
        ]
        return sorted(groups, key=lambda group: (-group[2], group))

    def rows_in_group(self, rule: str, phrase: str) -> Mapping[str, int]:
        return self._tally.open_phrases.get((rule, phrase), {})

    def entries_covering(self, judged: JudgedFinding) -> list[BlacklistEntry]:
        return self._judge.entries_covering(self._state.rows[judged.requirement], judged.finding)

    def failures(self) -> Counter[str]:
        """The enabled rules that could not run, and on how many rows."""
        live = (one for by_row in self._found.values() for key, one in by_row.items() if key in self._state.index)
        failed = Counter(rule for found in live for rule in found.failed)
        failed.update(dict.fromkeys(self.across_rows.failed, len(self._state.order)))
        return Counter({rule: count for rule, count in failed.items() if rule not in self.disabled})

    def failure_notices(self) -> list[str]:
        return [
            f"The rule {rule} could not run on {count:,} of the requirements, so findings may be missing."
            for rule, count in self.failures().items()
        ]

    def document_notices(self) -> list[Notice]:
        return [notice for notice in self.across_rows.notices if notice.rule not in self.disabled]

    def follow(self, update: Update) -> None:
        """Judge again what an action touched, and add to `update` the rows whose findings changed with it."""
        if update.profile:
            update.rows |= self._use_profile(self._state.profile)
        self._rejudge(update.rows)

    def teach(self, lesson: Lesson, keys: Iterable[str]) -> dict[str, tuple[JudgedFinding, ...]]:
        """Judge these rows by a new lesson. Return those that it changes, each with the findings that it had."""
        self.lesson, changed = lesson, {}
        for key in keys:
            self._lessons[key] = lesson
            if key in self._judged and any(one.lift != lesson.lift(one.finding) for one in self._judged[key][1]):
                changed[key] = self.of(key, less_likely=True)
        self._rejudge(changed)
        return changed

    def take(self, origin: Origin, detections: Detections) -> set[str]:
        """Replace a detector's results. Return the rows that it concerned."""
        rows, by_row = self._state.rows, self._found.setdefault(origin, {})
        results = {key: result for key, result in detections.rows.items() if key in rows}
        for key, result in results.items():
            by_row[key] = _Found(rows[key], result.findings, result.failed, result.cells, result.answers)
            self.columns.update((title, origin) for title, _ in result.cells)
            if origin is Origin.RULE:
                self._facts[key] = msgspec.json.encode(msgspec.structs.replace(result.facts, gist=None))
        self._rejudge(results)
        return set(results).union(self._take_document_result(detections.document) if detections.document else ())

    def _take_document_result(self, result: DocumentResult) -> set[str]:
        old, self.across_rows = self.across_rows, result
        known, rows = self._found[ACROSS_ROWS], self._state.rows
        changed = {key: () for key in known if key not in result.findings and key in rows and known[key].findings}
        fresh = {
            key: findings
            for key, findings in result.findings.items()
            if key not in known or known[key].findings != findings or known[key].row.text != rows[key].text
        }
        exempted = {exemption.rule for exemption in set(old.exemptions) ^ set(result.exemptions)}
        self._judge = Judge(self._profile, result)
        affected = self._rows_with(exempted) | self._rows_shifted(old, result)
        known.update((key, _Found(rows[key], findings)) for key, findings in (changed | fresh).items())
        affected.update(changed, fresh)
        self._rejudge(affected)
        return affected

    def _use_profile(self, profile: Profile) -> set[str]:
        old, self._profile = self._profile, profile
        self.rules, self.disabled = rules_in(profile), disabled_rules(profile)
        self._judge = Judge(profile, self.across_rows)
        settings = (old.tiers.items() ^ profile.tiers.items()) | (old.switches.items() ^ profile.switches.items())
        affected = self._rows_with({rule for rule, _ in settings} | set(old.shown_in_full) ^ set(profile.shown_in_full))
        if phrases := {entry.phrase for entry in set(old.blacklist) ^ set(profile.blacklist)}:
            for key in self._judged:
                row = self._state.rows.get(key)
                text = normal_phrase(f"{row.text} {row.rationale}") if row else ""
                if any(phrase in text for phrase in phrases):
                    affected.add(key)
        return affected

    def _rows_with(self, rules: set[str]) -> set[str]:
        return {
            key
            for by_row in (self._found.values() if rules else ())
            for key, found in by_row.items()
            if any(finding.rule in rules for finding in found.findings)
        }

    def _rows_shifted(self, old: DocumentResult, new: DocumentResult) -> set[str]:
        before, after = (
            {(key, *one) for key, of in (each.shifts or {}).items() for one in of.items()} for each in (old, new)
        )
        cues, is_first = {cue for _, cue, _ in before ^ after}, None in (old.shifts, new.shifts)
        return {
            key
            for key, found in (self._found[Origin.RULE].items() if cues or is_first else ())
            if any(is_first or cue in cues for finding in found.findings for cue in finding.cues)
        }

    def _rejudge(self, keys: Iterable[str]) -> None:
        state = self._state
        for key in keys:
            if entry := self._judged.pop(key, None):
                self._tally.count(*entry, -1)
            if key not in state.index:
                continue
            row = state.rows[key]
            results = [by_row[key] for by_row in self._found.values() if key in by_row]
            found = [finding for result in results for finding in result.on(row)]
            found = [finding for finding in found if finding.partner is None or finding.partner in state.index]
            if answers := [answer for result in results for answer in result.answers]:
                found = [_answered(finding, answers) for finding in found]
            found += row.own_findings
            lesson = self._lessons.setdefault(key, self.lesson)
            judged = self._judge.judge(row, found, decisions_for(state, row, found), lesson) if found else ()
            if key in state.decisions and (kept := list(no_longer_raised(state, row, judged, self.rules))):
                judged = tuple(sorted([*judged, *kept], key=lambda one: text_order(one.finding)))
            if judged:
                self._judged[key] = entry = ((row.document, row.imported.section), judged)
                self._tally.count(*entry, 1)

    def _listed(self, findings: tuple[JudgedFinding, ...], less_likely: bool) -> tuple[JudgedFinding, ...]:
        return tuple([j for j in findings if (j.shown or less_likely) and self._is_on(j.finding.rule, j.state)])

    def _is_on(self, rule: str, state: State) -> bool:
        """Switching a rule off takes back nothing that the analyst has confirmed."""
        return rule not in self.disabled or state is State.CONFIRMED
