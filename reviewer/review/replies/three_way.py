"""Merges returned values into rows and decisions, with the value as exported for the base."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import Any

from reviewer.formats.reading.text import clean
from reviewer.formats.writing import labels
from reviewer.formats.writing.cell_text import cell_text
from reviewer.model.action import Change, now
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.feedback import Field, NotTaken
from reviewer.model.finding import Finding, Part
from reviewer.model.row import Row, Status
from reviewer.model.spans import carried
from reviewer.model.thread import Event, EventKind
from reviewer.model.wording import quoted
from reviewer.review import columns
from reviewer.review.editing import with_value
from reviewer.review.judging import Judge
from reviewer.review.lineage import Lineage
from reviewer.review.matching import place_of, tied
from reviewer.review.merge_plan import Answers, Merge, PlannedChange, Resolution
from reviewer.review.proposals import is_overtaken, reworded
from reviewer.review.review import Review

Was = Callable[[str], bool]  # whether a value is the one that was exported
_JOINABLE = (columns.COMMENT, Field.NOTE)
_REMOVED = "This requirement has since been removed, so it is kept in the row's history."
_REWRITTEN = "These words have since been rewritten, so it is kept in the row's history."


def words_in_cell(value: str) -> list[str]:
    """What a trip through a spreadsheet leaves alone."""
    return clean(cell_text(value)).split()


def value_of(judged: JudgedFinding, field: str) -> str:
    if field == Field.DECISION:
        return labels.decision_of(judged).value
    return str(getattr(judged if Field(field).is_reply else judged.remarks, field))


def _holds(ours: str, theirs: str) -> bool:
    """Whether their text stands in ours as whole lines, as it does once both were kept."""
    mine, other = (
        "".join(f"\n{' '.join(words)}" for line in text.splitlines() if (words := clean(line).split())) + "\n"
        for text in (ours, theirs)
    )
    return bool(theirs) and other in mine


def _named(judged: JudgedFinding) -> str:
    return " ".join(filter(None, (judged.number, quoted(judged.finding.text, 30))))


class ThreeWay:
    def __init__(
        self, review: Review, merge: Merge, answers: Answers, file_digest: str, unrelated: Collection[Event] = ()
    ) -> None:
        """The `unrelated` replies came in another's copy, so the same words in this file are a new reply."""
        self.repeated = 0  # replies that were on record before this file came
        self._unrelated = unrelated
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
        if value is not None and self._offer(row, f"{key}/{column}", title, ours, value):
            self._rows[row.key] = with_value(row, column, value)

    def finding(self, seen: Row, finding: Finding, name: str, title: str, was: Was, theirs: str) -> None:
        """`seen` is the row with the text that the finding points into."""
        row, decision, judged = self._decision_on(seen, finding)
        ours, title = value_of(judged, name), f"{title} on {_named(judged)}"
        key = f"{row.key}/{place_of(judged.finding)}/{name}"
        if (value := self._settle(row, key, name, title, was, ours, theirs)) is None:
            return
        if (name, value) == (Field.DECISION, State.OPEN) and self._judge.entries_covering(seen, finding):
            reason = f"{quoted(finding.text)} is on the blacklist. Take it off the blacklist to reopen it."
            self._merge.problems.append(NotTaken(row.id, value, reason))
        elif self._offer(row, key, title, ours, value, _REWRITTEN * judged.is_gone):
            remarks: dict[str, Any] = {name: value}
            if name == Field.DECISION:
                self._keep(replace(decision, state=State(value), author="", time=self._time))
            else:
                self._keep(replace(decision, remarks=replace(decision.remarks, **remarks)))

    def reply(self, seen: Row, finding: Finding, field: Field, text: str, sender: str = "", *, is_fresh: bool) -> None:
        """Add it to the finding's thread. Unless it `is_fresh`, it comes from a cell that held the earlier ones."""
        row, decision, judged = self._decision_on(seen, finding)
        is_question = is_fresh and field is Field.RESPONSE and (decision.said or judged.finding).tier == 3
        kind = EventKind.ANSWER if is_question else EventKind(field.value)
        event = Event(kind, self._time, sender, self._news(row, decision, kind, text, sender, is_fresh), is_new=True)
        key, title = f"{row.key}/{decision.number or place_of(finding)}/{kind}/{sender}/{text}", kind.capitalize()
        self.repeated += not (event.text or self._came_before(row))
        if kind is EventKind.PROPOSAL:
            # The authors were shown their own wording wherever that has the words.
            held, own = seen.part(finding.part), getattr(seen.imported, finding.part.value)
            event = replace(event, before=own if carried(finding, held, own) else held)
            ours = self._rows.get(row.key, row).part(finding.part)
            proposal = ours, decision, replace(event, text=text)
            title = f"{title} for {_named(judged)}"
            if self.propose(row, finding.part, reworded(*proposal), key, title, is_clash=is_overtaken(*proposal)):
                event = replace(event, is_new=False)
        elif event.text and not self._offer(row, key, f"{title} to {_named(judged)}", "", event.signed):
            return
        if event.text:
            self._keep(decision.with_event(event))

    def propose(self, row: Row, part: Part, text: str, key: str, title: str, *, is_clash: bool = False) -> bool:
        """An author's wording is taken only when the analyst ticks it."""
        row = self._rows.get(row.key, row)
        entry = PlannedChange(row.id, (title,), row.part(part), text, _REMOVED * row.removed, key, is_taken=False)
        if words_in_cell(entry.before) == words_in_cell(text):
            return False
        if is_clash:
            if self._merge.ask(f"{key}/clash", row.id, title, entry.before, text, self._answers) is Resolution.OURS:
                return False
            entry = replace(entry, key="", is_taken=True)
        if not self._merge.offer(entry, self._answers):
            return False
        self._rows[row.key] = with_value(row, part.value, text)
        return True

    def remark(self, key: str, text: str) -> None:
        self._merge.remark(self._lineage.home(self._state.rows[key]), "", text, self._answers)

    def judged_now(self, seen: Row, finding: Finding) -> JudgedFinding:
        return self._decision_on(seen, finding)[2]

    def bases_of(self, key: str) -> list[str]:
        """Those of the findings and decisions on a row's words, wherever they are now."""
        keys = [row.key for row in self._with_heirs(key)]
        bases = [judged.finding.basis for one in keys for judged in self._review.findings.of(one, less_likely=True)]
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
            kept = words_in_cell(ours)
            if name != Field.NOTE or words_in_cell(theirs)[: len(kept)] == kept:
                return theirs
            if theirs:  # a note is never overwritten
                return None if _holds(ours, theirs) else theirs if _holds(theirs, ours) else f"{ours}\n{theirs}"
        answer = self._merge.ask(key, row.id, title, ours, theirs, self._answers, can_join=can_join)
        return {Resolution.THEIRS: theirs, Resolution.BOTH: f"{ours}\n{theirs}"}.get(answer)

    def _with_heirs(self, key: str) -> list[Row]:
        return [self._state.rows[key], *self._lineage.heirs(self._state.rows[key])]

    def _came_before(self, row: Row) -> bool:
        return self._digest in row.merged_files

    def _offer(self, row: Row, key: str, title: str, ours: str, theirs: str, remark: str = "") -> bool:
        is_settled = any(question.key == key for question in self._merge.questions[-1:])  # as a clash
        entry = PlannedChange(
            row.id, (title,), ours, theirs, _REMOVED * row.removed or remark, "" if is_settled else key
        )
        return self._merge.offer(entry, self._answers)

    def _keep(self, decision: Decision) -> None:
        self._decisions.setdefault(decision.requirement, {})[decision.key] = decision

    def _news(self, row: Row, decision: Decision, kind: EventKind, text: str, sender: str, is_fresh: bool) -> str:
        """What the thread lacks of a reply. In a later round the same words are a new reply."""
        known: list[Event] = []
        for event in decision.thread:
            if event.kind is EventKind.SENT and is_fresh and not self._came_before(row):
                known.clear()
            is_theirs = event.sender == sender if sender else not (is_fresh and event in self._unrelated)
            known += [event] * (event.kind is kind and (is_theirs or self._came_before(row)))
        if is_fresh:
            return "" if any(words_in_cell(event.text) == words_in_cell(text) for event in known) else text
        lines = {tuple(words_in_cell(line)) for one in known for line in f"{one.signed}\n{one.text}".splitlines()}
        for event in known:  # a reply may have been typed right behind the last one
            text = text.removeprefix(f"{event.signed} ")
        return "\n".join(line for line in text.splitlines() if tuple(words_in_cell(line)) not in lines).strip()

    def _decision_on(self, seen: Row, finding: Finding) -> tuple[Row, Decision, JudgedFinding]:
        """The row and the decision, old or fresh, that a value about this finding goes to."""
        seen, finding, is_there = self._followed(seen, finding)
        judged = replace(self._judged(seen, finding), is_gone=not is_there)
        # One that was reopened on other words since the export is still that finding.
        decision = judged.decision or self._moved_on(seen, finding)
        if decision is None:
            fresh = Decision(seen.key, finding.family, finding.phrase, State.OPEN, remarks=judged.remarks)
            decision = tied(replace(fresh, time=self._time), judged.finding, seen.part(finding.part))
        else:
            judged = replace(
                judged, state=decision.state if judged.decision is None else judged.state, decision=decision
            )
        return self._state.rows[decision.requirement], decision, judged

    def _moved_on(self, seen: Row, finding: Finding) -> Decision | None:
        current = self._state.decisions.get(seen.key, {}) | self._decisions.get(seen.key, {})
        if not any(one.number and one.family == finding.family for one in current.values()):
            return None
        place = (finding.family, finding.phrase, finding.start, finding.end)
        versions = (change.before for action in self._review.file.history(seen.key) for change in action.changes)
        for old in (one for one in versions if isinstance(one, Decision) and one.number and one.key in current):
            if (old.family, old.phrase, *old.span_in(seen.part(finding.part))) == place:
                return current[old.key]
        return None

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
        others = (
            [judged.finding for judged in self._review.findings.of(seen.key, less_likely=True)] if is_current else []
        )
        decisions = self._state.decisions.get(seen.key, {}) | self._decisions.get(seen.key, {})
        all_judged = self._judge.judge(seen, [*others, finding], decisions.values())
        alike = (judged for judged in all_judged if place_of(judged.finding) == place_of(finding))
        return max(alike, key=lambda judged: bool(judged.finding.message))  # an export does not tell what it said
