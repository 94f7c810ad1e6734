"""Asks who an export is for, in which format and of what, then writes it."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QGridLayout, QLayout, QRadioButton, QWidget

from reviewer.formats.exports import FORMATS, Audience, ExportFormat, format_for
from reviewer.formats.writing.selection import ExportOptions, of_document
from reviewer.gui.file_dialogs import ask_for_target
from reviewer.gui.messages import choose
from reviewer.gui.session import Banner, Session
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label, menu_text, shortened
from reviewer.gui.widgets import Dialog, DropDown, column
from reviewer.model.report import Report
from reviewer.model.wording import counted
from reviewer.review.exporting import export, note_as_sent, report_of
from reviewer.review.filtering import describe
from reviewer.review.overwriting import loss_warning, would_lose_work
from reviewer.review.review import Review

# The choice, what it gets, and how a file for it is named.
_AUDIENCES = {
    Audience.AUTHORS: ("The &authors", "Only what you confirmed or asked, to respond to.", "findings"),
    Audience.COLLEAGUES: ("A &colleague", "Everything, with dismissed findings and private comments.", "reviewed"),
    Audience.MANAGERS: ("A &manager", "The report, with the wording grade and the gate.", "report"),
    Audience.TOOLS: ("Another &tool", "ReqIF, CSV or SARIF.", "reviewed"),
}


def export_review(parent: QWidget, session: Session) -> None:
    dialog = ExportDialog(parent, session)
    if dialog.run():
        report = report_of(
            session.review, session.filter if dialog.only_filter.isChecked() else None, with_sources=True
        )
        _export(parent, session, report, dialog.chosen_format(), dialog.options())


def export_report(parent: QWidget, session: Session, name: str) -> None:
    """The whole review, in the format of that name."""
    _export(parent, session, report_of(session.review), format_for(Path(), name), ExportOptions())


def _export(parent: QWidget, session: Session, report: Report, chosen: ExportFormat, options: ExportOptions) -> None:
    review = session.review
    warnings = list(run_task(parent, "Preparing the export", lambda _: chosen.warnings(report, options)))
    if unchecked := session.checker.unchecked:
        warnings.insert(0, f"{counted(unchecked, 'requirement')} had not been checked yet, so findings may be missing.")
    if report.scope and not report.rows:
        warnings.insert(0, "No requirement matches the filter, so the export would hold none.")
    if warnings and choose(parent, shortened("\n\n".join(warnings), 2000), "Export anyway") is None:
        return
    suffix = chosen.suffix_for(report, options)
    proposal = review.file.path.with_name(f"{review.title} - {_AUDIENCES[chosen.audience][2]}{suffix}")
    if (target := ask_for_export_target(parent, review, "Export", proposal, chosen.title)) is None:
        return
    notes = run_task(
        parent,
        f"Writing {target.name}",
        lambda progress: export(review, report, target, chosen, options, progress, force=True),
    )
    notes += note_as_sent(review, report, target, chosen, options)
    actions = tuple(
        (text, lambda place=place: QDesktopServices.openUrl(QUrl.fromLocalFile(place)))
        for text, place in (("Open it", target), ("Show its folder", target.parent))
    )
    news = [note for note in notes if note not in warnings]
    session.noticed.emit(Banner(" ".join([f"Exported to {target}.", *news]), actions, is_passing=not news))


def ask_for_export_target(parent: QWidget, review: Review, title: str, proposal: Path, kind: str) -> Path | None:
    """The file dialog asks about any file that exists, and people say yes by habit. So a loss is asked about again."""
    while (target := ask_for_target(parent, title, proposal, kind)) and would_lose_work(target, [review]):
        choice = choose(parent, loss_warning(target), "Choose another name", "Replace it")
        if choice != 0:
            return target if choice else None
    return target


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Export", "Export…")
        self._whole = self._filtered = report_of(session.review, with_sources=True)
        if scope := shortened(describe(session.review, session.filter), 60):
            self._filtered = report_of(session.review, session.filter)
        self.audiences = QButtonGroup(self)
        listing = QGridLayout()
        listing.setHorizontalSpacing(18)
        listing.setColumnStretch(1, 1)
        for number, (audience, (title, contents, _)) in enumerate(_AUDIENCES.items()):
            choice = QRadioButton(title)
            choice.setAccessibleDescription(contents)
            self.audiences.addButton(choice, audience.value)
            listing.addWidget(choice, number, 0)
            listing.addWidget(label(contents, "muted", wrap=False), number, 1)
        self.formats, self._description = DropDown("Format"), label(role="muted", wrap=False)
        self._document = DropDown("Document")
        self._document.addItem("All documents", None)
        for document in self._whole.documents:
            self._document.addItem(document.name, document.key)
        self.only_filter = QCheckBox(f"Only what the &filter shows: {menu_text(scope)}")
        self.all_findings = QCheckBox("Comment on &open findings too")
        self.with_comments = QCheckBox()
        self.count = label(role="strong", wrap=False)
        choices = column(
            self.formats, self._description, self._document, self.only_filter, self.all_findings, self.with_comments
        )
        self.lay_out(label("Who is it for?", "strong"), listing, label("Format", "strong"), choices, self.count)
        self._document.setVisible(len(self._whole.documents) > 1)
        self.only_filter.setVisible(bool(scope))
        self.audiences.idToggled.connect(self._offer_formats)
        for box in (self.formats, self._document):
            box.currentIndexChanged.connect(self._show_choice)
        for tick in (self.only_filter, self.all_findings, self.with_comments):
            tick.toggled.connect(self._show_choice)
        has_findings = any(judged.is_for_author for _, judged in self._whole.on_record())
        self.audiences.button((Audience.AUTHORS if has_findings else Audience.COLLEAGUES).value).setChecked(True)
        self._description.setMinimumWidth(620)
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)

    def choose(self, name: str) -> None:
        """The format of that name, with its audience."""
        self.audiences.button(format_for(Path(), name).audience.value).setChecked(True)
        self.formats.setCurrentIndex(self.formats.findData(name))

    def chosen_format(self) -> ExportFormat:
        return format_for(Path(), self.formats.currentData())

    def options(self) -> ExportOptions:
        return ExportOptions(
            self._document.currentData(), self.all_findings.isChecked(), self.with_comments.isChecked()
        )

    def _offer_formats(self) -> None:
        self.formats.clear()
        for each in FORMATS:
            if each.audience.value == self.audiences.checkedId() and each.applies(self._whole):
                self.formats.addItem(f"{each.title} ({each.suffix})", each.name)

    def _show_choice(self) -> None:
        if not self.formats.count():
            return
        chosen, options = self.chosen_format(), self.options()
        report = of_document(self._filtered if self.only_filter.isChecked() else self._whole, options.document)
        comments = sum(bool(entry.row.comment) for entry in report.rows)
        self._description.setText(chosen.description)
        self.all_findings.setVisible(chosen.comments)
        self.with_comments.setVisible(chosen.audience is Audience.AUTHORS and bool(comments))
        self.with_comments.setText(f"&Send your comments on requirements too ({comments:,})")
        going = chosen.count(report, options)
        kept = sum(len(entry.findings) for entry in report.with_gone()) - going
        self.count.setText(f"{counted(going, 'finding')} will go" + (f"; {kept:,} will not." if kept else "."))
