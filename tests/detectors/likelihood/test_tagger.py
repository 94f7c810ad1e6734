import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.detectors.likelihood.model import shipped_model
from reviewer.detectors.likelihood.tagger import MODEL_FILE, WORD, Tagger, shipped_tagger
from reviewer.host.folders import resource
from reviewer.model.errors import ReviewerError


@given(st.text(st.characters(), max_size=40))
def test_every_word_of_any_text_gets_a_chance(text):
    tags = shipped_tagger().tag(text)
    assert list(tags.spans) == [word.span() for word in WORD.finditer(text)]
    assert all(0 < tags.chance(word) < 1 for word in range(len(tags.spans)))


def test_the_end_of_a_long_row_is_read_too():
    text = "The gate shall close within 4 s. " * 60 + "The gate shall be user-friendly."
    tags = shipped_tagger().tag(text)
    start, end = tags.spans[tags.peak(0, len(text))]
    assert text[start:end] in "user-friendly"


def test_the_weights_were_fitted_to_this_tagger():
    """Cached results are known by the weights alone."""
    assert hashlib.sha256(resource(*MODEL_FILE).read_bytes()).hexdigest()[:16] in shipped_model().about


def test_a_damaged_file_is_named(tmp_path):
    (path := tmp_path / "tagger.onnx").write_bytes(b"half a file")
    with pytest.raises(ReviewerError, match="is damaged or missing"):
        Tagger(path)
