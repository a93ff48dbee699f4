"""Says what a recording shows of code that doesn't end: the same thing, again and again."""

import re
from collections import Counter

from game.board import name_of
from game.judge.explaining.replay import Replay

_MANY_TIMES = 20  # a right search takes a square once, and a careless one a few times
_LATEST_LINES = 2000
_LARGE_NUMBER_OR_CLOCK = re.compile(r"\d{4}|\d_\d|\d[eE]\d|\*\*|<<|\bpow\b|time")


def repetition_in(replay: Replay) -> str | None:
    """Return a sentence on how the code goes round in circles, if the recording shows that."""
    if not replay.is_cut:
        return None
    return _same_square(replay) or _same_values(replay)


def could_give_up(code: str) -> bool:
    """Code that circles may yet end, if it counts to a large number or watches the clock."""
    return bool(_LARGE_NUMBER_OR_CLOCK.search(code))


def _same_square(replay: Replay) -> str | None:
    enqueued = Counter(entry.square for traced in replay.trace for entry in traced.enqueued)
    dequeued = Counter(traced.dequeued.square for traced in replay.trace if traced.dequeued)
    counts_by_verb = (
        {"queued": enqueued, "came to": dequeued} if replay.has_queue else {"came to": dequeued}
    )
    for verb, counts in counts_by_verb.items():
        for square, times in counts.most_common(1):
            if square and times >= _MANY_TIMES:
                return f"It {verb} {name_of(square)} again and again."
    return None


def _same_values(replay: Replay) -> str | None:
    """A `for` loop ends by itself, so only a `while` counts."""
    latest = replay.trace[-_LATEST_LINES:]
    states = {(traced.line, *traced.variables.values()) for traced in latest}
    lines = sorted({traced.line for traced in latest})
    source = replay.source.split("\n")
    has_a_while = any(source[line - 1].lstrip().startswith("while") for line in lines)
    if not has_a_while or len(states) * _MANY_TIMES > len(latest):
        return None
    where = f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]} to {lines[-1]}"
    return f"It kept repeating {where}, with the same values each time round."
