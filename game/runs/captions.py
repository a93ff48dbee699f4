"""The facts that the caption beside a method's line may name in braces.

    {source}, {source_estimate}    the source, and the estimate of the moves from there
    {current}, {distance}          the current square, and its distance
    {cost}, {new_distance}         the cost of a move from it, and its distance + that cost
    {neighbour}, {estimate}        the square that the [neighbour] loop is at, and its estimate
    {old_distance}                 the distance that the neighbour had before this move, or ∞
    {layer_progress}               a sentence on how far the loop over one layer has got
    {next_side}                    "source" or "destination": the search that dequeues next
    {path_end}, {child}            in a walk back, the last square so far and the one before it

A DP has {current}, {distance}, {neighbour}, {neighbour_distance}, {next_row} and {next_col}, which
`table_run.py` works out.
"""

from bisect import bisect_left

from game.board import IntArray, MoveSet, counted, name_of
from game.methods import QueueMethod
from game.runs.trace_views import TraceGrids
from game.search.trace import NO_ENTRY, SearchState, Trace

Facts = dict[str, object]


def search_facts(trace: Trace, method: QueueMethod, grids: TraceGrids, now: SearchState) -> Facts:
    """Return the facts that are known at the point `now` of a recorded search, by their names."""
    board = trace.board
    estimate = method.estimate or MoveSet.estimate  # the method's own, or else the usual one
    facts: Facts = {
        "source": name_of(board.source),
        "source_estimate": estimate(board.moves, board.source, board.destination),
    }
    if trace.steps > 0:
        next_entry = trace.current(min(now.step + 1, trace.steps))
        facts["layer_progress"] = _layer_progress(trace, now.step, next_entry.distance)
        facts["next_side"] = next_entry.side.name.lower()
    if now.step > 0:  # step 0 is the code before the main loop
        current = trace.current(now.step)
        cost = trace.cost_of_leaving(current.number)
        facts["current"] = name_of(current.square)
        facts["distance"] = current.distance
        facts["cost"] = cost
        facts["new_distance"] = current.distance + cost
    if now.neighbour is not None:
        old_entry = grids.latest_entry(now.neighbour, among_first=trace.enqueued_before(now.step))
        facts["neighbour"] = name_of(now.neighbour)
        facts["estimate"] = estimate(board.moves, now.neighbour, board.destination)
        facts["old_distance"] = "∞" if old_entry == NO_ENTRY else trace.distances[old_entry]
    return facts


def walk_facts(walked: IntArray) -> Facts:
    """Return the facts about a walk back that has visited these squares so far."""
    facts: Facts = {}
    if len(walked) > 0:
        facts["path_end"] = name_of(walked[-1])
    if len(walked) > 1:
        facts["child"] = name_of(walked[-2])
    return facts


def _layer_progress(trace: Trace, step: int, next_distance: int) -> str:
    """Describe the loop over a layer, which reads the queue's length before its first round."""
    starts = trace.layer_starts
    layer = bisect_left(starts, step)
    if layer == len(starts) or starts[layer] != step:
        return f"The queue still holds a square of layer {next_distance:,}, so this loop continues."
    size = trace.layer_queue_sizes[layer]
    times = "once" if size == 1 else f"up to {size:,} times"
    return (
        f"The queue holds {counted(size, 'square')}, so this loop runs {times}. "
        f"The loop handles all of layer {next_distance:,}."
    )
