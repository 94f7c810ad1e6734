"""Merges returned values into rows and decisions, with the value as exported for the base."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from reviewer.formats.reading.text import clean
from reviewer.formats.writing import labels
from reviewer.formats.writing.cell_text import cell_text
from reviewer.model.action import Change, now
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.feedback import Field, NotTaken
from reviewer.model.finding import Finding
from reviewer.model.row import Row, Status
from reviewer.model.spans import carried
from reviewer.model.thread import Event, EventKind
from reviewer.model.wording import quoted
from reviewer.review import columns
from reviewer.review.editing import with_value
from reviewer.review.judging import Judge
from reviewer.review.lineage import Lineage
from reviewer.review.matching import place_of, tied
from reviewer.review.merge_plan import Answers, Merge, MergeQuestion, PlannedChange, Resolution
from reviewer.review.review import Review

Was = Callable[[str], bool]  # whether a value is the one that was exported
_REPLIES = (Field.RESPONSE, Field.ANSWER)
_JOINABLE = (columns.COMMENT, Field.NOTE, Field.RESPONSE, Field.ANSWER)


def words_in_cell(value: str) -> list[str]:
    """What a trip through a spreadsheet leaves alone."""
    return clean(cell_text(value)).split()


def value_of(judged: JudgedFinding, field: str) -> str:
    if field == Field.DECISION:
        return labels.decision_of(judged).value
    return str(getattr(judged if field in _REPLIES else judged.remarks, field))


def _holds(ours: str, theirs: str) -> bool:
    """Whether their text stands in ours as whole lines, as it does once both were kept."""
    mine, other = (
        "".join(f"\n{' '.join(words)}" for line in text.splitlines() if (words := clean(line).split())) + "\n"
        for text in (ours, theirs)
    )
    return bool(theirs) and other in mine


class ThreeWay:
    def __init__(self, review: Review, merge: Merge, answers: Answers, file_digest: str) -> None:
        self._review, self._state, self._merge, self._answers = review, review.state, merge, answers
        self._digest = file_digest[:10]
        self._columns = {column.key: column for column in columns.columns_of(review)}
        self._lineage = Lineage(review.state)
        self._judge = Judge(review.state.profile)
        self._rows: dict[str, Row] = {}
        self._decisions: dict[str, dict[str, Decision]] = {}  # the changed ones, by row and key
        self._time = now()

    def cell(self, key: str, column: str, was: Was, theirs: str) -> None:
        row = self._state.rows[key]
        if column == columns.COMMENT:
            row = self._lineage.home(row)
        row = self._rows.get(row.key, row)
        title, ours = self._columns[column].title, self._columns[column].value(row)
        value = self._settle(row, f"{key}/{column}", column, title, was, ours, theirs)
        if value is not None:
            self._rows[row.key] = with_value(row, column, value)
            self._merge.entries.append(PlannedChange(row.id, (title,), ours, value, self._remark(row)))

    def finding(self, seen: Row, finding: Finding, name: str, title: str, was: Was | None, theirs: str) -> None:
        """`seen` is the row with the text that the finding points into. With no `was`, theirs is added to ours."""
        seen, finding, is_there = self._followed(seen, finding)
        row, judged = self._state.rows[seen.key], self._judged(seen, finding)
        ours = value_of(judged, name)
        title = f"{title} on {quoted(finding.text)}"
        key = f"{row.key}/{place_of(finding)}/{name}"
        if was is None:
            is_known = _holds(ours, theirs) or self._came_before(row)
            value = None if is_known else f"{ours}\n{theirs}".strip()
        else:
            value = self._settle(row, key, name, title, was, ours, theirs)
        if value is None:
            return
        if (name, value) == (Field.DECISION, State.OPEN) and self._judge.entries_covering(seen, finding):
            reason = f"{quoted(finding.text)} is on the blacklist. Take it off the blacklist to reopen it."
            self._merge.problems.append(NotTaken(row.id, value, reason))
            return
        self._decide(seen, judged, name, value)
        gone = "" if is_there else "These words have since been rewritten, so it is kept in the row's history."
        self._merge.entries.append(PlannedChange(row.id, (title,), ours, value, self._remark(row) or gone))

    def judged_now(self, seen: Row, finding: Finding) -> JudgedFinding:
        return self._judged(*self._followed(seen, finding)[:2])

    def bases_of(self, key: str) -> list[str]:
        """Those of the findings and decisions on a row's words, wherever they are now."""
        keys = [row.key for row in self._with_heirs(key)]
        bases = [judged.finding.basis for one in keys for judged in self._review.findings.of(one)]
        return bases + [decision.basis for one in keys for decision in self._state.decisions.get(one, {}).values()]

    def was_merged_into(self, key: str) -> bool:
        return any(row.merged_files for row in self._with_heirs(key))

    def was_merged_before(self) -> bool:
        return any(map(self._came_before, self._state.rows.values()))

    def withdraw_acceptances(self) -> None:
        """What the analyst accepted was a wording, so a rewritten row needs another look."""
        for row in list(self._rows.values()):
            old = self._state.rows[row.key]
            if row.text != old.text and row.status is old.status is Status.ACCEPTED:
                self._rows[row.key] = replace(row, status=Status.UNREVIEWED)
                title, remark = self._columns[columns.STATUS].title, "The requirement was rewritten."
                self._merge.entries.append(PlannedChange(row.id, (title,), old.status, Status.UNREVIEWED, remark))

    def changes(self) -> Iterator[Change]:
        for key in dict.fromkeys([*self._rows, *self._decisions]):
            old = self._state.rows[key]
            files = tuple(dict.fromkeys([*old.merged_files, self._digest]))
            yield Change(old, replace(self._rows.get(key, old), merged_files=files))
            stored = self._state.decisions.get(key, {})
            yield from (Change(stored.get(one.key), one) for one in self._decisions.get(key, {}).values())

    def _settle(self, row: Row, key: str, name: str, title: str, was: Was, ours: str, theirs: str) -> str | None:
        """The value to store, or None to leave ours."""
        can_join = name in _JOINABLE and bool(ours and theirs)
        is_untouched = was(ours)
        if words_in_cell(ours) == words_in_cell(theirs) or (can_join and not is_untouched and _holds(ours, theirs)):
            return None
        # If this file was merged before, a value that is back at its base was put back on purpose.
        if is_untouched and not self._came_before(row):
            return theirs
        answer = self._answers.get(key, Resolution.OURS)
        options = (Resolution.OURS, Resolution.THEIRS, *[Resolution.BOTH] * can_join)
        self._merge.questions.append(MergeQuestion(key, row.id, title, ours, theirs, options, answer))
        return {Resolution.THEIRS: theirs, Resolution.BOTH: f"{ours}\n{theirs}"}.get(answer)

    def _with_heirs(self, key: str) -> list[Row]:
        return [self._state.rows[key], *self._lineage.heirs(self._state.rows[key])]

    def _came_before(self, row: Row) -> bool:
        return self._digest in row.merged_files

    def _remark(self, row: Row) -> str:
        return "This requirement has since been removed, so it is kept in the row's history." if row.removed else ""

    def _followed(self, seen: Row, finding: Finding) -> tuple[Row, Finding, bool]:
        """The finding in the text as it reads now, which a split or a merge may have taken to another row."""
        row = self._state.rows[seen.key]
        for home in [row] * (not row.removed) + self._lineage.heirs(row):
            if moved := carried(finding, seen.part(finding.part), home.part(finding.part)):
                return home, moved, True
        return seen, finding, False

    def _judged(self, seen: Row, finding: Finding) -> JudgedFinding:
        """Among the row's other findings, so that it takes no decision which belongs to one of them."""
        is_current = seen is self._state.rows[seen.key]
        others = [judged.finding for judged in self._review.findings.of(seen.key)] if is_current else []
        decisions = self._state.decisions.get(seen.key, {}) | self._decisions.get(seen.key, {})
        all_judged = self._judge.judge(seen, [*others, finding], decisions.values())
        return next(judged for judged in all_judged if place_of(judged.finding) == place_of(finding))

    def _decide(self, seen: Row, judged: JudgedFinding, name: str, value: str) -> None:
        found = judged.finding
        decision = judged.decision or Decision(
            seen.key, found.family, found.phrase, State.OPEN, found.part, found.partner, found.basis
        )
        remarks: dict[str, Any] = {} if name in (Field.DECISION, *_REPLIES) else {name: value}
        decision = replace(
            tied(decision, found, seen.part(found.part)),
            state=State(value) if name == Field.DECISION else decision.state,
            remarks=replace(judged.remarks, **remarks),
            author=self._review.analyst,
            time=self._time,
        )
        if name in _REPLIES and (text := value.removeprefix(value_of(judged, name)).strip()):
            decision = decision.with_event(Event(EventKind(name), self._time, text=text, is_new=True))
        self._decisions.setdefault(seen.key, {})[decision.key] = decision
