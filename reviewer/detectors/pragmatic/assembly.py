"""Puts a cascade together as the settings say, and runs a job through it."""

from collections.abc import Callable
from dataclasses import replace

from reviewer.detectors.pragmatic.built_in import BuiltInEngine
from reviewer.detectors.pragmatic.cascade import Cascade
from reviewer.detectors.pragmatic.consent import disclosure_of, require_consent
from reviewer.detectors.pragmatic.engine import Engine
from reviewer.detectors.pragmatic.job import Job
from reviewer.detectors.pragmatic.knowledge.bases import DomainBases
from reviewer.detectors.pragmatic.knowledge.embedders import CachedVectors, LocalVectors, ServedVectors, VectorSource
from reviewer.detectors.pragmatic.knowledge.keys import find_key
from reviewer.detectors.pragmatic.knowledge.library import bases_named
from reviewer.detectors.pragmatic.knowledge.model_server import ModelServer
from reviewer.detectors.pragmatic.knowledge.store import Store
from reviewer.detectors.pragmatic.knowledge.web import ServerFault, ServerUnusable
from reviewer.detectors.pragmatic.results import Outcome
from reviewer.detectors.pragmatic.served import ServedEngine
from reviewer.detectors.pragmatic.settings import PragmaticSettings, checked_settings
from reviewer.detectors.pragmatic.specification import SpecificationBase
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.models import ENGLISH, MINILM, RERANKER, ensure_model
from reviewer.language.parser import load_parser
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent

MOST_FAULTS_IN_A_ROW = 10  # each may have cost a whole time-out


def server_of(settings: PragmaticSettings, key: str | None = None) -> ModelServer:
    key = find_key(settings.address) if key is None else key
    return ModelServer(settings.address, key, settings.timeout, settings.context_tokens)


def embedder_of(settings: PragmaticSettings) -> VectorSource:
    if not settings.embeds_on_server:
        return LocalVectors(settings.embedder_name, ensure_model(MINILM))
    server = server_of(settings)
    return ServedVectors(settings.embedder_name, server, settings.embedding_model, settings.embedding_tokens)


def cascade_for(job: Job, progress: Progress = silent) -> Cascade:
    """`progress` follows the embedding of the specification."""
    settings = checked_settings(job.settings)
    require_consent(disclosure_of(job), job.may_send)
    domain = _domain_of(settings)
    vectors = CachedVectors(embedder_of(settings), Store("vectors"))
    base = SpecificationBase(job.contents, job.profile.glossary, vectors, progress)
    engine: Engine
    if settings.uses_server:
        engine = ServedEngine(server_of(settings), settings.model)
    else:
        engine = BuiltInEngine(base, vectors, Vocabulary(job.profile), ensure_model(RERANKER))
    return Cascade(engine, base, domain, vectors, load_parser(ensure_model(ENGLISH)), job.profile, settings.threshold)


def run_job(job: Job, deliver: Callable[[str, Outcome], None], reading: Progress = silent) -> None:
    """Deliver each row's outcome as it is ready. A fault that would recur on every row ends the job with an error."""
    cascade, entries, faults = cascade_for(job, reading), job.contents.by_key, 0
    for subject in cascade.subjects([entries[key] for key in job.keys]):
        try:
            outcome, faults = cascade.with_rewrite(subject, cascade.examine(subject)), 0
        except ServerUnusable:
            raise
        except ServerFault as fault:
            outcome, faults = Outcome(fault=str(fault)), faults + 1
        deliver(subject.entry.key, replace(outcome, method=job.settings.method))
        if faults == MOST_FAULTS_IN_A_ROW:
            raise ServerUnusable(f"{faults} requirements in a row failed. {outcome.fault}")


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
