"""Writes the licence notices: one text file that lists every part and quotes its licence."""

import re
from collections.abc import Sequence
from pathlib import Path

from installers.bundle.licences import Component
from installers.bundle.product import INSTALLERS, SLUG, fill
from installers.bundle.tools import BuildError
from reviewer.language.models import AnyModel

FILE_NAME = "Licences.txt"
# As each model's own card states it.
_MODEL_LICENCES = {"en_core_web_sm": "MIT", "all-MiniLM-L6-v2": "Apache-2.0"}
# Qt, the fonts, MiniLM and the libraries inside lxml and NumPy come without these.
_COMMON_TEXTS = ("LGPL-3.0", "GPL-3.0", "LGPL-2.1", "Apache-2.0")


def model_component(model: AnyModel, folder: Path) -> Component:
    if model.name not in _MODEL_LICENCES:
        raise BuildError(f"Add the licence of {model.name} to notices.py, and its credit to licences/preface.txt.")
    return Component(model.name, model.version, _MODEL_LICENCES[model.name], tuple(sorted(folder.glob("LICENSE*"))))


def write_notices(target: Path, components: Sequence[Component], qt_folder: str) -> None:
    parts = sorted(components, key=lambda part: (part.name != SLUG, part.name.lower()))
    qt = next(part for part in parts if part.name.lower().startswith("pyside6"))
    listing = "\n".join(f"  {f'{part.name} {part.version}':42} {part.licence}" for part in parts)
    fill("licences/preface.txt", target, PARTS=listing, QT_VERSION=qt.version, QT_FOLDER=qt_folder)
    with target.open("a", encoding="utf-8") as notices:
        for name in _COMMON_TEXTS:
            notices.write(_section(name, INSTALLERS / "licences" / f"{name}.txt"))
        for part in parts:
            for text in filter(Path.is_file, part.texts):  # that of a trimmed file has gone with it
                notices.write(_section(f"{part.name} {part.version}: {text.name}", text))


def _section(title: str, text: Path) -> str:
    body = re.sub("[\0\f]", "", text.read_text("utf-8", "replace")).strip("\n")
    return f"\n\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{body}\n"
