from hypothesis import given
from hypothesis import strategies as st

from reviewer.model.spans import compare, follow

texts = st.lists(st.sampled_from(["the ", "pump", "fast ", " ", ", ", "\n", "😀", "é", "stop "]), max_size=14).map(
    "".join
)


@given(texts, texts)
def test_the_pieces_spell_both_texts(old, new):
    pieces = compare(old, new)
    assert "".join(old[piece.old_start : piece.old_end] for piece in pieces) == old
    assert "".join(new[piece.new_start : piece.new_end] for piece in pieces) == new
    assert all(old[p.old_start : p.old_end] == new[p.new_start : p.new_end] for p in pieces if p.same)


def test_a_span_follows_its_words_or_what_replaced_them():
    old = "The pump shall stop quickly."
    for new, expected in {
        "In winter, the big pump shall stop quickly.": "quickly",
        "The pump shall stop quickly and quietly.": "quickly",
        "The pump shall stop in 2 s.": "in 2 s",
        "The pump shall stop.": "",
    }.items():
        assert new[slice(*follow(old, new, 20, 27))] == expected


def test_a_huge_rewrite_is_one_replacement():
    old, new = (" ".join(f"{letter}{n % 7}" for n in range(4000)) for letter in "ab")
    assert [piece.same for piece in compare(f"Start {old} end", f"Start {new} end")] == [True, False, True]


def test_spans_follow_a_replacement_all_through_a_long_text():
    old = "The pump shall stop quickly. " * 500
    new = old.replace("pump", "cooling fan")
    assert [follow(old, new, 29 * n + 20, 29 * n + 27) for n in range(500)] == [
        (36 * n + 27, 36 * n + 34) for n in range(500)
    ]
