"""Greedy best-first search dequeues the square with the least estimate, whatever its distance.

It often dequeues very few squares, but its path is not always a shortest one.

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from game.board import MoveSet, Square
from game.methods.grid import Grid
from game.methods.method import Kind, QueueMethod
from game.methods.priority_queue import PriorityQueue


# fmt: off
def greedy(grid: Grid, source: Square, destination: Square) -> int:
    queue = PriorityQueue()                          # In a priority queue, each square has a number called its priority. The square with the smallest number is dequeued first.
    h = grid.estimate(source, destination)           # We estimate the number of moves from the source to the destination as {source_estimate}.
    queue.put(source, h)                             # The source, {source}, is enqueued with the priority {source_estimate}.
    visited = {source: 0}                            # The source is marked as visited, with distance 0.
    while queue:                                     # The queue is not empty, so the search continues. | The queue is empty.
        square = queue.pop()                         # [current] {current} looks closest to the destination, so it is dequeued.
        if square == destination:                    # {current} is the destination! | {current} is not the destination.
            return visited[square]                   # The result is the number of moves in this path, which is {distance}.
        for nxt in grid.open_moves(square):          # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
            if nxt not in visited:                   # {neighbour} is not visited yet. | {neighbour} is already visited, so it is skipped.
                visited[nxt] = visited[square] + 1   # [mark] {neighbour} is marked as visited, with distance {new_distance}.
                h = grid.estimate(nxt, destination)  # We estimate the number of moves from {neighbour} to the destination as {estimate}.
                queue.put(nxt, h)                    # [enqueue, changed] {neighbour} is enqueued with the priority {estimate}.
    return -1                                        # The search found no path, so the result is -1.
# fmt: on


METHOD = QueueMethod(
    name="greedy",
    label="Greedy",
    summary=(
        "Greedy search dequeues the square that looks closest to the destination. "
        "It ignores the distance from the source."
    ),
    function=greedy,
    kind=Kind.APPROXIMATE,
    menu_order=9,
    is_specialist=True,
    has_layers=False,
    estimate=MoveSet.estimate,
    counts_distance=False,
    priority="estimate",
    order_in_words="smallest estimate first",
)
