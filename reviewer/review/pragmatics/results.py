"""The check's outcomes, kept in the project and shown as findings."""

import contextlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import msgspec

from reviewer.analysis.cache import digest_of
from reviewer.detectors.pragmatic.results import Evidence, Outcome, Question, Rewrite, Verdict
from reviewer.detectors.rules.rule import LIGHT
from reviewer.model.action import Change, now
from reviewer.model.decision import State
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import OUT_OF_DATE, Finding, Origin, normal_phrase
from reviewer.model.spans import carried
from reviewer.review.editing import edit_text
from reviewer.review.review import Review
from reviewer.review.state import Update
from reviewer.review.wording import quoted

if TYPE_CHECKING:
    from reviewer.review.pragmatics.defined import Defined, Definitions

RULE = "pragmatic-ambiguity"
_VERSIONS_KEPT = 3  # of a row's text, so that Undo finds its outcome again
_REWRITTEN = Outcome(fault="It has been rewritten since it was checked.")


@dataclass(frozen=True, slots=True)
class Stored:
    key: str
    text: str  # as the row read when it was checked
    time: str
    outcome: Outcome
    answering: Mapping[str, str] = field(default_factory=dict)  # how the rows that hold its answers read, by key
    definitions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the digests of those it saw, by term

    @property
    def digest(self) -> str:
        return digest_of(self.key, self.text.encode())


