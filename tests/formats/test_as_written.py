"""The text is what the author wrote, in every format: nothing added, and no silent gap."""

import base64
import quopri

import pytest
from lxml import etree
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from reviewer.formats.detection import format_of
from reviewer.formats.excel.number_formats import shown_number, shown_text
from reviewer.formats.reading.blocks import Aside, Table
from reviewer.formats.reading.limits import Meter
from reviewer.formats.word.elements import run_pieces
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import silent
from reviewer.model.specification import Source
from tests.extraction import builders
from tests.extraction.builders import delimited, docx, ods, p, patched, read, reqif, run, unzipped, xlsx, zipped
from tests.formats.builders import confirming, export, review_of
from tests.formats.word_files import comments

OPEN = "The valve shall open."
RAISED = '<w:vertAlign w:val="superscript"/>'


def walk(data, name="spec"):
    data = data.encode() if isinstance(data, str) else data
    return format_of(Source(name, data)).walk(data, Meter(silent))


def shown(data, name="spec"):
    """The running text: each paragraph, and each cell that is not struck."""
    texts = []
    for block in walk(data, name).blocks:
        if isinstance(block, Table):
            cells = ((at, column) for at, row in enumerate(block.rows) for column in range(len(row)))
            texts += [block.text(*cell).value for cell in cells if cell not in block.struck]
        elif not block.aside:
            texts.append(block.text.value)
    return texts


def m(name, *parts, **settings):
    """An element of a Word equation. A part that is no XML becomes a run."""
    stated = "".join(f'<m:{key} m:val="{value}"/>' for key, value in settings.items())
    inner = "".join(part if part.startswith("<") else f"<m:r><m:t>{part}</m:t></m:r>" for part in parts)
    return f"<m:{name}><m:{name}Pr>{stated}</m:{name}Pr>{inner}</m:{name}>"


