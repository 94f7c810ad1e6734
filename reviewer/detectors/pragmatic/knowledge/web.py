"""The one place where the pragmatic check talks to a server: time-outs, retries and size limits."""

import email.utils
import http.client
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.message import Message
from typing import Any

from reviewer.detectors.pragmatic.knowledge.addresses import checked_address, is_local, origin_of
from reviewer.model.errors import ReviewerError

ATTEMPTS = 4
LONGEST_WAIT_SECONDS = 120
_LARGEST_REPLY_BYTES = 32 << 20
_BUSY = frozenset({408, 409, 429, 502, 503, 504})  # not 500: llama.cpp says that of an input that is too long

Pause = Callable[[float], None]  # waits that many seconds; it may raise `Cancelled`


class ServerFault(ReviewerError):
    """One request failed. The next may work."""


class ServerUnusable(ServerFault):
    """No request will work until the user changes something."""


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    body: bytes
    retry_after: float | None


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """Following one would send the text, or the key, to a place that the user never agreed to."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class Connection:
    def __init__(self, address: str, headers: Mapping[str, str], timeout: float, pause: Pause = time.sleep) -> None:
        import truststore

        self.address = checked_address(address)
        self.origin = origin_of(self.address)
        self.pause = pause
        self._headers = dict(headers)
        self._timeout = timeout
        self._opener = urllib.request.build_opener(
            # A company's proxy is followed, but it must not see what is meant to stay on this computer.
            urllib.request.ProxyHandler({} if is_local(self.address) else None),
            urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
            _NoRedirects,
        )

    def send(self, suffix: str, body: bytes | None = None) -> Reply:
        """GET, or POST with a body. A busy server is asked again, after as long as it says."""
        for attempt in range(ATTEMPTS):
            reply = self._send_once(suffix, body)
            if reply.status not in _BUSY:
                return reply
            if attempt < ATTEMPTS - 1:
                self.wait(reply, 2**attempt)
        raise ServerFault(f"{self.origin} is busy or limits your requests (HTTP {reply.status}). Try again later.")

    def wait(self, reply: Reply, at_least: float) -> None:
        seconds = max(reply.retry_after or 0, at_least)
        if seconds > LONGEST_WAIT_SECONDS:
            raise ServerUnusable(f"{self.origin} asks for a pause of {seconds / 60:,.0f} minutes. Resume after that.")
        self.pause(seconds)

    def _send_once(self, suffix: str, body: bytes | None) -> Reply:
        request = urllib.request.Request(self.address + suffix, body, self._headers)
        deadline = time.monotonic() + self._timeout
        try:
            try:
                response = self._opener.open(request, timeout=self._timeout)
            except urllib.error.HTTPError as refusal:
                response = refusal
            with response:
                if 300 <= response.status < 400:
                    raise ServerUnusable(f"{self.origin} redirects elsewhere. Enter the address that it leads to.")
                return Reply(response.status, self._read(response, deadline), _retry_after(response.headers))
        except (OSError, http.client.HTTPException, UnicodeError) as error:
            cause = getattr(error, "reason", error)
            if isinstance(cause, TimeoutError):
                raise ServerFault(f"{self.origin} did not answer within {self._timeout:g} seconds.") from error
            if isinstance(error, urllib.error.URLError | UnicodeError):
                raise ServerUnusable(f"Cannot reach {self.origin}: {cause}. Check that it is running.") from error
            raise ServerFault(f"The connection to {self.origin} broke off.") from error

    def _read(self, response: Any, deadline: float) -> bytes:
        body = bytearray()
        while piece := response.read1(1 << 16):
            body += piece
            if time.monotonic() > deadline:  # the socket's own time-out misses a reply that trickles
                raise TimeoutError
            if len(body) > _LARGEST_REPLY_BYTES:
                raise ServerFault(f"{self.origin} sent more than {_LARGEST_REPLY_BYTES >> 20} MB in one reply.")
        return bytes(body)


def _retry_after(headers: Message) -> float | None:
    said = headers.get("Retry-After", "").strip()
    if said.replace(".", "", 1).isdecimal():
        return float(said)
    try:
        return email.utils.parsedate_to_datetime(said).timestamp() - time.time()
    except ValueError:
        return None
