"""Shows what a reader found and what it left out, and lets the analyst overrule it before anything is stored."""

from PySide6.QtWidgets import QWidget

from reviewer.extraction import GUESS, SourceReader
from reviewer.gui.import_preview.dialog import ImportPreview
from reviewer.gui.tasks import run_task
from reviewer.model.specification import ImportChoices, Source, Specification


def preview_import(parent: QWidget, source: Source, choices: ImportChoices = GUESS) -> Specification | None:
    """The source as read with the analyst's corrections, or None after Cancel."""
    reader = SourceReader(source)
    first = run_task(parent, f"Reading {source.name}", lambda progress: reader.read(choices, progress))
    dialog = ImportPreview(parent, first, reader)
    return dialog.specification if dialog.run() else None
