"""What the tests of the pragmatic check share. Every server here is one that the test starts on loopback."""

import csv
import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from reviewer.cli.main import run
from reviewer.detectors.pragmatic import served
from reviewer.detectors.pragmatic.knowledge.embedders import LocalVectors
from reviewer.detectors.pragmatic.knowledge.keys import KEY_VARIABLE
from reviewer.detectors.pragmatic.knowledge.library import Expertise, SourceText
from reviewer.model.checks import Detections, RowResult
from reviewer.model.finding import Finding, Origin

__all__ = ["embedder", "models", "no_keyring", "reviewer", "server"]

_PAGES = re.findall(r"^=== (.+)\n(.+)", Path(__file__).with_name("pages.wiki").read_text("utf-8"), re.M)
TITLES = {
    Expertise.NOVICE: ["Real time", "Backup", "Cold start", "Dew point"],
    Expertise.INTERMEDIATE: ["Sales dashboard", "Serverless function", "Backup schedule", "Humidity"],
    Expertise.EXPERT: ["Interrupt deadline", "Recommender", "Incremental backup", "Hygrometer"],
}
TEXTS = [SourceText(level, title, dict(_PAGES)[title]) for level, titles in TITLES.items() for title in titles]

DIVERGES = "The monitor shall report server load in real time."
AGREES = "The monitor shall keep a backup."
ANSWERED = "The monitor shall poll each sensor periodically."
DEFINITION = "“Periodically” means every 30 seconds."
NAMED = "The monitor shall provide fault severity."
PLAIN = "The monitor shall store each reading as a row of a CSV file."


@dataclass
class Request:
    path: str
    query: dict
    headers: dict
    body: dict | None


class Scripted:
    """Gives the queued replies in order, and after them whatever `respond` returns.

    A reply is a body, or (status, body), or (status, body, headers); or a function that takes the handler.
    """

    def __init__(self):
        self.replies, self.requests = [], []
        self.respond = lambda request: (500, "nothing was scripted")
        self.released = threading.Event()
        scripted = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                scripted._handle(self)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a client that timed out has gone
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def hang(self, handler):
        self.released.wait(120)

    def close(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def _handle(self, handler):
        parts, sent = urlsplit(handler.path), handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        request = Request(parts.path, dict(parse_qsl(parts.query)), dict(handler.headers), json.loads(sent or "null"))
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies else self.respond(request)
        if callable(reply):
            reply(handler)
            return
        status, body, headers = (*reply, {})[:3] if isinstance(reply, tuple) else (200, reply, {})
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        handler.send_response(status)
        for name, value in {**headers, "Content-Length": len(data)}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(data)


def completion(content, finish_reason="stop", prompt_tokens=0, **message):
    content = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return {"choices": [choice], "usage": {"prompt_tokens": prompt_tokens}}


def model(terms=(), quote="", rewrite="The monitor shall report server load within 50 microseconds."):
    """A `respond` that asks about `terms` whether or not the requirement has them."""

    def respond(request):
        system = request.body["messages"][0]["content"]
        if system.startswith(served.ASK):
            return completion({"questions": [{"term": term, "question": f"What is {term}?"} for term in terms]})
        if system.startswith(served.REWRITE):
            return completion({"rewrite": rewrite})
        return completion({"answered": bool(quote), "quote": quote})

    return respond


def flag(review, key, words, origin=Origin.RULE, rule="weak-word"):
    """Give the row that finding, in place of the detector's own."""
    start = review.state.rows[key].text.index(words)
    finding = Finding(rule, 2, start, start + len(words), words, "It is unclear.", origin=origin)
    review.findings.take(origin, Detections({key: RowResult((finding,))}))
    return next(one for one in review.findings.of(key, less_likely=True) if one.finding.origin is origin)


def write_rows(path, texts, **columns):
    with path.open("w", newline="", encoding="utf-8") as file:
        lines = zip((f"R-{n}" for n in range(1, len(texts) + 1)), texts, *columns.values(), strict=True)
        csv.writer(file).writerows([("id", "text", *columns), *lines])
    return path


def write_folders(folder):
    for text in TEXTS:
        (folder / text.level.name.lower()).mkdir(exist_ok=True)
        (folder / text.level.name.lower() / f"{text.title}.txt").write_text(text.text, "utf-8")
    return {level: folder / level.name.lower() for level in Expertise}


@pytest.fixture
def server():
    scripted = Scripted()
    yield scripted
    scripted.close()


@pytest.fixture
def reviewer(capsys):
    def call(*arguments, status=0):
        ended, said = run([str(argument) for argument in arguments], None), capsys.readouterr()
        assert ended == status, said.err
        return json.loads(said.out) if "json" in arguments else said.out + said.err

    return call


@pytest.fixture(autouse=True)
def no_keyring(monkeypatch):
    """Keeps the tests, and their workers, away from the user's own keys."""
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.delenv(KEY_VARIABLE, raising=False)


@pytest.fixture
def models(embedding_model):
    """Both real models."""


@pytest.fixture(scope="session")
def embedder(fetched_embedding_model):
    return LocalVectors(fetched_embedding_model)
