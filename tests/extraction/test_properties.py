"""The same requirements come back the same from any format, and no damage gets past a clear message."""

import os
import random
import re
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.model.errors import ReviewerError
from tests.extraction import builders as b

WORDS = ["open", "valve", "≥", "10³", "5 °C", "café", '"Save"', "<LIMIT>", "a, b;", "R&D", "=1+1", "😀", "x|y", "it's"]
texts = st.builds(
    lambda subject, words: f"{subject} shall {' '.join(words)}.",
    st.sampled_from(["The valve", "When hot, the pump", "It"]),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=8),
)


@st.composite
def specifications(draw):
    pattern = draw(st.sampled_from(["REQ-{:03}", "FR{}", "SYS_{}0", "3.1.{}"]))
    return [(pattern.format(n), text) for n, text in enumerate(draw(st.lists(texts, min_size=2, max_size=8)), 1)]


@st.composite
def grids(draw, wanted):
    names = [draw(st.sampled_from(["ID", "Req. No.", "identifier"])), draw(st.sampled_from(["Text", "REQUIREMENT"]))]
    order = draw(st.permutations(range(draw(st.integers(2, 4)))))
    rows = [[*names, "Owner", "Priority"], *([*pair, "Ann Lee", "High"] for pair in wanted)]
    titles = draw(st.sampled_from([[], [["Valve specification"]], [["Valve"], [""]]]))
    return titles + [[cells[at] for at in order] for cells in rows]


@given(st.data())
def test_every_format_gives_the_same_requirements(data):
    wanted = data.draw(specifications())
    grid = data.draw(grids(wanted))
    line = data.draw(st.sampled_from(["{} {}", "{}\t{}", "{}: {}"]))
    separator, encoding = (
        data.draw(st.sampled_from(",;\t")),
        data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])),
    )
    xhtml = data.draw(st.booleans())
    objects = [(2, "T", {"ReqIF.ForeignID": n, "ReqIF.Text": f"<p>{escape(t)}</p>" if xhtml else t}) for n, t in wanted]
    files = {
        "table.docx": b.docx(b.heading("Valve"), b.table(*grid)),
        "paragraphs.docx": b.docx(b.heading("Valve"), *(b.p(line.format(*pair)) for pair in wanted)),
        "forms.docx": b.docx(*(b.table(["ID", n], ["Description", t]) + b.p() for n, t in wanted)),
        "spec.xlsx": b.xlsx({"Cover": [["Valve"]], "List": grid}),
        "spec.ods": b.ods(grid),
        "spec.csv": b.delimited(grid, separator, encoding),
        "spec.reqif": b.reqif([(1, "T", {"ReqIF.ChapterName": "Valve"}), *objects]),
    }
    assert {name: b.rows_of(b.read(content, name)) for name, content in files.items()} == dict.fromkeys(files, wanted)


OPEN = "The valve shall open:"
ROWS = [
    ["Title"],
    ["ID", "Text", "Type", "Rationale"],
    ["1", "Valve", "Heading"],
    ["1.1", OPEN, "Req", "Why"],
    ["", "a) x"],
]
MERGED = b.cell("x", '<w:vMerge/><w:gridSpan w:val="2"/>')
SEEDS = {
    "a.docx": b.docx(
        b.heading("UC-1 Valve"),
        b.p("Main flow:"),
        b.p(OPEN, number=(1, 1)),
        b.p(b.run("10") + b.run("3", '<w:vertAlign w:val="superscript"/>'), number=(3, 1)),
        b.table(*ROWS, [MERGED, b.cell(b.table(["ID", "V-1"], ["Text", OPEN]))]),
        b.table(["ID", "V-1"], ["Description", OPEN], ["Steps", "1", "Go"]),
    ),
    "a.xlsx": b.xlsx([*ROWS, [2.2, OPEN, True]], lambda book: book.active.merge_cells("A4:A5")),
    "a.xls": b.xls([*ROWS, [2.2, OPEN]], {(5, 0): ("", "0.00")}),
    "a.ods": b.ods(
        [*ROWS, b.ods_row([b.ods_cell("x", 'table:number-rows-spanned="2" table:number-columns-repeated="2"')])]
    ),
    "a.csv": b.delimited([*ROWS, ["2", 'It shall say "a,\nb".']]),
    "a.reqif": b.reqif(
        [(1, "Heading", {"Text": "Valve"}), (2, "T", {"ID": "1", "Text": "<table><tr><td>x</td></tr></table>"})]
    ),
    "a.pdf": b.pdf(
        b.at(55, 214, "ID") + b.at(125, 214, "Text") + b.at(125, 234, OPEN) + b.ruled((50, 120, 400), (200, 220, 250))
    ),
    "a.md": f"# V-1 Valve\n\n{OPEN}\n\n1. ~~a~~ <sup>3</sup>\n   - b\n\n"
    f"| a | b |\n|-|-|\n| 1 | {OPEN} |\n\n<table><td>x\n".encode(),
    "a.html": f"<html><ol type=a start=2><li>{OPEN}<table><tr><td rowspan=2 colspan=2>x<tr><td><s>y".encode(),
    "a.txt": f"Valve\n=====\n1. {OPEN}\n  a) x [V-1] y [V-2]\nRationale: z\nREQ-1\nID: 7\n".encode(),
}
ODD_VALUES = [b"", b"0", b"-1", b"999999999999", b"1e999", b"nan", b"x", b"\xc2\xb2", b" ", b"ZZZZ9"]
ROUNDS = int(os.environ.get("REVIEWER_FUZZ_ROUNDS", "150"))


def mutated(data, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.randint(1, 30)
        values = list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<>]+(?=<)|\d+', data))
        elements = list(re.finditer(rb"<([\w:-]+)[^<>]*/>|<([\w:-]+)[ >].*?</\2>", data[start:]))
        match chance.randrange(7):
            case 0:
                data = data[:start] + data[end:]
            case 1:
                data = data[:start] + chance.randbytes(2) + data[start + 2 :]
            case 2:
                data = data[:end] + data[start:]
            case 3 | 4 if values:  # these keep XML well-formed, and so get past the parser
                found = chance.choice(values)
                data = data[: found.start()] + chance.choice(ODD_VALUES) + data[found.end() :]
            case _ if elements:
                found = elements[0]
                data = data[: start + found.start()] + found[0] * chance.choice((0, 2)) + data[start + found.end() :]
    return data


@pytest.mark.parametrize("name", SEEDS)
def test_damage_gives_a_result_or_a_message(name):
    for seed in range(ROUNDS):
        chance, data = random.Random(seed), SEEDS[name]
        if data.startswith(b"PK") and seed % 10:
            members = b.unzipped(data)
            main = [member for member in members if re.search(r"(document|sheet1|content)\.xml$", member)]
            member = chance.choice(main * len(members) + list(members))
            data = b.zipped({**members, member: mutated(members[member], chance)})
        else:
            data = mutated(data, chance)
        try:
            found = b.read(data, name)
        except ReviewerError:
            continue
        earlier = {None}
        for requirement in found.requirements:
            assert requirement.id.strip(), seed
            assert requirement.text.encode().strip(), seed
            assert requirement.lead_in in earlier, seed
            assert all(0 <= anchor.start < anchor.end <= len(requirement.text) for anchor in requirement.anchors), seed
            earlier.add(requirement.key)
