"""The sentences on how a search with a queue ended, where its result is not simply wrong.

A `Trace` is the record of the search. It has an entry for each time that a square was enqueued, and
a step for each dequeue. An improvement is an entry that lowers the distance of a queued square.
"""

from collections.abc import Hashable
from typing import NamedTuple

from game.board import Square, counted, name_of
from game.methods import QueueMethod
from game.runs.report import no_path_reason
from game.runs.run import ALREADY_THERE, CORRECT_ONLY_HERE
from game.search.trace import Side, Trace


class Collision(NamedTuple):
    """The first time that a square was skipped because another had its key."""

    step: int
    skipped: Square
    earlier: Square
    key: Hashable

    def __str__(self) -> str:
        skipped = name_of(self.skipped)
        return (
            f"The visited set stores both {skipped} and {name_of(self.earlier)} as the key "
            f"{self.key}. So {skipped} looked visited, and was never enqueued."
        )


def first_collision(trace: Trace, method: QueueMethod) -> Collision | None:
    if method.key is None or trace.first_skip is None:
        return None
    step, skipped = trace.first_skip
    key = method.key(skipped)
    enqueued = zip(trace.entry_rows, trace.entry_cols, strict=True)
    earlier = next(square for square in enqueued if method.key(square) == key)
    return Collision(step, skipped, earlier, key)


def why_correct(trace: Trace, method: QueueMethod, visited: int) -> str:
    """Return a sentence on a correct search, which enqueued `visited` different squares."""
    if trace.result == 0:
        return ALREADY_THERE
    duplicates = _enqueue_count(trace) - visited
    if duplicates:
        return (
            "The result is correct, but the search wasted work. It enqueued some squares more "
            f"than once. In total, the queue received {counted(duplicates, 'duplicate')}."
        )
    if not trace.found:  # every method is correct when there is no path, so no warning is needed
        return _why_no_path(trace, method, visited)
    if method.only_wastes_work:
        return "The result is correct. On other boards, this bug makes the search do extra work."
    if method.mistaken:
        return CORRECT_ONLY_HERE
    if not method.exact:
        return f"This path is a shortest path, but {method.label} does not always find one."
    return _how_it_was_found(trace, method)


def _enqueue_count(trace: Trace) -> int:
    """Count the entries that added a square to the queue, which are all but the improvements."""
    return trace.entry_count - len(trace.improved)


def _why_no_path(trace: Trace, method: QueueMethod, visited: int) -> str:
    if trace.steps == 0:
        return (
            "This method also searches backwards from the destination. "
            "That search can't start, because the destination is a barrier."
        )
    if trace.two_sided:
        return "One of the queues became empty before the two searches met."
    return no_path_reason(trace.board, visited, "stack" if method.has_stack else "queue")


def _how_it_was_found(trace: Trace, method: QueueMethod) -> str:
    """Return sentences on where the search found the destination, or where its two halves met."""
    assert trace.result is not None
    if trace.meeting is not None:  # bidirectional BFS, which searches from both ends
        meeting = trace.entry(trace.meeting)
        from_source = meeting.distance
        if meeting.side is Side.DESTINATION:  # then its distance counts from the destination
            from_source = trace.result - meeting.distance
        return (
            f"The two searches meet at {name_of(meeting.square)}. That square is "
            f"{counted(from_source, 'move')} from the source and {trace.result - from_source:,} "
            "from the destination. The numbers on the path count the moves from the source. The "
            "squares that are drawn as circles were visited by the search from the destination. "
            "The grey squares were never dequeued."
        )
    layer = f" in layer {trace.result:,}" if method.has_layers else ""
    sentence = (
        f"The search found the destination{layer}. It enqueued "
        f"{counted(_enqueue_count(trace), 'square')} and dequeued {trace.steps:,}."
    )
    if method.writes_grid:
        sentence += (
            " The method has written 1 on each visited square, so its grid no longer shows the "
            "original barriers."
        )
    return sentence
