import contextlib
import time

import psutil
import pytest

from reviewer.analysis.worker import Worker, WorkerDied

MORE_THAN_A_PIPE_HOLDS = "x" * 1_000_000


def just_started(worker):
    answers = worker.submit(time.sleep, 600), worker.submit(len, MORE_THAN_A_PIPE_HOLDS)
    while not worker.pid:
        time.sleep(0.001)
    return answers


def test_a_worker_can_be_closed_while_its_process_starts():
    answers = just_started(worker := Worker())
    worker.close()
    assert [type(answer.exception()) for answer in answers] == [WorkerDied, WorkerDied]


def test_a_process_that_dies_as_it_starts_is_noticed_and_replaced():
    with contextlib.closing(Worker()) as worker:
        lost, following = just_started(worker)
        psutil.Process(worker.pid).kill()
        with pytest.raises(WorkerDied):
            lost.result()
        assert following.result() == len(MORE_THAN_A_PIPE_HOLDS)
