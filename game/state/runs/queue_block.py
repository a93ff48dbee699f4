"""The queue as the panel shows it."""

from itertools import groupby

import numpy as np

from game.board import IntArray
from game.methods import QueueMethod
from game.search.trace import Order, Side, Trace
from game.state.report import Queue, QueuePart

MOST_CHIPS = 64  # more than any panel has room for
SIDE_NAMES = {Side.SOURCE: "From the source", Side.DESTINATION: "From the flag"}


def queue_blocks(
    trace: Trace, method: QueueMethod, step: int, first_entries: IntArray, needed: bool = True
) -> tuple[Queue, ...]:
    """One for each side that the search has."""
    if not needed:
        caption = "still waiting, and never needed"
    elif trace.order is Order.PRIORITY:
        caption = method.order_in_words
    else:
        caption = "newest first" if trace.order is Order.NEWEST else "front first"
    if method.mistaken:
        caption += f" · {trace.pushes(step):,} pushed"

    def block(name: str, side: Side | None) -> Queue:
        waiting = trace.waiting(step, side)
        parts = _parts(trace, method, waiting, first_entries)
        rows = 3 if side is None else 2
        return Queue(f"{name}, {caption}", parts, needed, rows, side is Side.DESTINATION)

    if trace.two_sided:
        return tuple(block(name, side) for side, name in SIDE_NAMES.items())
    return (block("Stack" if trace.order is Order.NEWEST else "Queue", None),)


def _parts(
    trace: Trace, method: QueueMethod, waiting: IntArray, first_entries: IntArray
) -> list[QueuePart]:
    """The front of the queue, split where the layer or the priority changes."""
    repeated = first_entries[tuple(trace.squares(waiting[:MOST_CHIPS]).T)] != waiting[:MOST_CHIPS]
    repeated &= ~np.isin(waiting[:MOST_CHIPS], trace.replacements)

    def label(chip: tuple[int, bool]) -> str:
        if trace.order is Order.PRIORITY:
            name = method.priority
            return f"{name} {trace.priorities[chip[0]]:,g}"
        return f"layer {trace.distances[chip[0]]:,}" if method.has_layers else "newest"

    chips = zip(waiting[:MOST_CHIPS].tolist(), repeated.tolist(), strict=True)
    parts = []
    for name, group in groupby(chips, label):
        front = [(f"{trace.rows[n]},{trace.cols[n]}", again) for n, again in group]
        parts.append(QueuePart(name, front, len(front)))
    if waiting.size > MOST_CHIPS:  # the last part stands for all the rest
        parts[-1] = parts[-1]._replace(size=parts[-1].size + waiting.size - MOST_CHIPS)
    return parts
