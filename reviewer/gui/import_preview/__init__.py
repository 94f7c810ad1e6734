"""Shows what a reader found and what it left out, and lets the analyst overrule it before anything is stored."""

from PySide6.QtWidgets import QWidget

from reviewer.extraction import SourceReader
from reviewer.gui.import_preview.dialog import ImportPreview
from reviewer.model.specification import Specification


def preview_import(
    parent: QWidget, specification: Specification, reader: SourceReader | None = None
) -> Specification | None:
    """The specification as read with the analyst's choices, or None after Cancel.

    With the `reader` that made it, the first correction need not open the file's format again.
    """
    dialog = ImportPreview(parent, specification, reader)
    return dialog.specification if dialog.run() else None
