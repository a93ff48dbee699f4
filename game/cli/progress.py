"""How far a long command has got, for someone who is watching."""

import sys
import time

from game.search.work import Result, Work, finish


def finish_with_progress(work: Work[Result], template: str, quiet_seconds: float = 0) -> Result:
    """One line that rewrites itself and is wiped at the end, so only a terminal gets it."""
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
