"""Where the product keeps things on this computer."""

import contextlib
import os
from pathlib import Path

import platformdirs

from reviewer.host.permissions import PRIVATE_FOLDER, make_private

HOME_VARIABLE = "REVIEWER_HOME"
_PACKAGE = Path(__file__).resolve().parents[1]


def data_folder() -> Path:
    """The user's folder for settings, models, logs and backups. Nobody else may look into it."""
    chosen = os.environ.get(HOME_VARIABLE)
    folder = Path(chosen) if chosen else platformdirs.user_data_path("RequirementsReviewer", appauthor=False)
    with contextlib.suppress(OSError):  # whoever writes there will name the cause
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    make_private(folder)
    return folder


def resource(*parts: str) -> Path:
    """A shipped file: inside the package when installed from a wheel, beside it in a checkout."""
    installed = _PACKAGE / "_resources"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)
