"""This is A* with the Manhattan distance as its estimate.

That is correct in a maze. For a knight or a king it is a mistake: the estimate can be too high, so
the search can miss a shorter path.

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from dataclasses import replace
from math import inf
from typing import Self

from game.board import MoveSet, Square
from game.methods.grid import Grid
from game.methods.method import Kind, QueueMethod
from game.methods.priority_queue import PriorityQueue


# fmt: off
def a_star_manhattan(grid: Grid, source: Square, destination: Square) -> int:
    queue = PriorityQueue()                      # In a priority queue, each square has a number called its priority. The square with the smallest number is dequeued first.
    h = manhattan(source, destination)           # [changed] We estimate the number of moves from the source to the destination as {source_estimate}.
    queue.put(source, h)                         # The source, {source}, is enqueued with the priority {source_estimate}.
    distance = {source: 0}                       # The source has distance 0.
    done = set()                                 # No square has been dequeued yet.
    while queue:                                 # The queue is not empty, so the search continues. | The queue is empty.
        square = queue.pop()                     # [current] {current} has the smallest sum of distance and estimate, so it is dequeued.
        if square == destination:                # {current} is the destination! | {current} is not the destination.
            return distance[square]              # The result is the destination's distance, {distance}.
        done.add(square)                         # {current} is marked as done, so its distance will not change again.
        new = distance[square] + 1               # One more move gives the distance {distance} + 1 = {new_distance}.
        for nxt in grid.open_moves(square):      # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
            old = distance.get(nxt, inf)         # The distance of {neighbour} so far is {old_distance}.
            if nxt not in done and new < old:    # {new_distance} is less than {old_distance}, so this path to {neighbour} is the best so far. | {neighbour} is skipped, because its distance is final or the new path is not better.
                distance[nxt] = new              # [distance] The distance of {neighbour} is now {new_distance}.
                h = manhattan(nxt, destination)  # [changed] We estimate the number of moves from {neighbour} to the destination as {estimate}.
                queue.put(nxt, new + h, tie=h)   # [enqueue] {neighbour} is put in the queue with the priority {new_distance} + {estimate}.
    return -1                                    # The search found no path, so the result is -1.
# fmt: on


def manhattan(square: Square, destination: Square) -> int:
    """Count rows plus columns. One move covers 1 in a maze, 2 for a king and 3 for a knight."""
    return abs(square[0] - destination[0]) + abs(square[1] - destination[1])


ESTIMATE = (
    "The estimate is the Manhattan distance to the destination: the difference in rows plus the "
    "difference in columns."
)


class ManhattanMethod(QueueMethod):
    """The estimate is a mistake only where a move covers more than one row or column."""

    def for_moves(self, moves: MoveSet) -> Self:
        if moves.span == 1:
            summary = (
                f"{ESTIMATE} With Maze moves, this estimate is never higher than the true number "
                "of moves."
            )
            return replace(self, kind=Kind.EXACT, summary=summary)
        summary = (
            f"{ESTIMATE} A {moves.piece} may need fewer moves, so this estimate can be too high."
        )
        return replace(self, kind=Kind.MISTAKE, summary=summary)


METHOD = ManhattanMethod(
    name="a-star-manhattan",
    label="A* Manhattan",
    summary=f"{ESTIMATE} A knight may need fewer moves, so this estimate can be too high.",
    function=a_star_manhattan,
    kind=Kind.MISTAKE,
    menu_order=14,
    is_specialist=True,
    has_layers=False,
    estimate=lambda moves, square, destination: manhattan(square, destination),
    priority="total",
    order_in_words="smallest distance + estimate first",
)
