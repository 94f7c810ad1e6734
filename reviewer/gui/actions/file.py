"""The File menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QGuiApplication

from reviewer.gui import opening
from reviewer.gui.commands import Menu
from reviewer.gui.dialogs.backups import choose_backup
from reviewer.gui.dialogs.bring_back import LeftOutDialog
from reviewer.gui.dialogs.settings import SettingsDialog
from reviewer.gui.main_window import MainWindow
from reviewer.gui.session import Banner
from reviewer.gui.workbench import Workbench
from reviewer.host.settings import analyst_name
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Document
from reviewer.model.wording import counted

MENU = Menu("&File")


@MENU.command("&Open…", "Ctrl+O", icon="mdi6.folder-open-outline", for_window=True)
def open_file(window: MainWindow) -> None:
    if path := opening.ask_for_file(window, "Open a specification or a project", projects_too=True):
        window.open(path)


@MENU.command(
    "&Bring in a document, revision or reply…", "Ctrl+Shift+I", icon="mdi6.file-import-outline", new_group=True
)
def bring_in(workbench: Workbench) -> None:
    from reviewer.gui.merging import bringing  # here and below: the window starts sooner without it

    if path := opening.ask_for_file(workbench, "Bring a file into this review", projects_too=False):
        bringing.bring_in(workbench, path)


@MENU.command("&Paste as a document…", for_window=True)
def paste_document(window: MainWindow) -> None:
    text = QGuiApplication.clipboard().text()
    if not text.strip():
        raise ReviewerError("The clipboard holds no text. Copy some rows or paragraphs first.")
    opening.open_pasted(window, text)


@MENU.command("&Notes on the import, and left-out passages…")
def import_notes(workbench: Workbench) -> None:
    LeftOutDialog(workbench, workbench.session, _current_document(workbench)).run()


@MENU.command("Read the document a&gain, with other choices…")
def read_again(workbench: Workbench, document: Document | None = None) -> None:
    from reviewer.gui.merging import bringing

    bringing.read_again(workbench, document or _current_document(workbench))


def import_doubts(workbench: Workbench) -> Iterator[Banner]:
    """The other notes on an import only inform, and need no banner."""
    for document in workbench.session.state.documents.values():
        if document.doubts:
            others = f" And {counted(len(document.doubts) - 1, 'more doubt')}." if len(document.doubts) > 1 else ""
            correct = ("Correct the import…", partial(read_again, workbench, document))
            yield Banner(f"{document.name}: {document.doubts[0]}{others}", (correct,), f"notes {document.revision_key}")


def _current_document(workbench: Workbench) -> Document:
    state, row = workbench.session.state, workbench.session.row
    return state.documents[row.document] if row else state.documents_in_order()[0]


@MENU.command("&Export…", "Ctrl+Shift+E", icon="mdi6.export-variant", new_group=True)
def export(workbench: Workbench) -> None:
    from reviewer.gui.dialogs.export import export_review

    export_review(workbench, workbench.session)


@MENU.command("&Saved as you go", "Ctrl+S", icon="mdi6.content-save-check-outline")
def save(workbench: Workbench) -> None:
    """People press Ctrl+S by habit, and need to hear that all is well."""
    file = workbench.review.file
    if reason := file.read_only_because:
        workbench.session.status_message.emit(
            f"This project is read-only: {reason}. To work on, choose File > Save a copy."
        )
    else:
        workbench.session.status_message.emit(f"Every action is saved at once, in {file.path}.")


@MENU.command("Save &a copy and continue there…", "F12", "Ctrl+Shift+S")
def save_copy(workbench: Workbench) -> None:
    workbench.session.continue_elsewhere()


@MENU.command("Bac&kups…", icon="mdi6.backup-restore", for_window=True)
def restore_backup(window: MainWindow) -> None:
    if restored := choose_backup(window, window.workbench.review.file.path if window.workbench else None):
        window.open(restored)


@MENU.command("&Close", "Ctrl+W", for_window=True, when=lambda workbench: True)
def close_review(window: MainWindow) -> None:
    window.close_review()


@MENU.command("Se&ttings…", icon="mdi6.cog-outline", new_group=True, for_window=True)
def settings(window: MainWindow) -> None:
    if SettingsDialog(window).run() and window.workbench:
        window.workbench.review.analyst = analyst_name()


@MENU.command("E&xit", new_group=True, for_window=True)
def leave(window: MainWindow) -> None:
    window.close()
