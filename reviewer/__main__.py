"""Picks the front: the command line for a command, otherwise the window."""

import multiprocessing
import sys
from collections.abc import Sequence
from pathlib import Path

from reviewer.cli.main import run


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    return run(sys.argv[1:] if arguments is None else arguments, _open_window)


def _open_window(file: Path | None) -> int:
    from reviewer.host.qt_libraries import check_qt_libraries

    check_qt_libraries()
    from reviewer.gui.app import run_window

    return run_window(file)


if __name__ == "__main__":
    sys.exit(main())
