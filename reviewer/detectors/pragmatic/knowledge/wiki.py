"""Reads a MediaWiki through its API: one request at a time, at a polite pace, each reply cached."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import lxml.html
import msgspec

from reviewer import __version__
from reviewer.detectors.pragmatic.knowledge.addresses import checked_address, is_local
from reviewer.detectors.pragmatic.knowledge.store import Store, key_of
from reviewer.detectors.pragmatic.knowledge.web import ATTEMPTS, Connection, Pause, ServerFault, ServerUnusable
from reviewer.model.errors import ReviewerError

WIKIPEDIA = "https://en.wikipedia.org/w/api.php"
SECONDS_A_REQUEST = 0.35  # Wikimedia allows an identified client 200 a minute
_LAG_SECONDS = 5
_TIMEOUT_SECONDS = 60
_MOST_CONTINUATIONS = 20  # so that a listing ends, whatever the server does
_TITLES_A_REQUEST, _INTROS_A_REQUEST = 50, 20
_CATEGORY_NAMESPACE = 14
_END_MATTER = re.compile(r"^==\s*(See also|References|External links|Further reading)\s*==\s*$", re.MULTILINE)
_HEADING = re.compile(r"^=+\s*(.*?)\s*=+$", re.MULTILINE)
_ADVICE = "The page Special:Version of a wiki gives the address of its api.php."


@dataclass(frozen=True, slots=True)
class PageInfo:
    """What a reply says of a page. Which fields are filled depends on the request."""

    title: str
    ns: int = 0
    missing: bool = False
    invalid: bool = False
    lastrevid: int = 0
    extract: str = ""
    pageprops: dict[str, Any] = field(default_factory=dict)
    categories: tuple["PageInfo", ...] = ()


class _Query(msgspec.Struct):
    pages: list[PageInfo] = []
    search: list[PageInfo] = []
    categorymembers: list[PageInfo] = []


class _Reply(msgspec.Struct, rename={"onward": "continue"}):
    query: _Query = msgspec.field(default_factory=_Query)
    parse: dict[str, Any] = {}
    error: dict[str, Any] = {}
    onward: dict[str, Any] = {}


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    text: str
    address: str  # of this very revision


def api_address(typed: str, contact: str) -> str:
    """The API's address, from it, from the wiki's own, or from the word "wikipedia"."""
    address = checked_address(WIKIPEDIA if typed.strip().lower() == "wikipedia" else typed)
    if (urlsplit(address).hostname or "").endswith(".wikipedia.org"):
        if not contact.strip():
            raise ReviewerError("Wikipedia asks programs for their user's e-mail or web address. Enter a contact.")
        return f"https://{urlsplit(address).hostname}/w/api.php"
    return address if address.endswith("/api.php") else f"{address.partition('/index.php')[0]}/api.php"


class Wiki:
    def __init__(self, address: str, contact: str = "", pause: Pause = time.sleep) -> None:
        operator = quote(contact.strip(), safe="@:/+ ") or "no contact given"
        agent = f"RequirementsReviewer/{__version__} ({operator})"
        self._connection = Connection(api_address(address, contact), {"User-Agent": agent}, _TIMEOUT_SECONDS, pause)
        self._gap = 0 if is_local(self._connection.address) else SECONDS_A_REQUEST
        self._replies = Store("wiki")

    def matching(self, keyword: str) -> str | None:
        """The article of that name, or else the search's best. A disambiguation page is no article."""
        plain = " ".join(re.sub(r"[^\w\s'-]", " ", keyword).split())[:200]  # signs are operators in a search
        if not plain:
            return None
        if named := self._articles_among([plain]):
            return named[0]
        found = self._listed("search", {"list": "search", "srsearch": plain, "srwhat": "text", "srlimit": 3}, 3)
        titles = [entry.title for entry in found]
        articles = self._articles_among(titles) if titles else []
        return next((title for title in titles if title in articles), None)

    def categories_of(self, titles: Sequence[str]) -> list[str]:
        """Without the hidden ones, which serve maintenance."""
        asked = {"prop": "categories", "clshow": "!hidden", "cllimit": "max"}
        pages = self._about(titles, _TITLES_A_REQUEST, asked)
        return list(dict.fromkeys(category.title for page in pages for category in page.categories))

    def members(self, category: str, most: int) -> tuple[list[str], list[str]]:
        """Its articles and its subcategories."""
        asked = {"list": "categorymembers", "cmtitle": category, "cmtype": "page|subcat", "cmlimit": "max"}
        found = self._listed("categorymembers", asked, most)
        return [e.title for e in found if e.ns == 0], [e.title for e in found if e.ns == _CATEGORY_NAMESPACE]

    def intros(self, titles: Sequence[str]) -> dict[str, str]:
        asked = {"prop": "extracts", "explaintext": 1, "exintro": 1, "exlimit": "max"}
        return {page.title: page.extract for page in self._about(titles, _INTROS_A_REQUEST, asked) if page.extract}

    def article(self, title: str) -> Article | None:
        """The API gives one full text a request."""
        pages = list(self._about([title], 1, {"prop": "extracts|info", "explaintext": 1, "redirects": 1}))
        if not pages or pages[0].missing or pages[0].invalid:
            return None
        page = pages[0]
        text = _END_MATTER.split(page.extract or self._rendered(page.title))[0]
        place = urlencode({"title": page.title, "oldid": page.lastrevid})
        address = f"{self._connection.address.removesuffix('api.php')}index.php?{place}"
        return Article(page.title, _HEADING.sub(r"\1", text).strip(), address)

    def _rendered(self, title: str) -> str:
        """For a company's wiki that lacks the TextExtracts extension."""
        reply = self._request({"action": "parse", "page": title, "prop": "text", "disableeditsection": 1})
        page = lxml.html.fragment_fromstring(str(reply.parse.get("text", "")), create_parent=True)
        return "\n".join(block.text_content().strip() for block in page.iter("p", "li", "dt", "dd", "h2", "h3"))

    def _articles_among(self, titles: Sequence[str]) -> list[str]:
        pages = self._about(
            titles, _TITLES_A_REQUEST, {"prop": "pageprops", "ppprop": "disambiguation", "redirects": 1}
        )
        return [page.title for page in pages if not (page.missing or page.invalid or page.ns or page.pageprops)]

    def _about(self, titles: Sequence[str], at_once: int, asked: dict[str, Any]) -> Iterator[PageInfo]:
        """A page recurs when its properties fill more than one reply."""
        for first in range(0, len(titles), at_once):
            yield from self._entries("pages", asked | {"titles": "|".join(titles[first : first + at_once])})

    def _listed(self, name: str, asked: dict[str, Any], most: int) -> list[PageInfo]:
        return [entry for _, entry in zip(range(most), self._entries(name, asked), strict=False)]

    def _entries(self, name: str, asked: dict[str, Any]) -> Iterator[PageInfo]:
        onward: dict[str, Any] = {}
        for _ in range(_MOST_CONTINUATIONS):
            reply = self._request(onward | asked | {"action": "query"})
            yield from getattr(reply.query, name)
            if not (onward := reply.onward):
                return

    def _request(self, asked: dict[str, Any]) -> _Reply:
        connection = self._connection
        query = "?" + urlencode(asked | {"format": "json", "formatversion": 2, "maxlag": _LAG_SECONDS})
        key = key_of(connection.address, query)
        if known := self._replies.get(key):
            return msgspec.json.decode(known, type=_Reply)
        for _ in range(ATTEMPTS):
            connection.pause(self._gap)
            reply = connection.send(query)
            if reply.status != 200:
                raise ServerUnusable(f"{connection.address} answered with HTTP {reply.status}. {_ADVICE}")
            try:
                said = msgspec.json.decode(reply.body.removeprefix(b"\xef\xbb\xbf"), type=_Reply)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise ServerFault(f"{connection.address} did not reply as a MediaWiki does. {_ADVICE}") from error
            code = said.error.get("code")
            if code is None:
                self._replies.put({key: msgspec.json.encode(said)})
                return said
            if code == "readapidenied":
                raise ServerUnusable(f"{connection.origin} needs a login. Export its pages to a folder instead.")
            if code not in ("maxlag", "ratelimited"):  # these two come as HTTP 200
                raise ServerFault(f"{connection.origin} refused a request: {str(code)[:100]}.")
            connection.wait(reply, _LAG_SECONDS)
        raise ServerFault(f"{connection.origin} is overloaded. Try again later: what was fetched is kept.")
