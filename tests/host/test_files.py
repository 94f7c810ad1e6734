import pytest

from reviewer.host.files import replacing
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


def test_settings_are_kept_and_a_broken_file_is_reported():
    change_settings(analyst="Zoë")
    change_settings(theme="dark")
    assert (load_settings().analyst, load_settings().theme) == ("Zoë", "dark")
    settings_file().write_text("{")
    with pytest.raises(ReviewerError, match="Correct or delete that file"):
        load_settings()
