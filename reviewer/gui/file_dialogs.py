"""Asks where a file is to be written."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from reviewer.gui.messages import choose


def documents_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def ask_for_target(parent: QWidget, title: str, proposal: Path, kind: str) -> Path | None:
    name, _ = QFileDialog.getSaveFileName(parent, title, str(proposal), f"{kind} (*{proposal.suffix})")
    if not name or name.lower().endswith(proposal.suffix):
        return Path(name) if name else None
    target = Path(name + proposal.suffix)  # the file dialog has not asked about this name
    return None if target.exists() and choose(parent, f"{target.name} exists.", "Replace it") is None else target
