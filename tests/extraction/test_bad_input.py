"""A file that cannot be read gets one sentence with its name, the cause and what to do."""

import errno
import io
import os
import threading
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from xlwt.CompoundDoc import XlsDoc

from reviewer.extraction import load_source, read_file
from reviewer.formats.reading import limits
from reviewer.model.errors import ReviewerError
from tests.extraction.builders import (
    at,
    delimited,
    docx,
    ods,
    ods_cell,
    ods_row,
    p,
    patched,
    pdf,
    read,
    reqif,
    run,
    texts_of,
    unzipped,
    xls,
    xlsx,
    zipped,
)

OPEN = "The valve shall open."
ROWS = [["ID", "Text"], ["V-1", OPEN]]
GOOD = {
    "docx": docx(p(OPEN)),
    "xlsx": xlsx(ROWS),
    "xls": xls(ROWS),
    "ods": ods(ROWS),
    "reqif": reqif([(1, "T", {"ReqIF.Text": OPEN})]),
    "pdf": pdf(at(50, 200, OPEN)),
}


def compound_file(stream, content):
    """What Office wraps a protected file in: an OLE container with one named stream."""
    XlsDoc().save(buffer := io.BytesIO(), content)
    entry = "Workbook\0".encode("utf-16-le").ljust(64, b"\0") + b"\x12\0"
    name = f"{stream}\0".encode("utf-16-le")
    return buffer.getvalue().replace(entry, name.ljust(64, b"\0") + bytes([len(name), 0]))


def with_entity(definition):
    return GOOD["reqif"].replace(b"<REQ-IF ", f"<!DOCTYPE REQ-IF [{definition}]><REQ-IF ".encode(), 1)


PDF_LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"
BAD = {
    "blank.csv": (b"\xef\xbb\xbf\r\n", "it is empty"),
    "noise.docx": (bytes(range(256)) * 9, "cut off or damaged"),
    "noise.csv": (bytes(range(256)) * 9, "not a document or a spreadsheet"),
    "photo.pdf": (b"\x89PNG\r\n", "it is a picture"),
    "~$spec.docx": (b"\x03Ann", "marker that Office keeps"),
    "bundle.docx": (zipped({"a.txt": "x"}), "ZIP archive"),
    "locked.docx": (compound_file("EncryptedPackage", b"x"), "password"),
    "locked.doc": (compound_file("WordDocument", bytes(11) + b"\1"), "password"),
    "locked.ods": (patched(GOOD["ods"], "META-INF/manifest.xml", "manifest", "encryption-data"), "password"),
    "locked.pdf": (pdf(at(50, 200, OPEN), trailer=PDF_LOCK), "password"),
    "scan.pdf": (pdf("q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"), "scan with no text layer"),
    "quote.csv": (f'ID,Text\nV-1,"{OPEN}\nV-2,It shall shut.\n'.encode(), "line 2 is never closed"),
    "half.csv": ("ID,Text\n1,café ≥".encode()[:-1], "cut off in the middle of a character"),
    "half.rtf": (rb"{\rtf1 It shall", "cut off or damaged"),
    "deep.docx": (docx(p("<w:ins>" * 300 + run(OPEN) + "</w:ins>" * 300)), "nested more than 256 levels"),
    "deep.html": (b"<html>" + b"<div>" * 300 + b"x", "nested more than 256 levels"),
    "deep.md": (b">" * 300 + b" x", "nested more than 100 levels"),
    "entity.reqif": (with_entity('<!ENTITY a "x">'), "XML entities"),
    "wide.csv": (delimited([["ID", "Text", *range(5000)], *[ROWS[1]] * 3000]), "more than 10,000,000 cells"),
    "repeat.ods": (ods([ods_row([ods_cell("x")], 'table:number-rows-repeated="999999999"')]), "more than 500,000 rows"),
    **{f"cut.{suffix}": (data[: len(data) * 2 // 3], "cut off or damaged") for suffix, data in GOOD.items()},
}


@pytest.mark.parametrize("name", BAD)
def test_refusals(name):
    data, cause = BAD[name]
    with pytest.raises(ReviewerError) as refusal:
        read(data, name)
    message = str(refusal.value)
    assert message.startswith(f"Cannot read {name}: ")
    assert cause in message
    assert message.count(". ") == 1  # the cause, then what to do


@pytest.mark.parametrize("kind", GOOD)
@pytest.mark.parametrize("name", ["spec.docx", "spec.xls", "spec.csv", "spec"])
def test_content_overrules_the_suffix(kind, name):
    assert texts_of(read(GOOD[kind], name)) == [OPEN]


def test_csv_that_calls_itself_a_workbook():
    assert texts_of(read(delimited(ROWS), "spec.xlsx")) == [OPEN]


def test_files_that_cannot_be_loaded(tmp_path, monkeypatch):
    (tmp_path / "empty.docx").touch()
    for name, cause in (("gone.docx", "no such file"), ("empty.docx", "it is empty"), ("", "it is a folder")):
        with pytest.raises(ReviewerError, match=cause):
            read_file(tmp_path / name)

    def locked(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked)
        with pytest.raises(ReviewerError, match="another program has locked it"):
            read_file(tmp_path / "empty.docx")


def test_loading_takes_memory_by_the_size_of_the_file(tmp_path):
    (tmp_path / "spec.txt").write_text(OPEN)
    tracemalloc.start()
    try:
        assert load_source(tmp_path / "spec.txt").data == OPEN.encode()
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
@pytest.mark.parametrize("size", [100_000, 100_001])
def test_a_pipe_is_read_up_to_the_limit(tmp_path, monkeypatch, size):
    monkeypatch.setattr("reviewer.formats.reading.source.MAX_FILE_BYTES", 100_000)
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[b"x" * size], daemon=True).start()
    if size == 100_000:
        assert load_source(pipe).data == b"x" * size
    else:
        with pytest.raises(ReviewerError, match="it is larger than"):
            load_source(pipe)


def test_an_outside_entity_is_never_read(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("It shall leak.")
    data = with_entity(f'<!ENTITY a SYSTEM "{secret.as_uri()}">').replace(b"<TYPE>", b"&a;<TYPE>")
    with pytest.raises(ReviewerError, match="XML entities"):
        read(data)


def test_an_archive_is_refused_by_its_declared_size():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in unzipped(GOOD["docx"]).items():
            archive.writestr(name, content)
        archive.getinfo("word/document.xml").file_size = limits.MAX_UNPACKED_BYTES + 1
    with pytest.raises(ReviewerError, match="more than 1 GB when unpacked"):
        read(buffer.getvalue())


@pytest.mark.parametrize(
    ("limit", "message"),
    [("REQUIREMENTS", "requirements"), ("BLOCKS", "rows and paragraphs"), ("CHARACTERS", "characters")],
)
def test_limits(monkeypatch, limit, message):
    monkeypatch.setattr(limits, f"MAX_{limit}", 5)
    for data in (docx(*[p(OPEN)] * 6), xlsx([[OPEN]] * 6), f"{OPEN}\n" * 6, reqif([(1, "T", {"Text": OPEN})] * 6)):
        with pytest.raises(ReviewerError, match=f"more than 5 {message}"):
            read(data)
