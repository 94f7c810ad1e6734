"""Where the product keeps things on this computer."""

import os
from pathlib import Path

import platformdirs

HOME_VARIABLE = "REVIEWER_HOME"
_PACKAGE = Path(__file__).resolve().parents[1]


def data_folder() -> Path:
    """The user's folder for settings, models and logs."""
    chosen = os.environ.get(HOME_VARIABLE)
    return Path(chosen) if chosen else platformdirs.user_data_path("RequirementsReviewer", appauthor=False)


def resource(*parts: str) -> Path:
    """A shipped file: inside the package when installed from a wheel, beside it in a checkout."""
    installed = _PACKAGE / "_resources"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)
