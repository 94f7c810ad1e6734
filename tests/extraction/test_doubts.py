"""A reading says when it is unsure, and is quiet when it is clean."""

import pytest

from reviewer.extraction import marks_for
from reviewer.extraction.signs import GroupSign, Sign, weights
from reviewer.model.specification import DoubtKind, Mark, Role
from tests.extraction.builders import docx, heading, p, read, texts_of, xlsx

TEXTS = [f"The lamp shall flash {count} times on a fault." for count in range(2, 12)]
LINES = [f"L-{number} {text}" for number, text in enumerate(TEXTS, 1)]


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        (LINES, None),
        (TEXTS, None),
        ([f"Need {number} Lamps shall flash." for number in range(10)], DoubtKind.MISSING_IDS),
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


PROSE = [f"The lamp dims itself in room {n} at night." for n in range(5)]


@pytest.mark.parametrize("texts", [PROSE, [text.replace("dims", "will dim") for text in PROSE[:2]]])
def test_prose_that_outweighs_the_obligations_can_be_included_from_its_doubt(texts):
    data = docx(heading("2 Dimming"), *map(p, texts), heading("3 Faults"), *map(p, TEXTS[:4]))
    found = read(data)
    (doubt,) = found.layout.doubts
    assert (doubt.kind, "under 2" in doubt.message) == (DoubtKind.LEFT_OUT, True)
    corrected = read(data, marks=marks_for(found.passages, doubt.passages, Role.REQUIREMENT))
    assert (texts_of(corrected), corrected.layout.doubts) == ([*texts, *TEXTS[:4]], ())


def test_prose_around_identified_requirements_is_only_context():
    assert read(docx(heading("2 Dimming"), *map(p, PROSE * 3), heading("3 Faults"), *map(p, LINES))).layout.doubts == ()


def test_use_cases_that_were_left_out_can_be_included_from_their_doubt():
    cases = (p(f"UC-{n} Leave") + p("Main flow:") + p("1. The driver pays.") + p("2. It opens.") for n in (1, 2))
    data = docx(heading("Lamp"), *map(p, LINES), heading("Gate"), *cases)
    found = read(data)
    (doubt,) = found.layout.doubts
    corrected = read(data, marks=marks_for(found.passages, doubt.passages, Role.REQUIREMENT))
    assert texts_of(corrected)[10:] == ["Main flow:\n1. The driver pays.\n2. It opens."] * 2


@pytest.mark.parametrize(
    ("sheets", "kind"),
    [
        ([["ID", "Requirement"], ["L-1", "\n".join(TEXTS)], ["L-2", TEXTS[0]]], DoubtKind.LONG),
        ([["Basic", "Plus"], *zip(TEXTS[:5], TEXTS[5:], strict=True)], DoubtKind.RIVAL_COLUMN),
        ([["ID", "Requirement"], ["L-1", "The lamp shall give a speci!c sign."]], DoubtKind.UNREAD),
        (
            {
                "List": [["ID", "Requirement"], *(line.split(" ", 1) for line in LINES)],
                "How to answer": [["No", "Step"], ["H-1", "You must answer each row."], ["H-2", "Prices must be net."]],
            },
            DoubtKind.KEPT,
        ),
    ],
)
def test_in_a_workbook(sheets, kind):
    assert [doubt.kind for doubt in read(xlsx(sheets)).layout.doubts] == [kind]


def test_ids_at_the_end_of_titles_raise_a_doubt_and_can_be_taught():
    data = docx(*(p(f"Signal {'abcdefghij'[n]} L_{n}") + p(text) for n, text in enumerate(TEXTS)))
    assert [doubt.kind for doubt in read(data).layout.doubts] == [DoubtKind.MISSING_IDS]
    taught = read(data, id_examples=("L_1",))
    assert [(one.id, one.text) for one in taught.requirements] == [(f"L_{n}", text) for n, text in enumerate(TEXTS)]


def test_prose_that_needs_to_raises_a_doubt_and_one_example_includes_it():
    needs = ["The horn needs to sound twice.", "The horn has to stop at night."]
    data = docx(heading("Lamp"), *map(p, [*LINES, *needs, "It is for those who need to hear.", "It is old and loud."]))
    found = read(data)
    (doubt,) = found.layout.doubts
    assert [found.passages[at].text for at in doubt.passages] == needs
    assert any(note.startswith('2 passages that say "needs to"') for note in found.notes)
    assert texts_of(read(data, marks=(Mark(Role.REQUIREMENT, look=needs[0]),))) == TEXTS + needs


def test_a_scheme_of_ids_that_never_obliges_is_kept_in_doubt():
    users = [f"U-{n} Clerks of grade {n} can be found in every office." for n in (1, 2, 3)]
    found = read(docx(heading("Lamp"), *map(p, users + LINES)))
    (doubt,) = found.layout.doubts
    assert (doubt.kind, [found.passages[at].id for at in doubt.passages]) == (DoubtKind.KEPT, ["U-1", "U-2", "U-3"])
