"""The one place where the pragmatic check talks to a server: time-outs, retries and size limits."""

import email.utils
import re
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from reviewer.detectors.pragmatic.knowledge.addresses import checked_address, is_local, origin_of
from reviewer.model.errors import ReviewerError

ATTEMPTS = 4
LONGEST_WAIT_SECONDS = 120
_LARGEST_REPLY_BYTES = 32 << 20
_BUSY = frozenset({408, 409, 429, 502, 503, 504})  # not 500: llama.cpp says that of an input that is too long
# A mere rate limit may speak of quota and billing too.
_NO_CREDIT = re.compile(rb"insufficient.(?:quota|balance|credit|funds)|credit balance|(?:out of|no) credit", re.I)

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


class Connection:
    def __init__(self, address: str, headers: Mapping[str, str], timeout: float, pause: Pause = time.sleep) -> None:
        self.address = checked_address(address)
        self.origin = origin_of(self.address)
        self.pause = pause
        self._headers = dict(headers)
        self._timeout = timeout
        # Windows tries "localhost" by IPv6 first, which costs two seconds a request unless the server listens there.
        self._route = re.sub(r"^http://localhost(?=[:/]|$)", "http://127.0.0.1", self.address)

    def send(self, suffix: str, body: bytes | None = None) -> Reply:
        """GET, or POST with a body. A busy server is asked again, after as long as it says."""
        for attempt in range(ATTEMPTS):
            reply = self._send_once(suffix, body)
            if reply.status == 402 or (reply.status >= 400 and _NO_CREDIT.search(reply.body)):
                raise ServerUnusable(f"Your account at {self.origin} has no credit left (HTTP {reply.status}).")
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
        import httpx2  # slow to import, and most checks use no server

        from reviewer.host.http import request

        deadline = time.monotonic() + self._timeout
        use_proxy = not is_local(self.address)  # a proxy must not see what is meant to stay on this computer
        try:
            with request(self._route + suffix, self._timeout, body, self._headers, use_proxy=use_proxy) as response:
                if 300 <= response.status_code < 400:  # the user never agreed to send the text, or the key, there
                    raise ServerUnusable(f"{self.origin} redirects elsewhere. Enter the address that it leads to.")
                retry_after = _retry_after(response.headers.get("Retry-After", "").strip())
                return Reply(response.status_code, self._read(response.iter_raw(), deadline), retry_after)
        except (httpx2.TimeoutException, TimeoutError) as error:
            raise ServerFault(f"{self.origin} did not answer within {self._timeout:g} seconds.") from error
        except (httpx2.ConnectError, httpx2.ProxyError, httpx2.InvalidURL, UnicodeError) as error:
            if self._route != self.address:
                self._route = self.address
                return self._send_once(suffix, body)
            raise ServerUnusable(f"Cannot reach {self.origin}: {error}. Check that it is running.") from error
        except httpx2.HTTPError as error:
            raise ServerFault(f"The connection to {self.origin} broke off.") from error

    def _read(self, pieces: Iterable[bytes], deadline: float) -> bytes:
        body = bytearray()
        for piece in pieces:
            body += piece
            if time.monotonic() > deadline:  # the socket's own time-out misses a reply that trickles
                raise TimeoutError
            if len(body) > _LARGEST_REPLY_BYTES:
                raise ServerFault(f"{self.origin} sent more than {_LARGEST_REPLY_BYTES >> 20} MB in one reply.")
        return bytes(body)


def _retry_after(said: str) -> float | None:
    if said.replace(".", "", 1).isdecimal():
        return float(said)
    try:
        return email.utils.parsedate_to_datetime(said).timestamp() - time.time()
    except ValueError:
        return None
