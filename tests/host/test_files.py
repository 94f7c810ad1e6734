import errno
import sys
from pathlib import Path

import pytest

from reviewer.host.files import cannot_write, replacing
from reviewer.host.settings import change_settings, load_settings, settings_file
from reviewer.model.errors import Cancelled, ReviewerError


def write(target, then=lambda: None):
    with replacing(target) as draft:
        draft.write_text("new")
        then()


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    def cancel():
        raise Cancelled

    target = tmp_path / "review.xlsx"
    target.write_text("old")
    with pytest.raises(Cancelled):
        write(target, cancel)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {target: "old"}
    write(target)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {target: "new"}


def test_a_missing_folder_is_named_as_the_cause(tmp_path):
    with pytest.raises(ReviewerError, match="its folder does not exist"):
        write(tmp_path / "absent" / "review.xlsx")


@pytest.mark.parametrize(("name", "cause"), [("folder", "a folder has that name"), ("x" * 300, "name is too long")])
def test_a_name_that_cannot_be_used_is_named_as_the_cause(tmp_path, name, cause):
    (tmp_path / "folder").mkdir()
    with pytest.raises(ReviewerError, match=cause):
        write(tmp_path / name)
    assert [path.name for path in tmp_path.rglob("*")] == ["folder"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses these names")
@pytest.mark.parametrize("name", ["Ready?.xlsx", "a|b.xlsx", "review.xls*"])
def test_a_character_that_windows_refuses_is_named_as_the_cause(tmp_path, name):
    with pytest.raises(ReviewerError, match=r"Windows allows no [?|*] in a name"):
        write(tmp_path / name)


def test_a_path_beyond_the_limit_of_windows_is_not_taken_for_a_missing_folder(tmp_path, monkeypatch):
    """Whether Windows has the limit is a setting, so its refusal is played here."""
    monkeypatch.setattr(sys, "platform", "win32")
    refusal, name = FileNotFoundError(errno.ENOENT, "No such file or directory"), "x" * 250
    assert "whole path is too long" in str(cannot_write(tmp_path / name, refusal))
    assert "folder does not exist" in str(cannot_write(tmp_path / "absent" / name, refusal))


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "in use")] * 2, Path.replace

    def replace_unless_held(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", replace_unless_held)
    write(target := tmp_path / "review.xlsx")
    assert (target.read_text(), refusals) == ("new", [])


def test_settings_are_kept_and_a_broken_file_is_reported():
    change_settings(analyst="Zoë")
    change_settings(theme="dark")
    assert (load_settings().analyst, load_settings().theme) == ("Zoë", "dark")
    settings_file().write_text("{")
    with pytest.raises(ReviewerError, match="Correct or delete that file"):
        load_settings()
