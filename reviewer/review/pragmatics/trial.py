"""The Test button. It sends a fixed sentence and none of the user's text."""

import contextlib
import time
from concurrent.futures import wait

from reviewer.analysis.worker import Worker, WorkerDied
from reviewer.detectors.pragmatic.settings import PragmaticSettings, checked_settings
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent

_INSTRUCTIONS = 'If the passage answers the question, set "answered" to true and copy it into "quote".'
_SENTENCE = "The sky is blue."


def try_server(settings: PragmaticSettings, key: str | None = None, progress: Progress = silent) -> str:
    """Say what works, or raise the error that a run would meet. `key` is one that is typed but not stored yet."""
    with contextlib.closing(Worker()) as worker:  # a process can be ended while a server keeps it waiting
        answer = worker.submit(_try, checked_settings(settings), key)
        while not wait([answer], 0.1).done:
            progress(0, 0)
        try:
            return str(answer.result())
        except WorkerDied as error:
            raise ReviewerError("The test stopped unexpectedly.") from error


def _try(settings: PragmaticSettings, key: str | None) -> str:
    from reviewer.detectors.pragmatic.assembly import server_of
    from reviewer.detectors.pragmatic.served import Verification

    server, started = server_of(settings, key), time.monotonic()
    data = {"question": "What colour is the sky?", "passage": _SENTENCE}
    server.ask(settings.model, _INSTRUCTIONS, data, Verification, cached=False)
    said = f"{settings.model} answered in the right form after {time.monotonic() - started:.1f} seconds."
    if settings.embeds_on_server:
        size = len(server.embed(settings.embedding_model, [_SENTENCE])[0])
        said += f" {settings.embedding_model} gives vectors of {size:,} numbers."
    return said
