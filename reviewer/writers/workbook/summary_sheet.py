"""Draws the Summary sheet: where the review came from, its counts, a chart, and how to reply."""

import math

from openpyxl.chart import BarChart, Reference
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.worksheet.pagebreak import Break

from reviewer.model.finding import TIER_NAMES
from reviewer.model.report import Report
from reviewer.writers.labels import CAVEAT
from reviewer.writers.summary import DECISIONS, RuleCount, counts_by_rule, provenance, totals
from reviewer.writers.text import Stretch
from reviewer.writers.workbook.cells import HEADER_COLOUR, Cells, Look, Sheet, set_up_page
from reviewer.writers.workbook.tables import Value

_WIDTHS = {"A": 28, "B": 84, "C": 11, "D": 11, "E": 11, "F": 11}
_FIRST_COUNT_COLUMN = 4
_DECISION_COLOURS = ("8FAADC", HEADER_COLOUR, "D0D5DD")
_ROW_CENTIMETRES = 0.5
_HOW_TO_REPLY = (
    "Fill in the tinted cells and send the workbook back. You may sort, filter and delete rows, and add columns. "
    "Keep the headers and the hidden columns: they tie each row to the review."
)


def draw_summary(sheet: Sheet, report: Report) -> None:
    for letter, width in _WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    sheet.sheet_view.showGridLines = False
    set_up_page(sheet)
    cells = Cells(sheet)
    facts = _facts(report)
    sheet.append([cells.make(header, Look(header=True)) for header in ("Item", "Value")])
    for name, value in facts:
        sheet.append([cells.make(name, Look(bold=True)), cells.make(value, Look())])
    if counts := counts_by_rule(report):
        sheet.append([])
        _draw_counts(sheet, cells, counts, header_row=len(facts) + 3)


def _facts(report: Report) -> list[tuple[str, Value | int]]:
    legend = [piece for tier, name in TIER_NAMES.items() for piece in (Stretch(", "), Stretch(name, tier))]
    return [
        *provenance(report),
        *totals(report),
        ("Flagged words", [*legend[1:], Stretch(". Dismissed findings are not marked. Counts are as exported.")]),
        ("How to read it", CAVEAT),
        ("How to reply", _HOW_TO_REPLY),
        *(("Note", note) for note in report.notes),
    ]


def _draw_counts(sheet: Sheet, cells: Cells, counts: list[RuleCount], header_row: int) -> None:
    headers = ("Rule", "What it looks for", "Tier", *(state.value.capitalize() for state in DECISIONS))
    sheet.append([cells.make(header, Look(header=True)) for header in headers])
    for count in counts:
        values: tuple[str | int, ...] = (count.rule, count.explanation, TIER_NAMES[count.tier], *count.counts)
        sheet.append([cells.make(value, Look()) for value in values])
    last_row = header_row + len(counts)
    chart = _chart(sheet, header_row, last_row)
    sheet.add_chart(chart, f"A{last_row + 2}")
    # A page of its own, or printing would cut the chart in two.
    sheet.row_breaks.append(Break(id=last_row + 1))
    sheet.print_area = f"A1:F{last_row + 3 + math.ceil(chart.height / _ROW_CENTIMETRES)}"


def _chart(sheet: Sheet, header_row: int, last_row: int) -> BarChart:
    chart = BarChart(barDir="bar", grouping="stacked", overlap=100, gapWidth=50)
    chart.title = "Findings by rule"
    last_column = _FIRST_COUNT_COLUMN + len(DECISIONS) - 1
    chart.add_data(Reference(sheet, _FIRST_COUNT_COLUMN, header_row, last_column, last_row), titles_from_data=True)
    chart.set_categories(Reference(sheet, 1, header_row + 1, 1, last_row))
    for series, colour in zip(chart.series, _DECISION_COLOURS, strict=True):
        series.graphicalProperties = GraphicalProperties(solidFill=colour)
    # Without these, Excel draws no axes, rounds the corners and lays the title over the bars.
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.roundedCorners = False
    if chart.title is not None:
        chart.title.overlay = False
    chart.x_axis.scaling.orientation = "maxMin"  # the table's order, from the top
    if chart.y_axis.majorGridlines is not None:
        chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill="E5E7EB"))
    if chart.legend is not None:
        chart.legend.position = "b"
    chart.width, chart.height = 24, min(17, 4 + (last_row - header_row) // 2)
    return chart
