"""The user's own preferences. They are never part of a project or a profile."""

import getpass
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from reviewer.host.files import make_folder, replacing
from reviewer.host.folders import data_folder
from reviewer.model.errors import ReviewerError

Kind = TypeVar("Kind")


@dataclass(frozen=True, slots=True)
class Settings:
    analyst: str = ""  # the name on decisions; the login name when empty
    models_folder: str = ""  # when set, models are read from here and never downloaded
    theme: str = "system"  # or "light" or "dark"
    recent_projects: tuple[str, ...] = ()


def settings_file() -> Path:
    return data_folder() / "settings.json"


def read_settings(path: Path, kind: type[Kind]) -> Kind:
    """The settings in a JSON file, or their defaults while there is no file."""
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return kind()
    except (OSError, UnicodeError, msgspec.DecodeError) as error:
        # Falling back on the defaults could start a download that the user had switched off.
        raise ReviewerError(f"Cannot read the settings in {path}: {error}. Correct or delete that file.") from error


def write_settings(path: Path, settings: object) -> None:
    make_folder(path.parent)
    with replacing(path) as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(settings)))


def load_settings() -> Settings:
    return read_settings(settings_file(), Settings)


def change_settings(**changes: Any) -> Settings:
    settings = replace(load_settings(), **changes)
    write_settings(settings_file(), settings)
    return settings


def analyst_name() -> str:
    try:
        return load_settings().analyst or getpass.getuser()
    except (OSError, KeyError, ImportError):  # an account with no name
        return "Analyst"
