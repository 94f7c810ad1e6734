"""A process that runs one call at a time, and is started again after it dies."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent import futures
from concurrent.futures import Future
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from reviewer.host.log import log_crash, start_log
from reviewer.host.memory import collect_rarely
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent

T = TypeVar("T")
SHARED_AT_ONCE = 500  # values; in parts, so that neither process holds further copies of a large document


class WorkerDied(ReviewerError):
    def __init__(self) -> None:
        super().__init__("Its process stopped unexpectedly. The computer may be short of memory.")


class _Step(NamedTuple):
    done: int
    total: int


class Worker:
    def __init__(self, threads: int = 1) -> None:
        self.progress = _Step(0, 0)  # of the running batch
        self._threads = threads
        self._calls: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._sent: Mapping[str, Any] = {}  # the shared values that the process holds
        self._process: BaseProcess | None = None
        self._pipe: Any = None
        self._starting = threading.Lock()
        self._closed = False
        # Talking to the process blocks, so a thread does it. Unlike an executor's, it does not hold up the exit.
        self._thread = threading.Thread(target=self._run_calls, name="worker", daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._queue(partial(self._call, function, *arguments))

    def submit_batch(
        self, runner: Callable[..., T], inputs: Sequence[Any], shared: Mapping[str, Any], unpack: Callable[[Any], Any]
    ) -> Future[T]:
        """Bring the process's shared values up to date, then call `runner(inputs, shared, progress)` there."""
        shared = dict(shared)

        def run() -> Any:
            unsent = [item for item in shared.items() if self._sent.get(item[0]) is not item[1]]
            for first in range(0, len(unsent), SHARED_AT_ONCE):
                self._call(_keep, unpack, unsent[first : first + SHARED_AT_ONCE])
            gone, self._sent = self._sent.keys() - shared.keys(), shared
            return self._call(_run_batch, runner, inputs, gone)

        return self._queue(run)

    def forget_shared(self) -> None:
        if self._sent:
            self.submit_batch(_nothing, (), {}, _nothing)

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if self._process:
                self._process.kill()  # it holds nothing that needs saving
        self._calls.put(None)
        self._thread.join()
        self._stop()

    def _queue(self, call: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        self._calls.put((future, call))
        return future

    def _run_calls(self) -> None:
        while queued := self._calls.get():
            future, call = queued
            try:
                future.set_result(call())
            except Exception as error:
                future.set_exception(error)

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            self._start()
            self._pipe.send((function, arguments))
            while isinstance(answer := self._pipe.recv(), _Step):
                self.progress = answer
        except (EOFError, OSError) as error:
            self._stop()
            raise WorkerDied from error
        if isinstance(answer, ReviewerError):
            raise answer
        return answer

    def _start(self) -> None:
        with self._starting:
            if self._closed:
                raise EOFError
            if self._process:
                return
            # Spawned everywhere, as on Windows: a fork would copy Qt and an open database.
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._threads), daemon=True)
            process.start()
            theirs.close()
            self._process = process
        # On Windows, the pipe would never show the death of a process that had not yet taken its end of it.
        if self._pipe not in wait([self._pipe, process.sentinel]):
            raise EOFError
        self._pipe.recv()

    def _stop(self) -> None:
        with self._starting:
            if self._process:
                self._process.kill()
                self._process.join()
                self._pipe.close()
                self._process, self._sent = None, {}


def run_apart(function: Callable[..., T], *arguments: object, progress: Progress = silent) -> T:
    """In a process of its own, which can be ended even while a server keeps it waiting."""
    with contextlib.closing(Worker()) as worker:
        answer = worker.submit(function, *arguments)
        while not futures.wait([answer], 0.1).done:
            progress(0, 0)
        return answer.result()


# The rest runs in the worker's process.

_shared: dict[str, Any] = {}
_progress: Progress = silent


def _serve(pipe: Any, threads: int) -> None:
    global _progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl+C
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"):
        os.environ[name] = str(threads)
    start_log()
    collect_rarely()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _progress = partial(_send_step, pipe)
    with contextlib.suppress(EOFError, OSError):
        pipe.send("started")
        while True:
            pipe.send(_answer(*pipe.recv()))


def _send_step(pipe: Any, done: int, total: int) -> None:
    pipe.send(_Step(done, total))


def _answer(function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    try:
        return function(*arguments)
    except ReviewerError as error:
        return ReviewerError(str(error))
    except Exception as error:
        return ReviewerError(f"The analysis failed with {type(error).__name__}. The details are in {log_crash(error)}.")


def _keep(unpack: Callable[[Any], Any], items: list[tuple[str, Any]]) -> None:
    _shared.update((key, unpack(value)) for key, value in items)


def _run_batch(runner: Callable[..., T], inputs: Sequence[Any], gone: set[str]) -> T:
    for key in gone:
        del _shared[key]
    return runner(inputs, _shared, _progress)


def _nothing(*_: object) -> None:
    pass


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(0)
