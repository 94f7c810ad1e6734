"""Picks the front: the command line for a command, otherwise the window."""

import contextlib
import multiprocessing
import sys
from collections.abc import Sequence
from pathlib import Path

from reviewer.analysis.pool import start_early
from reviewer.cli.main import run
from reviewer.host.memory import collect_rarely
from reviewer.host.qt_libraries import check_qt_libraries
from reviewer.language.models import ENGLISH, find_model
from reviewer.model.errors import ReviewerError
from reviewer.project.signature import is_project


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    collect_rarely()
    return run(sys.argv[1:] if arguments is None else arguments, _open_window)


def _open_window(file: Path | None) -> int:
    check_qt_libraries()
    if not (file and is_project(file)):  # a project has findings to show first
        with contextlib.suppress(ReviewerError):  # the window will say what is wrong with the settings
            start_early(find_model(ENGLISH))
    from reviewer.gui.app import run_window  # commands must run on a server that lacks Qt's libraries

    return run_window(file)


if __name__ == "__main__":
    sys.exit(main())
