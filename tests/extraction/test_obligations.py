"""One word in a sentence, a heading, an id, a sheet's name or a type never drops an obligation."""

import csv
import html
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewer.model.specification import DoubtKind, Mark, Role
from tests.extraction.builders import (
    docx,
    heading,
    ids_of,
    lead_ins_of,
    left_out,
    p,
    read,
    reqif,
    rows_of,
    style,
    table,
    texts_of,
    xlsx,
)

SURE = [
    "The valve shall open within 2 s.",
    "The valve shall shut on loss of power.",
    "The controller shall log each movement.",
    "The lamp shall flash twice a second.",
    "The fan shall run for 5 min.",
    "The horn shall sound at 90 dB.",
]
NUMBERED = [f"V-{number} {text}" for number, text in enumerate(SURE, 1)]
ROWS = [["ID", "Requirement"], *(line.split(" ", 1) for line in NUMBERED)]
TITLES = [
    "Inbox",
    "Version control",
    "Approvals",
    "Change log",
    "Revision history",
    "History",
    "Index",
    "Contents",
    "Glossary",
    "Terms",
    "Symbols",
    "References",
    "Copyright",
    "Licence agreement",
    "Legal notices",
    "Disclaimer",
    "Instructions",
    "Legend",
    "Digital signatures",
    "Cover",
    "Conventions",
    "Overview",
    "Scope",
    "Purpose",
    "Background",
    "Introduction",
    "Assumptions",
    "Risks",
    "Open issues",
    "Deleted items",
    "Deprecated",
    "Test equipment",
    "Notes",
    "Examples",
]
SENTENCES = [
    "The display {} indicate the level.",
    "Search terms {} be highlighted.",
    "Key words {} be searchable.",
    "The site {} show a copyright notice on each page.",
    'The footer {} read "All rights reserved".',
    "The operator {} not be liable for a false alarm.",
    "No part of this housing {} exceed 60 °C.",
    "The document {} not be copied to a removable disk.",
    "Use of the horn {} be logged.",
    "Commands {} be accepted if they are to be interpreted as text.",
    "NOTES {} be searchable.",
    "Table 3 Values {} be stored.",
    "When the door opens, the lamp {} turn red.",
]
MODALS = ["shall", "must", "should", "will"]


def markdown(blocks):
    return read("\n\n".join(f"{'#' * level} {text}".strip() for level, text in blocks), "spec.md")


def word(blocks):
    return read(docx(*(heading(text, level) if level else p(text) for level, text in blocks)))


def web_page(blocks):
    tags = [(f"h{level}" if level else "p", html.escape(text)) for level, text in blocks]
    return read("<html>" + "".join(f"<{tag}>{text}</{tag}>" for tag, text in tags))


def plain_text(blocks):
    return read("\n\n".join(f"{text}\n{'=-'[level - 1] * 9}" if level else text for level, text in blocks), "spec.txt")


def sheet(blocks):
    lines = [text.split(" ", 1) if re.match(r"[A-Z]+-\d ", text) else ["", text] for _, text in blocks]
    return read(xlsx([["ID", "Requirement"], *lines]))


FORMATS = [markdown, word, web_page, plain_text, sheet]


def placed(sentence, title, place, level, sure):
    """Two sections of requirements, and one more for the sentence before, between or after them."""
    sections = [
        [(level, name), *((0, text) for text in texts)] for name, texts in (("Valve", sure[:3]), ("Panel", sure[3:]))
    ]
    sections.insert(place, [(level, title), (0, sentence)])
    chapter = [(1, "Functional requirements")] if level == 2 else []
    return [*chapter, *(block for section in sections for block in section)]


def is_kept(sentence, found):
    return any(sentence in text for text in texts_of(found))


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.sampled_from(SENTENCES),
    st.sampled_from(MODALS),
    st.sampled_from(TITLES),
    st.sampled_from([(0, 2), (1, 2), (2, 2), (1, 1), (2, 1)]),
    st.sampled_from([None, "V-9 ", "VC-1 ", "TC-1 ", "AD-1 ", ""]),
    st.sampled_from(FORMATS),
)
def test_an_obligation_among_requirements_is_kept(pattern, modal, title, position, label, build):
    """`label` is None in a document without ids."""
    sentence = pattern.format(modal)
    found = build(placed((label or "") + sentence, title, *position, SURE if label is None else NUMBERED))
    assert all(is_kept(text, found) for text in SURE)
    if label == "" and modal in ("should", "will") and not is_kept(sentence, found):
        # No id, a weaker verb and a section without requirements agree, whatever the heading says.
        assert not is_kept(sentence, build(placed(sentence, "Inbox", *position, NUMBERED)))
        assert [passage.text for passage in found.passages if passage.obliges] == [sentence]
        assert '1 passage that says "should" or "will" was left out' in found.notes[-1]
    else:
        assert is_kept(sentence, found)


def test_labelled_obligations_are_kept_under_any_heading(corpus):
    texts = set()
    for name in ("fr-nfr.csv", "qure.csv", "arta.csv"):
        with (corpus / "labelled" / name).open(encoding="utf-8") as file:
            texts |= {" ".join(line["text"].split()) for line in csv.DictReader(file)}
    sentences = sorted(text for text in texts if re.fullmatch(r"[A-Z][a-z]* [^.:]*\b(?:shall|must) [^.:]*\.", text))
    assert len(sentences) > 500
    chance = random.Random(0)
    lost = []
    for sentence in chance.sample(sentences, 500):
        label = chance.choice([None, "VC-1 ", "TC-1 ", ""])
        title, place = chance.choice(TITLES), chance.randrange(3)
        found = word(placed((label or "") + sentence, title, place, 2, SURE if label is None else NUMBERED))
        if not is_kept(sentence[:40], found):
            lost.append((title, label, sentence))
    assert lost == []


