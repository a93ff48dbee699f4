"""Runs the long work of a command: with its progress on show, or several pieces at once."""

import sys
import time
from collections.abc import Generator, Sequence

from game.search.work import Result, Work, finish


def finish_with_progress(work: Work[Result], template: str, quiet_seconds: float = 0) -> Result:
    """Show a line that rewrites itself and is wiped at the end. Only a terminal gets it."""
    if not sys.stderr.isatty():
        return finish(work)
    start, shown = time.monotonic(), ""
    try:
        while True:
            line = template.format(next(work))
            if line != shown and time.monotonic() - start >= quiet_seconds:
                shown = line
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    except StopIteration as stop:
        result: Result = stop.value
        return result
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def side_by_side(
    works: Sequence[Work[Result]], at_once: int
) -> Generator[tuple[int, Result], None, None]:
    """Yield each work's index and result as it ends.

    They take turns in this thread, which suits work that mostly waits for a child process.
    """
    unfinished = list(enumerate(works))
    try:
        while unfinished:
            for index, work in unfinished[:at_once]:
                try:
                    next(work)
                except StopIteration as stop:
                    unfinished.remove((index, work))
                    yield index, stop.value
    finally:
        for _, work in unfinished:
            work.close()
