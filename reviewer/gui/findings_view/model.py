"""The table of findings, as Qt wants it."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor

from reviewer.gui.findings_view.lines import FindingLine, Heading
from reviewer.gui.rich_cells import HTML_ROLE
from reviewer.gui.tables import ROOT, Index, Role
from reviewer.gui.text import escaped, html, muted, shortened
from reviewer.gui.theme import colours, tinted
from reviewer.gui.versions import where_they_differ
from reviewer.model.decision import JudgedFinding
from reviewer.review.revisions.outcomes import Outcome

HEADINGS = [heading for heading in Heading if heading is not Heading.SECTION]
_HINT = "Click to sort, right-click to filter"
_BEFORE_THE_WORDS = 120  # characters, so that the flagged words of a long requirement are in sight


class FindingsModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[FindingLine | str] = []
        self.filtered: set[Heading] = set()

    def show_lines(self, lines: list[FindingLine | str]) -> None:
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        title = HEADINGS[section] + " ▽" * (HEADINGS[section] in self.filtered)
        return title if role == Role.DisplayRole else _HINT if role == Role.ToolTipRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line, heading = self.lines[index.row()], HEADINGS[index.column()]
        if role == Role.BackgroundRole and isinstance(line, str):
            return QColor(colours().window)
        text = line * (index.column() == 0) if isinstance(line, str) else line.cells[heading]
        if role == HTML_ROLE:
            return html("<b>{}</b>", text) if isinstance(line, str) else _markup(line, heading)
        return text if role == Role.DisplayRole else None


def _markup(line: FindingLine, heading: Heading) -> str:
    judged, look, text = line.judged, colours(), shortened(line.cells[heading], 400)
    if heading is Heading.TEXT:
        return _requirement(line)
    if heading is Heading.STAGE and (detail := line.outcome or judged.closure):
        return html('{}<br><span style="color:{}">{}</span>', text, colour_of(line.outcome), detail)
    if heading is Heading.SEVERITY and judged.remarks.severity == "critical" and judged.stands:
        return html('<b style="color:{}">{}</b>', look.tier1, text)
    if heading is Heading.RESPONSE and judged.has_new_response:
        return html('<b style="color:{}">New</b> {}', look.accent, text)
    return escaped(text) if judged.stands else muted(text)


def _requirement(line: FindingLine) -> str:
    judged, text = line.judged, line.cells[Heading.TEXT]
    if line.row.removed:
        return html("<s>{}</s>", marked(judged, text, _BEFORE_THE_WORDS))
    if judged.is_gone and judged.decision and judged.decision.seen_text != text:
        return where_they_differ(judged.decision.seen_text, text)
    return marked(judged, text, _BEFORE_THE_WORDS)


def marked(judged: JudgedFinding, text: str, most_before: int | None = None) -> str:
    """The requirement with the finding's words underlined."""
    finding = judged.finding
    text = judged.decision.seen_text if judged.is_gone and judged.decision else text
    before, after = text[: finding.start], text[finding.end :]
    if most_before and len(before) > most_before:
        before = "…" + before[-most_before:].partition(" ")[2]
    look, after = colours(), shortened(after, 400) if most_before else after
    tint = tinted(look.of_finding(judged), 0.2).name(QColor.NameFormat.HexArgb)
    return html('{}<u style="background:{}">{}</u>{}', before, tint, finding.text, after)


def colour_of(outcome: Outcome | None) -> str:
    look = colours()
    known = {Outcome.FIXED: look.good, Outcome.REWORDED: look.tier2, Outcome.STILL_THERE: look.tier1}
    return known.get(outcome, look.muted) if outcome else look.muted
