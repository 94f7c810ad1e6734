"""Shows the terms that an import found, and takes the ticked ones."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog, tick_links
from reviewer.model.wording import counted


class GlossaryPreview(Dialog):
    def __init__(self, parent: QWidget, found: Mapping[str, str]) -> None:
        super().__init__(parent, "Import a glossary", "Add")
        self._found = list(found.items())
        self.table = LinesTable("Terms found", {"Term": 240, "Definition": 0}, "The glossary holds them all already.")
        self.table.wrap_lines()
        self.table.lines.ticks_changed.connect(self._count)
        self.table.show_lines(self._found, [True] * len(found))
        hint = label("Untick what is no term: a glossary term is never flagged as vague.")
        self.lay_out(hint, self.table, tick_links(self.table.tick_all))
        self.resize(780, 480)

    def chosen(self) -> dict[str, str]:
        return dict(self._found[line] for line in self.table.ticked())

    def _count(self) -> None:
        self.accept_button.setText(f"Add {counted(len(self.table.ticked()), 'term')}")
        self.accept_button.setEnabled(bool(self.table.ticked()))
