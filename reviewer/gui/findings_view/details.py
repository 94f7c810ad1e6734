"""One finding in full: its requirement before and after, what was said, and its thread."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from reviewer.gui.explanations import rule_of
from reviewer.gui.findings_view.lines import FindingLine
from reviewer.gui.findings_view.model import colour_of, marked
from reviewer.gui.panels.remarks_form import RemarksForm
from reviewer.gui.session import Session
from reviewer.gui.text import html, label, muted, titled
from reviewer.gui.versions import compared
from reviewer.gui.widgets import column
from reviewer.review.revisions.outcomes import latest_wording


class FindingDetails(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.text, self.remarks = label(), RemarksForm(session)
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(self.text, self.remarks, None, margin=12, spacing=10))

    def show_line(self, line: FindingLine | None) -> None:
        self.remarks.setVisible(line is not None)
        self.text.setText(self._page(line) if line else "")
        if line:
            self.remarks.show_finding(line.judged)

    def _page(self, line: FindingLine) -> str:
        review, judged, finding = self._session.review, line.judged, line.judged.finding
        rule = rule_of(review, judged)
        title = " · ".join(filter(None, (judged.number, judged.remarks.severity.capitalize(), rule.title)))
        place = " · ".join(filter(None, (line.row.id, line.row.imported.section)))
        lead_ins = [muted(row.text) for row in review.state.lead_ins_of(line.row)]
        parts: list[str] = [titled(title, muted(place), *lead_ins)]
        before = judged.decision.seen_text if judged.decision else ""
        if (line.outcome or judged.is_gone) and (after := latest_wording(review, judged)) != before:
            parts.append(compared(before, after))
        else:
            parts.append(html("<p>{}</p>", marked(judged, line.row.part(finding.part))))
        if line.outcome:
            parts.append(html('<p><b style="color:{}">{}</b></p>', colour_of(line.outcome), line.outcome.capitalize()))
        advice = "" if judged.question else finding.advice or rule.advice
        return html("{}<p>{} {}</p>", parts, finding.message, muted(advice))
