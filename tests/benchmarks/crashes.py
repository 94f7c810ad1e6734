"""Kills the product at random moments, and checks what is left: `python -m tests.benchmarks.crashes [KILLS] [SEED]`.

Each victim is a fork of this process, so it needs a POSIX system. It reports each step on a pipe once the step is
done, as the window would show it. Half of the projects lie in a synced folder. Exits with 1 on any loss.
"""

import contextlib
import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
import zipfile
from collections import Counter
from pathlib import Path

from reviewer.extraction import read_source
from reviewer.formats.exports import write_report
from reviewer.host.folders import HOME_VARIABLE
from reviewer.model.decision import State
from reviewer.model.specification import Source
from reviewer.project import session
from reviewer.review import triage
from reviewer.review.exporting import report_of
from reviewer.review.opening import create_project, open_project
from reviewer.review.revisions.revision import Revision

ROWS, EARLIER_DECISIONS = 200, 5
OLDER = Path(__file__).parents[1] / "fixtures" / "format-1" / "revised.review"


def specification(seconds):
    lines = (f"R-{n},Pump P{n} shall stop within {seconds} s of signal S{n}." for n in range(ROWS))
    return read_source(Source("spec.csv", "\n".join(["ID,Requirement", *lines]).encode()))


FIRST, SECOND = specification(2), specification(3)


def decide(review, number):
    triage.add_finding(review, review.state.order[number], 0, 4, "Which pump?")


def do_import(path, done):
    create_project(path, FIRST, None).close()
    done("imported")


def do_triage(path, done):
    with open_project(path) as review:
        for number in range(EARLIER_DECISIONS, 30):
            decide(review, number)
            done("decided")


def do_merge(path, done):
    with open_project(path) as review:
        Revision(review, *review.state.documents.values(), SECOND, None)({}).perform(review)
        done("merged")


def do_migration(path, done):
    with open_project(path) as review:
        review.redo()  # the first write migrates the file
        done("migrated")


def do_export(path, done):
    with open_project(path) as review:
        write_report(report_of(review), path.with_suffix(".xlsx"))
        done("exported")


WORK = (do_import, do_triage, do_merge, do_migration, do_export)


def run_victim(work, path, kill_after):
    """Return the steps that it reported, and whether it was still at work when it was killed."""
    reading, writing = os.pipe()
    if (pid := os.fork()) == 0:
        status = 1
        try:
            work(path, lambda step: os.write(writing, f"{step} ".encode()))
            status = 0
        finally:
            os._exit(status)
    os.close(writing)
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(pid, signal.SIGKILL)
    status = os.waitpid(pid, 0)[1]
    assert os.WIFSIGNALED(status) or status == 0, f"{work.__name__} failed by itself"
    with os.fdopen(reading) as pipe:
        return Counter(pipe.read().split()), os.WIFSIGNALED(status)


def examine(work, path, steps):
    if work is do_import and not steps and not path.exists():
        return
    with open_project(path) as review:
        assert review.file.read_only_because is None, review.file.read_only_because
        confirmed = sum(judged.state is State.CONFIRMED for judged in review.findings.everywhere())
        expected = 0 if work is do_import else EARLIER_DECISIONS + steps["decided"]
        assert expected <= confirmed <= expected + (work is do_triage), (expected, confirmed)
        revised = sum("within 3 s" in row.text for row in review.state.live_rows())
        assert len(review.state.order) == ROWS
        assert revised in ((ROWS,) if steps["merged"] else (0, ROWS)), revised
    with contextlib.closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("SELECT count(*) FROM decisions").fetchone() == (confirmed,)
    if steps["exported"] or path.with_suffix(".xlsx").exists():
        with zipfile.ZipFile(path.with_suffix(".xlsx")) as workbook:
            assert workbook.testzip() is None


def examine_migrated(path, steps):
    with open_project(path) as review, open_project(OLDER, read_only=True) as expected:
        assert review.file.read_only_because is None, review.file.read_only_because
        is_redone = review.file.undo_and_redo_titles()[1] is None
        assert is_redone or not steps
        if is_redone:
            review.undo()
        assert (review.state.rows, review.state.decisions) == (expected.state.rows, expected.state.decisions)
        assert all(review.file.history(key) == expected.file.history(key) for key in review.state.rows)
    with contextlib.closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def main(kills=200, seed=1):
    chance, killed, lengths = random.Random(seed), Counter(), {}
    session.PUBLISH_EVERY_SECONDS = 0.01  # so that kills also strike while it publishes
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = str(Path(scratch, "home"))
        with create_project(model := Path(scratch, "model.review"), FIRST, None) as review:
            for number in range(EARLIER_DECISIONS):
                decide(review, number)
            write_report(report_of(review), model.with_suffix(".xlsx"))  # loads the writer before any fork
        while killed.total() < kills:
            case = WORK[killed.total() % len(WORK)], chance.choice(("local", "Dropbox"))
            work, path = case[0], Path(tempfile.mkdtemp(dir=scratch), case[1], "spec.review")
            path.parent.mkdir()
            if work is not do_import:
                shutil.copy(OLDER if work is do_migration else model, path)
            start = time.perf_counter()
            steps, was_killed = run_victim(work, path, chance.uniform(0, lengths[case]) if case in lengths else None)
            lengths.setdefault(case, time.perf_counter() - start)
            if work is do_migration:
                examine_migrated(path, steps)
            else:
                examine(work, path, steps)
            killed[work.__name__.removeprefix("do_")] += was_killed
    print(f"{killed.total()} kills, nothing lost: {dict(killed)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
