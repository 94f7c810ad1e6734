"""Keeps standard output for results alone, so that they can be piped."""

import argparse
import contextlib
import errno
import io
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec

from reviewer.model.progress import Progress

# A terminal would obey these instead of showing them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SECONDS_BETWEEN_LINES = 5  # of progress, when standard error is a file
_SECONDS_BETWEEN_REDRAWS = 0.2


def add_format_option(parser: argparse.ArgumentParser, *more: str) -> None:
    parser.add_argument(
        "--format", choices=("text", "json", *more), default="text", help="how to print (default: text)"
    )


def prepare_streams() -> None:
    """Output is UTF-8 everywhere: a Windows pipe's own encoding cannot hold most specifications."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def say(line: str = "") -> None:
    print(printable(line))


def say_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value)).decode())


def note(line: str) -> None:
    if sys.stderr:  # a program started with no console has none
        print(printable(line), file=sys.stderr, flush=True)


def wrote(target: Path) -> str:
    """What to say once the file is written. Ask beforehand, while an earlier file is still there."""
    return f"Wrote {target}{', in place of the earlier file' * os.path.lexists(target)}."


def flush() -> None:
    if sys.stdout:
        sys.stdout.flush()


def is_closed_pipe(error: Exception) -> bool:
    """Windows reports one as an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename:
        with contextlib.suppress(OSError):
            return stat.S_ISFIFO(os.fstat(1).st_mode)
    return isinstance(error, BrokenPipeError)


def one_line(text: str) -> str:
    return " ".join(text.split())


@contextlib.contextmanager
def progress(title: str, *, at_once: bool = False) -> Iterator[Progress]:
    """Says nothing about work that ends quickly, unless `at_once`."""
    is_terminal = bool(sys.stderr and sys.stderr.isatty())
    pause = _SECONDS_BETWEEN_REDRAWS if is_terminal else _SECONDS_BETWEEN_LINES
    due = 0 if at_once else time.monotonic() + pause
    width = 0

    def report(done: int, total: int) -> None:
        nonlocal due, width
        if time.monotonic() < due:
            return
        due = time.monotonic() + pause
        line = _CONTROLS.sub("", f"{title}… {done / total:.0%}" if total else f"{title}…")
        if is_terminal:
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)
            width = len(line)
        else:
            note(line)

    try:
        yield report
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
