import io
from dataclasses import replace

import openpyxl
import pytest
from lxml import etree
from openpyxl.chart import BarChart, Reference
from openpyxl.drawing.spreadsheet_drawing import AbsoluteAnchor, AnchorMarker, TwoCellAnchor
from openpyxl.drawing.xdr import XDRPoint2D, XDRPositiveSize2D
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.table import Table
from python_calamine import CalamineWorkbook

from reviewer.formats.exports import format_for
from reviewer.formats.writing.line_keys import LineKey, ProjectKeys
from reviewer.formats.writing.package import zipped
from reviewer.model.errors import ReviewerError
from tests.formats.builders import at_random, confirming, entry, export, libreoffice, members, review_of, row

OWN = format_for(None, "own-xlsx")
HEADERS = ["Review: Findings", "Review: Revised text", "Review: Status", "Review: Comment"]


def workbook(change=lambda sheet: None, extra_parts=None):
    book = openpyxl.Workbook()
    book.active.title = "Cover"
    book.active["A1"] = "=SUM(Pump!C4:C5)"
    sheet = book.create_sheet("Pump")
    sheet["A1"] = "Pump specification"
    sheet.append([])
    for number, line in enumerate(
        [
            ("ID", "Requirement", "Cost"),
            ("P-1", "The pump shall restart if practical.", 3),
            ("P-2", "The valve shall close quickly.", 4),
        ],
        3,
    ):
        for column, value in enumerate(line, 1):
            sheet.cell(number, column, value)
    sheet["B4"].font = Font(italic=True, color="FF008000")
    change(sheet)
    data = io.BytesIO()
    book.save(data)
    return zipped(members(data) | (extra_parts or {}))


def cells(file):
    book = openpyxl.load_workbook(file)
    return {
        (sheet.title, cell.coordinate): (cell.value, cell.number_format, cell._style.fontId, cell._style.fillId)
        for sheet in book
        for cell in sheet._cells.values()
        if cell.value is not None
    }


@pytest.fixture
def path(tmp_path):
    return tmp_path / "copy.xlsx"


def test_columns_are_added_and_all_else_is_intact(path, tmp_path):
    def decorate(sheet):
        chart = BarChart()
        chart.add_data(Reference(sheet, 3, 4, 3, 5))
        sheet.add_chart(chart, "A8")
        sheet.auto_filter.ref = "A3:C5"
        sheet.column_dimensions.group("C", "Z", hidden=False)
        sheet["D4"].fill = sheet["Z4"].fill = PatternFill("solid", fgColor="FFFF0000")

    source = workbook(decorate, {"xl/media/image1.png": b"picture", "customXml/item1.xml": b"<a/>"})
    review = review_of("pump.xlsx", source, confirming("if practical", rewrites={"P-2": "=1+1"}))
    assert OWN.warnings(review) == ()
    before, after = members(io.BytesIO(source)), members(export(review, path, "own-xlsx"))
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    assert changed == {"xl/worksheets/sheet2.xml", "xl/styles.xml", "xl/workbook.xml"}
    assert cells(io.BytesIO(source)).items() <= cells(path).items()

    sheet = openpyxl.load_workbook(path)["Pump"]
    assert [cell.value for cell in sheet[3][3:8]] == [*HEADERS, "reviewer:key"]
    assert sheet["D4"].value == "“if practical” (confirmed) Look at “if practical”."
    assert (sheet["E5"].value, sheet["E5"].data_type) == ("=1+1", "s")
    assert sheet.auto_filter.ref == "A3:H5"
    assert b"$A$3:$H$5" in after["xl/workbook.xml"]
    assert sheet["Z4"].fill.fgColor.rgb == "FFFF0000"
    spans = etree.fromstring(after["xl/worksheets/sheet2.xml"]).iterfind("{*}cols/*")
    assert [f"{span.get('min')}-{span.get('max')}" for span in spans] == [
        "3-3",
        "4-4",
        "5-5",
        "6-6",
        "7-7",
        "8-8",
        "9-26",
    ]


def test_a_table_takes_the_columns_in_so_that_sorting_moves_them(path, tmp_path):
    source = workbook(lambda sheet: sheet.add_table(Table(displayName="Needs", ref="A3:C5")))
    export(review_of("pump.xlsx", source), path, "own-xlsx")
    sheet = openpyxl.load_workbook(path)["Pump"]
    assert sheet.tables["Needs"].ref == sheet.tables["Needs"].autoFilter.ref == "A3:H5"
    assert sheet.tables["Needs"].column_names == [cell.value for cell in sheet[3]]
    (saved,) = libreoffice([path], "xlsx", tmp_path / "saved")
    assert CalamineWorkbook.from_path(saved).get_sheet_by_name("Cover").to_python() == [[7]]


