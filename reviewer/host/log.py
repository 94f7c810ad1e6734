"""The log of unexpected errors. It holds kinds and places only: an error's message may quote a requirement."""

import logging
import platform
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path, PurePath
from typing import Any

from reviewer import __version__
from reviewer.host.folders import data_folder

_log = logging.getLogger("reviewer")


def log_file() -> Path:
    return data_folder() / "errors.log"


def describe_crash(error: BaseException) -> str:
    lines = [f"Requirements Reviewer {__version__}, Python {platform.python_version()}, {platform.platform()}"]
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        lines.append(f"{'caused by ' if seen else ''}{type(cause).__module__}.{type(cause).__qualname__}")
        for frame in traceback.extract_tb(cause.__traceback__):
            lines.append(f"  {'/'.join(PurePath(frame.filename).parts[-3:])}, line {frame.lineno}, in {frame.name}")
        seen.append(cause)
        cause = cause.__cause__ or cause.__context__
    return "\n".join(lines)


def log_crash(error: BaseException) -> Path:
    _log.error("Unexpected error", exc_info=error)
    return log_file()


def start_log() -> None:
    for old in list(_log.handlers):
        _log.removeHandler(old)
        old.close()
    handler = _QuietFileHandler(log_file(), maxBytes=500_000, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(_DiscreetFormatter("%(asctime)s %(message)s"))
    _log.addHandler(handler)


class _DiscreetFormatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        return describe_crash(ei[1])


class _QuietFileHandler(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        except OSError:
            return
        super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """A log that cannot be written is no reason to print a traceback."""