def field(instruction, result="", form=""):
    data = f"<w:ffData>{form}</w:ffData>" if form else ""
    shows = f'<w:r><w:fldChar w:fldCharType="separate"/></w:r>{result}' if result else ""
    return (
        f'<w:r><w:fldChar w:fldCharType="begin">{data}</w:fldChar></w:r>'
        f'<w:r><w:instrText>{instruction}</w:instrText></w:r>{shows}<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


def embedded(program):
    return f'<w:r><w:object><w:OLEObject ProgID="{program}"/></w:object></w:r>'


HALF = m("f", m("num", "1"), m("den", "2"))
PICTURE = "<w:r><w:drawing><w:inline/></w:drawing></w:r>"
CHOICES = '<w:listEntry w:val="oil"/><w:listEntry w:val="gas"/>'
EQUATIONS = [
    (["3", m("d", m("e", "x-y"))], "3(x-y)"),
    ([m("d", m("e", "dp"), begChr="|", endChr="|")], "|dp|"),
    ([m("d", m("e", "0"), m("e", "1"), begChr="[", sepChr=",")], "[0,1)"),
    (["2", HALF], "2(1/2)"),
    ([HALF, "mv"], "(1/2)mv"),
    ([m("f", m("num", "a+b"), m("den", "2c"))], "(a+b)/(2c)"),
    ([m("sSup", m("e", "e"), m("sup", "-t/T"))], "e^(-t/T)"),
    ([m("sSub", m("e", "p"), m("sub", "max")), "V"], "p_max V"),
    ([m("rad", m("deg", "3"), m("e", "x+1"))], "³√(x+1)"),
    ([m("rad", m("deg"), m("e", "2"))], "√2"),
    ([m("nary", m("sub", "i=1"), m("sup", "N"), m("e", "q"), chr="∑")], "∑_(i=1)^N q"),
    ([m("func", m("fName", "sin"), m("e", "x"))], "sin(x)"),
    ([m("bar", m("e", "A"))], "A\u0305"),
    (["a", "<m:r><w:del><m:t>-1</m:t></w:del></m:r><m:r><w:ins><m:t>+2</m:t></w:ins></m:r>"], "a+2"),
    (["a", m("d", m("e", "<m:r><m:rPr/><w:rPr><w:strike/></w:rPr><m:t>b</m:t></m:r>"))], "a"),
]
WORD = [
    *((m("oMath", *parts), wanted) for parts, wanted in EQUATIONS),
    (run("2") + run("1", RAISED) + run(".", RAISED) + run("5", RAISED), "2^1.5"),
    (run("2") + run("k+1", RAISED), "2^(k+1)"),
    (run("10") + run("6", '<w:position w:val="7"/>'), "10⁶"),
    (run("in 10", '<w:position w:val="7"/>'), "in 10"),
    (run("10") + field("NOTEREF _Ref1", run("2", RAISED)), "10"),
    (run("note ") + field("NOTEREF _Ref1", run("2")), "note 2"),
    (run("10") + '<w:r><w:footnoteReference w:customMarkFollows="1"/><w:t>7</w:t></w:r>', "10"),
    (field("FORMDROPDOWN", form=f'<w:ddList><w:result w:val="1"/>{CHOICES}</w:ddList>'), "gas"),
    (field("FORMDROPDOWN", run("gas"), f"<w:ddList>{CHOICES}</w:ddList>"), "gas"),
    (field("FORMCHECKBOX", form="<w:checkBox><w:checked/></w:checkBox>"), "☒"),
    (field("FORMCHECKBOX", form='<w:checkBox><w:default w:val="0"/></w:checkBox>'), "☐"),
    (field("FORMTEXT", form="<w:textInput/>"), "[empty field]"),
    (field('SYMBOL 179 \\f "Symbol"'), "≥"),
    ('<w:fldSimple w:instr="SYMBOL 177 \\f Arial"/>', "±"),
    (field("EQ \\f(1,2)"), "[equation]"),
    (field("MACROBUTTON NoMacro [Type a speed]"), "[Type a speed]"),
    (field('XE "valve"'), ""),
    (run("à", '<w:rFonts w:ascii="Wingdings"/>'), "→"),
    ('<w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:sym w:font="Symbol" w:char="F0B4"/></w:r>', "×"),
    ("<w:r><mc:AlternateContent><mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent></w:r>", "😊"),
    (f"<w:r><w:ruby><w:rt>{run('y')}</w:rt><w:rubyBase>{run('x')}</w:rubyBase></w:ruby></w:r>", "x"),
    (embedded("Equation.DSMT4"), "[equation]"),
    (embedded("Excel.Sheet.12"), "[object]"),
    (PICTURE, "[picture]"),
    ("<w:r><w:t>a</w:t><w:drawing/><w:t>b</w:t></w:r>", "a[picture]b"),
    ("<w:r><w:drawing><w:anchor/></w:drawing></w:r>", ""),
]


@pytest.mark.parametrize(("xml", "wanted"), WORD, ids=range(len(WORD)))
def test_word_text_and_its_anchors(xml, wanted):
    data = docx(p(run("It is <") + xml + run("> here.")))
    text = walk(data).blocks[0].text
    assert text.value == f"It is <{wanted}> here."
    runs = list(etree.fromstring(unzipped(data)["word/document.xml"]).iter("{*}r"))
    for anchor in text.anchors:
        stored = "".join(piece for _, piece in run_pieces(runs[anchor.run]))[anchor.offset :]
        pairs = zip(text.value[anchor.start : anchor.end], stored[: anchor.end - anchor.start], strict=True)
        assert all(ours == theirs or not ours.isascii() for ours, theirs in pairs)
    assert text.anchors[-1].end - text.anchors[-1].start == len("> here.")


def test_a_word_copy_keeps_to_its_words_around_what_has_no_run(tmp_path):
    choice = field("FORMDROPDOWN", form=f"<w:ddList>{CHOICES}</w:ddList>")
    middle = choice + run(" at ") + m("oMath", "2", m("d", m("e", "a+b"))) + run(" on ") + PICTURE
    data = docx(p(run("The valve shall pass ") + middle + run(" quickly, if practical.")))
    rewrites = {"#1": "The pump shall pass oil at 2(a+b) on [picture] in 2 s, if practical."}
    export(review_of("a.docx", data, confirming("if practical", rewrites=rewrites)), path := tmp_path / "copy.docx")
    assert [words for _, _, words in comments(path)] == ["if practical"]
    assert shown(path.read_bytes()) == [rewrites["#1"]]


def test_a_whole_paragraph_in_superscript_is_small_print():
    assert shown(docx(p(run(OPEN, RAISED)))) == [OPEN]


def test_a_figure_leaves_no_marker_but_an_equation_does():
    data = docx(p(PICTURE), p(PICTURE + run("Figure 1")), p(run(OPEN) + PICTURE), p(embedded("Equation.3")))
    assert shown(data) == ["Figure 1", OPEN, "[equation]"]
    assert shown(docx(p(PICTURE + run(" opens the menu.")))) == ["[picture] opens the menu."]


def with_part(data, kind, name, content):
    link = f'<Relationship Id="x" Type="{builders.RELATIONSHIPS}/{kind}" Target="{name}"/></Relationships>'
    members = unzipped(patched(data, "word/_rels/document.xml.rels", "</Relationships>", link))
    return zipped(members | {f"word/{name}": content})


def web_archive(page, encoding="quoted-printable", charset="utf-8", end="--part--\n"):
    body = (base64.encodebytes if encoding == "base64" else quopri.encodestring)(page.encode(charset)).decode()
    return (
        'Subject: A page\n of the wiki\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary="part"\n\n'
        f"--part\nContent-Type: text/html; charset={charset}\nContent-Transfer-Encoding: {encoding}\n\n{body}\n"
        f"--part\nContent-Type: text/css\n\n.old {{text-decoration: line-through}}\n{end}"
    )


CHUNK = f'<w:altChunk xmlns:r="{builders.RELATIONSHIPS}" r:id="x"/>'
IN_A_TABLE = f"<table><tr><td>{OPEN}</td></tr></table>"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", IN_A_TABLE),
        ("a.mht", web_archive(IN_A_TABLE)),
        ("a.txt", OPEN),
        ("a.docx", docx(builders.table([OPEN]))),
    ],
    ids=range(4),
)
def test_a_part_that_a_generator_embedded(name, content):
    data = with_part(docx(p("Before"), CHUNK, builders.table(["After"])), "aFChunk", name, content)
    assert shown(data) == ["Before", OPEN, "After"]
    result = walk(data)
    inner, last = result.blocks[1:]
    assert not (inner.text(0, 0) if isinstance(inner, Table) else inner.text).anchors
    assert (last.text(0, 0).anchors[0].place, result.warnings) == ("p1", [])
    assert getattr(inner, "name", "") != last.name


