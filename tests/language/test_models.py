"""Downloads from a loopback server that the tests start."""

import hashlib
import io
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reviewer.host.settings import change_settings
from reviewer.language.models import FOLDER_VARIABLE, Model, ensure_model, find_model
from reviewer.model.errors import Cancelled, ReviewerError


def package(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


PACKAGE = package({"site-packages/tiny/tiny-1.0/config.cfg": b"[nlp]", "site-packages/tiny/tiny-1.0/vocab/a": b"a"})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.body)))
        self.end_headers()
        self.wfile.write(self.server.body[: self.server.cut])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv(FOLDER_VARIABLE)
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests, running.status, running.body, running.cut = [], 200, PACKAGE, None
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def model(server):
    channel = f"http://127.0.0.1:{server.server_port}/channel"
    return Model("tiny", "1.0", channel, "noarch/tiny-1.0-0.tar.bz2", hashlib.sha256(PACKAGE).hexdigest())


def test_a_model_is_fetched_once_with_progress(server, model, home):
    steps = []
    path = ensure_model(model, lambda done, total: steps.append((done, total)))
    assert list((home / "models").iterdir()) == [path] == [home / "models" / "tiny-1.0"]
    assert (path / "vocab" / "a").read_bytes() == b"a"
    assert steps[-1] == (len(PACKAGE), len(PACKAGE))
    assert ensure_model(model) == path
    assert server.requests == ["/channel/noarch/tiny-1.0-0.tar.bz2"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 404}, "Not Found"),
        ({"status": 503}, "Service Unavailable"),
        ({"body": b"<html>Sign in to the guest network</html>"}, "checksum"),
        ({"cut": 20}, "broke off"),
    ],
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(server, model, home, fault, cause):
    vars(server).update(fault)
    with pytest.raises(ReviewerError, match=f"{cause}.*try again.*copy the folder tiny-1.0"):
        ensure_model(model)
    assert list((home / "models").iterdir()) == []
    server.status, server.body, server.cut = 200, PACKAGE, None
    assert ensure_model(model) == find_model(model)


def test_cancelling_leaves_nothing(model, home):
    def cancel(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        ensure_model(model, cancel)
    assert list((home / "models").iterdir()) == []


def test_two_downloads_at_once_both_succeed(model, home):
    both = threading.Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as pool:
        paths = set(pool.map(lambda _: ensure_model(model, lambda done, total: done or both.wait()), range(2)))
    assert paths == set((home / "models").iterdir()) == {home / "models" / "tiny-1.0"}


def test_the_remains_of_a_damaged_model_are_replaced(model, home):
    (home / "models" / "tiny-1.0" / "vocab").mkdir(parents=True)
    assert (ensure_model(model) / "config.cfg").is_file()


def test_a_data_folder_that_cannot_be_written_is_not_blamed_on_the_network(model, home):
    (home / "models").touch()
    with pytest.raises(ReviewerError, match="Cannot write"):
        ensure_model(model)


def test_a_named_folder_is_used_and_nothing_is_fetched(server, model, tmp_path):
    change_settings(models_folder=str(tmp_path))
    with pytest.raises(ReviewerError, match=r"does not hold tiny-1\.0"):
        ensure_model(model)
    (tmp_path / "tiny-1.0").mkdir()
    (tmp_path / "tiny-1.0" / "config.cfg").touch()
    assert ensure_model(model) == tmp_path / "tiny-1.0"
    assert find_model(replace(model, version="2.0")) is None
    assert server.requests == []
