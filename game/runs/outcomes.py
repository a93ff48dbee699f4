"""The sentences on how a search with a queue ended, where its result is not simply wrong."""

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
            f"{skipped} and {name_of(self.earlier)} share the key {self.key}, "
            f"so {skipped} was never enqueued."
        )


def first_collision(trace: Trace, method: QueueMethod) -> Collision | None:
    if method.key is None or trace.first_skip is None:
        return None
    step, skipped = trace.first_skip
    key = method.key(skipped)
    enqueued = zip(trace.rows, trace.cols, strict=True)
    earlier = next(square for square in enqueued if method.key(square) == key)
    return Collision(step, skipped, earlier, key)


def why_correct(trace: Trace, method: QueueMethod, visited: int) -> str:
    """Explain a result that equals the answer. `visited` counts the squares that it enqueued."""
    if trace.result == 0:
        return ALREADY_THERE
    duplicates = len(trace.rows) - visited - len(trace.improved)
    if duplicates:
        return (
            "The result is correct, but the search wasted work. "
            f"It enqueued {counted(duplicates, 'duplicate')}."
        )
    if not trace.found:  # no mistake invents a path, so this takes no luck
        return _why_no_path(trace, method, visited)
    if method.only_wastes_work:
        return "The result is correct. This mistake can waste work, but on this board it does not."
    if method.mistaken:
        return CORRECT_ONLY_HERE
    if not method.exact:
        return f"This path is a shortest path, but {method.label} does not always find one."
    return _how_it_was_found(trace, method)


def _why_no_path(trace: Trace, method: QueueMethod, visited: int) -> str:
    if trace.steps == 0:
        return "The destination is a barrier, so no search can start from it."
    if trace.two_sided:
        return "One of the queues became empty before the two searches met."
    return no_path_reason(trace.board, visited, "stack" if method.has_stack else "queue")


def _how_it_was_found(trace: Trace, method: QueueMethod) -> str:
    assert trace.result is not None
    if trace.meeting is not None:
        meeting = trace.entry(trace.meeting)
        from_source = meeting.distance
        if meeting.side is Side.DESTINATION:
            from_source = trace.result - meeting.distance
        return (
            f"The two searches meet at {name_of(meeting.square)}. That square is "
            f"{counted(from_source, 'move')} from the source and {trace.result - from_source:,} "
            "from the destination. The path is numbered from the source. The round squares were "
            "visited from the destination. The grey squares were never dequeued."
        )
    layer = f" in layer {trace.result:,}" if method.has_layers else ""
    sentence = (
        f"The search found the destination{layer}. It enqueued "
        f"{counted(len(trace.rows) - len(trace.improved), 'square')} and dequeued {trace.steps:,}."
    )
    if method.writes_grid:
        sentence += " The original grid has been overwritten."
    return sentence
