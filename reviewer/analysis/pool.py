"""Keeps a started worker at hand for each detector. Loading a model takes longer than most checks do."""

from pathlib import Path

from reviewer.analysis.worker import Worker

_idle: dict[type, Worker] = {}  # by the class of the detector


def take(kind: type, threads: int = 1) -> Worker:
    return _idle.pop(kind, None) or Worker(threads)


def put_back(kind: type, worker: Worker) -> None:
    worker.forget_shared()
    if _idle.setdefault(kind, worker) is not worker:
        worker.close()


def start_early(model_folder: Path | None) -> None:
    """Have a worker load the rules, and the parser if its model is given, while this process starts or reads a file."""
    if _idle:
        return
    worker = Worker()
    worker.submit(_load, model_folder)
    from reviewer.detectors.rules.detector import RowRules  # only now, so that the worker does not wait for it

    put_back(RowRules, worker)


def _load(model_folder: Path | None) -> None:
    """Returns nothing, or the whole model would be sent back to this process."""
    from reviewer.detectors.rules.detector import warm_parser
    from reviewer.detectors.rules.engine import load_rules

    warm_parser(model_folder) if model_folder else load_rules()
