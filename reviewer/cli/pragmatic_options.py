"""What the commands of the pragmatic check share: their options, consent and models."""

import argparse
import sys
from collections.abc import Iterable
from dataclasses import replace

from reviewer.cli import output
from reviewer.detectors.pragmatic.consent import Disclosure
from reviewer.detectors.pragmatic.settings import PragmaticSettings, load_pragmatic_settings
from reviewer.language.models import ensure_model
from reviewer.model.errors import ReviewerError
from reviewer.review.pragmatics.running import missing_models


def chosen_settings(arguments: argparse.Namespace) -> PragmaticSettings:
    settings = load_pragmatic_settings()
    return settings if arguments.bases is None else replace(settings, bases=arguments.bases)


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
    for model in missing_models(settings):
        with output.progress(f"Fetching the model {model.name}", at_once=True) as progress:
            ensure_model(model, progress)
