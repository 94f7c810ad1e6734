"""The pragmatic check as a detector. It runs on request, so it also tells which of its old outcomes still hold."""

import contextlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from reviewer import __version__
from reviewer.detectors.detector import Changes, Context, Detector, Runner, Task, Trigger, digest_of
from reviewer.detectors.pragmatic.definitions import Defined, Definitions
from reviewer.detectors.pragmatic.job import Job, contents_of
from reviewer.detectors.pragmatic.knowledge.library import bases_named
from reviewer.detectors.pragmatic.knowledge.store import key_of
from reviewer.detectors.pragmatic.listing import as_json
from reviewer.detectors.pragmatic.results import Evidence, Outcome, Question, Rewrite, Verdict
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.detectors.rules import engine
from reviewer.detectors.rules.rule import LIGHT
from reviewer.language.models import AnyModel
from reviewer.model.action import now
from reviewer.model.checks import Answer, Detections, RowResult
from reviewer.model.decision import State
from reviewer.model.finding import Finding, Origin, normal_phrase
from reviewer.model.progress import Progress
from reviewer.model.rule_info import Accuracy, RuleInfo
from reviewer.model.spans import carried
from reviewer.model.wording import quoted

RULE = RuleInfo(
    id="pragmatic-ambiguity",
    title="Depends on the reader",
    tier=3,
    explanation="A novice and an expert may read this term differently, and the document does not settle it. "
    "Only the pragmatic check reports this, and it runs when you ask for it.",
    advice="Answer the question in the requirement, or define the term in the document.",
    provenance="A Retrieval-Augmented Framework for Detecting and Resolving Pragmatic Ambiguities in Natural "
    "Language Requirements",
    published=Accuracy(0.73, "That paper, macro-averaged, for GPT-4o-mini on its Clarus document", 0.75),
)
_VERSIONS_KEPT = 3  # of a row's text, so that Undo finds its outcome again


@dataclass(frozen=True, slots=True)
class StoredOutcome:
    key: str
    text: str  # as the row read when it was checked
    time: str
    outcome: Outcome
    answering: Mapping[str, str] = field(default_factory=dict)  # how the rows that hold its answers read, by key
    definitions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the digests of those it saw, by term


