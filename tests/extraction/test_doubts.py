"""A reading says when it is unsure, and is quiet when it is clean."""

import pytest

from reviewer.extraction.signs import GroupSign, Sign, weights
from reviewer.model.specification import DoubtKind
from tests.extraction.builders import docx, heading, p, read, xlsx

TEXTS = [f"The lamp shall flash {count} times on a fault." for count in range(2, 12)]
LINES = [f"L-{number} {text}" for number, text in enumerate(TEXTS, 1)]


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        (LINES, None),
        (TEXTS, None),
        ([f"Need {number} {text}" for number, text in enumerate(TEXTS)], DoubtKind.MISSING_IDS),
        ([*LINES[:5], *(f"L-1 {text}" for text in TEXTS[5:])], DoubtKind.REPEATED_IDS),
        (
            [f"L-{n} {text}" for n, text in zip((1, 2, 3, 5, 6, 8, 9, 11, 12, 13), TEXTS, strict=True)],
            DoubtKind.GAPS,
        ),
        (["L-1 Lamp", *TEXTS, "L-2 Horn", "The horn shall sound twice."], DoubtKind.LONG),
        ([*LINES, *(f"Q-{n} The lamp gives a warm light in room {n}." for n in range(3))], DoubtKind.UNUSED_IDS),
    ],
)
def test_in_running_text(lines, kind):
    found = read(docx(heading("Lamp"), *map(p, lines)))
    assert [doubt.kind for doubt in found.layout.doubts] == ([kind] if kind else [])
    assert all(doubt.passages for doubt in found.layout.doubts)


def test_short_statements_point_at_their_rows():
    found = read(xlsx([["ID", "Requirement"], ["L-1", "Lamp"], ["L-2", "Loud horn"], ["L-3", "Fan"]]))
    (doubt,) = found.layout.doubts
    assert (doubt.kind, [found.passages[at].id for at in doubt.passages]) == (DoubtKind.SHORT, ["L-1", "L-2", "L-3"])


def test_an_example_that_fits_nothing():
    (doubt,) = read(docx(*map(p, LINES)), id_examples=("x/1",)).layout.doubts
    assert (doubt.kind, '"x/1"' in doubt.message) == (DoubtKind.UNUSED_CHOICE, True)


def test_each_sign_has_a_weight_and_none_drops_an_obligation_alone():
    assert (set(weights()["group"]), set(weights()["record"])) == (set(GroupSign), set(Sign))
    assert weights()["record"][Sign.OBLIGES] + min(weights()["record"].values()) >= weights()["kept"]


def test_plain_sentences_left_out_among_requirements_without_ids():
    plain = "The lamp dims itself at night."
    found = read(docx(heading("Requirements"), *map(p, TEXTS[:4]), p(plain)))
    (doubt,) = found.layout.doubts
    assert (doubt.kind, [found.passages[at].text for at in doubt.passages]) == (DoubtKind.LEFT_OUT, [plain])


def test_a_choice_that_rests_on_will():
    found = read(docx(heading("Lamp"), p(TEXTS[0]), *(p(text.replace("shall", "will")) for text in TEXTS[1:])))
    assert [(doubt.kind, len(doubt.passages)) for doubt in found.layout.doubts] == [(DoubtKind.NO_OBLIGATIONS, 9)]
