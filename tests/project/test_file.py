"""The file's format, and what happens when the file or its disk is not as it should be."""

import contextlib
import os
import shutil
import sqlite3
import time
from pathlib import Path

import psutil
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from reviewer.host.files import replacing
from reviewer.model.errors import CannotStore, Damaged, ReviewerError
from reviewer.project import backups, schema
from reviewer.project.database import Database
from reviewer.review.opening import open_project
from tests.project.mishaps import fill_disk, lose_folder
from tests.project.wording import first_text, reword


def pragma(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"PRAGMA {statement}").fetchone()


def test_the_migrations_make_the_schema_in_one_rollback_journal_file(new_project):
    path = new_project()
    with contextlib.closing(Database(path)) as database, database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    assert (pragma(path, "journal_mode"), pragma(path, "user_version")) == (("delete",), (schema.VERSION,))
    assert list(path.parent.iterdir()) == [path]


def test_a_newer_format_is_refused_untouched(new_project):
    path = new_project()
    pragma(path, f"user_version = {schema.VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(ReviewerError, match="a newer Requirements Reviewer saved it"):
        open_project(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"\0" * 200 + data[200:],
        lambda data: data[:-8192] + b"\xff" * 8192,
        lambda data: data.replace(b'"id_is_stable"', b'"id_is_stable]'),
    ],
)
def test_a_damaged_project_is_never_written_to_and_its_newest_good_backup_restores(new_project, damage):
    path = new_project()
    for text in ("Older.", "Newer.", "Newest."):
        with open_project(path) as review:
            reword(review, text)
    for backup in backups.backups_of(path)[:1]:
        backup.path.write_bytes(b"also damaged")
    path.write_bytes(broken := damage(path.read_bytes()))
    with pytest.raises(Damaged, match=r"spec\.review: it is damaged.* A backup of"):
        open_project(path)
    assert path.read_bytes() == broken
    backups.restore(path, backups.newest_good_backup(path), replace_damaged=True)
    assert (first_text(path), path.with_stem("spec (damaged)").read_bytes()) == ("Newer.", broken)


@pytest.mark.parametrize("damage", ["decisions SET state = 'unheard of'", "changes SET after = '{'"])
def test_a_project_is_let_go_when_damage_is_met_halfway_through_a_table(tmp_path, damage):
    def read_all():
        with open_project(path) as review:
            return [review.file.history(key) for key in review.state.order]

    path = Path(shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-2" / "followed.review", tmp_path))
    with open_project(path) as review:
        reword(review, "Newer.")
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"UPDATE {damage}")
    with pytest.raises(Damaged) as raised:  # the window, too, holds the error while it offers the backup
        read_all()
    assert path not in {Path(file.path) for file in psutil.Process().open_files()}
    assert backups.restore(raised.value.project, backups.newest_good_backup(path), replace_damaged=True) == path
    assert first_text(path) == "Newer."


def test_backups_rotate_and_reading_makes_none(new_project):
    path = new_project()
    open_project(path).close()
    assert backups.backups_of(path) == []
    for number in range(6):
        with open_project(path) as review:
            reword(review, f"Text {number}.")
    kept = backups.backups_of(path)
    assert len(kept) in (5, 6)  # six only when the test runs over midnight
    assert first_text(backups.restore(path, kept[0])) == "Text 5."


def test_a_copy_made_while_it_is_open_is_whole(new_project, tmp_path):
    with open_project(new_project()) as review:
        reword(review, "Committed.")
        assert first_text(shutil.copy(review.file.path, tmp_path / "mailed.review")) == "Committed."


def test_a_project_stays_usable_after_ctrl_c_in_the_middle_of_a_write(new_project):
    def interrupt(*_):
        raise KeyboardInterrupt

    with open_project(new_project()) as review:
        reword(review, "Kept.")
        event.listen(review.file._session.database._engine, "do_execute", interrupt, once=True)
        with pytest.raises(KeyboardInterrupt):
            reword(review, "Cut short.")
        assert review.file.undo_and_redo_titles()[0]
        reword(review, "Done afterwards.")
    assert first_text(review.file.path) == "Done afterwards."


@pytest.mark.parametrize(("mishap", "said"), [(fill_disk, "the disk is full"), (lose_folder, "moved or deleted")])
def test_after_a_mishap_nothing_is_shown_as_done_and_work_goes_on_in_a_copy(new_project, tmp_path, mishap, said):
    with open_project(new_project()) as review:
        reword(review, "Before.")
        mishap(review)
        with pytest.raises(CannotStore, match=said):
            reword(review, "Long. " * 5000)
        assert review.state.live_rows()[0].text == "Before."
        review.file.continue_in(tmp_path / "elsewhere.review")
        reword(review, "After.")
        review.undo()
    assert first_text(tmp_path / "elsewhere.review") == "Before."


def test_drafts_that_a_crash_left_are_swept_up_later(tmp_path):
    old, recent, theirs = (tmp_path / name for name in (".reviewer-1.tmp.xlsx", ".reviewer-2.tmp.xlsx", ".other.tmp"))
    for path, age in ((old, 7200), (recent, 5), (theirs, 7200)):
        path.touch()
        os.utime(path, (time.time() - age,) * 2)
    with replacing(tmp_path / "out.xlsx"):
        pass
    assert [path.exists() for path in (old, recent, theirs)] == [False, True, True]
