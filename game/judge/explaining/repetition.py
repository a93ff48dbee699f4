"""Finds what a solution that doesn't end keeps repeating."""

import re
from collections import Counter

from game.board import name_of
from game.judge.explaining.replay import Replay

_MANY_TIMES = 20  # a right search dequeues a square once, and a careless one a few times
_LATEST_LINES = 2000
_LARGE_NUMBER_OR_CLOCK = re.compile(r"\d{4}|\d_\d|\d[eE]\d|\*\*|<<|\bpow\b|time")


def repetition_in(replay: Replay) -> str | None:
    if not replay.is_truncated:
        return None
    return _same_square(replay) or _same_values(replay)


def could_give_up(code: str) -> bool:
    """Say whether a loop that repeats could still end, by a large count or by the clock."""
    return bool(_LARGE_NUMBER_OR_CLOCK.search(code))


def _same_square(replay: Replay) -> str | None:
    enqueued = Counter(entry.square for traced in replay.trace for entry in traced.enqueued)
    dequeued = Counter(traced.dequeued.square for traced in replay.trace if traced.dequeued)
    for verb, counts in ("enqueued", enqueued), ("visited", dequeued):
        for square, times in counts.most_common(1):
            if square and times >= _MANY_TIMES:
                return f"Your code {verb} {name_of(square)} again and again."
    return None


def _same_values(replay: Replay) -> str | None:
    """Describe a `while` loop whose variables keep the same values, if there is one."""
    latest = replay.trace[-_LATEST_LINES:]
    states = {(traced.line, *traced.variables.values()) for traced in latest}
    lines = sorted({traced.line for traced in latest})
    source = replay.code.split("\n")
    has_a_while = any(source[line - 1].lstrip().startswith("while") for line in lines)
    if not has_a_while or len(states) * _MANY_TIMES > len(latest):
        return None
    where = f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]} to {lines[-1]}"
    return f"Your code kept repeating {where}. Its variables had the same values each time."