@pytest.mark.parametrize(
    ("anchor", "first"),
    [
        ("E2", "P"),  # 15 cm wide
        (TwoCellAnchor(_from=AnchorMarker(col=4, row=0), to=AnchorMarker(col=9, row=12)), "K"),
        (AbsoluteAnchor(XDRPoint2D(2_000_000, 0), XDRPositiveSize2D(1_000_000, 2_000_000)), "G"),
        (TwoCellAnchor(_from=AnchorMarker(col=4, row=0), to=AnchorMarker(col=9, row=1)), "D"),  # above the headers
    ],
)
def test_the_columns_stand_clear_of_a_chart(path, anchor, first):
    def draw(sheet):
        chart = BarChart()
        chart.add_data(Reference(sheet, 3, 4, 3, 5))
        sheet.add_chart(chart, anchor)

    export(review_of("pump.xlsx", workbook(draw)), path, "own-xlsx")
    sheet = openpyxl.load_workbook(path)["Pump"]
    assert [cell.column_letter for cell in sheet[3] if cell.value == HEADERS[0]] == [first]


@pytest.mark.parametrize(
    ("name", "template", "suffix", "document"),
    [
        ("pump.xltx", "openxmlformats-officedocument.spreadsheetml.template", ".xlsx", "spreadsheetml.sheet.main"),
        ("pump.xltm", "ms-excel.template.macroEnabled", ".xlsm", "ms-excel.sheet.macroEnabled.main"),
    ],
)
def test_a_template_gives_a_workbook(path, name, template, suffix, document):
    parts = members(io.BytesIO(workbook()))
    usual = b"openxmlformats-officedocument.spreadsheetml.sheet.main"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(usual, f"{template}.main".encode())
    review = review_of(name, zipped(parts))
    assert OWN.suffix_for(review) == suffix
    types = members(export(review, path.with_suffix(suffix), "own-xlsx"))["[Content_Types].xml"].decode()
    assert document in types
    assert "template" not in types


def test_a_filter_on_other_columns_is_left_alone(path):
    source = workbook(lambda sheet: setattr(sheet.auto_filter, "ref", "C3:C5"))
    export(review_of("pump.xlsx", source), path, "own-xlsx")
    assert openpyxl.load_workbook(path)["Pump"].auto_filter.ref == "C3:C5"


def test_what_cannot_be_kept_is_said_beforehand():
    def crowd(sheet):
        sheet.add_table(Table(displayName="Needs", ref="A3:C5"))
        sheet["F1"] = "Draft"

    signature, table = OWN.warnings(review_of("pump.xlsx", workbook(crowd, {"_xmlsignatures/sig1.xml": b"<a/>"})))
    assert "signature" in signature
    assert "table on Pump" in table


def test_added_and_deleted_rows(path):
    review = review_of("pump.xlsx", workbook())
    first, second = review.rows
    new = entry(row("", "P-1-2", revised="The pump shall log."))
    export(replace(review, rows=(first, new), removed_rows=(replace(second.row, removed=True),)), path, "own-xlsx")
    header, one, two = list(openpyxl.load_workbook(path)["Pump"].values)[2:]
    assert one[header.index("Review: Added below")] == "P-1-2: The pump shall log."
    assert two[header.index("Review: Status")] == "deleted"


def test_a_workbook_with_macros_keeps_its_suffix(path):
    review = review_of("pump.xlsm", workbook())
    assert OWN.suffix_for(review) == ".xlsm"
    with pytest.raises(ReviewerError, match=r"End its name with \.xlsm"):
        export(review, path, "own-xlsx")


def test_real_workbooks(corpus, tmp_path):
    copies = []
    for source in sorted((corpus / "documents").glob("*.xlsx")):
        review = review_of(source.name, source.read_bytes(), at_random(source.name), secret="secret")
        copies.append(path := export(review, tmp_path / source.name, "own-xlsx"))
        kept = cells(path)
        assert cells(source).items() <= kept.items(), source.name
        keys = filter(None, (LineKey.parse(str(value)) for value, *_ in kept.values()))
        named = {key for line in map(ProjectKeys("", "secret").open, keys) for key in line.requirements}
        assert named >= {each.row.key for each in review.rows}, source.name
    for path in libreoffice(copies, "xlsx", tmp_path / "saved"):
        assert b"Review: Findings" in members(path)["xl/sharedStrings.xml"]


def test_a_height_that_was_set_by_hand_grows_to_show_the_findings_and_never_shrinks(path):
    def set_heights(sheet):
        sheet.row_dimensions[4].height, sheet.row_dimensions[5].height = 8, 90

    export(review_of("pump.xlsx", workbook(set_heights), confirming("if practical")), path, "own-xlsx")
    heights = openpyxl.load_workbook(path)["Pump"].row_dimensions
    assert (heights[4].height > 12, heights[5].height) == (True, 90)
