"""Keeps a started worker of each kind at hand. Loading the parser takes longer than most checks do."""

import threading
from enum import Enum, auto
from pathlib import Path

from reviewer.analysis.worker import Worker


class Duty(Enum):
    ROWS = auto()  # holds the parser
    DOCUMENT = auto()


_idle: dict[Duty, Worker] = {}
_lock = threading.Lock()


def take(duty: Duty) -> Worker:
    with _lock:
        return _idle.pop(duty, None) or Worker()


def put_back(duty: Duty, worker: Worker) -> None:
    with _lock:
        is_kept = _idle.setdefault(duty, worker) is worker
    if not is_kept:
        worker.close()


def start_early(model_folder: Path | None) -> None:
    """Have a worker load the rules, and the model if one is given, while this process starts up or reads a file."""
    worker = take(Duty.ROWS)
    worker.submit(_warm_up, model_folder)
    put_back(Duty.ROWS, worker)


def _warm_up(model_folder: Path | None) -> None:
    from reviewer.analysis import jobs  # imports the rules, for which the caller has no time yet

    jobs.warm_up(model_folder)