@pytest.mark.parametrize("modal", MODALS)
@pytest.mark.parametrize("sure", [SURE, NUMBERED])
def test_any_modal_beside_the_requirements_is_kept(modal, sure):
    sentence = f"The display {modal} respond within TBD."
    assert texts_of(read(docx(heading("Valve"), *map(p, sure), p(sentence)))) == [*SURE, sentence]


def test_a_doubt_is_raised_until_the_analyst_decides():
    data = docx(*map(p, NUMBERED), heading("Approvals"), p("The manager shall sign each order."))
    found = read(data)
    assert found.layout.kept_in_doubt == ((found.requirements[-1].key, "its section is about the document"),)
    (doubt,) = found.layout.doubts
    assert (doubt.kind, doubt.passages) == (DoubtKind.KEPT, (7,))
    for role, count in ((Role.REQUIREMENT, 7), (Role.LEFT_OUT, 6)):
        decided = read(data, marks=(Mark(role, "The manager shall sign each order."),))
        assert (len(decided.requirements), decided.layout.doubts) == (count, ())


def test_the_items_of_a_row_kept_in_doubt_come_with_it():
    found = read(docx(*map(p, SURE), p("The panel will show:"), p("a) the level"), p("b) TBD")))
    assert lead_ins_of(found) == {"#7(a)": "#7", "#7(b)": "#7"}


def test_a_first_chapter_may_have_the_name_of_front_matter():
    first = heading("Version control"), p("VC-1 The editor shall keep each draft.")
    assert ids_of(read(docx(*first, heading("Valve"), *map(p, NUMBERED))))[0] == "VC-1"


def test_tc_is_an_id_before_an_obligation_only():
    lines = ["TC-1 The heater shall hold 20 °C.", "TC-2 The heater should rest.", "TC-3 Verify that it is warm."]
    assert ids_of(read(docx(*map(p, NUMBERED + lines))))[6:] == ["TC-1", "TC-2"]


@pytest.mark.parametrize("name", TITLES)
@pytest.mark.parametrize("modal", ["shall", "should"])
def test_a_sheet_of_any_name(name, modal):
    row = ["X-1", f"The editor {modal} keep each draft."]
    assert rows_of(read(xlsx({"Valve": ROWS, name: [["ID", "Description"], row]})))[-1] == tuple(row)


@pytest.mark.parametrize("kind", ["Information", "Text", "Definition", "Table", "Task", "Comments", "Heading"])
def test_an_object_of_any_type(kind):
    objects = [*(("Requirement", text) for text in SURE), (kind, "The editor shall keep each draft.")]
    for found in (
        read(reqif([(1, name, {"ReqIF.ForeignID": f"V-{n}", "ReqIF.Text": t}) for n, (name, t) in enumerate(objects)])),
        read(xlsx([["ID", "Type", "Text"], *([f"V-{n}", *each] for n, each in enumerate(objects))])),
    ):
        assert texts_of(found) == [text for _, text in objects]
        assert [doubt for _, doubt in found.layout.kept_in_doubt] == [f'its type is "{kind}"'] * (kind != "Heading")


@pytest.mark.parametrize(
    "block",
    [
        p("The editor shall keep each draft.", "InfoBlue"),
        p("Comments: The editor shall keep each draft."),
        p("[The editor shall keep each draft.]"),
        table(["Keyword", "ID", "Description"], ["Drafts", "V-7", "The editor shall keep each draft."]),
        table(["Test method", "Demo"], ["ID", "V-7"], ["Description", "The editor shall keep each draft."]),
    ],
    ids=["a template's style", "a label", "brackets", "a glossary's header", "a test's field"],
)
def test_one_other_sign(block):
    assert is_kept("The editor shall keep each draft.", read(docx(*map(p, NUMBERED), block, styles=style("InfoBlue"))))


@pytest.mark.parametrize(
    "text",
    [
        'The key words "MUST", "SHALL" and "SHOULD" in this document are to be interpreted as described in RFC 2119.',
        "The word shall indicates a binding provision.",
        "Note: The valve must be cold for this.",
        "This section lists what the supplier must deliver.",
        "Priority: Must have",
    ],
)
def test_what_obliges_nobody_stays_out_even_beside_requirements(text):
    found = read(docx(*map(p, NUMBERED), p(text)))
    assert texts_of(found) == SURE


def test_an_obligation_in_a_field_of_any_name_is_checked():
    lines = ["FR-1 Panel", SURE[0], "Status: The panel shall show it.", "Priority: Must have", "FR-2 Horn", SURE[5]]
    first = read(docx(*map(p, lines))).requirements[0]
    assert first.text == f"{SURE[0]}\nThe panel shall show it."
    assert dict(first.columns)["Priority"] == "Must have"


def test_signs_that_agree_leave_a_passage_out_and_count_it():
    front = ["This document shall not be copied without consent.", "Readers should know the plant.", "We will buy it."]
    found = read(docx(heading("Introduction"), *map(p, front), heading("Valve"), *map(p, SURE)))
    assert texts_of(found) == SURE
    assert [passage.text for passage in found.passages if passage.obliges] == front
    assert [note.partition(" left out")[0] for note in found.notes] == [
        '1 passage that says "shall" or "must" was',
        '2 passages that say "should" or "will" were',
    ]


def test_a_list_of_deleted_requirements_stays_out():
    found = read(xlsx({"Valve": ROWS, "Deleted requirements": [ROWS[0], ["V-9", "The valve shall be red."]]}))
    assert left_out(found)["V-9\tThe valve shall be red."] == "a list of retired items"
