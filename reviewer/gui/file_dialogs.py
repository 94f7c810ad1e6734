"""Asks which file is to be read, or where one is to be written."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from reviewer.gui.messages import choose


def documents_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def ask_for_source(parent: QWidget, title: str, folder: Path, kind: str, suffixes: Iterable[str]) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), f"{kind} ({patterns});;All files (*)")
    return Path(name) if name else None


def ask_for_target(parent: QWidget, title: str, proposal: Path, kind: str) -> Path | None:
    name, _ = QFileDialog.getSaveFileName(parent, title, str(proposal), f"{kind} (*{proposal.suffix})")
    if not name or name.lower().endswith(proposal.suffix):
        return Path(name) if name else None
    target = Path(name + proposal.suffix)  # the file dialog has not asked about this name
    return None if target.exists() and choose(parent, f"{target.name} exists.", "Replace it") is None else target
