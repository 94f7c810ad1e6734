"""What is private stays private, and what a team shares stays shared."""

import os
import stat
import sys

import pytest

from reviewer.extraction import read_file
from reviewer.host.files import replacing
from reviewer.host.folders import HOME_VARIABLE, data_folder
from reviewer.project import backups
from reviewer.review.importing import add_document
from reviewer.review.opening import create_project, open_project
from tests.project.wording import first_text, reword

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has access lists, not modes")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def other_group():
    groups = {4321} if os.getuid() == 0 else set(os.getgroups()) - {os.getegid()}
    return min(groups) if groups else pytest.skip("this user is in one group only")


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def source_with(mode, path):
    path.write_text(f"ID,Requirement\nR-1,The {path.stem} shall stop within 2 s.\n")
    path.chmod(mode)
    return path


@pytest.mark.parametrize("mode", [0o600, 0o660, 0o644, 0o444])
def test_a_replaced_file_keeps_its_mode_and_its_draft_is_private(tmp_path, mode):
    target = source_with(mode, tmp_path / "out.csv")
    os.utime(target, (0, 0))
    with replacing(target) as draft:
        assert mode_of(draft) == 0o600
    assert (mode_of(target), target.stat().st_mtime > 0) == (mode, True)


def test_the_group_is_kept_or_else_no_other_group_gains_access(tmp_path, other_group, monkeypatch):
    def refuse(*_):
        raise PermissionError

    os.chown(target := source_with(0o640, tmp_path / "out.csv"), -1, other_group)
    with replacing(target), replacing(tmp_path / "new.csv", like=target):
        pass
    assert {(mode_of(path), path.stat().st_gid) for path in tmp_path.iterdir()} == {(0o640, other_group)}
    monkeypatch.setattr(os, "chown", refuse)
    with replacing(target), replacing(tmp_path / "newer.csv", like=target):
        pass
    assert (mode_of(target), mode_of(tmp_path / "newer.csv")) == (0o600, 0o600)


@pytest.mark.parametrize("folder", ["local", "Dropbox"])
@pytest.mark.parametrize(("source_mode", "mode"), [(0o600, 0o600), (0o400, 0o600), (0o640, 0o640), (0o755, 0o644)])
def test_a_project_its_copy_and_its_restored_backup_are_as_private_as_the_source(tmp_path, folder, source_mode, mode):
    (tmp_path / folder).mkdir()
    source, project = source_with(source_mode, tmp_path / "pump.csv"), tmp_path / folder / "p.review"
    with create_project(project, read_file(source), source) as review:
        reword(review, "Changed.")
        review.file.publish()
        review.file.continue_in(tmp_path / "copy.review")
    restored = backups.restore(project, backups.backups_of(project)[0])
    assert [mode_of(path) for path in (project, tmp_path / "copy.review", restored)] == [mode] * 3


@pytest.mark.parametrize("folder", ["local", "Dropbox"])
@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o664, 0o660)])
def test_a_private_document_makes_its_project_private_but_locks_no_colleague_out(new_project, folder, before, after):
    (project := new_project(folder)).chmod(before)
    source = source_with(0o600, project.with_name("secret.csv"))
    with open_project(project) as review:
        add_document(review, read_file(source), source)
    assert mode_of(project) == after


def test_publishing_keeps_the_mode_and_a_link(new_project, tmp_path):
    (project := new_project("Dropbox")).chmod(0o660)
    (link := tmp_path / "link.review").symlink_to(project)
    with open_project(link) as review:
        reword(review, "Published.")
    assert (mode_of(project), link.is_symlink(), first_text(project)) == (0o660, True, "Published.")


def test_the_data_folder_is_private_whether_new_or_old(tmp_path, monkeypatch):
    (tmp_path / "old").mkdir(0o755)
    for name in ("old", "new"):
        monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / name))
        assert mode_of(data_folder()) == 0o700
