"""The queue as the panel shows it."""

from itertools import groupby

import numpy as np

from game.board import IntArray
from game.methods import QueueMethod
from game.search.trace import Order, Side, Trace
from game.state.report import Queue, QueuePart

MOST_CHIPS = 64  # more than any panel has room for
SIDE_NAMES = {Side.SOURCE: "From the source", Side.DESTINATION: "From the flag"}


class QueueBlocks:
    def __init__(self, trace: Trace, method: QueueMethod, first_entries: IntArray) -> None:
        self._trace, self._method, self._first_entries = trace, method, first_entries
        sides = Side if trace.two_sided else [None]
        self._fullest = {side: self._parts(trace.fullest_step(side), side) for side in sides}

    def after(self, step: int, needed: bool = True) -> tuple[Queue, ...]:
        """One for each side that the search has."""
        trace, method = self._trace, self._method
        if not needed:
            caption = "still waiting, and never needed"
        elif trace.order is Order.PRIORITY:
            caption = method.order_in_words
        else:
            caption = "newest first" if trace.order is Order.NEWEST else "front first"
        if method.mistaken:
            caption += f" · {trace.pushes(step):,} pushed"
        only = "Stack" if trace.order is Order.NEWEST else "Queue"
        return tuple(
            Queue(
                f"{only if side is None else SIDE_NAMES[side]}, {caption}",
                self._parts(step, side),
                needed,
                rows=3 if side is None else 2,
                from_flag=side is Side.DESTINATION,
                joined=side is Side.DESTINATION,
                fullest=fullest,
            )
            for side, fullest in self._fullest.items()
        )

    def _parts(self, step: int, side: Side | None) -> list[QueuePart]:
        waiting = self._trace.waiting(step, side)
        return _parts_of(self._trace, self._method, waiting, self._first_entries)


def _parts_of(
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
