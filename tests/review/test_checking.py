"""The real worker processes."""

import contextlib
import os
import signal
import threading

import pytest

from reviewer.analysis import queue, scheduler, worker
from reviewer.detectors.detector import Detector, Task
from reviewer.detectors.rules.detector import DocumentRules, RowRules
from reviewer.language.models import FOLDER_VARIABLE
from reviewer.model.checks import Detections, RowResult
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding, Origin
from reviewer.review import editing, restructuring
from reviewer.review.checking import Checker, check_fully
from reviewer.review.columns import columns_of
from reviewer.review.opening import open_project

MANY = [f"Pump {number} shall stop in TBD s." for number in range(120)]


@contextlib.contextmanager
def checking(review):
    woken = threading.Event()

    def run_until(is_done):
        while not is_done():
            woken.wait(1)
            woken.clear()
            checker.poll()

    with contextlib.closing(Checker(review, woken.set)) as checker:
        yield checker, run_until


def rules_in(review, number):
    return [judged.finding.rule for judged in review.findings.of(review.state.order[number])]


def test_hurried_rows_come_first_and_a_stale_result_is_dropped(new_review):
    review = new_review(*MANY, check=False)
    first, last = review.state.order[0], review.state.order[-1]
    with checking(review) as (checker, run_until):
        checker.hurry([last])
        checker.poll()  # the worker now has the first row's old text
        editing.edit_text(review, first, "The first pump shall stop if possible.")
        run_until(lambda: review.findings.is_checked(last))
        assert checker.unchecked > 50
        assert rules_in(review, 0) == []
        run_until(lambda: not checker.is_busy)
    assert "loophole" in rules_in(review, 0)
    assert "placeholder" not in rules_in(review, 0)


def test_a_dead_worker_is_restarted_and_no_row_is_skipped(new_review):
    review = new_review(*MANY, check=False)
    with checking(review) as (checker, run_until):
        run_until(lambda: checker.unchecked < len(MANY))
        os.kill(checker.scheduler.queue_of(RowRules).workers[0].pid, signal.SIGTERM)
        run_until(lambda: not checker.is_busy)
        assert checker.restarts == 1
    assert all("placeholder" in rules_in(review, number) for number in range(len(MANY)))


def test_the_worker_across_rows_follows_edits_and_deletions_and_survives_its_death(new_review, monkeypatch):
    monkeypatch.setattr(worker, "SHARED_AT_ONCE", 7)
    monkeypatch.setattr(queue, "SHARED_AT_ONCE", 7)
    review = new_review(*MANY[:40], check=False)
    keys = list(review.state.order)

    def duplicates():
        run_until(lambda: not checker.is_busy)
        found = review.findings.everywhere()
        return {judged.requirement for judged in found if judged.finding.rule == "exact-duplicate"}

    with checking(review) as (checker, run_until):
        assert duplicates() == set()
        editing.edit_text(review, keys[30], MANY[2])
        assert duplicates() == {keys[30]}
        os.kill(checker.scheduler.queue_of(DocumentRules).workers[0].pid, signal.SIGTERM)
        editing.edit_text(review, keys[31], MANY[3])
        assert duplicates() == {keys[30], keys[31]}
        restructuring.delete_rows(review, [keys[2]])
        assert duplicates() == {keys[31]}
        review.undo()
        editing.edit_text(review, keys[31], "The valve shall open.")
        assert duplicates() == {keys[30]}


def test_cancel_stops_and_resume_finishes(new_review):
    review = new_review(*MANY, check=False)
    with checking(review) as (checker, run_until):
        checker.scheduler.cancel(Origin.RULE)
        checker.poll()
        assert (checker.is_busy, checker.unchecked) == (False, len(MANY))
        checker.scheduler.resume(Origin.RULE)
        run_until(lambda: not checker.is_busy)
        assert checker.unchecked == 0


def test_a_checked_project_reopens_without_the_parser(new_review, monkeypatch, tmp_path):
    review = new_review("The pump should stop.", "The pump should stop.", check=False)
    check_fully(review)
    expected = list(review.findings.everywhere())
    assert "exact-duplicate" in rules_in(review, 1)
    review.close()
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with open_project(review.file.path) as reopened:
        check_fully(reopened)
        assert list(reopened.findings.everywhere()) == expected
        editing.edit_text(reopened, reopened.state.order[0], "New words.")
        with pytest.raises(ReviewerError, match="does not hold"):
            check_fully(reopened)


def test_a_damaged_model_is_named(new_review, monkeypatch, tmp_path):
    (tmp_path / "config.cfg").write_text("[nlp")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(ReviewerError, match="Cannot load the language model"):
        check_fully(new_review("The pump shall stop.", check=False))


def first_words(texts, shared, progress):
    return [text.split()[0].encode() if "fatal" not in text else os._exit(1) for text in texts]


class FirstWord(Detector):
    origin, title, batch_size = Origin.CLASSIFIER, "First word", 8

    def follow(self, changes):
        self.news = getattr(self, "news", {})
        return changes.reworded

    def task(self, key):
        return Task(self.state.rows[key].text, self.state.rows[key].text)

    def runner(self):
        return first_words

    def take(self, key, result):
        word = result.decode()
        found = Finding("weak-word", 2, 0, len(word), word, "It comes first.", origin=self.origin)
        self.news[key] = RowResult((found,), cells=(("First", word),)) if word else RowResult(failed=("weak-word",))
        return result or None

    def failure(self, reason):
        return b""

    def report(self):
        news, self.news = self.news, {}
        return Detections(news) if news else None


def test_a_listed_detector_is_scheduled_cached_and_shown_and_a_row_that_kills_it_costs_only_itself(
    new_review, monkeypatch
):
    monkeypatch.setattr(scheduler, "DETECTORS", (*scheduler.DETECTORS[:2], FirstWord))
    review = new_review("Pumps shall stop.", "A fatal row shall stop.", "Valves shall close.", check=False)
    check_fully(review)
    (column,) = (column for column in columns_of(review) if column.title == "First")
    assert list(map(column.value, review.state.live_rows())) == ["Pumps", "", "Valves"]
    assert "weak-word" in rules_in(review, 2)
    assert review.findings.failures() == {"weak-word": 1}
    assert sorted(review.file.results(Origin.CLASSIFIER).values()) == [b"Pumps", b"Valves"]
