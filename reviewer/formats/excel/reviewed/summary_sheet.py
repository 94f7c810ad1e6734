"""Draws the Summary sheet: where the review came from, its counts, a chart, and how to reply."""

from openpyxl.chart import BarChart, Reference
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor

from reviewer.formats.excel.reviewed.cells import CellStyle, RowWriter, Sheet, StyledValue, set_up_page
from reviewer.formats.writing.labels import CAVEAT, HEADER_COLOUR, LINE_COLOUR
from reviewer.formats.writing.summary import (
    DECISIONS,
    RuleCount,
    counts_by_rule,
    gate_of,
    grounds_of,
    provenance,
    totals,
)
from reviewer.formats.writing.text import Emphasis, Stretch, Value
from reviewer.model.finding import TIER_NAMES
from reviewer.model.grade import OF_DOCUMENT, document_grade, requirement_grade
from reviewer.model.report import Report

_WIDTHS = (28, 66, 11, 11, 11, 11, 9, 24)
_FIRST_COUNT_COLUMN = 4
_DECISION_COLOURS = ("8FAADC", HEADER_COLOUR, LINE_COLOUR)
_CHART_MARGIN = 180_000  # half a centimetre
_HOW_TO_REPLY = (
    "Fill in the tinted cells and send the workbook back. You may sort, filter and delete rows, and add columns. "
    "Keep the headers and the hidden column: they tie each row to the review."
)


def draw_summary(sheet: Sheet, report: Report) -> None:
    sheet.sheet_view.showGridLines = False
    set_up_page(sheet)
    cells = RowWriter(sheet, _WIDTHS)
    cells.add_row([StyledValue(header, CellStyle.HEADER) for header in ("Item", "Value")])
    for name, value in _facts(report):
        cells.add_row([StyledValue(name, CellStyle.LABEL), StyledValue(value)])
    if counts := counts_by_rule(report):
        _draw_counts(sheet, cells, counts)
    cells.add_row([])
    for note in report.notes:
        cells.add_row([StyledValue("Note", CellStyle.LABEL), StyledValue(note)])


def _facts(report: Report) -> list[tuple[str, Value | int]]:
    legend = [piece for tier, name in TIER_NAMES.items() for piece in (Stretch(", "), Stretch(name, tier))]
    changes = [
        Stretch("What went", emphasis=Emphasis.REMOVED),
        Stretch(", "),
        Stretch("what came", emphasis=Emphasis.ADDED),
    ]
    grade, (gate, reason) = (
        document_grade([requirement_grade(entry.findings) for entry in report.rows]),
        gate_of(report),
    )
    graded = [Stretch(grade.letter, emphasis=Emphasis.BOLD), Stretch(f". {grounds_of(grade)}. {OF_DOCUMENT}")]
    title, *origin = provenance(report)
    return [
        title,
        ("Wording grade", "None yet" if report.unchecked or not report.rows else graded),
        ("Gate", [Stretch(gate, emphasis=Emphasis.BOLD), Stretch(f". {reason}.")]),
        *totals(report),
        *origin,
        ("Flagged words", [*legend[1:], Stretch(". Dismissed findings are not marked. Counts are as exported.")]),
        ("Rewrites", changes),
        ("How to read it", CAVEAT),
        ("How to reply", _HOW_TO_REPLY),
    ]


def _draw_counts(sheet: Sheet, cells: RowWriter, counts: list[RuleCount]) -> None:
    """The table goes below the facts, and its chart beside them, where the first screen shows it."""
    beside_facts = TwoCellAnchor(
        _from=AnchorMarker(col=2, colOff=_CHART_MARGIN), to=AnchorMarker(col=len(_WIDTHS), row=cells.rows)
    )
    cells.add_row([])
    headers = (
        "Rule",
        "What it looks for",
        "Tier",
        *(state.value.capitalize() for state in DECISIONS),
        "Total",
        "Rule ID",
    )
    cells.add_row([StyledValue(header, CellStyle.HEADER) for header in headers])
    header_row = cells.rows
    for count in counts:
        values: list[str | int] = [count.title, count.explanation, TIER_NAMES[count.tier], *count.counts]
        cells.add_row([StyledValue(value) for value in (*values, sum(count.counts), count.rule)])
    chart = _chart(sheet, header_row, cells.rows)
    if max(sum(count.counts) for count in counts) < 10:
        chart.y_axis.majorUnit = 1  # or it would count half findings
    sheet.add_chart(chart, beside_facts)


def _chart(sheet: Sheet, header_row: int, last_row: int) -> BarChart:
    chart = BarChart(barDir="bar", grouping="stacked", overlap=100, gapWidth=50)
    chart.title = "Findings by rule"
    last_column = _FIRST_COUNT_COLUMN + len(DECISIONS) - 1
    chart.add_data(Reference(sheet, _FIRST_COUNT_COLUMN, header_row, last_column, last_row), titles_from_data=True)
    chart.set_categories(Reference(sheet, 1, header_row + 1, 1, last_row))
    for series, colour in zip(chart.series, _DECISION_COLOURS, strict=True):
        series.graphicalProperties = GraphicalProperties(solidFill=colour)
    # Without these, Excel draws no axes, skips labels, rounds the corners and lays the title over the bars.
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.x_axis.tickLblSkip = 1
    chart.roundedCorners = False
    if chart.title is not None:
        chart.title.overlay = False
    chart.x_axis.scaling.orientation = "maxMin"  # the table's order, from the top
    if chart.y_axis.majorGridlines is not None:
        chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill="E5E7EB"))
    if chart.legend is not None:
        chart.legend.position = "b"
    return chart