class PragmaticCheck(Detector):
    origin = Origin.PRAGMATIC
    title = "Pragmatic check"
    rules = (RULE,)
    trigger = Trigger.ON_REQUEST
    is_slow = True

    def __init__(self, context: Context, cached: Mapping[str, bytes]) -> None:
        super().__init__(context, cached)
        self.failed: list[str] = []  # in the latest run
        self._job: Job | None = None
        self._texts: dict[str, str] = {}  # as the job has them, for the rows that it has yet to check
        self._fingerprint = ""
        self._definitions: Definitions | None = None  # read once there is an outcome to compare them with
        self._defined_at_start = Defined()  # the analyst may define a term while the job runs
        self._stored: dict[str, list[StoredOutcome]] = {}  # by row, oldest first
        for data in cached.values():
            with contextlib.suppress(msgspec.DecodeError):  # the row then shows as not checked
                stored = msgspec.json.decode(data, type=StoredOutcome)
                self._stored.setdefault(stored.key, []).append(stored)
        for versions in self._stored.values():
            versions.sort(key=lambda stored: stored.time)
        self._stale = set(self._stored)

    def plan(self, keys: Iterable[str], settings: PragmaticSettings, source: Context | None = None) -> Job:
        """The job for those of the rows whose outcome no longer holds. `source` is the document that they came from."""
        job = Job(contents_of(self.context, source), (), self.state.profile, settings)
        fingerprint = _fingerprint_of(job)

        def holds(outcome: Outcome | None) -> bool:
            return bool(outcome and outcome.fingerprint == fingerprint and not (outcome.fault or outcome.rewrite_fault))

        return replace(job, keys=tuple(key for key in keys if key in self.state.index and not holds(self.of(key))))

    def begin(self, job: Job) -> Sequence[str]:
        """Call this only once the user has agreed to what the job would send. Returns the keys to request."""
        entries = job.contents.by_key
        self._job, self._texts = replace(job, may_send=True), {key: entries[key].row.text for key in job.keys}
        self._fingerprint, self._defined_at_start, self.failed = _fingerprint_of(job), self._defined, []
        return job.keys

    def end(self) -> None:
        self._job, self._texts = None, {}

    def follow(self, changes: Changes) -> Iterable[str]:
        if self._definitions and self._definitions.follow(changes):
            self._stale.update(self._stored)
        elif reworded := changes.reworded:
            self._stale.update(
                key
                for key, versions in self._stored.items()
                if key in reworded or any(not reworded.isdisjoint(old.answering) for old in versions)
            )
        return ()

    def task(self, key: str) -> Task | None:
        return Task(key, _digest(key, self._text_of(key)), may_reuse=False)

    def models(self) -> Sequence[AnyModel]:
        return self._job.settings.models if self._job else ()

    def runner(self) -> Runner:
        return _check

    def shared(self) -> Mapping[str, Any]:
        return {"job": self._job}

    @staticmethod
    def unpack(value: Job) -> object:
        from reviewer.detectors.pragmatic.assembly import JobRunner  # only a worker needs the engines

        return JobRunner(value)

    def take(self, key: str, result: bytes) -> bytes | None:
        outcome, text = (
            replace(msgspec.json.decode(result, type=Outcome), fingerprint=self._fingerprint),
            self._text_of(key),
        )
        defined = self._defined_at_start if self._texts.pop(key, None) is not None else self._defined
        versions = self._stored.setdefault(key, [])
        earlier = next((old for old in versions if old.text == text), None)
        if earlier and outcome.fault and earlier.outcome.open_questions:
            # A failed attempt must not take away questions that the analyst may have decided on.
            stored = replace(earlier, time=now(), outcome=replace(earlier.outcome, fault=outcome.fault))
        else:
            stored = self._stored_as(key, text, self._keeping(earlier, outcome) if earlier else outcome, defined)
        versions[:] = [*(old for old in versions if old.text != text), stored][-_VERSIONS_KEPT:]
        self.failed += [key] if outcome.fault else []
        self._stale.add(key)
        return msgspec.json.encode(stored)

    def failure(self, reason: str) -> bytes:
        return msgspec.json.encode(Outcome(fault=reason))

    def report(self) -> Detections | None:
        keys, self._stale = self._stale & self.state.rows.keys(), set()
        return Detections({key: self._result(stored) for key in keys if (stored := self.latest(key))}) if keys else None

    def worth_keeping(self) -> Collection[str]:
        return [_digest(old.key, old.text) for versions in self._stored.values() for old in versions]

    def details(self) -> Mapping[str, object]:
        return {key: as_json(self.of(key) or Outcome(fault="It was not reached.")) for key in self.state.order}

    def latest(self, key: str) -> StoredOutcome | None:
        """For the row as it reads, or else for an earlier text of it."""
        versions, text = self._stored.get(key, []), self.state.rows[key].text
        return next((stored for stored in versions if stored.text == text), versions[-1] if versions else None)

    def of(self, key: str) -> Outcome | None:
        """Only for the row as it reads, while its answers stand and no open question has gained a definition."""
        stored = self.latest(key)
        if stored is None or stored.text != self.state.rows[key].text:
            return None
        outcome = stored.outcome
        is_overtaken = any(self._defined_since(question, stored) for question in outcome.open_questions)
        if is_overtaken or not all(self._stands(asked, stored) for asked in outcome.questions if asked.answer):
            return replace(outcome, questions=(), rule_questions=(), rewrite=None) if outcome.fault else None
        return outcome

    def verdict(self, key: str) -> Verdict:
        outcome = self.of(key)
        return outcome.verdict if outcome else Verdict.NOT_CHECKED

    def offered(self, key: str) -> Rewrite | None:
        outcome = self.of(key)
        rewrite = outcome.rewrite if outcome else None
        return None if rewrite and self.state.rows[key].rejected_rewrite == rewrite.text else rewrite

    @property
    def _defined(self) -> Defined:
        self._definitions = self._definitions or Definitions(self.context)
        return self._definitions.now

    def _text_of(self, key: str) -> str:
        return self._texts[key] if key in self._texts else self.state.rows[key].text

    def _stored_as(self, key: str, text: str, outcome: Outcome, defined: Defined) -> StoredOutcome:
        questions = (*outcome.questions, *outcome.rule_questions)
        answers = (asked.answer for asked in questions if asked.answer)
        answering = {answer.requirement: self._wording(answer.requirement) for answer in answers}
        seen = {asked.term: tuple(known) for asked in questions if (known := defined.of(asked.term))}
        return StoredOutcome(key, text, now(), outcome, answering, seen)

    def _keeping(self, earlier: StoredOutcome, outcome: Outcome) -> Outcome:
        """A question that the analyst took up stays, though the engine now passes over its term."""
        taken_up = {
            decision.phrase
            for decision in self.state.decisions.get(earlier.key, {}).values()
            if decision.family == RULE.id and (decision.state is State.CONFIRMED or decision.has_remarks)
        }
        kept = [
            question
            for question in earlier.outcome.open_questions
            if normal_phrase(question.term) in taken_up
            and not any(map(question.overlaps, outcome.questions))
            and not self._defined_since(question, earlier)
        ]
        return replace(outcome, questions=tuple(sorted((*outcome.questions, *kept), key=lambda asked: asked.start)))

    def _wording(self, key: str) -> str:
        """A digest of the row; empty for one that is gone, and for a passage that is no row."""
        row = self.state.rows[key] if key in self.state.index else None
        return digest_of(row.text, row.rationale.encode()) if row else ""

    def _stands(self, answered: Question, stored: StoredOutcome) -> bool:
        key, defined = answered.answer.requirement if answered.answer else "", self._defined.of(answered.term)
        is_still_defined = all(digest in defined for digest in stored.definitions.get(answered.term, ()))
        return is_still_defined and stored.answering.get(key, "") == self._wording(key)

    def _defined_since(self, question: Question, stored: StoredOutcome) -> Evidence | None:
        seen, defined = stored.definitions.get(question.term, ()), self._defined.of(question.term)
        return next((said for digest, said in defined.items() if digest not in seen), None)

    def _result(self, stored: StoredOutcome) -> RowResult:
        text = self.state.rows[stored.key].text
        moved = (carried(self._finding(asked, stored), stored.text, text) for asked in stored.outcome.open_questions)
        answers = (
            Answer(asked.rule, normal_phrase(asked.term), f"The document answers this ({found.source}): “{found.text}”")
            for asked in stored.outcome.rule_questions
            if (found := asked.answer) and self._stands(asked, stored)
        )
        return RowResult(tuple(filter(None, moved)), answers=tuple(answers))

    def _finding(self, question: Question, stored: StoredOutcome) -> Finding:
        """Light when a rule asks the very same, so that one doubt is not counted twice; and when it is out of date."""
        said, message = self._defined_since(question, stored), question.why_open
        if said:
            message = f"Out of date: run the pragmatic check again. New in {said.source}: {quoted(said.text)}"
        is_light = said or any(asked.question == question.question for asked in stored.outcome.rule_questions)
        place, weight = (question.start, question.end, question.term), LIGHT if is_light else 1.0
        return Finding(
            RULE.id, 3, *place, message, question.question, weight, origin=self.origin, is_out_of_date=bool(said)
        )


def _digest(key: str, text: str) -> str:
    return digest_of(key, text.encode())


def _fingerprint_of(job: Job) -> str:
    """Of all that an outcome depends on."""
    settings, profile = job.settings, job.profile
    bases = bases_named(settings.bases).key if settings.bases else ""
    server = (settings.address, settings.context_tokens, settings.embedding_tokens) if settings.uses_server else ()
    method = (settings.pairing, settings.threshold, server, bases)
    return key_of(__version__, method, engine.fingerprint(profile), profile.switches, job.contents)


def _check(keys: Sequence[str], shared: Mapping[str, Any], progress: Progress) -> list[bytes]:
    return [msgspec.json.encode(shared["job"].check(key, progress)) for key in keys]
