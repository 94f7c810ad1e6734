"""`reviewer check --with pragmatic`, and what the commands of that check share: options, consent and models."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from reviewer.cli import output
from reviewer.detectors.detector import Context
from reviewer.detectors.pragmatic.consent import Disclosure, disclosure_of
from reviewer.detectors.pragmatic.detector import PragmaticCheck
from reviewer.detectors.pragmatic.settings import WHAT_IT_DOES, PragmaticSettings, load_pragmatic_settings
from reviewer.extraction import read_file
from reviewer.language.models import ensure_model
from reviewer.model.errors import ReviewerError
from reviewer.model.wording import counted
from reviewer.review.checking import Checker, context_of
from reviewer.review.findings import Findings
from reviewer.review.importing import unsaved_review


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the pragmatic check")
    group.add_argument("--context", metavar="DOCUMENT", type=Path, help="the document that the requirements came from")
    group.add_argument("--bases", metavar="NAME", help='the domain bases; "" for none (default: as in the settings)')
    add_consent_option(group)


def add_consent_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--allow-sending", action="store_true", help="agree that text or keywords go to the server")


def run(checker: Checker, findings: Findings, arguments: argparse.Namespace) -> None:
    """If the options ask for it."""
    if PragmaticCheck.origin not in arguments.detectors:
        if arguments.context or arguments.bases is not None:
            output.note("--context and --bases are used only by --with pragmatic.")
        return
    check, queue = checker.scheduler.detector(PragmaticCheck), checker.scheduler.queue_of(PragmaticCheck)
    settings, keys = load_pragmatic_settings(), check.state.order
    settings = settings if arguments.bases is None else replace(settings, bases=arguments.bases)
    job = check.plan(keys, settings, read_context(arguments.context))
    if job.keys:
        obtain_consent([disclosure_of(job)], arguments)
        fetch_models(settings)
    queue.request(check.begin(job))
    try:
        with output.progress(check.title) as progress:
            checker.wait(check.origin, progress)
    except ReviewerError as error:
        if len(queue.cancelled) + len(check.failed) == len(keys):
            raise
        queue.give_up(queue.cancelled, str(error))
        checker.poll()
    faults = Counter(check.failed.values())
    if len(check.failed) == len(keys):
        raise ReviewerError(f"The pragmatic check failed on every requirement. {list(faults)[-1]}")
    output.note(f"{WHAT_IT_DOES} {check.summary(findings.everywhere(less_likely=True))} {settings.method}")
    for fault, count in faults.items():
        output.note(f"{counted(count, 'requirement')} not checked: {fault}")


def read_context(path: Path | None) -> Context | None:
    return context_of(unsaved_review(read_file(path), path)) if path else None


def obtain_consent(disclosures: Iterable[Disclosure | None], arguments: argparse.Namespace) -> None:
    """Return only if the user agrees, by the option or at the prompt."""
    if not (message := " ".join(disclosure.message for disclosure in disclosures if disclosure)):
        return
    if arguments.allow_sending:
        output.note(message)
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise ReviewerError(f"{message} Nothing was sent. To agree, add --allow-sending.")
    output.note(f"{message} Go ahead? [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise ReviewerError("Nothing was sent.")


def fetch_models(settings: PragmaticSettings) -> None:
    for model in settings.models:
        with output.progress(f"Fetching the model {model.name}", at_once=True) as progress:
            ensure_model(model, progress)
