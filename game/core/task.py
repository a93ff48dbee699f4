"""Long work that the window does a slice at a time."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from game.search.work import Result, Work


class Task:
    def __init__(self, work: Work[None]) -> None:
        self._work = work
        self.progress = 0.0
        self.done = False

    def advance(self, deadline: float) -> None:
        """Work until `time.perf_counter()` passes the deadline, but always a little."""
        for self.progress in self._work:  # noqa: B020
            if time.perf_counter() >= deadline:
                return
        self.done = True

    def cancel(self) -> None:
        self._work.close()
        self.done = True


def in_background(call: Callable[[], Result]) -> Work[Result]:
    """Run on a thread one call that can't be sliced. It must share nothing that changes."""
    worker = ThreadPoolExecutor(max_workers=1)
    future = worker.submit(call)
    worker.shutdown(wait=False)
    while wait([future], timeout=0.002).not_done:
        yield 0.0
    return future.result()
