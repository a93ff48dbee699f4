"""The queue as the panel shows it."""

from bisect import bisect_right

from game.board import IntArray
from game.search.trace import Trace
from game.state.report import Queue, QueuePart

MOST_CHIPS = 24  # more than any panel has room for


def queue_block(trace: Trace, step: int, first_entries: IntArray, needed: bool = True) -> Queue:
    def distance(number: int) -> int:
        return trace.entry(number).distance

    def part(label: str, numbers: IntArray) -> QueuePart:
        front = [trace.entry(number) for number in numbers[:MOST_CHIPS].tolist()]
        chips = [
            ("{},{}".format(*entry.square), bool(first_entries[entry.square] != entry.number))
            for entry in front
        ]
        return QueuePart(label, chips, numbers.size)

    waiting, method = trace.queued(step), trace.method
    if method.newest_first:
        caption, waiting = "Stack, newest first", waiting[::-1]
    else:
        caption = "Queue, front first"
    if not needed:
        caption = "Still waiting, and never needed"
    if waiting.size == 0:
        parts = []
    elif method.has_layers:
        boundary = bisect_right(waiting, distance(waiting[0]), key=distance)
        halves = (half for half in (waiting[:boundary], waiting[boundary:]) if half.size)
        parts = [part(f"layer {distance(half[0]):,}", half) for half in halves]
    else:
        parts = [part("next out" if needed else "", waiting)]
    if method.mistaken:
        caption += f" · {trace.pushes(step):,} pushed so far"
    return Queue(caption, parts, needed)
