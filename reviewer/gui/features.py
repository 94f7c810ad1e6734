"""The parts of the window that live in packages of their own. Each has MENUS, and `attach(bench)`."""

import importlib
from pathlib import Path
from types import ModuleType


def features() -> list[ModuleType]:
    folders = sorted(path.parent.name for path in Path(__file__).parent.glob("*/feature.py"))
    return [importlib.import_module(f"{__package__}.{folder}.feature") for folder in folders]
