"""Tracked changes and comments around fields, links and content controls."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.builders import confirming, export, libreoffice, review_of
from tests.formats.word_files import Block, W, accepted, body, comments, document, resolved_in_libreoffice, run

TARGET = f'<w:bookmarkStart w:id="900" w:name="limits"/>{run("Table 3")}<w:bookmarkEnd w:id="900"/>'
NEXT = "P-2 The valve shall close."
OLD = "The pump shall obey Table 3"
BEGIN, SEPARATE, END = (f'<w:fldChar w:fldCharType="{kind}"/>' for kind in ("begin", "separate", "end"))


def codes(*children):
    return "".join(f"<w:r>{child}</w:r>" for child in children)


def instruction(text):
    return f'<w:instrText xml:space="preserve"> {text} </w:instrText>'


def field(result, code=r"REF limits \h"):
    return codes(BEGIN, instruction(code), SEPARATE) + result + codes(END)


def control(kind, content):
    return f'<w:sdt><w:sdtPr><w:tag w:val="ours"/>{kind}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>'


LIST = '<w:dropDownList><w:listItem w:displayText="Table 3" w:value="3"/></w:dropDownList>'
DATE = '<w:date><w:dateFormat w:val="d MMMM yyyy"/></w:date>'
BOUND = '<w:dataBinding w:xpath="/a" w:storeItemID="{00000000-0000-0000-0000-000000000001}"/><w:text/>'
FIELDS = {
    "complex": field(run("Table 3")),
    "several-runs": field(run("Tab") + run("le ") + run("3")),
    "one-run": f"<w:r>{BEGIN}{instruction('REF limits')}{SEPARATE}<w:t>Table 3</w:t>{END}</w:r>",
    "simple": f'<w:fldSimple w:instr=" REF limits ">{run("Table 3")}</w:fldSimple>',
    "nested": field(run("Table ") + field(run("3"), "SEQ Table")),
    "nested-code": codes(BEGIN, instruction("QUOTE"))
    + field(codes(instruction("Table 3")))
    + codes(SEPARATE, "<w:t>Table 3</w:t>", END),
    "in-link": f'<w:hyperlink w:anchor="limits">{field(run("Table 3"))}</w:hyperlink>',
    "list": control(LIST, run("Table 3")),
    "date": control(DATE, run("Table 3")),
}
LINKS = {
    "link": f'<w:hyperlink r:id="rIdLink">{run("Table 3")}</w:hyperlink>',
    "link-field": field(run("Table 3"), 'HYPERLINK "https://example.org/lamps"'),
}
# The new text, and what of it is still a field.
REWRITES = {
    "after": (f"{OLD} at all times", "Table 3"),
    "before": ("The pump shall obey all of Table 3", "Table 3"),
    "twin-before": ("The pump shall obey Table 2 and Table 3", "Table 3"),
    "inside": ("The pump shall obey Table 4", ""),
    "amid": ("The pump shall obey Table no. 3", ""),
    "across": ("The pump shall stop 3", ""),
    "without": ("The pump shall obey", ""),
}


def source(markup):
    return document(run("P-1 The pump shall obey ") + markup, run(NEXT), TARGET)


def rewritten(data, new, path, *phrases):
    return export(review_of("pump.docx", data, confirming(*phrases, rewrites={"P-1": new})), path)


def without_first(data, path):
    review = review_of("pump.docx", data)
    removed = replace(review.rows[0].row, removed=True)
    return export(replace(review, rows=review.rows[1:], removed_rows=(removed,)), path)


def in_fields(path):
    """What stands in fields, links and controls once changes are accepted. A comment's mark reads as an asterisk."""
    text, depth = "", 0
    for element in body(path).iter(W + "t", W + "fldChar", W + "commentReference"):
        if list(element.iterancestors(W + "del")):
            continue
        depth += {"begin": 1, "end": -1}.get(element.get(W + "fldCharType"), 0)
        if depth or list(element.iterancestors(W + "fldSimple", W + "hyperlink", W + "sdt")):
            text += "*" if element.tag == W + "commentReference" else element.text or ""
    assert depth == 0
    return text


def leftovers(path):
    """The field codes and wrappers that outlast accepting the changes."""
    found = body(path).iter(W + "fldChar", W + "instrText", W + "fldSimple", W + "hyperlink", W + "footnoteReference")
    return [element for element in found if not list(element.iterancestors(W + "del"))]


@pytest.mark.parametrize("rewrite", REWRITES)
@pytest.mark.parametrize("kind", FIELDS)
def test_a_field_is_kept_whole_or_struck_whole(tmp_path, kind, rewrite):
    new, kept = REWRITES[rewrite]
    path = rewritten(source(FIELDS[kind]), new, tmp_path / "copy.docx")
    assert accepted(path)[0] == f"P-1 {new}"
    assert in_fields(path) == kept
    assert kept or not leftovers(path)


