"""Long work is a generator that yields its progress, so its caller decides when to pause."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")

# Yields a share from 0 to 1 about every millisecond, then returns its result.
Work = Generator[float, None, Result]


def finish(work: Work[Result]) -> Result:
    """Do all of it now."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
