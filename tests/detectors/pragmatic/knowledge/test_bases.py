from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.detectors.pragmatic.knowledge import bases
from reviewer.detectors.pragmatic.knowledge.bases import DomainBases, best_in_base, build_bases
from reviewer.detectors.pragmatic.knowledge.chunks import OVERLAP_TOKENS, chunk_spans
from reviewer.detectors.pragmatic.knowledge.index import nearest
from reviewer.detectors.pragmatic.knowledge.library import Expertise, all_bases, bases_folder, bases_named
from reviewer.model.errors import Cancelled, ReviewerError
from tests.detectors.pragmatic.fixtures import TEXTS


@given(st.integers(0, 10_000), st.integers(1, 5), st.integers(0, 99))
def test_the_nearest_rows_are_those_of_a_full_sort(rows, count, seed):
    chance = np.random.default_rng(seed)
    matrix, queries = chance.standard_normal((rows, 8), np.float32), chance.standard_normal((100, 8), np.float32)
    found, scores = nearest(matrix, queries, count)
    exact = queries @ matrix.T
    assert np.allclose(scores, -np.sort(-exact, axis=1)[:, :count], atol=1e-5)
    assert np.allclose(scores, np.take_along_axis(exact, found, axis=1), atol=1e-5)


@given(st.lists(st.sampled_from(["pump ", "ends. ", "\n", " ", "x" * 90, "水 "]), max_size=300), st.integers(45, 100))
def test_chunks_lose_no_word_and_keep_to_their_size(pieces, size):
    text = "".join(pieces)
    spans = list(chunk_spans(text, size, len))
    covered = {place for start, end in spans for place in range(start, end)}
    assert all(place in covered for place, sign in enumerate(text) if not sign.isspace())
    assert all(len("".join(text[start:end].split())) <= size for start, end in spans)


def test_minilm_reads_each_chunk_whole_and_neighbours_overlap(embedder):
    text = " ".join(f"Hygrometer {n} reports 3.5 g/m³ (absolute)." for n in range(200))
    spans = list(chunk_spans(text, embedder.chunk_tokens, embedder.count_tokens))
    assert 230 < max(embedder.count_tokens(text[start:end]) for start, end in spans) <= 254
    shared = [embedder.count_tokens(text[start:end]) for (_, end), (start, _) in pairwise(spans)]
    assert all(OVERLAP_TOKENS - 8 < count <= OVERLAP_TOKENS for count in shared)


def test_each_base_holds_those_below_it(embedder):
    info = build_bases("Plant", [*TEXTS, replace(TEXTS[0], level=Expertise.EXPERT)], embedder, "a test")
    assert info.chunks == (4, 4, 4)
    (added,) = DomainBases(bases_named("plant")).search(embedder.embed(["real time"]), 3)
    assert [{found.chunk.level for found in best} for best in added] == [{0}, {1}, {2}]
    expert = best_in_base(added, Expertise.EXPERT, 3)
    assert {found.chunk.title for found in expert} == {"Real time", "Sales dashboard", "Interrupt deadline"}


def test_a_cancelled_build_keeps_the_old_bases_and_resumes(embedder, monkeypatch):
    old, embedded, embed = build_bases("Plant", TEXTS[:1], embedder, "a test"), [], embedder.embed
    monkeypatch.setattr(bases, "_AT_ONCE", 4)
    monkeypatch.setattr(embedder, "embed", lambda texts: embedded.extend(texts) or embed(texts))

    def cancel(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        build_bases("Plant", TEXTS, embedder, "a test", progress=cancel)
    assert (all_bases(), list(bases_folder().iterdir())) == ([old], [old.folder])
    new = build_bases("Plant", TEXTS, embedder, "a test")
    assert len(embedded) == len(TEXTS)
    assert list(bases_folder().iterdir()) == [new.folder]


@pytest.mark.parametrize("name", [bases.VECTORS, bases.CHUNKS])
def test_damaged_bases_say_so(embedder, name):
    info = build_bases("Plant", TEXTS[:2], embedder, "a test")
    (info.folder / name).write_bytes(b"cut")
    with pytest.raises(ReviewerError, match="Build them again"):
        DomainBases(info).search(embedder.embed(["backup"]), 3)