@pytest.mark.parametrize("kind", LINKS)
@pytest.mark.parametrize(
    ("rewrite", "linked"), [("after", "Table 3"), ("before", "Table 3"), ("inside", "Table 4"), ("without", "")]
)
def test_only_words_amid_a_link_join_it(tmp_path, kind, rewrite, linked):
    path = rewritten(source(LINKS[kind]), REWRITES[rewrite][0], tmp_path / "copy.docx")
    assert in_fields(path) == linked
    if not linked:
        assert not leftovers(path)
        assert body(path).findtext(f".//{W}delInstrText").strip() == 'HYPERLINK "https://example.org/lamps"'


@pytest.mark.parametrize("kind", FIELDS | LINKS)
def test_a_deleted_requirement_takes_its_fields_along(tmp_path, kind):
    label = run("P-") + field(run("1"), "SEQ P")
    unseen = codes(BEGIN, instruction('XE "pump"'), END, '<w:footnoteReference w:id="2"/>')
    data = document(label + run(" The pump shall obey ") + (FIELDS | LINKS)[kind] + unseen, run(NEXT))
    path = without_first(data, tmp_path / "copy.docx")
    assert accepted(path) == [NEXT]
    assert not leftovers(path)
    assert len(body(path).findall(f".//{W}customXmlDelRangeStart")) == 2 * len(body(path).findall(f".//{W}sdt"))


def test_a_deleted_requirement_leaves_its_picture_a_paragraph_and_takes_its_rationale(tmp_path):
    data = document(run(f"P-1 {OLD}") + codes("<w:pict/>"), run("Rationale: It is safer."), run(NEXT))
    assert accepted(without_first(data, tmp_path / "copy.docx")) == ["", NEXT]


@pytest.mark.parametrize("kind", [kind for kind in FIELDS if kind != "in-link"])
def test_a_comment_stands_around_a_field_and_quotes_its_words(tmp_path, kind):
    path = rewritten(source(FIELDS[kind]), OLD, tmp_path / "copy.docx", "Table")
    ((_, text, words),) = comments(path)
    assert (text.splitlines()[0], words) == ("Loophole: “Table”", "Table 3")
    assert in_fields(path) == "Table 3"


def test_a_field_over_several_requirements_gets_nothing_inside(tmp_path):
    opening = codes(BEGIN, instruction("INCLUDETEXT common.docx"), SEPARATE)
    data = document(opening + run(f"P-1 {OLD}"), run(NEXT) + codes(END), run("P-3 The lid shall shut."))
    review = review_of(
        "p.docx", data, confirming(rewrites={"P-1": "It shall go.", "P-2": f"{NEXT[4:]} It shall lock."})
    )
    new = replace(review.rows[2].row, text="It shall hum.")
    new = replace(new, imported=replace(new.imported, text="", anchors=(), key="new"))
    rows = (review.rows[0], replace(review.rows[2], row=new), *review.rows[1:])
    path = export(replace(review, rows=rows), tmp_path / "copy.docx")
    assert in_fields(path) == f"P-1 {OLD}{NEXT}"
    assert [text for _, text, _ in comments(path)] == ["Proposed wording\nIt shall go."]
    assert accepted(path)[1:3] == [f"{NEXT} It shall lock.", "P-3 It shall hum."]


def test_a_field_without_an_end_is_plain_text(tmp_path):
    data = source(codes(BEGIN, instruction("REF limits"), SEPARATE) + run("Table 3"))
    assert accepted(rewritten(data, "The pump shall obey Table 4", tmp_path / "copy.docx"))[0].endswith("Table 4")


@given(
    st.lists(st.sampled_from([*FIELDS.values(), *LINKS.values(), run("Table 3"), run("and")]), min_size=1, max_size=4),
    st.lists(st.sampled_from(["Table", "3", "Table 3", "4", "and", "obey", ","]), max_size=6),
)
def test_any_rewrite_among_fields_can_be_accepted(tmp_path_factory, parts, words):
    new = " ".join(["The pump shall", *words])
    path = rewritten(source(run(" ").join(parts)), new, tmp_path_factory.mktemp("any") / "copy.docx", "3", "Table")
    assert accepted(path)[0] == f"P-1 {new}"
    if not set(parts) & set(LINKS.values()):
        assert re.fullmatch(r"(Table 3)*", in_fields(path).replace("*", ""))


