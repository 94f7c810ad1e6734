import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.model_file import decode_model, encode_model
from reviewer.detectors.learning.lesson import Lesson
from reviewer.model.errors import ReviewerError

MODEL = ClassifierModel(
    25, "Åsa", "2026-01-02", {"bias": 0.5}, {"park": 1.25, "größe": 1e-05}, (0.125,) * 384, {"0a1b2c3d": 0.0}
)
TEXT = encode_model(MODEL)


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes)


@pytest.mark.parametrize("text", [TEXT, TEXT.replace("\n", "\r\n"), json.dumps(json.loads(TEXT), sort_keys=True)])
def test_a_model_survives_the_way_to_a_colleague(text):
    assert encode_model(decode_model(text, "it")).count("\n") == TEXT.count("\n")
    assert decode_model(text, "it").words == MODEL.words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ID,Text", "not a classifier model"),
        ("[" * 100_000, "not a classifier model"),
        ('{"format": "other", "version": 1}', "not a classifier model"),
        (TEXT[:-200], "damaged"),
        (TEXT.replace("1.25", "1.26"), "damaged"),
        (edited(model=None), "damaged"),
        (edited(version=3), "later release"),
        (edited(embedding="other"), "another embedding model"),
        (encode_model(replace(MODEL, vector=(1.0,))), "damaged"),
        (encode_model(replace(MODEL, signals={"bias": 1e300})), "damaged"),
        (encode_model(replace(MODEL, signals={"bias": float("nan")})), "damaged"),
        (encode_model(replace(MODEL, lesson=Lesson({"0a1b2c3d": 1e300}, 3))), "damaged"),
        (encode_model(ClassifierModel()), "damaged"),
    ],
    ids=range(13),
)
def test_a_damaged_or_foreign_file_is_refused(text, cause):
    with pytest.raises(ReviewerError, match=f"Cannot use team.classifier: .*{cause}"):
        decode_model(text, "team.classifier")


@given(st.integers(0, len(TEXT) - 1), st.characters(codec="utf-8"))
def test_no_changed_character_changes_the_model_unnoticed(place, character):
    try:
        model = decode_model(TEXT[:place] + character + TEXT[place + 1 :], "it")
    except ReviewerError:
        return
    assert encode_model(model) == TEXT
