import io
import subprocess
import sys
from dataclasses import replace

import pytest

from reviewer.formats.exports import FORMATS, format_for, write_report
from reviewer.formats.writing.package import zipped
from reviewer.model.errors import Cancelled, ReviewerError
from tests.formats.builders import DOCUMENT, entry, export, flag, members, pump_review, report, review_of, row
from tests.formats.word_files import accepted, document, run

NEW_FILES = [each for each in FORMATS if each.applies(pump_review())]
each_new_file = pytest.mark.parametrize("kind", NEW_FILES, ids=lambda each: each.name)


def test_importing_the_package_loads_no_format():
    script = "import sys, reviewer.formats; print({'openpyxl', 'lxml', 'reviewer.extraction'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_suffix_chooses_the_format(tmp_path):
    names = [format_for(tmp_path / f"a.{suffix}").name for suffix in ("XLSX", "docx", "csv", "xlsm", "reqif", "sarif")]
    assert names == ["xlsx", "docx", "csv", "own-xlsx", "reqif", "sarif"]
    with pytest.raises(ReviewerError, match=r"End it with one of \.xlsx"):
        format_for(tmp_path / "a.odt")
    with pytest.raises(ReviewerError, match="needs a source in that format"):
        export(pump_review(), tmp_path / "a.xlsx", "own-xlsx")


@each_new_file
def test_odd_characters_and_empty_reviews_are_written(kind, tmp_path):
    odd = "a\x00\x0b\ud800\uffff\r\n😀"
    made = replace(row(odd, odd, section=odd, rationale=odd, revised=odd * 2, columns=((odd, odd),)), comment=odd)
    review = report(entry(made, flag(made, odd, note=odd, send=True)), columns=(odd,), analyst=odd, notes=(odd,))
    for each in (replace(review, title=odd), report()):
        assert export(each, tmp_path / f"a{kind.suffix}", kind.name).stat().st_size > 100


@each_new_file
def test_cancelling_keeps_the_earlier_file(kind, tmp_path):
    def cancel(done, total):
        raise Cancelled

    target = tmp_path / f"a{kind.suffix}"
    target.write_text("earlier")
    with pytest.raises(Cancelled):
        write_report(pump_review(), target, kind, cancel)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {target: "earlier"}


def test_a_damaged_picture_in_the_source_gets_a_message(tmp_path):
    parts = members(io.BytesIO(document(run("P-1 The pump shall stop.")))) | {"word/media/a.png": b"picture"}
    review = review_of("pump.docx", zipped(parts).replace(b"picture", b"pictore"))
    with pytest.raises(ReviewerError, match="Cannot copy the source"):
        export(review, tmp_path / "a.docx")
    assert list(tmp_path.iterdir()) == []


def test_a_copy_is_of_one_document(tmp_path):
    word = review_of("pump.docx", document(run("Foreword"), run("P-1 The pump shall stop.")))
    other = replace(DOCUMENT, key="e" * 32)
    both = replace(
        word, documents=(*word.documents, other), rows=(*word.rows, entry(replace(row("Go."), document=other.key)))
    )
    path = tmp_path / "a.docx"
    assert "new file, not a copy" in write_report(both, path)[0]
    assert accepted(path)[-1] == "R-1\tGo."
    assert accepted(export(both, path, document=DOCUMENT.key)) == ["Foreword", "P-1 The pump shall stop."]
