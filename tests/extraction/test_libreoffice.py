"""The formats that LibreOffice converts, with it and without it, and files as it writes them."""

import http.server
import subprocess
import threading

import pytest

from reviewer.extraction import read_file, read_source
from reviewer.formats import libreoffice
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.specification import Source
from tests.extraction.builders import OUTLINE, docx, heading, p, patched, read, rows_of, table, texts_of

LONG = "The valve shall open within two seconds of a command, at any pressure given in the plant data sheet."
SHUT = "The valve shall shut."
RTF = rb"{\rtf1\ansi The valve shall shut.\par}"
needs_libreoffice = pytest.mark.skipif(libreoffice.find_program() is None, reason="LibreOffice is not installed")


def saved_as(folder, suffix, data):
    (folder / "spec.docx").write_bytes(data)
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    command = [libreoffice.find_program(), profile, "--headless", "--convert-to", suffix, "spec.docx"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / f"spec.{suffix}"


@needs_libreoffice
@pytest.mark.parametrize("suffix", ["doc", "rtf", "odt", "pdf"])
def test_a_document_saved_in_another_format(tmp_path, suffix):
    numbered = [p(text, number=(OUTLINE, 1)) for text in (LONG, SHUT, LONG)]
    rows = table(["ID", "Requirement", "Source"], ["V-1", LONG, "Ann"], ["V-2", SHUT, "Bo"])
    found = read_file(saved_as(tmp_path, suffix, docx(heading("Valve"), *numbered, heading("More"), rows, p())))
    assert rows_of(found) == [("1.1", LONG), ("1.2", SHUT), ("1.3", LONG), ("V-1", LONG), ("V-2", SHUT)]


@needs_libreoffice
def test_a_linked_picture_is_not_fetched(tmp_path):
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            return False

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        link = f'<draw:frame><draw:image xlink:href="http://127.0.0.1:{server.server_port}/a.png"/></draw:frame>'
        data = patched(saved_as(tmp_path, "odt", docx(p(SHUT))).read_bytes(), "content.xml", SHUT, SHUT + link)
        assert texts_of(read(data)) == [SHUT]
        server.shutdown()
    assert asked == []


@needs_libreoffice
def test_a_conversion_can_be_cancelled():
    calls = []

    def cancel(done, total):
        calls.append(done)
        if len(calls) > 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_source(Source("spec.rtf", RTF), progress=cancel)


def test_without_libreoffice_the_message_says_to_save_as_docx(monkeypatch):
    monkeypatch.setattr(libreoffice.shutil, "which", lambda *_, **__: None)
    with pytest.raises(ReviewerError, match=r"spec\.rtf: .* not installed\. Open it in Word and save it as DOCX"):
        read(RTF, "spec.rtf")
