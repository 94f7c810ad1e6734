"""The hub's real client, against a loopback server that the tests start."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reviewer.language.fetching import HubFile, HubModel
from reviewer.language.models import FOLDER_VARIABLE, ensure_model, find_model
from reviewer.model.errors import Cancelled, ReviewerError

FILES = {"tokenizer.json": b"{}", "onnx/model.onnx": b"weights"}
MODEL = HubModel(
    "maker/tiny",
    "a" * 40,
    tuple(HubFile(path, len(data), hashlib.sha256(data).hexdigest()) for path, data in FILES.items()),
)


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.headers.append(self.headers)
        data = self.server.files.get(self.path.removeprefix(f"/maker/tiny/resolve/{MODEL.revision}/"))
        self.send_response(200 if data else 404)
        self.send_header("Content-Length", str(len(data or b"")))
        self.send_header("X-Repo-Commit", MODEL.revision)
        self.send_header("ETag", hashlib.sha256(data or b"").hexdigest())
        self.end_headers()
        return data or b""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.delenv(FOLDER_VARIABLE)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("HF_TOKEN", "the-users-own")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{running.server_port}")
        running.files, running.headers = dict(FILES), []
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def test_the_files_are_fetched_once_with_progress_and_no_token(hub, home):
    steps = []
    path = ensure_model(MODEL, lambda done, total: steps.append((done, total)))
    assert list((home / "models").iterdir()) == [path]
    assert {file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*.*")} == FILES
    assert steps[-1] == (9, 9)
    assert not any("Authorization" in headers for headers in hub.headers)
    hub.files.clear()
    assert ensure_model(MODEL) == path


@pytest.mark.parametrize(("content", "cause"), [(None, "404"), (b"another", "checksum")])
def test_a_failed_download_leaves_nothing(hub, home, content, cause):
    hub.files["onnx/model.onnx"] = content
    with pytest.raises(ReviewerError, match=f"{cause}.*copy the folder tiny-aaaaaaa"):
        ensure_model(MODEL)
    assert list((home / "models").iterdir()) == []


def test_cancelling_leaves_nothing(hub, home):
    def cancel(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        ensure_model(MODEL, cancel)
    assert list((home / "models").iterdir()) == []


def test_a_copy_that_was_cut_short_is_replaced(hub):
    file = ensure_model(MODEL) / "onnx" / "model.onnx"
    file.write_bytes(b"wei")
    assert find_model(MODEL) is None
    ensure_model(MODEL)
    assert file.read_bytes() == b"weights"
