"""Which file is a project's source, and whether it has changed."""

import contextlib
import os
import shlex
import shutil
import sqlite3
from pathlib import Path

import pytest

from reviewer.__main__ import main
from reviewer.extraction import read_file
from reviewer.review.opening import create_project, open_project
from reviewer.review.revisions.revision import Revision
from reviewer.review.revisions.sources import compare_sources, follow_source, located, source_faults
from tests.review.projects import PUMP, write_csv

MORE = PUMP | {"R-7": "The lamp shall glow for TBD seconds."}
OTHER = PUMP | {"R-8": "The horn shall sound for 2 s."}
RELEASED = Path(__file__).parents[2] / "fixtures" / "format-1" / "revised.review"
LAYOUTS = [
    ("p.review", "spec.csv"),
    ("p.review", "specs/spec.csv"),
    ("reviews/p.review", "spec.csv"),
    ("docs/reviews/p.review", "specs/spec.csv"),
]


def write(path, rows=PUMP):
    path.parent.mkdir(parents=True, exist_ok=True)
    return write_csv(path, rows)


def start(project, source, *, is_recorded=True):
    project.parent.mkdir(parents=True, exist_ok=True)
    create_project(project, read_file(source), source).close()
    if not is_recorded:
        forget_paths(project)
    return project


def forget_paths(project):
    """As in format 1, which has only the absolute path."""
    with contextlib.closing(sqlite3.connect(project)) as connection, connection:
        assert connection.execute("DELETE FROM properties WHERE name = 'source_paths'").rowcount


def revise(project, source):
    with open_project(project) as review:
        Revision(review, *review.state.documents.values(), read_file(source), source)({}).perform(review)


def states_of(project):
    with open_project(project, read_only=True) as review:
        return compare_sources(review, review.state.documents_in_order())


def changed(project):
    states = states_of(project)
    assert (states.missing, states.unreadable) == ([], [])
    return [source.path for source in states.changed]


def faults(project):
    with open_project(project, read_only=True) as review:
        return source_faults(review)


@pytest.mark.parametrize("is_recorded", [True, False])
@pytest.mark.parametrize(("project", "source"), LAYOUTS)
def test_each_checkout_answers_for_its_own_source(tmp_path, project, source, is_recorded):
    first, second = tmp_path / "first", tmp_path / "ci" / "second"
    start(first / project, write(first / source), is_recorded=is_recorded)
    shutil.copytree(first, second)
    write(first / source, MORE)
    assert (changed(first / project), changed(second / project)) == ([first / source], [])
    write(first / source)
    write(second / source, MORE)
    assert (changed(first / project), changed(second / project)) == ([], [second / source])
    shutil.rmtree(first)
    assert changed(second / project) == [second / source]


def test_the_command_in_the_error_brings_the_source_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project = start(tmp_path / "p.review", source := write(tmp_path / "my specs" / "spec.csv"))
    write(source, MORE)
    (error,), _ = faults(project)
    program, *arguments = (word.strip('"') for word in shlex.split(error.partition("with: ")[2], posix=os.name != "nt"))
    assert (program, main(arguments), faults(project)) == ("reviewer", 0, ([], []))


def test_a_format_1_project_from_windows_finds_its_source_and_so_does_its_copy(tmp_path):
    (folder := tmp_path / "checkout" / "reviews").mkdir(parents=True)
    project, source = Path(shutil.copy(RELEASED, folder)), write(folder.with_name("specs") / "sample.csv")
    with open_project(project) as review:
        (document,) = review.state.documents.values()
        assert document.path.endswith(r"\lockers\specs\sample.csv")
        source.write_bytes(review.source(document).replace(b"\n", b"\r\n"))
        assert [Path(found.path) for found in located(review)] == [source]
        review.file.continue_in(tmp_path / "copy.review")
    assert changed(project) == changed(tmp_path / "copy.review") == []
    write(source)
    assert changed(project) == changed(tmp_path / "copy.review") == [source]


def test_a_saved_copy_finds_the_source_from_its_own_folder(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    (first / "a" / "b" / "c").mkdir(parents=True)
    with open_project(start(first / "p.review", write(first / "spec.csv"))) as review:
        review.file.continue_in(first / "a/b/c/p.review")
    write(first / "a/b/c/spec.csv", OTHER)
    shutil.copytree(first, second)
    write(second / "spec.csv", MORE)
    assert (changed(first / "a/b/c/p.review"), changed(second / "a/b/c/p.review")) == ([], [second / "spec.csv"])


def test_line_ends_that_git_converted_are_no_change(tmp_path):
    source = write(
        tmp_path / "spec.csv", PUMP | {"R-7": "The lamp shall glow\nand blink."}
    )  # both kinds, as from Excel
    project, unix = start(tmp_path / "p.review", source), source.read_bytes().replace(b"\r\n", b"\n")
    for data in (unix, unix.replace(b"\n", b"\r\n")):
        source.write_bytes(data)
        assert changed(project) == []


def test_a_source_that_cannot_be_read_does_not_pass(tmp_path):
    project = start(tmp_path / "p.review", write(tmp_path / "spec.csv"))
    (tmp_path / "spec.csv").write_bytes(b"")
    (error,), notes = faults(project)
    assert ("it is empty" in error, notes) == (True, [])


def test_a_project_that_travels_alone_gets_a_note_and_pasted_text_none(tmp_path):
    project = start(tmp_path / "p.review", source := write(tmp_path / "spec.csv"))
    create_project(tmp_path / "pasted.review", read_file(source), None).close()
    source.unlink()
    errors, (note,) = faults(project)
    assert (errors, "spec.csv was not found" in note, faults(tmp_path / "pasted.review")) == ([], True, ([], []))


@pytest.mark.parametrize("is_recorded", [True, False])
@pytest.mark.parametrize("newer", ["work/spec-v2.csv", "mail/spec.csv"])
def test_the_file_of_an_older_revision_is_no_change(tmp_path, newer, is_recorded):
    project = start(tmp_path / "work" / "p.review", write(tmp_path / "work" / "spec.csv"))
    revise(project, write(tmp_path / newer, MORE))
    if not is_recorded:
        forget_paths(project)
    assert changed(project) == []
    write(tmp_path / newer)
    assert changed(project) == [tmp_path / newer]  # going back is a change


def test_a_namesake_in_the_folder_above_is_not_the_source(tmp_path):
    write(tmp_path / "spec.csv", OTHER)
    assert changed(start(tmp_path / "v2" / "p.review", write(tmp_path / "v2" / "spec.csv"), is_recorded=False)) == []


@pytest.mark.parametrize("mailed", ["spec.csv", "spec-v2.csv"])
def test_a_revision_that_was_saved_over_the_old_file_is_watched_there(tmp_path, mailed):
    project = start(tmp_path / "work" / "p.review", source := write(tmp_path / "work" / "spec.csv"))
    revise(project, attachment := write(tmp_path / "mail" / mailed, MORE))
    (shutil.copy if mailed == source.name else shutil.move)(attachment, source)
    assert changed(project) == []
    write(source, OTHER)
    assert changed(project) == [source]


def test_a_renamed_source_is_watched_once_it_has_been_named(tmp_path):
    project = start(tmp_path / "p.review", write(tmp_path / "spec.csv"))
    renamed = (tmp_path / "spec.csv").rename(tmp_path / "system.csv")
    with open_project(project) as review:
        follow_source(review, *review.state.documents.values(), renamed)
        follow_source(review, *review.state.documents.values(), write(tmp_path / "a mere copy.csv"))
    assert changed(project) == []
    write(renamed, MORE)
    assert changed(project) == [renamed]