class Results:
    def __init__(self, review: Review) -> None:
        self.review = review
        self._stored: dict[str, list[Stored]] = {}  # by row, oldest first
        # Reading the definitions would delay the opening of a project, so it waits for the first update.
        self._definitions: Definitions | None = None
        self._is_compared = False
        for data in review.project.results(Origin.PRAGMATIC).values() if review.project else ():
            with contextlib.suppress(msgspec.DecodeError):  # the row then shows as not checked
                stored = msgspec.json.decode(data, type=Stored)
                self._stored.setdefault(stored.key, []).append(stored)
        for versions in self._stored.values():
            versions.sort(key=lambda stored: stored.time)
        self._show(self._stored)
        review.subscribe(self._follow)

    @property
    def defined(self) -> "Defined":
        if self._definitions is None:
            from reviewer.review.pragmatics.defined import Definitions

            self._definitions = Definitions(self.review)
        return self._definitions.now

    def latest(self, key: str) -> Stored | None:
        """For the row as it reads, or else for an earlier text of it."""
        versions, text = self._stored.get(key, []), self.review.state.rows[key].text
        return next((stored for stored in versions if stored.text == text), versions[-1] if versions else None)

    def of(self, key: str) -> Outcome | None:
        """Only for the row as it reads, while its answers stand and no open question has gained a definition."""
        stored = self.latest(key)
        if stored is None or stored.text != self.review.state.rows[key].text:
            return None
        outcome = stored.outcome
        is_overtaken = any(self._defined_since(question, stored) for question in outcome.open_questions)
        if is_overtaken or not all(self._stands(asked, stored) for asked in outcome.questions if asked.answer):
            return replace(outcome, questions=(), rule_questions=(), rewrite=None) if outcome.fault else None
        return outcome

    def verdict(self, key: str) -> Verdict:
        outcome = self.of(key)
        return outcome.verdict if outcome else Verdict.NOT_CHECKED

    def take(self, found: Iterable[tuple[str, str, Outcome]], defined: "Defined | None" = None) -> None:
        """Each is a row's key, the text that was checked, and its outcome. `defined` is as the check found it."""
        defined = defined or self.defined
        added: dict[str, bytes] = {}
        dropped, keys = [], set()
        for key, text, outcome in found:
            versions = self._stored.setdefault(key, [])
            earlier = next((old for old in versions if old.text == text), None)
            if earlier and outcome.fault and earlier.outcome.open_questions:
                # A failed attempt must not take away questions that the analyst may have decided on.
                stored = replace(earlier, time=now(), outcome=replace(earlier.outcome, fault=outcome.fault))
            else:
                stored = self._stored_as(key, text, self._keeping(earlier, outcome) if earlier else outcome, defined)
            versions[:] = [*(old for old in versions if old.text != text), stored]
            dropped += [old.digest for old in versions[:-_VERSIONS_KEPT]]
            del versions[:-_VERSIONS_KEPT]
            added[stored.digest] = msgspec.json.encode(stored)
            keys.add(key)
        self._show(keys)
        self.review.announce(Update(rows=keys & self.review.state.rows.keys()))
        if (project := self.review.project) and not project.read_only_because and added:
            project.store_results(Origin.PRAGMATIC, added, dropped)

    def offered(self, key: str) -> Rewrite | None:
        outcome = self.of(key)
        rewrite = outcome.rewrite if outcome else None
        return None if rewrite and self.review.state.rows[key].rejected_rewrite == rewrite.text else rewrite

    def accept(self, key: str, text: str) -> None:
        """The rewrite as it was offered, or as the analyst changed it."""
        if not text.strip():
            raise ReviewerError("A requirement cannot be empty.")
        if edit_text(self.review, key, text) and self.of(key) is None:
            self.take([(key, self.review.state.rows[key].text, _REWRITTEN)])

    def reject(self, key: str) -> None:
        if rewrite := self.offered(key):
            row = self.review.state.rows[key]
            rejected = replace(row, rejected_rewrite=rewrite.text)
            self.review.perform(f"Reject the rewrite of {row.id}", [Change(row, rejected)])

    def compare_with_definitions(self) -> None:
        """Show which outcomes the definitions have overtaken, and which they no longer do."""
        self._is_compared = True
        self._show_again(self._stored)

    def _stored_as(self, key: str, text: str, outcome: Outcome, defined: "Defined") -> Stored:
        questions = (*outcome.questions, *outcome.rule_questions)
        answers = (asked.answer for asked in questions if asked.answer)
        answering = {answer.requirement: self._wording(answer.requirement) for answer in answers}
        seen = {asked.term: tuple(known) for asked in questions if (known := defined.of(asked.term))}
        return Stored(key, text, now(), outcome, answering, seen)

    def _keeping(self, earlier: Stored, outcome: Outcome) -> Outcome:
        """A question that the analyst took up stays, though the engine now passes over its term."""
        taken_up = {
            decision.phrase
            for decision in self.review.state.decisions.get(earlier.key, {}).values()
            if decision.family == RULE and (decision.state is State.CONFIRMED or decision.has_remarks)
        }
        kept = [
            question
            for question in earlier.outcome.open_questions
            if normal_phrase(question.term) in taken_up
            and not any(map(question.overlaps, outcome.questions))
            and not self._defined_since(question, earlier)
        ]
        return replace(outcome, questions=tuple(sorted((*outcome.questions, *kept), key=lambda asked: asked.start)))

    def _follow(self, update: Update) -> None:
        if (self._definitions and self._definitions.follow(update)) or not self._is_compared:
            self.compare_with_definitions()
        elif update.reworded:
            self._show_again(
                key
                for key, versions in self._stored.items()
                if key in update.reworded or any(not update.reworded.isdisjoint(old.answering) for old in versions)
            )

    def _show_again(self, keys: Iterable[str]) -> None:
        if shown := self.review.state.rows.keys() & keys:
            self._show(shown)
            self.review.announce(Update(rows=shown))

    def _wording(self, key: str) -> str:
        """A digest of the row; empty for one that is gone, and for a passage that is no row."""
        row = self.review.state.rows[key] if key in self.review.state.index else None
        return digest_of(row.text, row.rationale.encode()) if row else ""

    def _stands(self, answered: Question, stored: Stored, *, with_definitions: bool = True) -> bool:
        key = answered.answer.requirement if answered.answer else ""
        seen = stored.definitions.get(answered.term, ()) if with_definitions else ()
        is_still_defined = all(digest in self.defined.of(answered.term) for digest in seen)
        return is_still_defined and stored.answering.get(key, "") == self._wording(key)

    def _defined_since(self, question: Question, stored: Stored) -> Evidence | None:
        seen = stored.definitions.get(question.term, ())
        return next((said for digest, said in self.defined.of(question.term).items() if digest not in seen), None)

    def _answers(self, stored: Stored) -> Mapping[tuple[str, str], str]:
        return {
            (asked.rule, normal_phrase(asked.term)): f"The document answers this ({found.source}): “{found.text}”"
            for asked in stored.outcome.rule_questions
            if (found := asked.answer) and self._stands(asked, stored, with_definitions=self._is_compared)
        }

    def _show(self, keys: Iterable[str]) -> None:
        rows = self.review.state.rows
        latest = {key: stored for key in keys if key in rows and (stored := self.latest(key))}
        self.review.findings.take_answers({key: self._answers(stored) for key, stored in latest.items()})
        found = {
            key: tuple(
                moved
                for question in stored.outcome.open_questions
                if (moved := carried(self._finding(question, stored), stored.text, rows[key].text))
            )
            for key, stored in latest.items()
        }
        self.review.findings.take(Origin.PRAGMATIC, found)

    def _finding(self, question: Question, stored: Stored) -> Finding:
        """Light when a rule asks the very same, so that one doubt is not counted twice; and when it is out of date."""
        message, is_light = why_open(question), False
        if self._is_compared and (said := self._defined_since(question, stored)):
            message = f"{OUT_OF_DATE} New in {said.source}: {quoted(said.text)}"
            is_light = True
        is_light |= any(asked.question == question.question for asked in stored.outcome.rule_questions)
        place = (question.start, question.end, question.term)
        return Finding(RULE, 3, *place, message, question.question, LIGHT if is_light else 1.0, origin=Origin.PRAGMATIC)


def restore(review: Review) -> int:
    """Bring back the findings of earlier runs. Return how many of those that stand are out of date."""
    Results(review).compare_with_definitions()
    standing = (judged.finding for judged in review.findings.everywhere() if judged.stands)
    return sum(finding.is_out_of_date for finding in standing)


def why_open(question: Question) -> str:
    if question.comparison is None:
        return f"The document does not settle {quoted(question.term)}."
    if question.comparison.agreement is not None:
        return f"The document does not settle {quoted(question.term)}, and its readings differ with expertise."
    if any(question.comparison.readings):
        return f"The document does not settle {quoted(question.term)}, and a novice would not know it."
    return f"Neither the document nor the domain bases settle {quoted(question.term)}."
