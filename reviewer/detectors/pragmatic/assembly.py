"""Puts a cascade together as the settings say, and runs a job through it."""

import time
from collections.abc import Sequence

from reviewer.detectors.pragmatic.built_in import BuiltInEngine
from reviewer.detectors.pragmatic.cascade import Cascade, Engine
from reviewer.detectors.pragmatic.consent import disclosure_of, require_consent
from reviewer.detectors.pragmatic.job import Job
from reviewer.detectors.pragmatic.knowledge.bases import DomainBases
from reviewer.detectors.pragmatic.knowledge.embedders import CachedVectors, LocalVectors, ServedVectors, VectorSource
from reviewer.detectors.pragmatic.knowledge.keys import find_key
from reviewer.detectors.pragmatic.knowledge.library import bases_named
from reviewer.detectors.pragmatic.knowledge.model_server import ModelServer
from reviewer.detectors.pragmatic.knowledge.store import Store
from reviewer.detectors.pragmatic.knowledge.web import ServerFault, ServerUnusable
from reviewer.detectors.pragmatic.results import Outcome, Question, Rewrite
from reviewer.detectors.pragmatic.served import ServedEngine, Verification
from reviewer.detectors.pragmatic.settings import PragmaticSettings, checked_settings
from reviewer.detectors.pragmatic.specification import SpecificationBase
from reviewer.language.models import ENGLISH, MINILM, ensure_model
from reviewer.language.parser import load_parser
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent

MOST_FAULTS_IN_A_ROW = 10  # each may have cost a whole time-out


def server_of(settings: PragmaticSettings, key: str | None = None) -> ModelServer:
    key = find_key(settings.address) if key is None else key
    return ModelServer(settings.address, key, settings.timeout, settings.context_tokens)


def embedder_of(settings: PragmaticSettings) -> VectorSource:
    if not settings.embeds_on_server:
        return LocalVectors(ensure_model(MINILM))
    server = server_of(settings)
    return ServedVectors(settings.embedder_name, server, settings.embedding_model, settings.embedding_tokens)


def cascade_for(job: Job, progress: Progress = silent) -> Cascade:
    """`progress` follows the embedding of the specification."""
    settings = checked_settings(job.settings)
    require_consent(disclosure_of(job), job.may_send)
    domain = _domain_of(settings)
    source = embedder_of(settings)
    base = SpecificationBase(job.contents, job.profile.glossary, CachedVectors(source, Store("vectors")), progress)
    engine: Engine
    if isinstance(source, LocalVectors) and not settings.uses_server:
        engine = BuiltInEngine(base, source)
    else:
        engine = ServedEngine(server_of(settings), settings.model)
    return Cascade(job, engine, base, domain, load_parser(ensure_model(ENGLISH)))


def suggest_rewrite(job: Job, problems: Sequence[Question]) -> Rewrite | None:
    """For the job's one row, on request. None if the model left it as it is."""
    cascade = cascade_for(job)
    return cascade.rewrite(next(cascade.subjects([job.contents.by_key[job.keys[0]]])), problems)


class JobRunner:
    """Takes a job's rows through the cascade. A fault that would recur on every row ends the job with an error."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._cascade: Cascade | None = None
        self._entries = job.contents.by_key
        self._faults: list[str] = []  # since the last success

    def check(self, key: str, reading: Progress = silent) -> Outcome:
        """The first call embeds the specification, which `reading` follows."""
        self._cascade = self._cascade or cascade_for(self._job, reading)
        if len(self._faults) >= MOST_FAULTS_IN_A_ROW:
            raise ServerUnusable(f"{len(self._faults)} requirements in a row failed. {self._faults[-1]}")
        (subject,) = self._cascade.subjects([self._entries[key]])
        try:
            outcome, self._faults = self._cascade.with_rewrite(subject, self._cascade.examine(subject)), []
        except ServerUnusable:
            raise
        except ServerFault as fault:
            outcome = Outcome(fault=str(fault))
            self._faults.append(outcome.fault)
        return outcome


def try_server(settings: PragmaticSettings, key: str | None = None) -> str:
    """Say what works, or raise the error that a run would meet. It sends a fixed sentence and none of the user's text.

    `key` is one that is typed but not stored yet.
    """
    server, started, sentence = server_of(checked_settings(settings), key), time.monotonic(), "The sky is blue."
    instructions = 'If the passage answers the question, set "answered" to true and copy it into "quote".'
    data = {"question": "What colour is the sky?", "passage": sentence}
    server.ask(settings.model, instructions, data, Verification, cached=False)
    said = f"{settings.model} answered in the right form after {time.monotonic() - started:.1f} seconds."
    if settings.embeds_on_server:
        size = len(server.embed(settings.embedding_model, [sentence])[0])
        said += f" {settings.embedding_model} gives vectors of {size:,} numbers."
    return said


def _domain_of(settings: PragmaticSettings) -> DomainBases | None:
    if not settings.bases:
        return None
    info = bases_named(settings.bases)
    if info.embedder != settings.embedder_name:
        raise ReviewerError(
            f"The bases “{info.name}” were built with the embedder {info.embedder}, but the settings choose "
            f"{settings.embedder_name}. Build them again, or change the settings."
        )
    return DomainBases(info)
