"""Lists the backups of every project on this computer, and restores or deletes them."""

import math
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QTableView, QWidget

from reviewer.gui.file_dialogs import ask_for_target, documents_folder
from reviewer.gui.messages import choose, reporting_errors
from reviewer.gui.tables import LinesTable
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog, button, row
from reviewer.host.files import free_name
from reviewer.model.wording import counted
from reviewer.project import retention
from reviewer.project.backups import Backup, BackupKind, key_at, restore, restore_as
from reviewer.project.places import local_folder, local_folders
from reviewer.project.retention import Presence, ProjectBackups
from reviewer.project.signature import SUFFIX

_KINDS = {
    BackupKind.REGULAR: "",
    BackupKind.BEFORE_MIGRATION: "Before a change of format",
    BackupKind.UNPUBLISHED: "Work that never reached the project's shared folder",
    BackupKind.DAMAGED: "A damaged working copy",
}


def choose_backup(parent: QWidget, project: Path | None) -> Path | None:
    """Return the project that was restored, if any. `project` is the one that is open."""
    dialog = BackupsDialog(parent, project)
    if not dialog.run():
        return None
    owner, (backup,) = dialog.chosen_project(), dialog.chosen_backups()
    assert owner is not None
    if project and dialog.is_open(owner):
        return restore(project, backup)
    proposal = free_name(documents_folder() / f"{Path(dialog.names[owner.folder]).stem}{SUFFIX}", "restored")
    target = ask_for_target(parent, "Where to restore the backup", proposal, "Project")
    return restore_as(target, backup) if target else None


class BackupsDialog(Dialog):
    def __init__(self, parent: QWidget, project: Path | None) -> None:
        super().__init__(parent, "Backups", "Restore and open")
        self._open = (local_folder(project), key_at(project)) if project else None
        self._projects: list[ProjectBackups] = []
        self.names: dict[Path, str] = {}  # by local folder
        widths = {"Project": 170, "Folder": 0, "State": 260, "Size": 80, "Backups": 70}
        self.projects = LinesTable("Projects", widths, "A backup is made when you first change a project.")
        self.projects.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.backups = LinesTable("Backups", {"Made": 170, "Size": 80, "": 0}, "Select a project above.")
        self.delete_all = button("Delete &all of this project's…", self._delete_all)
        self.delete_selected = button("&Delete the selected…", lambda: self._delete(self.chosen_backups()))
        self._total = label("")
        self.projects.selectionModel().selectionChanged.connect(self._show_backups)
        self.backups.selectionModel().selectionChanged.connect(self._enable)
        about = label("Each backup holds a whole project. Restoring one makes a new project, and changes no other.")
        self.lay_out(about, self.projects, self._total, self.backups, row(self.delete_selected, self.delete_all, None))
        self.resize(860, 560)
        self._show_projects(run_task(parent, "Looking for backups", lambda _: self._look()), self._open)

    def is_open(self, project: ProjectBackups) -> bool:
        return (project.folder, project.key) == self._open

    def chosen_project(self) -> ProjectBackups | None:
        return next((self._projects[line] for line in self.projects.selected_lines()), None)

    def chosen_backups(self) -> list[Backup]:
        project = self.chosen_project()
        return [project.backups[line] for line in self.backups.selected_lines()] if project else []

    def _look(self) -> list[ProjectBackups]:
        retention.expire(local_folders())
        projects = retention.all_backups(local_folders())
        for project in projects:
            names = [project.path.name] if project.path else retention.source_names(project.backups[0])
            self.names[project.folder] = next(iter(names), "Unnamed")
        return sorted(projects, key=lambda project: not self.is_open(project))

    def _show_projects(self, projects: list[ProjectBackups], chosen: tuple[Path, str | None] | None) -> None:
        """No other project is chosen in place of `chosen`, lest its backup be taken for this one's."""
        self.projects.clearSelection()
        self._projects = projects
        self.projects.show_lines([self._line(project) for project in projects])
        backups = counted(sum(len(project.backups) for project in projects), "backup")
        self._total.setText(f"{backups} on this computer, {_size(sum(project.size for project in projects))} in all.")
        for line, project in enumerate(projects):
            if (project.folder, project.key) == chosen:
                self.projects.go_to_cell(line)
        self._show_backups()

    def _line(self, project: ProjectBackups) -> tuple[str | int, ...]:
        folder = str(project.path.parent) if project.path else ""
        return self.names[project.folder], folder, self._state(project), _size(project.size), len(project.backups)

    def _state(self, project: ProjectBackups) -> str:
        if self.is_open(project):
            return "Open now"
        match project.presence:
            case Presence.GONE if project.expiring:
                return f"Gone; backups expire in {counted(max(1, math.ceil(project.days_left)), 'day')}"
            case Presence.GONE:
                return "Gone"
            case Presence.AWAY:
                return "On a drive that may be away"
            case Presence.UNKNOWN:
                return "Its folder is not known"
        return "In its folder"

    def _show_backups(self) -> None:
        self.backups.clearSelection()
        backups = project.backups if (project := self.chosen_project()) else ()
        self.backups.show_lines([(each.when, _size(each.size), _KINDS[each.kind]) for each in backups])
        self.backups.go_to_cell(0)
        self._enable()

    def _enable(self) -> None:
        chosen = self.chosen_backups()
        self.accept_button.setEnabled(len(chosen) == 1 and chosen[0].kind is not BackupKind.DAMAGED)
        self.delete_selected.setEnabled(bool(chosen))
        self.delete_all.setEnabled(self.chosen_project() is not None)

    def _delete_all(self) -> None:
        if project := self.chosen_project():
            self._delete(project.backups)

    def _delete(self, backups: Sequence[Backup]) -> None:
        project = self.chosen_project()
        assert project is not None
        text = f"Delete {counted(len(backups), 'backup')} of {self.names[project.folder]}? This cannot be undone."
        if any(backup.kind is BackupKind.UNPUBLISHED for backup in backups):
            text += " Work that never reached the project will be lost."
        if choose(self, text, "Delete") is not None:
            with reporting_errors(self):
                retention.delete(backups)
            self._show_projects(self._look(), (project.folder, project.key))


def _size(size: int) -> str:
    return QLocale().formattedDataSize(size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
