from dataclasses import replace

import pytest

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.model.decision import State
from reviewer.model.errors import ReviewerError
from reviewer.review import editing, triage
from reviewer.review.checking import check_fully
from reviewer.review.classifying import jobs, labels, learning, models
from reviewer.review.classifying.running import classify_fully
from reviewer.review.opening import open_project
from tests.detectors.classifier.material import EXACT, HOUSE, UNSEEN, VAGUE, silence_rules

RULE = "likely-ambiguous"
pytestmark = pytest.mark.usefixtures("embedding_model")


def advisory(scores, key):
    scores.refresh()
    return [judged for judged in scores.review.findings.of(key) if judged.finding.rule == RULE]


@pytest.fixture
def embedded(monkeypatch):
    """The texts that have been embedded."""
    texts, read = [], jobs.read
    monkeypatch.setattr(jobs, "read", lambda folder, given, *rest: texts.extend(given) or read(folder, given, *rest))
    return texts


def test_the_finding_stands_only_where_no_rule_does_and_never_blocks(new_review):
    review = new_review(VAGUE, EXACT, "Deleted")
    vague, exact, deleted = review.state.order
    scores = classify_fully(review)
    assert [scores.of(row).is_ambiguous for row in review.state.live_rows()] == [True, False, False]
    assert advisory(scores, vague) == []
    silence_rules(review, vague)
    (judged,) = advisory(scores, vague)
    assert (judged.finding.tier, judged.finding.text in ("user-friendly", "intuitive")) == (2, True)
    assert advisory(scores, exact) == advisory(scores, deleted) == []

    triage.move_rule(review, RULE, 1)
    assert not advisory(scores, vague)[0].blocks
    triage.switch_rule(review, RULE, False)
    assert advisory(scores, vague) == []
    review.undo()
    labels.mark(review, [vague], False)
    assert advisory(scores, vague) == []
    review.undo()
    assert len(advisory(scores, vague)) == 1


def test_a_dismissal_outlives_a_model_that_blames_another_word_and_is_a_label(new_review):
    review = new_review(VAGUE)
    (key,) = review.state.order
    silence_rules(review, key)
    scores = classify_fully(review)
    triage.decide(review, advisory(scores, key), State.DISMISSED)
    models.take_up(review, ClassifierModel(20, words={"screen": 90.0}, vector=[0.0] * 384))
    scores.reload_model()
    assert [judged.state for judged in advisory(scores, key)] == [State.DISMISSED]
    assert VAGUE[slice(*scores.drivers(scores.of(review.state.rows[key]))[0])] == "screen"
    assert labels.labels_in(review) == [labels.Label(key, VAGUE, is_ambiguous=False, is_marked=False)]


def test_a_text_is_embedded_once_and_a_cached_project_needs_no_model(new_review, embedded, monkeypatch, english_model):
    review = new_review(VAGUE, EXACT, VAGUE)
    first = classify_fully(review).of(review.state.live_rows()[0]).probability
    assert sorted(embedded) == sorted([VAGUE, EXACT])
    editing.edit_text(review, review.state.order[1], UNSEEN)
    check_fully(review)
    classify_fully(review)
    assert embedded[2:] == [UNSEEN]
    review.close()
    monkeypatch.setenv("REVIEWER_MODELS", str(english_model))
    with open_project(review.file.path) as again:
        check_fully(again)
        assert classify_fully(again).of(again.state.live_rows()[0]).probability == first
    assert len(embedded) == 3


def test_a_label_still_teaches_after_its_row_is_fixed(new_review):
    review = new_review(*HOUSE, UNSEEN)
    keys = dict(zip([*HOUSE, UNSEEN], review.state.order, strict=True))
    for text, label in HOUSE.items():
        labels.mark(review, [keys[text]], label)
        if label:
            editing.edit_text(review, keys[text], f"{text[:-1]} in bay 4.")
    check_fully(review)
    scores = classify_fully(review)
    assert labels.current_label(review, review.state.live_rows()[0]) is None
    trial = jobs.train(learning.lessons(scores), scores.model, review.state.profile)
    assert trial.is_better
    assert "bay" not in trial.model.words
    suggested = learning.Judged(scores).suggestions(99)
    assert len(suggested) == sum(HOUSE.values()) + 1


def test_models_are_taken_back_in_turn_and_a_damaged_one_gives_way(new_review):
    review = new_review(EXACT)
    one = ClassifierModel(20, signals={"bias": 20.0}, vector=[0.0] * 384)
    for model in (one, one, replace(one, labels=30)):
        models.take_up(review, model)
    models.take_back(review)
    assert models.current_model(review).labels == 20
    assert classify_fully(review).of(review.state.live_rows()[0]).is_ambiguous
    review.file.remember("classifier.models", [models.stored_models(review)[0][:-50]])
    scores = classify_fully(review)
    assert "damaged" in scores.problem
    assert not scores.of(review.state.live_rows()[0]).is_ambiguous
    models.take_back(review)
    with pytest.raises(ReviewerError, match="none to take back"):
        models.take_back(review)
