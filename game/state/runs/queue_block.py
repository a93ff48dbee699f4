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
        """The front of the queue, split where the layer or the priority changes."""
        trace, waiting = self._trace, self._trace.waiting(step, side)
        front = waiting[:MOST_CHIPS]
        repeated = self._first_entries[tuple(trace.squares(front).T)] != front
        repeated &= ~np.isin(front, trace.replacements)
        entries = zip(front.tolist(), repeated.tolist(), strict=True)
        parts = []
        for label, group in groupby(entries, lambda entry: self._label(entry[0])):
            chips = [(f"{trace.rows[n]},{trace.cols[n]}", again) for n, again in group]
            parts.append(QueuePart(label, chips, len(chips)))
        if waiting.size > MOST_CHIPS:  # the last part stands for all the rest
            parts[-1] = parts[-1]._replace(size=parts[-1].size + waiting.size - MOST_CHIPS)
        return parts

    def _label(self, number: int) -> str:
        """Of the part that this entry belongs in."""
        trace, method = self._trace, self._method
        if trace.order is Order.PRIORITY:
            return f"{method.priority} {trace.priorities[number]:,g}"
        return f"layer {trace.distances[number]:,}" if method.has_layers else "newest"