def test_what_is_embedded_and_not_read_is_a_warning():
    assert "was not read" in walk(with_part(docx(p(OPEN), CHUNK), "aFChunk", "a.rtf", "{\\rtf1 x}")).warnings[0]
    assert "embedded workbook" in walk(docx(p(embedded("Excel.Sheet.12")))).warnings[0]


def test_smart_art():
    drawing = f'<w:r><w:drawing><w:relIds xmlns:r="{builders.RELATIONSHIPS}" r:dm="x"/></w:drawing></w:r>'
    content = (
        "<model><pt><t><p><r><t>The valve </t></r><r><t>shall open.</t></r></p></t></pt><pt><t><p/></t></pt></model>"
    )
    assert shown(with_part(docx(p(drawing)), "diagramData", "data.xml", content)) == [OPEN]


TAGS = [
    ("10<sup>6</sup>", "10⁶"),
    ('10<span style="vertical-align: super">6</span>', "10⁶"),
    ('10<span style="vertical-align:33%;font-size:58%">6</span>', "10⁶"),
    ('10<span style="position:relative;top:-4.5pt">6</span>', "10⁶"),
    ('10<span style="position:relative;top:-1.0pt">6</span>', "106"),
    ('CO<span style="VERTICAL-ALIGN:sub">2</span>', "CO₂"),
    ("2<sup>1<span>.</span>5</sup>", "2^1.5"),
    ('<span style="font-family:Symbol, serif">m</span>s', "µs"),
    ('<font face="Symbol">³</font>', "≥"),
    ('<span style="text-decoration:line-through"><span>8</span>0</span>60', "60"),
    ("<del>80</del>60", "60"),
    ('<span style="display:none">80</span>60', "60"),
    ('<img src="key.png"/>', "[picture]"),
]
CARRIERS = {
    "page": lambda words: shown(f"<html><p>{words}</p></html>"),
    "web archive": lambda words: shown(web_archive(f"<p>{words}</p>")),
    "markdown": lambda words: shown(words, "spec.md"),
    "reqif": lambda words: shown(reqif([(1, "Requirement", {"Text": f"<p>{words}</p>"})]))[:1],
    "cell": lambda words: shown(xlsx([[f"<div>{words}</div>"]])),
}


