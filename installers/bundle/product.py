"""What the product is called on every system."""

import shutil
import tomllib
from pathlib import Path

from reviewer import __version__
from reviewer.project.signature import SUFFIX

ROOT = Path(__file__).resolve().parents[2]
INSTALLERS = ROOT / "installers"
NAME = "Requirements Reviewer"
SLUG = "requirements-reviewer"
VERSION = __version__
WORDS = {
    "NAME": NAME,
    "SLUG": SLUG,
    "VERSION": VERSION,
    "SUMMARY": tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["description"],
    "MAKER": "The Requirements Reviewer contributors",
    "SUFFIX": SUFFIX,
    "FILE_TYPE": "Requirements review project",
    "MEDIA_TYPE": "application/x-requirements-review",
}


def fill(template: str, target: Path, **more: str) -> Path:
    """Copy a file from installers/, with its mode, and with each @WORD@ replaced."""
    text = (INSTALLERS / template).read_text("utf-8")
    for word, value in (WORDS | more).items():
        text = text.replace(f"@{word}@", value)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, "utf-8")
    shutil.copymode(INSTALLERS / template, target)
    return target
