import contextlib
from dataclasses import replace
from functools import partial

import pytest

from reviewer.analysis.worker import Worker
from reviewer.detectors.classifier import labels
from reviewer.detectors.classifier.detector import Classifier
from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.detector import Changes
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Origin
from reviewer.review import editing, teaching, triage
from reviewer.review.checking import Checker, check_fully
from reviewer.review.opening import open_project
from tests.detectors.classifier.material import EXACT, HOUSE, UNSEEN, VAGUE, label, made_up, silence_rules

RULE = "likely-ambiguous"
pytestmark = pytest.mark.usefixtures("embedding_model")


@pytest.fixture
def classified(new_review):
    """Makes a project, and returns it with its classifier and a function that gives a row's advisory findings."""
    with contextlib.ExitStack() as closing:

        def make(*texts):
            review = new_review(*texts, check=False)
            checker = closing.enter_context(contextlib.closing(Checker(review, optional=[Origin.CLASSIFIER])))

            def advisory(key):
                checker.scheduler.follow(Changes())
                for origin in checker.scheduler.origins:
                    checker.wait(origin)
                return [judged for judged in review.findings.of(key) if judged.finding.rule == RULE]

            advisory("")
            return review, checker.scheduler.detector(Classifier), advisory

        yield make


def first_score(review):
    classifier = check_fully(review, [Origin.CLASSIFIER]).detector(Classifier)
    return classifier.rating_of(review.state.live_rows()[0])


def test_the_finding_stands_only_where_no_rule_does_and_never_blocks(classified):
    review, classifier, advisory = classified(VAGUE, EXACT, "Deleted")
    vague, exact, deleted = review.state.order
    assert [listed["ambiguous"] for listed in classifier.details().values()] == [True, False, False]
    assert advisory(vague) == []
    silence_rules(review, vague)
    (judged,) = advisory(vague)
    assert (judged.finding.tier, judged.finding.text in VAGUE[20:]) == (2, True)
    assert advisory(exact) == advisory(deleted) == []

    triage.move_rule(review, RULE, 1)
    assert not advisory(vague)[0].blocks
    triage.switch_rule(review, RULE, False)
    assert advisory(vague) == []
    review.undo()
    label(review, {VAGUE: False})
    assert advisory(vague) == []
    review.undo()
    assert len(advisory(vague)) == 1


def test_a_dismissal_outlives_a_model_that_blames_another_word_and_is_a_label(classified):
    review, classifier, advisory = classified(VAGUE)
    (key,) = review.state.order
    silence_rules(review, key)
    triage.decide(review, advisory(key), State.DISMISSED)
    teaching.take_up(review, ClassifierModel(20, words={"screen": 90.0}, vector=[0.0] * 384))
    classifier.load_model()
    assert [judged.state for judged in advisory(key)] == [State.DISMISSED]
    assert VAGUE[slice(*classifier.model.drivers(classifier.rated[key][0])[0])] == "screen"
    assert labels.labels_in(review.state) == [labels.Label(key, VAGUE, is_ambiguous=False)]


def test_a_text_is_embedded_once_and_a_cached_project_needs_no_model(new_review, monkeypatch, english_model):
    embedded, submit = [], Worker.submit_batch

    def watched(worker, runner, inputs, *rest):
        embedded.extend(text for text in inputs if isinstance(text, str))
        return submit(worker, runner, inputs, *rest)

    monkeypatch.setattr(Worker, "submit_batch", watched)
    review = new_review(VAGUE, EXACT, VAGUE)
    first = first_score(review)
    assert sorted(embedded) == sorted([VAGUE, EXACT])
    editing.edit_text(review, review.state.order[1], UNSEEN)
    first_score(review)
    assert embedded[2:] == [UNSEEN]
    review.close()
    monkeypatch.setenv("REVIEWER_MODELS", str(english_model))
    with open_project(review.file.path) as again:
        assert first_score(again) == first
    assert len(embedded) == 3


def test_a_decision_on_any_finding_trains_it_even_after_the_row_is_fixed(classified):
    review, classifier, advisory = classified(*HOUSE, UNSEEN)
    keys = dict(zip([*HOUSE, UNSEEN], review.state.order, strict=True))
    for text, is_ambiguous in HOUSE.items():
        judged = JudgedFinding(keys[text], made_up(text, "shall"))
        state = State.CONFIRMED if is_ambiguous else State.DISMISSED
        review.perform("Decide", triage.decision_changes(review, [judged], partial(replace, state=state)))
        if is_ambiguous:
            editing.edit_text(review, keys[text], f"{text[:-1]} in bay 4.")
    advisory("")
    assert labels.label_name(review.state, review.state.live_rows()[0]) == ""
    trial = classifier.training()()
    assert trial.is_better
    assert "bay" not in trial.model.words
    suggested = classifier.suggestions(99)
    assert len(suggested) == sum(HOUSE.values()) + 1


def test_models_are_taken_back_in_turn_and_a_damaged_one_gives_way(new_review):
    review = new_review(EXACT)
    one = ClassifierModel(20, signals={"bias": 20.0}, vector=[0.0] * 384)
    for model in (one, one, replace(one, labels=30)):
        teaching.take_up(review, model)
    teaching.take_back(review)
    assert teaching.current_model(review).labels == 20
    assert first_score(review).is_ambiguous
    review.file.remember("classifier.models", [teaching.stored_models(review)[0][:-50]])
    assert "damaged" in check_fully(review, [Origin.CLASSIFIER]).detector(Classifier).problem
    assert not first_score(review).is_ambiguous
    teaching.take_back(review)
    with pytest.raises(ReviewerError, match="none to take back"):
        teaching.take_back(review)
