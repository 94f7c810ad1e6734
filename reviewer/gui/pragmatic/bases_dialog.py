"""Lists the domain bases on this computer, and builds new ones."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from reviewer.detectors.pragmatic import domain
from reviewer.detectors.pragmatic.job import contents_of
from reviewer.detectors.pragmatic.keywords import DEFAULT_KEYWORDS
from reviewer.detectors.pragmatic.knowledge.crawl import DEFAULT_PAGES, MOST_PAGES
from reviewer.detectors.pragmatic.knowledge.library import Expertise, all_bases, remove_bases
from reviewer.detectors.pragmatic.settings import change_pragmatic_settings, load_pragmatic_settings
from reviewer.gui.fetching import fetch_models
from reviewer.gui.messages import choose, inform, reporting_errors
from reviewer.gui.pragmatic.consent import ConsentDialog
from reviewer.gui.tables import LinesTable
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label, shortened
from reviewer.gui.widgets import Dialog, button, field, named, row
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.wording import quoted
from reviewer.review.checking import context_of
from reviewer.review.review import Review

_ABOUT = (
    "A knowledge base holds texts of your field. With one, the pragmatic check shows how a novice and an expert would "
    "understand a term, and asks only where they differ. It stays on this computer, for all your projects."
)


class BasesDialog(Dialog):
    def __init__(self, parent: QWidget, review: Review) -> None:
        super().__init__(parent, "Knowledge bases", "Use the selected")
        self._review = review
        self.table = LinesTable("Knowledge bases", {"Name": 170, "Contents": 0})
        self.folders_button = button("Build from &folders…", lambda: self._build(FoldersDialog(self)))
        self.wiki_button = button("Build from a &wiki…", self._from_wiki)
        self.delete_button = button("&Delete", self._delete)
        self.lay_out(label(_ABOUT), self.table, row(self.folders_button, self.wiki_button, None, self.delete_button))
        self.table.selectionModel().currentRowChanged.connect(lambda: self.delete_button.setEnabled(bool(self._chosen)))
        self.resize(820, 380)
        self._list()

    @property
    def _chosen(self) -> str:
        return self._names[max(0, self.table.currentIndex().row())]

    def _list(self) -> None:
        found, in_use = all_bases(), load_pragmatic_settings().bases
        self._names = ["", *(info.name for info in found)]
        self.table.show_lines([("None", "The specification alone decides."), *((i.name, i.summary) for i in found)])
        self.table.selectRow(self._names.index(in_use) if in_use in self._names else 0)

    def _from_wiki(self) -> None:
        with reporting_errors(self):
            find = partial(domain.suggest_keywords, contents_of(context_of(self._review)), DEFAULT_KEYWORDS)
            self._build(CrawlDialog(self, self._review.title, run_task(self, "Finding keywords", find)))

    def _build(self, dialog: "_BuildDialog") -> None:
        if dialog.run():
            self._list()

    def _delete(self) -> None:
        if (name := self._chosen) and choose(self, f"Delete {quoted(name)}, for every project?", "Delete") is not None:
            with reporting_errors(self):
                remove_bases(name)
                if load_pragmatic_settings().bases == name:
                    change_pragmatic_settings(bases="")
            self._list()

    def accept(self) -> None:
        with reporting_errors(self):
            change_pragmatic_settings(bases=self._chosen)
            super().accept()


class _BuildDialog(Dialog):
    """Stays open after Cancel or a fault, so that Build resumes where it stopped."""

    def __init__(self, parent: QWidget, title: str, name: str) -> None:
        super().__init__(parent, title, "Build")
        self.name = field("Name", name)
        self.form = QFormLayout()
        self.form.addRow("&Name", self.name)
        self.setMinimumWidth(620)

    def plan(self) -> domain.Plan:
        raise NotImplementedError

    def accept(self) -> None:
        with reporting_errors(self):
            plan, settings = self.plan(), load_pragmatic_settings()
            is_taken = any(info.name.casefold() == plan.name.casefold() for info in all_bases())
            if is_taken and choose(self, f"There are bases named {quoted(plan.name)}.", "Replace them") is None:
                return
            fetch_models(self, "Pragmatic check", settings.models)
            said = [disclosure.message for disclosure in domain.disclosures_of(plan, settings)]
            if isinstance(plan, domain.CrawlPlan):
                said.append(run_task(self, "Timing this computer", lambda _: domain.estimate_of(plan, settings)))
            if said and not ConsentDialog(self, "\n\n".join(said), can_remember=False).run():
                raise Cancelled
            info, notes = run_task(
                self,
                "Gathering the texts, then embedding them",
                lambda progress: domain.build(plan, settings, True, progress, progress),
            )
            change_pragmatic_settings(bases=info.name)
            if notes:
                inform(self, shortened("\n\n".join(["Some files were left out.", *notes]), 2000))
            super().accept()


class FoldersDialog(_BuildDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Build from folders", "")
        hints = ("Introductions and brochures", "Manuals and guides", "Standards and design documents")
        self.folders = {level: field(f"{level.name.capitalize()} folder", "", hints[level]) for level in Expertise}
        for level, entry in self.folders.items():
            self.form.addRow(level.name.capitalize(), row(entry, button("Browse…", partial(self._browse, entry))))
        self.lay_out(label("Each reader knows the documents in their own folder and in those above it."), self.form)

    def _browse(self, entry: QLineEdit) -> None:
        entry.setText(QFileDialog.getExistingDirectory(self, entry.accessibleName()) or entry.text())

    def plan(self) -> domain.Plan:
        typed = {level: entry.text().strip().strip('"') for level, entry in self.folders.items()}
        if not all(typed.values()):
            raise ReviewerError("Choose a folder for each of the three levels.")
        return domain.plan_folders(self.name.text(), {level: Path(text) for level, text in typed.items()})


class CrawlDialog(_BuildDialog):
    def __init__(self, parent: QWidget, name: str, keywords: list[str]) -> None:
        super().__init__(parent, "Build from a wiki", name)
        settings = load_pragmatic_settings()
        self.wiki = field("Wiki", settings.wiki, "The word Wikipedia, or the address of a MediaWiki's api.php")
        self.contact = field("Contact", settings.contact, "Your e-mail or web address. Wikipedia requires it.")
        self.pages = named(QSpinBox(minimum=len(Expertise), maximum=MOST_PAGES, value=DEFAULT_PAGES), "Most pages")
        self.keywords = named(QPlainTextEdit("\n".join(keywords)), "Keywords")
        self.keywords.setTabChangesFocus(True)
        self.form.addRow("&Wiki", self.wiki)
        self.form.addRow("&Contact", self.contact)
        self.form.addRow("&Most pages", self.pages)
        self.form.addRow("&Keywords", self.keywords)
        self.form.addRow(
            "", label("One on each line. The wiki sees them, so delete any that is confidential.", "muted")
        )
        self.lay_out(self.form)

    def plan(self) -> domain.Plan:
        keywords = self.keywords.toPlainText().splitlines()
        plan = domain.plan_crawl(self.name.text(), self.wiki.text(), self.contact.text(), keywords, self.pages.value())
        change_pragmatic_settings(wiki=plan.wiki, contact=plan.contact)
        return plan
