"""The Test button. It sends a fixed sentence and none of the user's text."""

import time

from reviewer.pragmatic.assembly import server_of
from reviewer.pragmatic.served import Verification
from reviewer.pragmatic.settings import PragmaticSettings, checked_settings

_INSTRUCTIONS = 'If the passage answers the question, set "answered" to true and copy it into "quote".'
_SENTENCE = "The sky is blue."


def try_server(settings: PragmaticSettings, key: str | None = None) -> str:
    """Say what works, or raise the error that a run would meet. `key` is one that is typed but not stored yet."""
    settings = checked_settings(settings)
    server, started = server_of(settings, key), time.monotonic()
    data = {"question": "What colour is the sky?", "passage": _SENTENCE}
    server.ask(settings.model, _INSTRUCTIONS, data, Verification, cached=False)
    said = f"{settings.model} answered in the right form after {time.monotonic() - started:.1f} seconds."
    if settings.embeds_on_server:
        size = len(server.embed(settings.embedding_model, [_SENTENCE])[0])
        said += f" {settings.embedding_model} gives vectors of {size:,} numbers."
    return said
