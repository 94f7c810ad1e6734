"""Whose a backup is, and how long it stays."""

import os
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pytest

from reviewer.host.leftovers import cache_folder
from reviewer.host.settings import change_settings
from reviewer.model.errors import Damaged
from reviewer.project import backups, retention, session
from reviewer.project.places import local_folder, local_folders
from reviewer.project.retention import Presence
from reviewer.project.signature import project_key
from reviewer.review.opening import open_project
from tests.project.wording import first_text, reword

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "revised.review"
DAMAGE = [lambda data: b"", lambda data: b"\0" * 200 + data[200:]]  # the second leaves its key


def worked_on(path, text="Secret."):
    with open_project(path) as review:
        reword(review, text)
    return path


def age(path, days):
    os.utime(path, (time.time() - days * 86_400,) * 2)


def after(days):
    """The backups that are left once a project's absence has been noticed, and so many days have passed."""
    retention.expire(local_folders())
    for marker in local_folders().glob("*/gone.*"):
        age(marker, days)
    retention.expire(local_folders())
    return retention.all_backups(local_folders())


def released_backup(project):
    (folder := local_folder(project) / "backups").mkdir(parents=True)
    return Path(shutil.copy(RELEASED, folder / "20260102T030405000006.review"))


@pytest.fixture
def unpublished(new_project, tmp_path, monkeypatch):
    """A project in a synced folder, whose last change was made while the folder was away."""
    monkeypatch.setattr(session, "PUBLISH_EVERY_SECONDS", 600)
    review = open_project(path := new_project("Dropbox"))
    path.parent.rename(tmp_path / "away")
    reword(review, "Offline.")
    review.close()
    (tmp_path / "away").rename(path.parent)
    return path


def test_the_key_is_found_in_the_bytes_wherever_its_page_has_moved(new_project):
    with open_project(path := new_project()) as review:
        for number in range(300):
            review.file.remember(f"{number}", "x" * 1000)
        assert project_key(path) == review.file.key


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_new_project_at_an_old_path_is_never_offered_the_old_ones_backup(new_project, damage):
    worked_on(new_project()).unlink()
    path = new_project()
    assert backups.backups_of(path) == []
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(Damaged, match="There is no backup"):
        open_project(path)


def test_a_new_project_does_not_rotate_the_old_ones_backups_out(new_project):
    worked_on(new_project()).unlink()
    path = new_project()
    for number in range(4):
        worked_on(path, f"Text {number}.")
    new, old = after(days=1)
    assert (new.presence, old.presence, first_text(old.backups[0].path)) == (Presence.PRESENT, Presence.GONE, "Secret.")
    assert after(days=31) == [new]


def test_a_new_project_does_not_recover_the_old_ones_working_copy_and_that_work_never_expires(unpublished, new_project):
    unpublished.unlink()
    assert first_text(new_project("Dropbox")).startswith("When a courier")
    (old,) = after(days=31)
    assert [(one.kind, first_text(one.path)) for one in old.backups] == [(backups.BackupKind.UNPUBLISHED, "Offline.")]


@pytest.mark.parametrize("place", ["Dropbox/renamed.review", "moved.review"])
def test_unpublished_work_follows_its_project(unpublished, tmp_path, place):
    open_project(path := unpublished.rename(tmp_path / place)).close()
    assert first_text(path) == "Offline."


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_project_is_offered_its_own_backup_and_not_that_of_its_copy(new_project, tmp_path, damage):
    path = worked_on(new_project(), "Ours.")
    worked_on(Path(shutil.copy(path, tmp_path / "copy.review")), "The copy's.")
    path.write_bytes(damage(path.read_bytes()))
    assert first_text(backups.newest_good_backup(path).path) == "Ours."


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_first_releases_backups_serve_their_own_project_only(new_project, tmp_path, damage):
    backup = released_backup(path := tmp_path / "local" / "spec.review")
    path.parent.mkdir()
    path.write_bytes(damage(RELEASED.read_bytes()))
    assert backups.newest_good_backup(path).path == backup
    path.unlink()
    assert backups.newest_good_backup(new_project()) is None


def test_the_first_releases_backups_expire_only_where_their_projects_path_is_certain(tmp_path):
    known, unknown = released_backup(tmp_path / "known.review"), released_backup(tmp_path / "unknown.review")
    change_settings(recent_projects=(str(tmp_path / "known.review"),))
    (left,) = after(days=31)
    assert (known.exists(), unknown.exists(), left.presence) == (False, True, Presence.UNKNOWN)
    assert retention.source_names(left.backups[0]) == ["sample.csv"]


def test_backups_expire_thirty_days_after_their_project_and_leave_no_trace(new_project):
    shutil.rmtree(worked_on(new_project()).parent)
    assert [project.presence for project in after(days=29)] == [Presence.GONE]
    age(*local_folders().glob("*/gone.*"), days=31)
    open_project(other := new_project("other")).close()  # opening any project sees to it
    assert list(local_folders().iterdir()) == [local_folder(other)]


def test_a_project_that_comes_back_keeps_its_backups(new_project, tmp_path):
    path = worked_on(new_project())
    binned = path.rename(tmp_path / "bin")
    after(days=29)
    binned.rename(path)
    assert [(project.presence, project.days_left) for project in after(days=31)] == [(Presence.PRESENT, 30)]


def test_backups_follow_a_project_that_is_renamed_moved_or_moved_back(new_project, tmp_path):
    path = worked_on(new_project())
    renamed = path.rename(path.with_name("renamed.review"))
    assert [project.path for project in after(days=31)] == [renamed]
    for old, new in ((renamed, tmp_path / "moved.review"), (tmp_path / "moved.review", renamed)):
        open_project(old.rename(new)).close()
        assert ([project.path for project in after(days=31)], len(backups.backups_of(new))) == ([new], 2)


@pytest.mark.parametrize(
    ("folder", "volume"), [("Dropbox", None), ("local", "/mnt/a disk that is not mounted"), ("local", "")]
)
def test_backups_stay_while_their_drive_is_away(new_project, folder, volume):
    path = worked_on(new_project(folder))
    if volume is not None:
        backups.write_owner(local_folder(path), replace(backups.read_owner(local_folder(path)), volume=volume))
    shutil.rmtree(path.parent)
    assert [(project.presence, len(project.backups)) for project in after(days=400)] == [(Presence.AWAY, 2)]


def test_a_working_copy_that_was_damaged_is_listed_and_not_recovered(unpublished):
    working = local_folder(unpublished) / backups.WORKING_COPY
    working.write_bytes(working.read_bytes()[:-8192] + b"\xff" * 8192)
    with pytest.raises(Damaged):
        open_project(unpublished)
    open_project(unpublished).close()
    (project,) = retention.all_backups(local_folders())
    assert backups.BackupKind.DAMAGED in {backup.kind for backup in project.backups}


def test_old_leftovers_of_ours_are_removed_and_nothing_else(new_project, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    files = {
        tmp_path / "reviewer-abcd1234" / "source": (2, False),
        tmp_path / "reviewer-abcd5678" / "source": (0, True),
        tmp_path / "reviewer-checkout" / "README.md": (2, True),
        cache_folder() / "replies.sqlite": (31, False),
        cache_folder() / "vectors.sqlite": (29, True),
    }
    for path, (days, _) in files.items():
        path.parent.mkdir(exist_ok=True)
        path.touch()
        age(path, days)
        age(path.parent, days)
    open_project(new_project()).close()
    assert [path.exists() for path in files] == [stays for _, stays in files.values()]
