"""Picks the front: the command line for a command, otherwise the window."""

import contextlib
import multiprocessing
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from reviewer.cli.main import run
from reviewer.host.memory import collect_rarely, without_cycle_collection
from reviewer.model.errors import ReviewerError


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    collect_rarely()
    return run(sys.argv[1:] if arguments is None else arguments, _open_window)


def _open_window(file: Path | None) -> int:
    from reviewer.analysis.standby import start_early
    from reviewer.host.qt_libraries import check_qt_libraries
    from reviewer.language.models import ENGLISH, find_model
    from reviewer.project.signature import is_project

    check_qt_libraries()
    if not (file and is_project(file)):  # a project has findings to show first
        with contextlib.suppress(ReviewerError):  # the window will say what is wrong with the settings
            start_early(find_model(ENGLISH))
    return _load_window()(file)


@without_cycle_collection()
def _load_window() -> Callable[[Path | None], int]:
    from reviewer.gui.app import run_window

    return run_window


if __name__ == "__main__":
    sys.exit(main())
