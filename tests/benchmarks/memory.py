"""The peak memory of a process together with its workers."""

import contextlib
import threading

import psutil


class MemoryWatch:
    """Sums the resident memory five times a second. Shared libraries count once for each process."""

    def __init__(self, pid):
        self.peak_megabytes = 0
        self._process, self._stop = psutil.Process(pid), threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._thread.join()

    def _watch(self):
        while not self._stop.wait(0.2):
            with contextlib.suppress(psutil.Error):
                family = [self._process, *self._process.children(recursive=True)]
                self.peak_megabytes = max(self.peak_megabytes, sum(one.memory_info().rss for one in family) / 2**20)
