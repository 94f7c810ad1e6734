"""Takes a file from the analyst to an open review, asking only what cannot be guessed.

The readers and the previews are imported where they are used, since a project opens sooner without them.
"""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from reviewer.formats.reading.source import load_source
from reviewer.gui.file_dialogs import ask_for_source, ask_for_target, documents_folder
from reviewer.gui.main_window import MainWindow
from reviewer.gui.messages import choose
from reviewer.gui.session import Banner
from reviewer.gui.tasks import run_task
from reviewer.host.folders import data_folder
from reviewer.host.memory import without_cycle_collection
from reviewer.host.settings import load_settings
from reviewer.model.errors import Damaged
from reviewer.model.specification import Specification
from reviewer.project.backups import newest_good_backup, restore
from reviewer.project.signature import SUFFIX, is_project
from reviewer.review import importing
from reviewer.review.opening import create_project, find_project, open_project


def _usual_folder() -> Path:
    recent = [Path(project).parent for project in load_settings().recent_projects]
    return next((folder for folder in recent if data_folder() not in folder.parents), documents_folder())


def ask_for_file(parent: QWidget, title: str, *, projects_too: bool) -> Path | None:
    from reviewer.extraction import SUFFIXES

    if projects_too:
        return ask_for_source(parent, title, _usual_folder(), "Specifications and projects", (*SUFFIXES, SUFFIX))
    return ask_for_source(parent, title, _usual_folder(), "Specifications", SUFFIXES)


def open_path(window: MainWindow, path: Path, *, preview: bool = True) -> None:
    try:
        _open(window, path, preview)
    except Damaged as error:
        project = error.project
        if project is None or (backup := newest_good_backup(project)) is None:
            raise
        text = f"{project.name} is damaged. Its newest good backup is of {backup.when}. The damaged file is kept."
        if choose(window, text, "Restore that backup") is not None:
            _open_project(window, restore(project, backup, replace_damaged=True))


def _open(window: MainWindow, path: Path, preview: bool) -> None:
    if is_project(path):
        _open_project(window, path)
        return
    from reviewer.extraction import read_source
    from reviewer.gui.import_preview import preview_import
    from reviewer.gui.merging.bringing import bring_in, related_project

    source = run_task(window, f"Opening {path.name}", lambda _: load_source(path))
    place = run_task(window, f"Opening {path.name}", lambda _: find_project(path, source))
    known = place.path if place.exists else related_project(window, path, source) if preview else None
    if known:
        _open_project(window, known)
        if (place.source_changed or not place.exists) and window.workbench and window.is_showing(known):
            bring_in(window.workbench, path)
        return
    if specification := preview_import(window, source) if preview else read_source(source):
        _create(window, place.path, specification, path)
        assert window.workbench is not None
        for note in place.notes:
            window.workbench.session.noticed.emit(Banner(note))


def open_pasted(window: MainWindow, text: str) -> None:
    from reviewer.extraction import read_pasted
    from reviewer.gui.import_preview import preview_import

    specification = preview_import(
        window, run_task(window, "Reading the clipboard", lambda _: read_pasted(text)).source
    )
    if specification and window.workbench:
        if window.workbench.session.store(importing.add_document, window.workbench.review, specification, None):
            window.workbench.session.go_to(specification.requirements[0].key)
        else:
            window.workbench.session.status_message.emit("This review holds those rows already.")
    elif specification:
        proposal = _usual_folder() / f"Pasted requirements{SUFFIX}"
        if target := ask_for_target(window, "Where to keep this review", proposal, "Project"):
            _create(window, target, specification, None)


def _open_project(window: MainWindow, path: Path) -> None:
    if not window.is_showing(path):
        with without_cycle_collection():
            window.show_review(run_task(window, f"Opening {path.name}", lambda _: open_project(path)))


def _create(window: MainWindow, project: Path, specification: Specification, source: Path | None) -> None:
    window.show_review(
        run_task(window, f"Creating {project.name}", lambda _: create_project(project, specification, source))
    )
