"""A process that runs one call at a time, and is started again after it dies."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any

from reviewer.host.log import log_crash, start_log
from reviewer.host.memory import collect_rarely
from reviewer.model.errors import ReviewerError

_Errand = tuple[Future[Any], Callable[..., Any], tuple[object, ...]]


class WorkerDied(Exception):
    pass


class Worker:
    def __init__(self) -> None:
        self._errands: SimpleQueue[_Errand | None] = SimpleQueue()
        self._process: BaseProcess | None = None
        self._pipe: Any = None
        self._starting = threading.Lock()
        self._closed = False
        # Talking to the process blocks, so a thread does it. Unlike an executor's, it does not hold up the exit.
        self._courier = threading.Thread(target=self._run_errands, name="worker", daemon=True)
        self._courier.start()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        return self.run_beside(self.call, function, *arguments)

    def run_beside(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        """Run `function` on this worker's thread, where it may prepare data and use `call`."""
        future: Future[Any] = Future()
        self._errands.put((future, function, arguments))
        return future

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            self._start()
            self._pipe.send((function, arguments))
            answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            self._stop()
            raise WorkerDied from error
        if isinstance(answer, ReviewerError):
            raise answer
        return answer

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if self._process:
                self._process.kill()  # it holds nothing that needs saving
        self._errands.put(None)
        self._courier.join()
        self._stop()

    def _run_errands(self) -> None:
        while errand := self._errands.get():
            future, function, arguments = errand
            if self._closed:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function(*arguments))
                except Exception as error:
                    future.set_exception(error)

    def _start(self) -> None:
        with self._starting:
            if self._closed:
                raise EOFError
            if self._process is None:
                # Spawned everywhere, as on Windows: a fork would copy Qt and an open database.
                context = multiprocessing.get_context("spawn")
                self._pipe, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                theirs.close()
                self._process = process

    def _stop(self) -> None:
        with self._starting:
            if self._process:
                self._process.kill()
                self._process.join()
                self._pipe.close()
                self._process = None


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl+C
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"):
        os.environ[name] = "1"  # the workers share the cores between them
    start_log()
    collect_rarely()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    while True:
        try:
            function, arguments = pipe.recv()
            pipe.send(_answer(function, arguments))
        except (EOFError, OSError):
            return


def _answer(function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    try:
        return function(*arguments)
    except ReviewerError as error:
        return ReviewerError(str(error))
    except Exception as error:
        return ReviewerError(f"The analysis failed with {type(error).__name__}. The details are in {log_crash(error)}.")


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(0)
