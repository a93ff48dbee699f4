"""The sentence on how a search with a queue ended, and what went wrong if it did."""

from collections.abc import Hashable
from typing import NamedTuple

from game.board import Square, counted, name_of
from game.methods import QueueMethod
from game.runs.report import no_path_reason
from game.runs.run import ALREADY_THERE, LUCKY
from game.search.recorder import MAX_PUSHES
from game.search.trace import Side, Trace


class Collision(NamedTuple):
    """The first time that a square was refused because another had its key."""

    step: int
    refused: Square
    earlier: Square
    key: Hashable


def first_collision(trace: Trace, method: QueueMethod) -> Collision | None:
    if method.key is None or trace.first_skip is None:
        return None
    step, refused = trace.first_skip
    key = method.key(refused)
    queued = zip(trace.rows, trace.cols, strict=True)
    earlier = next(square for square in queued if method.key(square) == key)
    return Collision(step, refused, earlier, key)


def outcome_of(
    trace: Trace, method: QueueMethod, truth: int, squares_found: int, collision: Collision | None
) -> str:
    """`truth` is the right answer."""
    if trace.answer is None:
        return f"Stopped at the cap of {MAX_PUSHES:,} pushes, with the queue still not empty."
    if collision:
        refused = name_of(collision.refused)
        return (
            f"{refused} and {name_of(collision.earlier)} share the key "
            f"{collision.key}, so {refused} was never queued."
        )
    if trace.answer > truth >= 0:
        extra = counted(trace.answer - truth, "move")
        return f"Its path (dashed) is {extra} longer than the shortest (solid)."
    if trace.answer != truth:
        return f"It says {trace.answer}, but the answer is {truth}."
    if method.mistaken:
        repeats = trace.pushes(trace.steps) - squares_found - len(trace.replacements)
        if repeats:
            return f"The right answer, but {repeats:,} of its pushes were duplicates."
        return LUCKY
    if not trace.found:
        return _why_no_path(trace, squares_found)
    if not method.exact:
        return "Its path is a shortest one here, but nothing in the method makes sure of that."
    return _how_it_was_found(trace, method, truth)


def _why_no_path(trace: Trace, squares_found: int) -> str:
    if trace.steps == 0:
        return "The destination is a barrier, so no search can start from it."
    if trace.two_sided:
        return "One side's queue ran empty before the two touched."
    return no_path_reason(trace.board, squares_found)


def _how_it_was_found(trace: Trace, method: QueueMethod, moves: int) -> str:
    if trace.steps == 0:
        return ALREADY_THERE
    if trace.meeting is not None:
        touch = trace.entry(trace.meeting)
        from_source = touch.distance if touch.side is Side.SOURCE else moves - touch.distance
        return (
            f"The two sides touch on {name_of(touch.square)}: {counted(from_source, 'move')} "
            f"from the source and {moves - from_source:,} from the flag."
        )
    if not method.has_layers:
        return f"The destination left the queue on dequeue {trace.steps:,}."
    taken = counted(trace.steps, "square")
    pushes = counted(trace.pushes(trace.steps), "push")
    sentence = (
        f"The destination left the queue in layer {moves:,}, after {taken} taken and {pushes}."
    )
    if method.writes_grid:
        sentence += " The grid is used up."
    return sentence