@pytest.mark.parametrize("carrier", CARRIERS)
def test_html_tags_wherever_they_stand(carrier):
    assert [CARRIERS[carrier](f"It is ({tags}).") for tags, _ in TAGS] == [[f"It is ({text})."] for _, text in TAGS]


@pytest.mark.parametrize(
    ("tags", "wanted"),
    [
        ('10<span class="a up">6</span>', "10⁶"),
        ('<i class="old">80</i><span class="old">60</span>', "60"),
        ('<span class="folded">60</span>', "60"),
        ('10<sup><a href="#fn1">1</a></sup>', "10"),
        ('10<a href="#_ftn1"><span>[1]</span></a>', "10"),
        ('<a href="#s3">3</a>', "3"),
        ("<select><option>oil<option selected>gas</select>", "gas"),
        ('<input value="9"><input type="checkbox" checked><input type="hidden" value="1">', "9☒"),
        ('<object type="application/rtf"><img src="x.png">No preview</object>', "[object]"),
        ("<math><mn>2</mn><mfrac><mi>a</mi><mrow><mi>b</mi><mo>+</mo><mn>1</mn></mrow></mfrac></math>", "2(a/(b+1))"),
        ("<math><semantics><msqrt><mi>x</mi></msqrt><annotation>\\sqrt x</annotation></semantics></math>", "√x"),
    ],
)
def test_pages(tags, wanted):
    css = "<!-- /* } */ .up{vertical-align:super} b, i.old {text-decoration:line-through} .folded{display:none} -->"
    assert shown(f"<html><head><style>{css}</style></head><p>It is ({tags}).</p></html>") == [f"It is ({wanted})."]


def test_footnotes_are_no_running_text():
    page = f'<html><p>{OPEN}</p><div id="ftn1"><p>It must be dry.</p></div></html>'
    markdown = "The valve shall open.[^a]\n\n[^a]: It must be dry.\n"
    for result in (walk(page), walk(markdown, "spec.md")):
        assert [(b.text.value, b.aside) for b in result.blocks] == [(OPEN, None), ("It must be dry.", Aside.FOOTNOTE)]


@pytest.mark.parametrize(("encoding", "charset"), [("base64", "utf-8"), ("quoted-printable", "windows-1250")])
def test_a_web_archive(encoding, charset):
    page = f'<p>It shall reach Plzeň at 5 °C<span class="old"> or so</span>, {"and so on " * 12}.</p>'
    (text,) = shown(web_archive(page, encoding, charset), "page.doc")
    assert text == f"It shall reach Plzeň at 5 °C, {'and so on ' * 12}."


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "  \n"])
def test_the_line_ends_of_a_web_archive(line_end):
    text = " ".join([OPEN] * 9)
    assert shown(web_archive(f"<p>{text}</p>").replace("\n", line_end)) == [text]


