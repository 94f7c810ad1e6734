"""`revised.review` was written in format 1, which kept in a row's tags what is now in typed fields.

It is the sample, with labels, a trained classifier model, pragmatic results, a rejected rewrite, two merged workbooks,
two revisions, and a last label that was undone.
"""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from reviewer.__main__ import main
from reviewer.model.errors import CannotStore
from reviewer.model.finding import Origin
from reviewer.model.row import LastRevision, RowChange, RowLabel
from reviewer.project import backups, schema
from reviewer.review.opening import open_project
from tests.project.wording import reword

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "revised.review"
WITH_TBD = "After 3 wrong codes, the locker shall block the keypad for TBD minutes."


@pytest.fixture(params=["local", "Dropbox"])
def older(request, tmp_path):
    (tmp_path / request.param).mkdir()
    return Path(shutil.copy(RELEASED, tmp_path / request.param))


def version_of(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def by_id(review):
    return {row.id: row for row in review.state.rows.values()}


@pytest.mark.parametrize("is_written", [False, True])
def test_every_tag_becomes_its_field(older, is_written):
    if is_written:
        with open_project(older) as review:
            review.file.remember("anything", 1)
    with open_project(older) as review:
        rows = by_id(review)
        (tbd,) = review.findings.on_record()
        assert review.file.results(Origin.PRAGMATIC)
    assert (tbd.number, tbd.stage, tbd.finding.text, tbd.finding.tier) == ("F-1", "changed", "TBD", 1)
    assert (tbd.thread[-1].before, tbd.thread[-1].text) == (WITH_TBD, rows["PL-9"].text)
    assert rows["PL-9"].last_revision == LastRevision((RowChange.CHANGED,), WITH_TBD)
    assert rows["PL-30"].last_revision == LastRevision((RowChange.RENUMBERED,), old_id="PL-17")
    assert rows["PL-19"].last_revision == LastRevision((RowChange.REMOVED,), rows["PL-19"].text, dropped_in=3)
    assert (rows["PL-20"].last_revision, rows["PL-20"].is_dropped) == (LastRevision(dropped_in=2), True)
    summaries = {
        "PL-3": "other cells",
        "PL-5": "restored",
        "PL-6": "changed, yours kept",
        "PL-11": "moved, other cells",
        "PL-22": "new",
    }
    assert {name: rows[name].last_revision.summary for name in summaries} == summaries
    assert (rows["PL-9"].label, rows["PL-14"].label) == (RowLabel(WITH_TBD, is_ambiguous=True), None)
    assert rows["PL-1"].label == RowLabel(rows["PL-1"].text, is_ambiguous=False)
    assert (len(rows["PL-1"].merged_files), rows["PL-1"].comment) == (2, "Größe prüfen")
    assert rows["PL-13"].rejected_rewrite == "The screen shall be “legible” at 100,000 lux."


def test_undo_redo_and_the_history_hold_the_tags_too(older):
    with open_project(older) as review:
        review.redo()
        last = by_id(review)
        assert last["PL-14"].label.is_ambiguous
        history = [action.changes[0].after for action in review.file.history(last["PL-1"].key)]
        assert [(row.label is not None, len(row.merged_files)) for row in history[:3]] == [
            (True, 0),
            (True, 1),
            (True, 2),
        ]
        review.undo()
        review.undo()
        assert by_id(review)["PL-5"].last_revision == LastRevision(
            (RowChange.REMOVED,), last["PL-5"].text, dropped_in=2
        )
        while review.undo():
            pass
        assert {
            (row.last_revision, row.label, row.merged_files, row.rejected_rewrite) for row in by_id(review).values()
        } == {(LastRevision(), None, (), "")}
        while review.redo():
            pass
    with open_project(older) as review:
        assert by_id(review) == last


def test_checking_uses_the_stored_results_and_model_and_leaves_the_file_as_it_is(older, capsys):
    assert main(["check", str(older), "--all"]) == 1
    assert "What exactly counts as “time” here?" in capsys.readouterr().out
    assert main(["classifier", "status", str(older)]) == 0
    assert "Analyst" in capsys.readouterr().out
    assert (older.read_bytes(), list(older.parent.iterdir())) == (RELEASED.read_bytes(), [older])
    assert backups.backups_of(older) == []


def test_the_first_change_backs_the_file_up_and_migrates_it(older):
    with open_project(older) as review:
        secret = review.file.secret
        reword(review, "Changed.")
    (backup,) = (backup for backup in backups.backups_of(older) if backup.kind is backups.BackupKind.BEFORE_MIGRATION)
    assert (version_of(older), version_of(backup.path)) == (schema.VERSION, 1)
    with open_project(older) as review:
        assert review.file.secret == secret != ""


def test_a_migration_that_fills_the_disk_leaves_the_older_format_and_work_goes_on_in_a_copy(older, tmp_path):
    with open_project(older) as review:
        with review.file._session.database.transaction() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        with pytest.raises(CannotStore, match="the disk is full"):
            reword(review, "Changed.")
        review.file.continue_in(tmp_path / "copy.review")
        reword(review, "Changed.")
    assert (version_of(older), version_of(tmp_path / "copy.review")) == (1, schema.VERSION)


def test_undoing_a_split_takes_the_number_back_and_no_finding_stays_a_maybe(tmp_path):
    """In format 1, a finding was confirmed, split off into R-1-2, and merged into R-0."""
    path = shutil.copy(RELEASED.parents[1] / "split-1" / "split.review", tmp_path)
    with open_project(Path(path)) as review:

        def record():
            return [(one.number, review.state.rows[one.requirement].id) for one in review.findings.on_record()]

        assert review.findings.on_record()[0].finding.message == "“detailed” is too vague to test."
        for step, shown_id in (
            (review.undo, "R-1-2"),
            (review.undo, "R-1"),
            (review.redo, "R-1-2"),
            (review.redo, "R-0"),
        ):
            assert (bool(step()), record()) == (True, [("F-1", shown_id)])
