import tempfile
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from reviewer import __version__
from reviewer.formats.exports import write_report
from reviewer.formats.writing.cell_text import CELL_LIMIT, CUT_MARK
from reviewer.formats.writing.text import clean
from reviewer.model.errors import Cancelled
from tests.formats.builders import entry, flag, libreoffice, pump_review, report, row


def records(path, sheet):
    header, *lines = CalamineWorkbook.from_path(path).get_sheet_by_name(sheet).to_python()
    return [dict(zip(header, line, strict=True)) for line in lines]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "review.xlsx"


def test_sheets_and_headers_are_a_released_format(path):
    write_report(pump_review(), path)
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["Summary", "Requirements", "Findings", "Questions"]
    assert ["|".join(cell.value for cell in sheet[1]) for sheet in book.worksheets[1:]] == [
        "ID|Section|Lead-in|Requirement|Revised text|Rationale|Findings|Status|Comment|Priority|Status (source)|"
        "Release|reviewer:key",
        "ID|No.|Tier|Rule|Text|In context|Message|Marks|Decision|Severity|Owner|Note|Author's response|Stage|"
        "reviewer:key",
        "ID|In context|Question|Chosen|Answer|reviewer:key",
    ]
    for sheet in book.worksheets[1:]:
        assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", sheet.dimensions)
        assert (sheet.print_title_rows, sheet.page_setup.orientation) == ("$1:$1", "landscape")
        for cell in sheet[1]:
            assert sheet.column_dimensions[cell.column_letter].hidden == cell.value.startswith("reviewer:")


def test_values_and_keys_come_back_the_same_after_libreoffice_saved_it(path, tmp_path):
    review = pump_review()
    write_report(review, path)
    (saved,) = libreoffice([path], "xlsx", tmp_path / "saved")
    for sheet in ("Requirements", "Findings", "Questions"):
        assert records(saved, sheet) == records(path, sheet)

    item = records(saved, "Requirements")[2]
    assert (item["Requirement"], item["Revised text"]) == ("the flow, as needed", "the flow in l/min, if practical")
    assert (item["Lead-in"], item["Status"], item["Release"]) == ("P-2", "needs work", "2")
    findings = records(saved, "Findings")
    assert [record["Decision"] for record in findings] == ["open", "dismissed", "open", "confirmed", "dismissed"]
    assert (findings[3]["Note"], findings[3]["Severity"], findings[3]["Owner"]) == ("Who decides?", "major", "Supplier")


def test_colours_drop_downs_summary_and_chart(path):
    write_report(pump_review(), path)
    book = openpyxl.load_workbook(path, rich_text=True)
    coloured = {run.text: run.font.color.rgb for run in book["Requirements"]["D2"].value if run.font.color}
    assert coloured == {"up to": "FF1F5FBF", "and shall restart ": "FFA85A00", "if practical": "FFC00000"}
    went, came = ([run.text for run in book["Requirements"][cell].value if run.font.color] for cell in ("D4", "E4"))
    assert (" ".join(went).split(), " ".join(came).split()) == (["as", "needed"], ["in", "l/min", "if", "practical"])
    lists = {(sheet.title, str(v.sqref)): v.formula1 for sheet in book for v in sheet.data_validations.dataValidation}
    assert lists == {
        ("Requirements", "H2:H4"): '"unreviewed,accepted,needs work,rejected"',
        ("Findings", "I2:I6"): '"open,confirmed,dismissed"',
        ("Findings", "J2:J6"): '"minor,major,critical"',
    }
    facts = {line[0]: line[1:] for line in book["Summary"].values}
    assert (facts["Profile"][0], facts["Produced by"][0]) == ("ISO 29148", f"Requirements Reviewer {__version__}")
    assert facts["Loophole"][1:] == ("Blocking", 0, 1, 2, 3, "loophole")
    assert len(book["Summary"]._charts) == 1


def test_a_long_text_gets_a_high_row(path):
    short = row("Stop.", columns=(("Source", "A long remark far to the right. " * 20),))
    write_report(report(entry(short), entry(row("The pump shall stop. " * 20)), columns=("Source",)), path)
    heights = openpyxl.load_workbook(path)["Requirements"].row_dimensions
    assert heights[3].height > 5 * heights[2].height


@pytest.mark.parametrize("text", ["=1+1", "#N/A", "+1", "007", "a_x000D_b", " padded ", "<b>&amp;", "😀 ≥ 5 µs"])
def test_text_stays_text(path, text):
    made = row(text, text, columns=((text, text),))
    write_report(report(entry(made, flag(made, text[:2], note=text)), columns=(text,)), path)
    (record,) = records(path, "Requirements")
    assert record["ID"] == record["Requirement"] == record[text] == records(path, "Findings")[0]["Note"] == text
    assert {cell.data_type for line in openpyxl.load_workbook(path)["Requirements"] for cell in line} <= {"s", "n"}


@given(st.text(st.sampled_from("ab _x0D=\t\n\r\v\x00\x1b\ufffe\ud800😀"), min_size=1), st.data())
def test_no_character_and_no_marking_loses_other_text(tmp_path_factory, text, data):
    made = row(f"a{text}a")
    starts = data.draw(st.lists(st.integers(0, len(text)), max_size=4))
    findings = [flag(made, made.text[start : start + 2], after=start) for start in starts]
    path = tmp_path_factory.mktemp("any") / "review.xlsx"
    write_report(report(entry(made, *findings)), path)
    (record,) = records(path, "Requirements")
    assert record["Requirement"] == clean(made.text)


def test_text_too_long_for_a_cell_is_announced_and_marked(path):
    made = row("if practical " + "😀" * CELL_LIMIT)
    (note,) = write_report(report(entry(made, flag(made, "if practical"))), path)
    assert "R-1" in note
    text = records(path, "Requirements")[0]["Requirement"]
    assert text.endswith(CUT_MARK)
    assert CELL_LIMIT - 10 < len(text.encode("utf-16-le")) // 2 <= CELL_LIMIT


def test_an_empty_review_still_has_its_headers(path):
    write_report(replace(report(), scope="Tier 1"), path)
    assert records(path, "Findings") == []
    assert {"Item": "Limited to", "Value": "Tier 1"} in records(path, "Summary")


def test_cancelling_leaves_no_text_in_temporary_files(path, tmp_path, monkeypatch):
    def cancel(done, total):
        if done:
            raise Cancelled

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(Cancelled):
        write_report(report(*(entry(row("Secret.")) for _ in range(600))), path, progress=cancel)
    assert list(tmp_path.iterdir()) == []


def test_the_findings_print_on_two_pages_side_by_side_under_the_reviews_title(path):
    write_report(replace(pump_review(), title="R&D pump"), path)
    book = openpyxl.load_workbook(path)
    assert [book[name].page_setup.fitToWidth for name in ("Requirements", "Findings")] == [1, 2]
    assert (book["Findings"].print_title_cols, book["Findings"].oddHeader.left.text) == ("$A:$B", "Review of R&&D pump")
