"""A* dequeues the square with the least distance so far + estimate of the moves left.

The estimate, `h`, is never too high. It is also consistent: one move lowers it by at most 1, and
costs at least 1. So the distance of a dequeued square is final, and squares that lead away from the
destination stay in the queue. Of two equal sums, the one with the smaller estimate goes first.
`MoveSet.estimate` in board/moves.py works the estimate out from how far one move can go.

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from math import inf

from game.board import MoveSet, Square
from game.methods.grid import Grid
from game.methods.method import QueueMethod
from game.methods.priority_queue import PriorityQueue


# fmt: off
def a_star(grid: Grid, source: Square, destination: Square) -> int:
    queue = PriorityQueue()                          # In a priority queue, each square has a number called its priority. The square with the smallest number is dequeued first.
    h = grid.estimate(source, destination)           # We estimate the number of moves from the source to the destination as {source_estimate}.
    queue.put(source, h)                             # The source, {source}, is enqueued with the priority {source_estimate}.
    distance = {source: 0}                           # The source has distance 0.
    done = set()                                     # No square has been dequeued yet.
    while queue:                                     # The queue is not empty, so the search continues. | The queue is empty.
        square = queue.pop()                         # [current] {current} has the smallest sum of distance and estimate, so it is dequeued.
        if square == destination:                    # {current} is the destination! | {current} is not the destination.
            return distance[square]                  # The result is the destination's distance, {distance}.
        done.add(square)                             # {current} is marked as done, so its distance will not change again.
        new = distance[square] + grid.cost(square)   # A move from {current} costs {cost}, so this path gives each neighbour the distance {distance} + {cost} = {new_distance}.
        for nxt in grid.open_moves(square):          # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
            old = distance.get(nxt, inf)             # The best distance of {neighbour} so far is {old_distance}.
            if nxt not in done and new < old:        # {new_distance} is less than {old_distance}, so this path to {neighbour} is the best so far. | {neighbour} is skipped, because its distance is final or the new path is not better.
                distance[nxt] = new                  # [distance] The best distance of {neighbour} so far is now {new_distance}.
                h = grid.estimate(nxt, destination)  # We estimate the number of moves from {neighbour} to the destination as {estimate}.
                queue.put(nxt, new + h, tie=h)       # [enqueue] {neighbour} is put in the queue with the priority {new_distance} + {estimate}.
    return -1                                        # The search found no path, so the result is -1.
# fmt: on


METHOD = QueueMethod(
    name="a-star",
    label="A*",
    summary=(
        "A* estimates how many moves remain. "
        "It dequeues the square with the smallest sum of distance and estimate."
    ),
    function=a_star,
    menu_order=5,
    uses_costs=True,
    has_layers=False,
    estimate=MoveSet.estimate,
    priority="total",
    order_in_words="smallest distance + estimate first",
)
