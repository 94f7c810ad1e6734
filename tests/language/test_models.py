"""Downloads from a loopback server that the tests start."""

import hashlib
import io
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reviewer.host.settings import change_settings
from reviewer.language.fetching import Model, tarfile
from reviewer.language.models import FOLDER_VARIABLE, ensure_model, find_model
from reviewer.model.errors import Cancelled, ReviewerError


def package(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:zst") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    outer = io.BytesIO()
    with zipfile.ZipFile(outer, "w") as archive:
        archive.writestr("metadata.json", "{}")
        archive.writestr("pkg-tiny-1.0-0.tar.zst", packed.getvalue())
    return outer.getvalue()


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
    address = f"http://127.0.0.1:{server.server_port}/tiny-1.0-0.conda"
    return Model("tiny", "1.0", address, hashlib.sha256(PACKAGE).hexdigest())


def test_a_model_is_fetched_once_with_progress(server, model, home):
    steps = []
    path = ensure_model(model, lambda done, total: steps.append((done, total)))
    assert list((home / "models").iterdir()) == [path] == [home / "models" / "tiny-1.0"]
    assert (path / "vocab" / "a").read_bytes() == b"a"
    assert steps[-1] == (len(PACKAGE), len(PACKAGE))
    assert ensure_model(model) == path
    assert server.requests == ["/tiny-1.0-0.conda"]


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


def test_the_download_goes_through_the_systems_proxy_unless_its_host_is_excepted(server, model, monkeypatch):
    monkeypatch.setenv("http_proxy", f"127.0.0.1:{server.server_port}")  # the one server plays both parts
    for excepted, version in (("", "1.0"), ("127.0.0.1", "2.0")):
        monkeypatch.setenv("no_proxy", excepted)
        ensure_model(replace(model, version=version))
    assert server.requests == [model.address, "/tiny-1.0-0.conda"]


def test_a_proxy_that_cannot_be_used_is_named(server, model, monkeypatch):
    monkeypatch.setenv("http_proxy", f"socks5://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(ReviewerError, match="not an HTTP proxy"):
        ensure_model(model)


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
