from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.detectors.learning.lesson import Lesson, learn
from reviewer.detectors.rules.measured import figures
from reviewer.model.decision import Decision, State
from reviewer.model.thread import Closure, Event, EventKind
from reviewer.review import learning, teaching, triage
from reviewer.review.learning import Move, move_of
from reviewer.review.opening import open_project
from tests.detectors.classifier.material import flag, made_up, on_words

ROWS = [f"The gantry shall park crate {number} on the quay." for number in range(6)]


@pytest.fixture
def review(new_review):
    return new_review(*ROWS, check=False)


def taught(review, words, state, count=3):
    triage.decide(review, on_words(review, words)[:count], state)
    review.findings.teach(learning.lesson_of(review.state, review.project), review.state.order)
    return on_words(review, words)[-1]


def test_dismissals_hide_similar_findings_and_no_others(review):
    flag(review, "park")
    flag(review, "quay", rule="comparative")
    assert taught(review, "park", State.DISMISSED, 2).shown
    last = taught(review, "park", State.DISMISSED)
    assert (last.shown, last.state, move_of(last)) == (False, State.OPEN, Move.HIDDEN)
    assert last.finding == made_up(ROWS[-1], "park")
    assert review.findings.less_likely_count() == 3
    assert {(judged.shown, judged.lift) for judged in on_words(review, "quay")} == {(True, 0)}
    review.undo()
    assert taught(review, "park", State.DISMISSED, 0).shown


def test_confirmations_bring_up_less_likely_findings(review):
    flag(review, "park", figures().thresholds.shown - 0.15)
    assert not on_words(review, "park")[-1].shown
    assert move_of(taught(review, "park", State.CONFIRMED)) is Move.SHOWN


def test_a_blocking_finding_is_offered_and_never_hidden(review):
    triage.move_rule(review, "weak-word", 1)
    flag(review, "park")
    last = taught(review, "park", State.DISMISSED)
    assert (last.shown, last.blocks, move_of(last)) == (True, True, Move.DOUBTED)


def test_a_finding_that_sinks_makes_no_room_for_another_on_its_words(review):
    flag(review, "park", figures().thresholds.shown + 0.05)
    flag(review, "shall park", rule="comparative")
    assert not taught(review, "park", State.DISMISSED).shown
    assert not any(judged.shown for judged in on_words(review, "shall park"))


def test_the_lesson_outlasts_closing_and_goes_to_the_next_project_without_its_words(review, new_review, tmp_path):
    flag(review, "park")
    taught(review, "park", State.DISMISSED)
    teaching.export_model(review, file := tmp_path / "team.classifier")
    assert not any(word in file.read_text("utf-8") for word in ("park", "gantry"))
    other = new_review("The ferry shall park the lorry.", check=False)
    teaching.take_up(other, teaching.read_model(file))
    assert "3 decisions" in teaching.current_model(other).title
    for each in (review, other):
        each.close()
        with open_project(each.file.path) as again:
            flag(again, "park")
            assert not on_words(again, "park")[-1].shown


def test_decisions_of_the_released_format_teach_too(review):
    flag(review, "park")
    old = [Decision(key, "wording", "park", State.DISMISSED) for key in review.state.order[:3]]
    lesson = learning.lesson_from(old, learning.LearningChoices(), Lesson())
    assert lesson.lift(made_up(ROWS[0], "park")) < -0.1


@pytest.mark.parametrize(("closure", "was_right"), [(Closure.ACCEPTED, True), (Closure.WITHDRAWN, False)])
def test_closing_a_finding_is_no_dismissal(closure, was_right):
    closed = Decision("key", "wording", "park", State.DISMISSED, thread=(Event(EventKind.CLOSED, "", closure=closure),))
    assert closed.was_right is was_right
    assert replace(closed, state=State.OPEN, thread=()).was_right is None


@given(st.lists(st.floats(0.001, 1), min_size=3, max_size=40), st.booleans(), st.floats(0.001, 1))
def test_decisions_of_one_kind_never_push_the_other_way(likelihoods, is_right, asked):
    lesson = learn([(made_up(ROWS[0], "park", each), is_right) for each in likelihoods], Lesson())
    lift = lesson.lift(made_up(ROWS[0], "park", asked))
    assert 0 <= (lift if is_right else -lift) < 1