def test_a_web_archive_that_is_cut_off():
    with pytest.raises(ReviewerError, match="cut off"):
        read(web_archive(f"<p>{OPEN}</p>", end=""), "page.doc")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("It is 2*3*4 and *big*.", ["It is 2*3*4 and big."]),
        (r"It is $a_1 \, *b* c_{2}$, for $5 or *$6*.", [r"It is $a_1 \, *b* c_{2}$, for $5 or $6."]),
        ("Press ![a key](key.png) now.\n\n![A figure](figure.png)", ["Press [picture] now."]),
        ("It matches [^0-9].", ["It matches [^0-9]."]),
        (
            f'!!! info "A < B"\n    {OPEN}\n\n    === "Tab"\n\n        Inner.\n\nAfter.',
            ["A < B", OPEN, "Tab", "Inner.", "After."],
        ),
        (f"```{{req}} Opening\n:id: V_001\n:tags: a\n\n{OPEN}\n```\nAfter.", ["Opening", f"V_001: {OPEN}", "After."]),
        (f":::{{note}}\n{OPEN}\n:::", [f"Note: {OPEN}"]),
        (f"> [!NOTE]\n> {OPEN}", [f"Note: {OPEN}"]),
        (f"```{{code-block}} c\n{OPEN}\n```\n\n```\n!!! x\n\n    {OPEN}\n```\nAfter.", ["After."]),
    ],
)
def test_markdown(text, wanted):
    assert shown(text, "spec.md") == wanted


JIRA = [
    ("It *shall* be _very_ {color:red}+hot+{color}.", "It shall be very hot."),
    ("Set {{a_b_c *x*}} or {{{}MODE{}}}, {*}now{*}.", "Set a_b_c *x* or MODE, now."),
    ("See [the plan|https://example.org/a_b], [~kim] and [SYS-1].", "See the plan, kim and [SYS-1]."),
    ("Hold -80 bar- 60 bar.", "Hold  60 bar."),
    ("Hold 10^6^ l of CO~2~.", "Hold 10⁶ l of CO₂."),
    ("h2. Steps\n* one\n## two\\\\ three", "Steps\n• one\n• two\nthree"),
    ("||Mode||Limit||\n|hot|9|", "Mode\tLimit\nhot\t9"),
    ("Press !key.png|thumbnail! twice!", "Press [picture] twice!"),
    ("Send {noformat}*a* -b-{noformat} or \\*c\\*.", "Send *a* -b- or *c*."),
    *(
        (text, text)
        for text in ("From -20 to 5- or 2*3*4.", "a --> b --> c", "Short- and long-term a_b_c, ~5 s or a|b.")
    ),
]


def test_jira_markup_is_read_in_an_export_of_jira_only():
    rows = [[text, "V-1"] for text, _ in JIRA]
    assert shown(delimited([["Summary", "Issue key"], *rows]), "jira.csv")[2::2] == [text for _, text in JIRA]
    assert shown(delimited([["Summary", "ID"], *rows]), "other.csv")[2::2] == [text for text, _ in JIRA]


def test_a_cell_that_markup_strikes_as_a_whole():
    rows = [["Summary", "Issue key"], [f"-{OPEN}-", f"<p><del>{OPEN}</del></p>"]]
    assert walk(xlsx(rows)).blocks[0].struck == {(1, 0), (1, 1)}


