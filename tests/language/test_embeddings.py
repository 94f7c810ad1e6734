import os

import numpy as np
import pytest

from reviewer.language.embeddings import MAX_TOKENS, Embedder
from reviewer.model.errors import Cancelled, ReviewerError

TEXTS = ["The system must respond quickly.", "Invoices are archived yearly, in Zürich.", "It shall answer fast.", ""]


@pytest.fixture(scope="module")
def embedder(fetched_embedding_model):
    return Embedder(fetched_embedding_model, threads=1)


def test_like_meanings_lie_close_whatever_the_batch(embedder):
    vectors = embedder.embed(TEXTS)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[2] > vectors[0] @ vectors[1] + 0.2
    assert np.vstack([embedder.embed([text]) for text in TEXTS]) == pytest.approx(vectors, abs=1e-5)
    assert embedder.embed([]).shape == (0, 384)


def test_words_keep_their_places_and_give_the_same_vector(embedder):
    embedded = embedder.embed_words(TEXTS)
    assert [TEXTS[1][start:end] for start, end in embedded[1].spans][-4:] == [",", "in", "Zürich", "."]
    assert [each.states.shape for each in embedded] == [(len(each.spans), 384) for each in embedded]
    assert np.array([each.vector for each in embedded]) == pytest.approx(embedder.embed(TEXTS), abs=1e-5)


def test_a_long_text_is_counted_whole_and_read_in_part(embedder):
    text = "pump " * 1000
    assert embedder.count_tokens(text) == 1000
    assert len(embedder.embed_words([text])[0].spans) == MAX_TOKENS - 2
    assert embedder.embed([text]) == pytest.approx(embedder.embed([text + "valve"]))


def test_odd_text_is_only_text(embedder):
    assert embedder.tokenizer.token_to_id("[SEP]") not in embedder.token_ids("a [SEP] b \ud800")


def test_it_can_be_cancelled(embedder):
    def cancel(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        embedder.embed(TEXTS * 100, cancel)


def test_a_damaged_model_is_named_and_telemetry_is_off(tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    (tmp_path / "tokenizer.json").write_text("{")
    with pytest.raises(ReviewerError, match="damaged"):
        Embedder(tmp_path)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
