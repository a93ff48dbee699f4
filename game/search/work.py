"""Long work is a generator that yields its progress, so its caller decides when to pause."""

import time
from collections.abc import Callable, Generator
from typing import TypeVar

import numpy as np

Result = TypeVar("Result")

# Yields a share from 0 to 1 about every millisecond, then returns its result.
Work = Generator[float, None, Result]

# The most new memory to fill between two yields. The first write to a page is the slow one.
FRESH_BYTES = 2**20


def fill(flat: np.ndarray, value: int) -> Work[None]:
    """Set every item. On the largest board, even filling an array takes several frames."""
    batch = FRESH_BYTES // flat.itemsize
    for start in range(0, flat.size, batch):
        flat[start : start + batch] = value
        yield 0.0


def finish(work: Work[Result]) -> Result:
    """Do all of it now."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result


def with_progress(work: Work[Result], progress: Callable[[float], float]) -> Work[Result]:
    """Do the same work, but pass each share that it yields through `progress`."""
    while True:
        try:
            share = next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        yield progress(share)


class Task:
    """Work that is done a slice at a time, between frames."""

    def __init__(self, work: Work[None]) -> None:
        self._work = work
        self.progress = 0.0
        self.done = False

    def advance(self, deadline: float) -> None:
        """Work until `time.perf_counter()` passes the deadline, but always a little."""
        for share in self._work:
            self.progress = share
            if time.perf_counter() >= deadline:
                return
        self.done = True

    def remaining(self) -> Work[None]:
        """Do the rest of this task as a part of some other work."""
        while not self.done:
            self.advance(deadline=0)
            yield self.progress

    def cancel(self) -> None:
        self._work.close()
        self.done = True


def in_background(call: Callable[[], Result]) -> Work[Result]:
    """Run on a thread one call that can't be sliced. It must share nothing that changes."""
    from concurrent.futures import ThreadPoolExecutor, wait  # here, for a quicker start

    worker = ThreadPoolExecutor(max_workers=1)
    future = worker.submit(call)
    worker.shutdown(wait=False)
    while wait([future], timeout=0.002).not_done:
        yield 0.0
    return future.result()
