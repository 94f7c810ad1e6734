"""The check's outcomes, kept in the project and shown as findings."""

import contextlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import msgspec

from reviewer.analysis.cache import digest_of
from reviewer.model.action import Change, now
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding, Origin, normal_phrase
from reviewer.model.spans import carried
from reviewer.pragmatic.results import Evidence, Outcome, Question, Rewrite, Verdict
from reviewer.review.editing import edit_text
from reviewer.review.review import Review
from reviewer.review.state import Update
from reviewer.review.wording import quoted
from reviewer.rules.rule import LIGHT

RULE = "pragmatic-ambiguity"
_REJECTED_TAG = "rejected rewrite"
_VERSIONS_KEPT = 3  # of a row's text, so that Undo finds its outcome again
_REWRITTEN = Outcome(fault="It has been rewritten since it was checked.")


@dataclass(frozen=True, slots=True)
class Stored:
    key: str
    text: str  # as the row read when it was checked
    time: str
    outcome: Outcome
    answering: Mapping[str, str] = field(default_factory=dict)  # how the rows that hold its answers read, by key

    @property
    def digest(self) -> str:
        return digest_of(self.key, self.text.encode())


class Results:
    def __init__(self, review: Review) -> None:
        self.review = review
        self._stored: dict[str, list[Stored]] = {}  # by row, oldest first
        for data in review.project.results(Origin.PRAGMATIC).values() if review.project else ():
            with contextlib.suppress(msgspec.DecodeError):  # the row then shows as not checked
                stored = msgspec.json.decode(data, type=Stored)
                self._stored.setdefault(stored.key, []).append(stored)
        for versions in self._stored.values():
            versions.sort(key=lambda stored: stored.time)
        self._show(self._stored)
        review.subscribe(self._follow)

    def __bool__(self) -> bool:
        return bool(self._stored)

    def latest(self, key: str) -> Stored | None:
        """For the row as it reads, or else for an earlier text of it."""
        versions, text = self._stored.get(key, []), self.review.state.rows[key].text
        return next((stored for stored in versions if stored.text == text), versions[-1] if versions else None)

    def of(self, key: str) -> Outcome | None:
        """Only for the row as it reads, and while the rows that answered its questions read as they did."""
        stored = self.latest(key)
        if stored is None or stored.text != self.review.state.rows[key].text:
            return None
        answers = (question.answer for question in stored.outcome.questions if question.answer)
        return stored.outcome if all(self._stands(answer, stored) for answer in answers) else None

    def verdict(self, key: str) -> Verdict:
        outcome = self.of(key)
        return outcome.verdict if outcome else Verdict.NOT_CHECKED

    def take(self, found: Iterable[tuple[str, str, Outcome]]) -> None:
        """Each is a row's key, the text that was checked, and its outcome."""
        added: dict[str, bytes] = {}
        dropped, keys = [], set()
        for key, text, outcome in found:
            answers = (asked.answer for asked in (*outcome.questions, *outcome.rule_questions) if asked.answer)
            answering = {answer.requirement: self._wording(answer.requirement) for answer in answers}
            stored, versions = Stored(key, text, now(), outcome, answering), self._stored.setdefault(key, [])
            if outcome.fault and any(old.text == text and old.outcome.open_questions for old in versions):
                # A failed attempt must not take away questions that the analyst may have decided on.
                earlier = next(old.outcome for old in versions if old.text == text)
                stored = replace(stored, outcome=replace(earlier, fault=outcome.fault))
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
        return None if rewrite and self.review.state.rows[key].tags.get(_REJECTED_TAG) == rewrite.text else rewrite

    def accept(self, key: str, text: str) -> None:
        """The rewrite as it was offered, or as the analyst changed it."""
        if not text.strip():
            raise ReviewerError("A requirement cannot be empty.")
        if edit_text(self.review, key, text) and self.of(key) is None:
            self.take([(key, self.review.state.rows[key].text, _REWRITTEN)])

    def reject(self, key: str) -> None:
        if rewrite := self.offered(key):
            row = self.review.state.rows[key]
            rejected = replace(row, tags={**row.tags, _REJECTED_TAG: rewrite.text})
            self.review.perform(f"Reject the rewrite of {row.id}", [Change(row, rejected)])

    def _follow(self, update: Update) -> None:
        if not update.reworded:
            return
        if keys := {
            key
            for key, versions in self._stored.items()
            if key in update.reworded or any(not update.reworded.isdisjoint(old.answering) for old in versions)
        }:
            self._show(keys)
            self.review.announce(Update(rows=keys & self.review.state.rows.keys()))

    def _wording(self, key: str) -> str:
        """A digest of the row; empty for one that is gone, and for a passage that is no row."""
        row = self.review.state.rows[key] if key in self.review.state.index else None
        return digest_of(row.text, row.rationale.encode()) if row else ""

    def _stands(self, answer: Evidence, stored: Stored) -> bool:
        return stored.answering.get(answer.requirement, "") == self._wording(answer.requirement)

    def _answers(self, stored: Stored) -> Mapping[tuple[str, str], str]:
        return {
            (asked.rule, normal_phrase(asked.term)): f"The document answers this ({found.source}): “{found.text}”"
            for asked in stored.outcome.rule_questions
            if (found := asked.answer) and self._stands(found, stored)
        }

    def _show(self, keys: Iterable[str]) -> None:
        rows = self.review.state.rows
        latest = {key: stored for key in keys if key in rows and (stored := self.latest(key))}
        self.review.findings.take_answers({key: self._answers(stored) for key, stored in latest.items()})
        found = {
            key: tuple(
                moved
                for question in stored.outcome.open_questions
                if (moved := carried(_finding(question, stored.outcome), stored.text, rows[key].text))
            )
            for key, stored in latest.items()
        }
        self.review.findings.take(Origin.PRAGMATIC, found)


def restore(review: Review) -> None:
    """Bring back the findings of earlier runs."""
    Results(review)


def why_open(question: Question) -> str:
    if question.comparison is None:
        return f"The document does not settle {quoted(question.term)}."
    if question.comparison.agreement is not None:
        return f"The document does not settle {quoted(question.term)}, and its readings differ with expertise."
    if any(question.comparison.readings):
        return f"The document does not settle {quoted(question.term)}, and a novice would not know it."
    return f"Neither the document nor the domain bases settle {quoted(question.term)}."


def _finding(question: Question, outcome: Outcome) -> Finding:
    """Light when a rule asks the very same, so that one doubt is not counted twice."""
    weight = LIGHT if any(asked.question == question.question for asked in outcome.rule_questions) else 1.0
    place = (question.start, question.end, question.term)
    return Finding(RULE, 3, *place, why_open(question), question.question, weight, origin=Origin.PRAGMATIC)