def test_fonts_in_a_workbook():
    def change(book):
        sheet = book.active
        sheet["A1"] = CellRichText("In 5 ", TextBlock(InlineFont(rFont="Symbol"), "m"), "s")
        sheet["A2"].font = Font(name="Wingdings")
        sheet["A3"] = CellRichText("80 ", TextBlock(InlineFont(), "60"))  # the first run has the font of its cell
        sheet["A3"].font = Font(strike=True)
        sheet["A5"].number_format = '"V-"@'

    data = xlsx([[""], ["ü"], [""], ["At \uf0b3 5"], ["7a"]], change)
    assert shown(data) == ["In 5 µs", "✓", "60", "At ≥ 5", "V-7a"]


def test_fonts_in_xls_and_ods():
    assert shown(builders.xls([["W", "W"]], {(0, 0): ["font: name Symbol"]})) == ["Ω", "W"]
    properties = {"A": 'text-line-through-type="single"', "B": 'font-name="Symbol1"'}
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties style:{stated}/></style:style>'
        for name, stated in properties.items()
    )
    styles += '<style:style style:name="C" style:parent-style-name="A"/>'
    spans = "".join(f'<text:span text:style-name="{name}">{text}</text:span>' for name, text in ("A8", "Bm", "C9"))
    cell = f"<table:table-cell><text:p>5 {spans}s</text:p></table:table-cell>"
    assert shown(ods([builders.ods_row([cell])], styles)) == ["5 µs"]


@pytest.mark.parametrize(("text", "warnings"), [(OPEN, 1), ("Fill in the yellow cells.", 0)])
def test_an_obligation_in_a_text_box_on_a_sheet_is_a_warning(text, warnings):
    link = (
        f'<Relationships><Relationship Id="x" Type="{builders.RELATIONSHIPS}/drawing" Target="d.xml"/></Relationships>'
    )
    drawing = {"xl/worksheets/_rels/sheet1.xml.rels": link, "xl/worksheets/d.xml": f"<sp><p><t>{text}</t></p></sp>"}
    assert len(walk(zipped(unzipped(xlsx([["ID"]])) | drawing)).warnings) == warnings


@pytest.mark.parametrize(
    ("value", "code", "wanted"),
    [
        (0.000001, "0.00E+00", "1.00E-06"),
        (-12345, '0.0E+0" Pa"', "-1.2E+4 Pa"),
        (9.999, "0.00E+00", "1.00E+01"),
        (12345, "##0.0E+0", "12.3E+3"),
        (0, "0.0E+00", "0.0E+00"),
        (0.75, "# ?/?", "3/4"),
        (1.3125, '# ??/??" in"', "1 5/16 in"),
        (1.5, "?/?", "3/2"),
        (0.5, "# ?/8", "4/8"),
        (0.25, "#\\ ??/100", "25/100"),
        (2, "# ?/?", "2"),
        (0.0000005, "General", "0.0000005"),
    ],
)
def test_scientific_numbers_and_fractions(value, code, wanted):
    assert shown_number(value, code) == wanted


def test_the_padding_of_an_accounting_format_is_no_text():
    assert shown_text("n/a", '_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)') == "n/a"


@pytest.mark.parametrize(
    ("selector", "is_raised"),
    [
        *((each, True) for each in ("p .a", "div>p > span.a.b", "#main span", "span#n", '[data-x="up"]', "div * .b")),
        *((each, False) for each in ("div > .a", "li .a", ".a.c", "#other .a", ".a:hover", "b + .a", "[data-x=no]")),
    ],
)
def test_compound_selectors(selector, is_raised):
    body = '<div id="main"><p>It is 10<span id="n" class="a b" data-x="up">6</span> m.</p></div>'
    page = f"<html><style>{selector} {{vertical-align:super}}</style>{body}</html>"
    assert shown(page) == ["It is 10⁶ m." if is_raised else "It is 106 m."]


def test_the_more_specific_rule_wins():
    page = "<html><style>p .a {font-family:Symbol} .a {font-family:Arial}</style><p>5 <i class=a>m</i>s</p></html>"
    assert shown(page) == ["5 µs"]