@pytest.mark.parametrize("kinds", [FIELDS, LINKS], ids=["fields", "links"])
def test_libreoffice_accepts_rejects_and_updates(tmp_path, kinds):
    paths = {}
    for kind, markup in kinds.items():
        for name in ("after", "inside"):
            paths[kind, name] = rewritten(source(markup), REWRITES[name][0], tmp_path / f"{kind}-{name}.docx", "Table")
        paths[kind, "deleted"] = without_first(source(markup), tmp_path / f"{kind}-deleted.docx")
        paths[kind, "source"] = tmp_path / f"{kind}.docx"
        paths[kind, "source"].write_bytes(source(markup))
    found = dict(zip(paths, resolved_in_libreoffice(list(paths.values()), tmp_path), strict=True))
    for kind in kinds:
        first, *rest = original = found[kind, "source"][0]  # LibreOffice shows a nested field's result twice
        assert first.startswith("P-1 The pump shall obey")
        assert found[kind, "after"] == ([f"{first} at all times", *rest], original), kind
        assert found[kind, "inside"] == (["P-1 The pump shall obey Table 4", *rest], original), kind
        assert found[kind, "deleted"] == (rest, original), kind


def controls():
    """Documents whose first requirement stands in a control."""
    first, second = (f"<w:p>{run(text)}</w:p>" for text in (f"P-1 {OLD} as needed.", NEXT))
    title = run("Pumps")
    kinds = {"rich": "", "plain": "<w:text/>", "combo": "<w:comboBox/>", "list": LIST, "date": DATE, "bound": BOUND}
    for name, kind in kinds.items():
        yield f"{name}-block", document(title, Block(control(kind, first)), Block(second))
        yield f"{name}-inline", document(title, run("P-1 ") + control(kind, run(f"{OLD} as needed.")), Block(second))
    for name in ("rich", "plain"):
        yield f"{name}-two", document(title, Block(control(kinds[name], first + second)))
        cell = control(kinds[name], f"<w:tc>{first}</w:tc>")
        yield (
            f"{name}-cell",
            document(title, f"<w:tbl><w:tblGrid><w:gridCol/></w:tblGrid><w:tr>{cell}</w:tr></w:tbl>", run(NEXT)),
        )


def test_libreoffice_keeps_the_text_of_annotated_controls(tmp_path):
    old, new = f"{OLD} as needed.", f"{OLD.replace('obey', 'meet')} as needed."
    expected = {}
    for name, data in controls():
        expected[rewritten(data, old, tmp_path / f"{name}-comment.docx", "as needed")] = old
        # A comment proposes the wording where the control is refilled, or would have to go with the id in it.
        is_tracked = name not in ("bound-block", "bound-inline", "list-block", "date-block")
        expected[rewritten(data, new, tmp_path / f"{name}-edit.docx", "as needed")] = new if is_tracked else old
    found = dict(zip(expected, resolved_in_libreoffice(list(expected), tmp_path), strict=True))
    wanted = {path: (["Pumps", f"P-1 {text}", NEXT], ["Pumps", f"P-1 {old}", NEXT]) for path, text in expected.items()}
    assert {path.stem: texts for path, texts in found.items() if texts != wanted[path]} == {}
    for path, saved in zip(expected, libreoffice(list(expected), "fodt", tmp_path), strict=True):
        assert saved.read_text("utf-8").count("<office:annotation ") == len(comments(path)) > 0, path.stem
        assert body(path).find(f".//{W}sdtPr/{W}tag") is not None


def table(*rows):
    cells = ("".join(f"<w:tc><w:p>{run(text)}</w:p></w:tc>" for text in row) for row in rows)
    grid = f"<w:tblGrid>{'<w:gridCol/>' * len(rows[0])}</w:tblGrid>"
    return f"<w:tbl>{grid}{''.join(f'<w:tr>{each}</w:tr>' for each in cells)}</w:tbl>"


def test_a_deleted_requirement_takes_its_table_row(tmp_path):
    header, first, second = ("ID", "Requirement", "Priority"), ("P-1", OLD, "High"), ("P-2", NEXT[4:], "Low")
    path = without_first(document(table(header, first, second), run("End")), tmp_path / "copy.docx")
    assert [row.find(f"{W}trPr/{W}del") is not None for row in body(path).iter(W + "tr")] == [False, True, False]
    ((after, before),) = resolved_in_libreoffice([path], tmp_path)
    assert (after, before) == ([*header, *second, "End"], [*header, *first, *second, "End"])


def test_a_table_row_with_another_requirement_stays(tmp_path):
    cell = f"<w:tc><w:p>{run(f'P-1 {OLD}')}</w:p><w:p>{run(NEXT)}</w:p></w:tc>"
    path = without_first(document(f"<w:tbl><w:tr>{cell}</w:tr></w:tbl>"), tmp_path / "copy.docx")
    assert accepted(path) == [NEXT]
    assert body(path).find(f".//{W}trPr") is None
