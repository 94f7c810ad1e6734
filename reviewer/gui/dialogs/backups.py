"""Lists a project's backups, and restores one beside it."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog
from reviewer.project.backups import backups_of, restore


def choose_backup(parent: QWidget, project: Path) -> Path | None:
    backups, dialog = backups_of(project), Dialog(parent, "Restore a backup", "Restore and open")
    table = LinesTable("Backups", {"Made": 190, "": 0}, "A backup is made when you first change the project.")
    table.show_lines([(each.when, "before a change of format" * each.is_before_migration) for each in backups])
    table.go_to_cell(0)
    dialog.accept_button.setEnabled(bool(backups))
    dialog.lay_out(label("The backup becomes a new project beside this one, which stays as it is."), table)
    dialog.resize(520, 380)
    return restore(project, backups[table.currentIndex().row()]) if dialog.run() else None
