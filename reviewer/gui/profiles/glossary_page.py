"""The glossary, typed or imported."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from reviewer.extraction import SUFFIXES, load_source
from reviewer.gui.file_dialogs import ask_for_source
from reviewer.gui.messages import reporting_errors
from reviewer.gui.profiles.glossary_preview import GlossaryPreview
from reviewer.gui.profiles.page import ProfilePage
from reviewer.gui.tables import LinesTable
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label
from reviewer.gui.widgets import button, column, field, row
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import normal_phrase
from reviewer.model.profile import Profile
from reviewer.model.specification import Source
from reviewer.model.wording import counted
from reviewer.profiles.glossary import merged, read_glossary

_ABOUT = "A glossary term is not flagged as vague, and counts as spelled out and spelled right."


class GlossaryPage(ProfilePage):
    title = "G&lossary"

    def __init__(self, own_sources: Callable[[], Sequence[Source]], folder: Path) -> None:
        super().__init__()
        self._own_sources, self._folder = own_sources, folder
        self._glossary: dict[str, str] = {}
        self._editing: str | None = None  # the term whose line the fields show
        self.table = LinesTable("Glossary", {"Term": 220, "Definition": 0}, "Type a term below, or import a glossary.")
        self.term, self.definition = field("Term", placeholder="Term"), field("Definition", placeholder="Definition")
        self.term.setFixedWidth(220)
        self.status = label(_ABOUT, "muted")
        self.term.returnPressed.connect(self.enter)
        self.definition.returnPressed.connect(self.enter)
        self.table.on_activate(self._edit)
        controls = row(
            button("Import from this document", self.import_own),
            button("Import from a file…", self.import_file),
            None,
            button("Edit selected", self._edit_selected),
            button("Remove selected", self.remove),
        )
        self._enter = button("Add", self.enter)
        self.setLayout(
            column(self.table, row(self.term, self.definition, self._enter), controls, self.status, margin=9)
        )

    def show_profile(self, profile: Profile) -> None:
        self._show(dict(profile.glossary))

    def applied_to(self, profile: Profile) -> Profile:
        self.enter()  # what is typed and not yet added
        return replace(profile, glossary=dict(self._glossary))

    def enter(self) -> None:
        term, definition = " ".join(self.term.text().split()), self.definition.text().strip()
        if term:
            same = normal_phrase(term)
            old = self._editing or next((known for known in self._glossary if normal_phrase(known) == same), term)
            definition = definition or ("" if self._editing else self._glossary.get(old, ""))
            entries = (self._glossary | {old: definition}).items()
            self._show({term if known == old else known: meaning for known, meaning in entries})
            self.table.scrollTo(self.table.lines.index(list(self._glossary).index(term), 0))
        self._use_fields(None)

    def remove(self) -> None:
        gone = set(self.table.selected_lines())
        self._use_fields(None)
        self._show({term: said for number, (term, said) in enumerate(self._glossary.items()) if number not in gone})

    def import_own(self) -> None:
        with reporting_errors(self):
            self._import(self._own_sources(), is_specification=True)

    def import_file(self) -> None:
        if path := ask_for_source(self, "Import a glossary", self._folder, "Sheets and documents", SUFFIXES):
            with reporting_errors(self):
                self._import([load_source(path)], is_specification=False)

    def _import(self, sources: Sequence[Source], is_specification: bool) -> None:
        glossary, faults = self._glossary, []
        for source in sources:
            try:
                read = functools.partial(read_glossary, source, is_specification=is_specification)
                glossary = merged(glossary, run_task(self, f"Reading {source.name}", read))
            except ReviewerError as fault:
                faults.append(fault)
        if faults and len(faults) == len(sources):
            raise faults[0]
        preview = GlossaryPreview(
            self, {term: said for term, said in glossary.items() if self._glossary.get(term) != said}
        )
        if preview.run():
            self.status.setText(f"Added {counted(len(preview.chosen()), 'term')}. {_ABOUT}")
            self._show(self._glossary | preview.chosen())

    def _edit_selected(self) -> None:
        for line in self.table.selected_lines()[:1]:
            self._edit(line)

    def _edit(self, line: int) -> None:
        self.enter()
        self._use_fields(list(self._glossary)[min(line, len(self._glossary) - 1)])
        self.definition.setFocus()

    def _use_fields(self, term: str | None) -> None:
        self._editing = term
        self.term.setText(term or "")
        self.definition.setText(self._glossary[term] if term else "")
        self._enter.setText("Change" if term else "Add")

    def _show(self, glossary: dict[str, str]) -> None:
        self._glossary = glossary
        self.table.show_lines(list(glossary.items()))
