"""Several people, and folders that are shared or synced. Another data folder stands for another person."""

import contextlib
import errno
import os
import shutil
import time
from pathlib import Path

import pytest

from reviewer.host.folders import HOME_VARIABLE
from reviewer.host.settings import change_settings
from reviewer.model.errors import CannotStore, ReviewerError
from reviewer.project import lock, session
from reviewer.project.places import is_on_remote_mount, is_shared
from reviewer.review.opening import open_project
from tests.project.wording import first_text, reword

SYNCED = "OneDrive - Acme"


def wait_until(condition):
    while not condition():
        time.sleep(0.02)


@pytest.fixture
def as_colleague(tmp_path, monkeypatch):
    @contextlib.contextmanager
    def switch():
        with monkeypatch.context() as patch:
            patch.setenv(HOME_VARIABLE, str(tmp_path / "their home"))
            change_settings(analyst="Colleague")
            yield

    return switch


def test_shared_places_are_recognised(tmp_path):
    synced = [SYNCED, "Dropbox", "Acme Dropbox", "Acme Ltd. Dropbox/Ann Lee", "Dropbox (Acme)"]
    names = [*synced, "Boxes", "Gear box", "Dropbox migration", "work"]
    assert [name for name in names if is_shared(tmp_path / name / "a.review")] == synced
    mounts = "/dev/a / ext4 rw 0 0\n//host/s /mnt/my\\040share cifs rw 0 0\n/dev/b /mnt/my\\040share/disk ext4 rw 0 0"
    paths = ("/mnt/my share/x/a.review", "/mnt/my share/disk/a.review", "/home/a.review")
    assert [is_on_remote_mount(Path(path), mounts) for path in paths] == [True, False, False]


@pytest.mark.parametrize("marker", [".dropbox.cache", ".sync_4f2a9c.db"])
def test_a_synced_folder_is_recognised_under_any_name(tmp_path, marker):
    (tmp_path / "Team" / "specs").mkdir(parents=True)
    (tmp_path / "Team" / marker).touch()
    assert (is_shared(tmp_path / "Team" / "specs" / "a.review"), is_shared(tmp_path / "a.review")) == (True, False)


@pytest.mark.parametrize("folder", ["local", SYNCED])
def test_a_project_that_is_open_elsewhere_is_read_only_and_says_who_has_it(new_project, as_colleague, folder):
    path = new_project(folder)
    with as_colleague():
        theirs = open_project(path)
        with open_project(path) as second:
            assert "another window" in second.file.read_only_because
    with open_project(path) as ours, pytest.raises(CannotStore, match="Colleague has it open on"):
        reword(ours, "Ours.")
    theirs.close()
    with open_project(path) as ours:
        reword(ours, "Ours.")
    assert (first_text(path), list(path.parent.iterdir())) == ("Ours.", [path])


def test_on_a_full_disk_a_project_opens_read_only_and_no_lock_is_left(new_project, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = new_project()
    monkeypatch.setattr(lock.msgspec.json, "encode", fail)
    with open_project(path) as review:
        assert "full" in review.file.read_only_because
    assert not list(path.parent.glob("*.lock"))


def test_an_expired_lock_is_taken_over_and_its_holder_stops_writing(new_project, as_colleague, monkeypatch):
    path = new_project()
    monkeypatch.setattr(session, "PUBLISH_EVERY_SECONDS", 0.02)
    with open_project(path) as sleeper:
        os.utime(path.with_name("spec.review.lock"), (time.time() - 700,) * 2)
        with as_colleague(), open_project(path) as theirs:
            reword(theirs, "Theirs.")
            monkeypatch.setattr(session, "RENEW_EVERY_SECONDS", 0)
            wait_until(lambda: sleeper.file.read_only_because)
            assert "Colleague has it open" in sleeper.file.read_only_because
            assert theirs.file.read_only_because is None


def test_work_in_a_synced_folder_is_published_in_the_background(new_project, monkeypatch):
    monkeypatch.setattr(session, "PUBLISH_EVERY_SECONDS", 0.02)
    path = new_project(SYNCED)
    with open_project(path) as review:
        reword(review, "Published.")
        wait_until(lambda: first_text(path) == "Published.")


def test_work_survives_a_drive_that_vanishes_and_reaches_it_later(new_project, tmp_path):
    path = new_project(SYNCED)
    review = open_project(path)
    path.parent.rename(tmp_path / "gone")
    reword(review, "Offline.")
    with pytest.raises(ReviewerError, match=r"folder does not exist.*safe on this computer"):
        review.file.publish()
    review.close()
    (tmp_path / "gone").rename(path.parent)
    with open_project(path) as review:
        assert "recovered" in review.file.take_notices()[0]
    assert first_text(path) == "Offline."


def test_a_file_that_changed_meanwhile_is_not_overwritten(new_project, tmp_path, monkeypatch):
    monkeypatch.setattr(session, "PUBLISH_EVERY_SECONDS", 600)
    change_settings(analyst="Lee")
    path = new_project(SYNCED)
    with open_project(shutil.copy(path, tmp_path / "synced in.review")) as theirs:
        reword(theirs, "Theirs.")
    with open_project(path) as ours:
        reword(ours, "Ours.")
        shutil.copy(theirs.file.path, path)
        ours.file.publish()
        assert "Both are kept" in ours.file.take_notices()[0]
        reword(ours, "Ours, later.")
    assert (first_text(path), first_text(path.with_stem("spec (Lee's copy)"))) == ("Theirs.", "Ours, later.")
