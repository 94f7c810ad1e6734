import shutil
import sys

import pytest

from reviewer.cli.main import run
from reviewer.host.folders import HOME_VARIABLE
from reviewer.review.opening import open_project
from tests.review.projects import PUMP, Book, bring, write_csv


@pytest.fixture
def export(pump, tmp_path):
    pump.close()
    return lambda name, *options: run(["export", str(pump.file.path), str(tmp_path / name), *options], open_window=None)


def test_only_an_untouched_export_is_replaced_unasked(export, tmp_path, capsys):
    assert [export("out.xlsx"), export("out.xlsx")] == [0, 0]
    book = Book(tmp_path / "out.xlsx")
    book.cell("Requirements", "Comment", "R-1").value = "A week's work"
    replied = book.save(tmp_path / "out.xlsx").read_bytes()
    assert export("out.xlsx") == 2
    assert "--force" in capsys.readouterr().err
    assert (tmp_path / "out.xlsx").read_bytes() == replied
    assert [export("out.xlsx", "--force"), export("out.xlsx")] == [0, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no permission bits")
def test_the_export_of_a_private_project_is_private(export, pump, tmp_path):
    pump.file.path.chmod(0o600)
    export("out.docx")
    assert (tmp_path / "out.docx").stat().st_mode & 0o777 == 0o600


def test_an_empty_file_holds_nothing_to_lose(export, tmp_path):
    (tmp_path / "out.html").touch()
    assert export("out.html") == 0


def test_an_export_is_known_on_another_computer_and_under_another_name(export, tmp_path, monkeypatch):
    export("out.html")
    shutil.move(tmp_path / "out.html", tmp_path / "moved.html")
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "another home"))
    assert export("moved.html") == 0


def test_a_read_only_project_exports_twice(export, pump, capsys):
    with open_project(pump.file.path) as holder:
        assert [export("out.docx"), export("out.docx")] == [0, 0]
        assert holder.file.exports() == []
    assert "not on record" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["pump.csv", "copy of the first.csv", "second.csv", "pump.review"])
def test_no_source_of_any_revision_and_no_project_is_replaced_even_by_force(pump, export, tmp_path, name):
    shutil.copy(tmp_path / "pump.csv", tmp_path / "copy of the first.csv")
    with open_project(pump.file.path) as review:
        bring(review, write_csv(tmp_path / "second.csv", PUMP | {"R-7": "The lamp shall glow."}))
    before = (tmp_path / name).read_bytes()
    assert export(name, "--as", "csv", "--force") == 2
    assert (tmp_path / name).read_bytes() == before
