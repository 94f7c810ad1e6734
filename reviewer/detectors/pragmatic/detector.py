"""The pragmatic check as a detector. It runs on request, so it also brings its old outcomes up to date."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from reviewer import __version__
from reviewer.detectors.detector import Changes, Context, Detector, Runner, Task, Trigger, digest_of
from reviewer.detectors.pragmatic.definitions import Definitions
from reviewer.detectors.pragmatic.job import Job, contents_of
from reviewer.detectors.pragmatic.knowledge.library import bases_named
from reviewer.detectors.pragmatic.knowledge.store import key_of
from reviewer.detectors.pragmatic.listing import as_json
from reviewer.detectors.pragmatic.reporting import RULE, Reporter, summary_of
from reviewer.detectors.pragmatic.results import Outcome, Question, Rewrite, Verdict
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.detectors.rules import engine
from reviewer.language.models import AnyModel
from reviewer.model.action import now
from reviewer.model.checks import Detections
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import Origin, normal_phrase
from reviewer.model.progress import Progress
from reviewer.model.spans import follow

_VERSIONS_KEPT = 3  # of a row's text, so that Undo finds its outcome again


@dataclass(frozen=True, slots=True)
class StoredOutcome:
    key: str
    text: str  # as the row read when it was checked
    time: str
    outcome: Outcome


class PragmaticCheck(Detector):
    origin = Origin.PRAGMATIC
    title = "Pragmatic check"
    rules = (RULE,)
    trigger = Trigger.ON_REQUEST
    is_slow = True

    def __init__(self, context: Context, cached: Mapping[str, bytes]) -> None:
        super().__init__(context, cached)
        self.failed: dict[str, str] = {}  # why, for the rows that failed in the latest run
        self._job: Job | None = None
        self._texts: dict[str, str] = {}  # as the job has them, for the rows that it has yet to check
        self._fingerprint = ""
        self._definitions = Definitions(context)
        self._reporter = Reporter(self.state)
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
        self._fingerprint, self.failed = _fingerprint_of(job), {}
        return job.keys

    def end(self) -> None:
        self._job, self._texts = None, {}

    def follow(self, changes: Changes) -> Iterable[str]:
        if self._definitions.follow(changes) or changes.profile:
            self._stale.update(self._stored)
        self._stale.update(self._stored.keys() & (changes.rows | changes.reworded))
        for key, versions in self._stored.items() if changes.reworded else ():
            answers = (asked.answer for old in versions for asked in old.outcome.questions if asked.answer)
            if any(answer.requirement in changes.reworded for answer in answers):
                self._stale.add(key)
        return ()

    def task(self, key: str) -> Task | None:
        return Task(key, digest_of(key, self._texts.get(key, self.state.rows[key].text).encode()), may_reuse=False)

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
        outcome = replace(msgspec.json.decode(result, type=Outcome), fingerprint=self._fingerprint)
        text, versions = self._texts.pop(key, self.state.rows[key].text), self._stored.setdefault(key, [])
        if outcome.fault:  # a failed attempt takes no question away
            self.failed[key] = outcome.fault
            outcome = next((replace(old.outcome, fault=outcome.fault) for old in versions if old.text == text), outcome)
        stored = StoredOutcome(key, text, now(), outcome)
        versions[:] = [*(old for old in versions if old.text != text), stored][-_VERSIONS_KEPT:]
        self._stale.add(key)
        return msgspec.json.encode(stored)

    def failure(self, reason: str) -> bytes:
        return msgspec.json.encode(Outcome(fault=reason))

    def report(self) -> Detections | None:
        keys, self._stale = self._stale, set()
        return Detections(self._reporter.results({key: self.carried(key) for key in keys})) if keys else None

    def worth_keeping(self) -> Collection[str]:
        return [digest_of(old.key, old.text.encode()) for versions in self._stored.values() for old in versions]

    def details(self) -> Mapping[str, object]:
        return {key: as_json(self.of(key) or Outcome(fault="It was not reached.")) for key in self.state.order}

    def carried(self, key: str) -> Outcome:
        """The row's latest outcome, on those of its words that are unchanged, with the answers as they now stand."""
        if key not in self.state.index or not (versions := self._stored.get(key)):
            return Outcome()
        text = self.state.rows[key].text
        stored = next((stored for stored in versions if stored.text == text), versions[-1])
        questions = tuple(self._current(stored, text))
        answers = [asked.answer for asked in questions]
        is_founded = all(asked.answer in answers for asked in stored.outcome.questions if asked.answer)
        rewrite = stored.outcome.rewrite if stored.text == text and is_founded else None
        if rewrite and rewrite.text.count("[TBD") > text.count("[TBD"):  # projects of format 1 hold such drafts
            rewrite = None
        return replace(stored.outcome, questions=questions, rewrite=rewrite)

    def of(self, key: str) -> Outcome | None:
        """Only for a row that was checked as it now reads, and without the questions that the analyst dismissed."""
        if all(stored.text != self.state.rows[key].text for stored in self._stored.get(key, ())):
            return None
        outcome, decisions = self.carried(key), self.state.decisions.get(key, {}).values()
        dismissed = {decision.phrase for decision in decisions if decision.state is State.DISMISSED}
        kept = (q for q in outcome.questions if not (normal_phrase(q.term) in dismissed or self._reporter.waives(q)))
        return replace(outcome, questions=tuple(kept))

    def verdict(self, key: str) -> Verdict:
        return outcome.verdict if (outcome := self.of(key)) else Verdict.NOT_CHECKED

    def summary(self, findings: Iterable[JudgedFinding]) -> str:
        """What it did with the rows, since it may have few questions to show for it."""
        return summary_of([outcome for key in self.state.order if (outcome := self.of(key))], findings)

    def offered(self, key: str) -> Rewrite | None:
        rewrite = self.carried(key).rewrite
        return None if rewrite and self.state.rows[key].rejected_rewrite == rewrite.text else rewrite

    def _current(self, stored: StoredOutcome, text: str) -> Iterator[Question]:
        for question in stored.outcome.questions:
            start, end = follow(stored.text, text, question.start, question.end)
            if text[start:end] == question.term:
                yield replace(question, start=start, end=end, answer=self._definitions.answer_to(question))


def _fingerprint_of(job: Job) -> str:
    """Of all that an outcome depends on."""
    settings, profile = job.settings, job.profile
    bases = bases_named(settings.bases).key if settings.bases else ""
    server = (settings.address, settings.context_tokens, settings.embedding_tokens) if settings.uses_server else ()
    method = (settings.pairing, settings.threshold, server, bases)
    return key_of(__version__, method, engine.fingerprint(profile), profile.switches, profile.blacklist, job.contents)


def _check(keys: Sequence[str], shared: Mapping[str, Any], progress: Progress) -> list[bytes]:
    return [msgspec.json.encode(shared["job"].check(key, progress)) for key in keys]
