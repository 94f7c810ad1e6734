"""Chooses a format and a scope, then writes the review out."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QGridLayout, QRadioButton, QWidget

from reviewer.formats.exports import FORMATS, ExportFormat
from reviewer.formats.writing.selection import ExportOptions
from reviewer.gui.file_dialogs import ask_for_target
from reviewer.gui.messages import choose
from reviewer.gui.session import Banner, Session
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label, menu_text, shortened
from reviewer.gui.widgets import Dialog, DropDown
from reviewer.model.report import Report
from reviewer.model.wording import counted
from reviewer.review.exporting import export, report_of
from reviewer.review.filtering import describe
from reviewer.review.overwriting import loss_warning, would_lose_work
from reviewer.review.review import Review


def export_review(parent: QWidget, session: Session) -> None:
    review = session.review
    dialog = ExportDialog(parent, session, report_of(review, with_sources=True))
    if not dialog.run():
        return
    chosen, options = dialog.chosen_format(), dialog.options()
    report = report_of(review, session.filter if dialog.only_filter.isChecked() else None, with_sources=True)
    warnings = list(run_task(parent, "Preparing the export", lambda _: chosen.warnings(report, options)))
    if unchecked := session.checker.unchecked:
        warnings.insert(0, f"{counted(unchecked, 'requirement')} had not been checked yet, so findings may be missing.")
    if report.scope and not report.rows:
        warnings.insert(0, "No requirement matches the filter, so the export would hold none.")
    if warnings and choose(parent, shortened("\n\n".join(warnings), 2000), "Export anyway") is None:
        return
    suffix = chosen.suffix_for(report, options)
    proposal = review.file.path.with_name(f"{review.title} - {'commented' if chosen.copies else 'reviewed'}{suffix}")
    if (target := ask_for_export_target(parent, review, "Export", proposal, chosen.title)) is None:
        return
    notes = run_task(
        parent,
        f"Writing {target.name}",
        lambda progress: export(review, report, target, chosen, options, progress, force=True),
    )
    actions = tuple(
        (text, lambda place=place: QDesktopServices.openUrl(QUrl.fromLocalFile(place)))
        for text, place in (("Open it", target), ("Show its folder", target.parent))
    )
    session.noticed.emit(
        Banner(" ".join([f"Exported to {target}.", *(n for n in notes if n not in warnings)]), actions)
    )


def ask_for_export_target(parent: QWidget, review: Review, title: str, proposal: Path, kind: str) -> Path | None:
    """The file dialog asks about any file that exists, and people say yes by habit. So a loss is asked about again."""
    while (target := ask_for_target(parent, title, proposal, kind)) and would_lose_work(target, [review]):
        choice = choose(parent, loss_warning(target), "Choose another name", "Replace it")
        if choice != 0:
            return target if choice else None
    return target


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, report: Report) -> None:
        super().__init__(parent, "Export", "Export…")
        self._formats = [each for each in FORMATS if each.applies(report)]
        self.choices = QButtonGroup(self)
        listing = QGridLayout()
        listing.setHorizontalSpacing(18)
        listing.setColumnStretch(1, 1)
        for number, each in enumerate(self._formats):
            choice = QRadioButton(f"{each.title} ({each.suffix})")
            choice.setChecked(number == 0)
            choice.setAccessibleDescription(each.description)
            self.choices.addButton(choice, number)
            listing.addWidget(choice, number, 0)
            listing.addWidget(label(each.description, "muted"), number, 1)
        scope = shortened(describe(session.review, session.filter), 70)
        self.only_filter = QCheckBox(f"Only what the &filter shows{f': {menu_text(scope)}' if scope else ''}")
        self.only_filter.setEnabled(bool(scope))
        self._all_findings = QCheckBox("Comment on &open findings too, besides confirmed ones and chosen questions")
        self._document = DropDown("Document")
        self._document.addItem("All documents", None)
        for document in report.documents:
            self._document.addItem(document.name, document.key)
        self.lay_out(listing, self._document, self.only_filter, self._all_findings)
        self._document.setVisible(len(report.documents) > 1)
        self.choices.idToggled.connect(self._enable)
        self._enable()
        self.setMinimumWidth(800)
        self.resize(800, self.heightForWidth(800))

    def _enable(self) -> None:
        self._all_findings.setEnabled(self.chosen_format().comments)

    def chosen_format(self) -> ExportFormat:
        return self._formats[self.choices.checkedId()]

    def options(self) -> ExportOptions:
        return ExportOptions(document=self._document.currentData(), all_findings=self._all_findings.isChecked())
