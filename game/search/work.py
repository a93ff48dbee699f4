"""Long work is a generator that yields its progress, so its caller decides when to pause."""

from collections.abc import Generator
from typing import TypeVar

import numpy as np

Result = TypeVar("Result")

# Yields a share from 0 to 1 about every millisecond, then returns its result.
Work = Generator[float, None, Result]

# The most new memory to fill between two yields. The first write to a page is the slow one.
FRESH_BYTES = 2**20


def fill(flat: np.ndarray, value: int) -> Work[None]:
    """On the largest board, even filling an array takes several frames."""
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
