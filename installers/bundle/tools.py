"""What every step of a build needs: folders, other programs and a way to fail."""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


class BuildError(Exception):
    """The message names the cause."""


@dataclass(frozen=True, slots=True)
class Places:
    scratch: Path  # deleted after the build
    cache: Path  # downloads, kept for the next build


def require(programs: Mapping[str, str]) -> None:
    """Fail before the slow steps. `programs` gives each one's Debian package."""
    if missing := {program: package for program, package in programs.items() if not shutil.which(program)}:
        packages = " ".join(sorted(set(missing.values())))
        raise BuildError(f"It needs {', '.join(missing)}. On Debian or Ubuntu: sudo apt install {packages}")


def call(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise BuildError(f"{Path(command[0]).name} ended with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


def say(step: str) -> None:
    print(f"{step}…", file=sys.stderr, flush=True)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
