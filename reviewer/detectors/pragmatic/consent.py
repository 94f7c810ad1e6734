"""Says what would leave this computer, and refuses to send it until the user has agreed."""

from collections.abc import Sequence
from dataclasses import dataclass

from reviewer.detectors.pragmatic.job import Job
from reviewer.detectors.pragmatic.knowledge.addresses import is_local, origin_of
from reviewer.detectors.pragmatic.settings import PragmaticSettings, change_pragmatic_settings, load_pragmatic_settings
from reviewer.model.errors import ReviewerError

_WORDS_A_REQUIREMENT = 1500  # of passages that go with it: two questions with five chunks each, and a rewrite


@dataclass(frozen=True, slots=True)
class Disclosure:
    recipient: str
    what: str

    @property
    def message(self) -> str:
        is_plain = self.recipient.startswith("http:") and not is_local(self.recipient.split()[0])
        return f"This sends {self.what} to {self.recipient}." + " The connection is not encrypted." * is_plain


def recipient_of(settings: PragmaticSettings) -> str | None:
    """Who gets the text, if it leaves this computer and the user has not said to stop asking."""
    if not settings.uses_server:
        return None
    recipient = origin_of(settings.address)
    if is_local(settings.address):
        # Ollama passes the requests for these models on to its maker's computers.
        if not any(name.lower().endswith((":cloud", "-cloud")) for name in (settings.model, settings.embedding_model)):
            return None
        recipient += " and on to its cloud service"
    return None if recipient in settings.trusted else recipient


def disclosure_of(job: Job, *, with_remarks: bool = False) -> Disclosure | None:
    if (recipient := recipient_of(job.settings)) is None:
        return None
    entries, by_key = job.contents.entries, job.contents.by_key
    whole = _words([*(t for e in entries for t in (e.row.text, *e.notes)), *(p.text for p in job.contents.prose)])
    if job.settings.embeds_on_server:
        what = f"the whole specification and the glossary (about {whole:,} words)"
    else:
        own = _words([by_key[key].sentence for key in job.keys])
        others = min(whole, _WORDS_A_REQUIREMENT * len(job.keys))
        what = (
            f"{len(job.keys):,} of the requirements (about {own:,} words) with the passages of the specification "
            f"and the glossary nearest to them (up to about {others:,} words)"
        )
    what += ", and the notes and answers on its confirmed findings" * with_remarks
    return Disclosure(
        recipient, what + f", and passages of the bases “{job.settings.bases}”," * bool(job.settings.bases)
    )


def require_consent(disclosure: Disclosure | None, may_send: bool) -> None:
    if disclosure and not may_send:
        raise ReviewerError(f"{disclosure.message} Nothing was sent, because you have not agreed to it.")


def trust(recipient: str) -> None:
    change_pragmatic_settings(trusted=tuple(dict.fromkeys([*load_pragmatic_settings().trusted, recipient])))


def _words(texts: Sequence[str]) -> int:
    """Rounded up to two digits."""
    count = sum(len(text.split()) for text in texts)
    step = 10 ** max(0, len(str(count)) - 2)
    return int(-(-count // step) * step)
