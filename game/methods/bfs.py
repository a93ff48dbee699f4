"""Breadth-first search returns the fewest moves from the source to the destination, or -1.

A layer is all the squares at one distance from the source. The oldest square is dequeued first, so
each layer is finished before the next begins. When the destination is dequeued, no shorter path to
it can exist. A square is marked as visited when it is enqueued, so it is enqueued only once, and
the time and the memory are O(rows × cols).

The comments are captions for the window, which fills in each {fact}. A | separates the captions
for true and false, and [brackets] give a line's role. `listing.py` has the details.
"""
# ruff: noqa: E501

from collections import deque

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import QueueMethod


# fmt: off
def bfs(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])                      # The queue starts with the source, {source}.
    visited = {source}                           # The source is marked as visited.
    layer = 0                                    # The source is in layer 0.
    while queue:                                 # The queue is not empty, so the search continues. | The queue is empty.
        for _ in range(len(queue)):              # {layer_progress} | All of layer {distance} has been dequeued.
            square = queue.popleft()             # [current] {current} is dequeued. It is now the current square.
            if square == destination:            # {current} is the destination! | {current} is not the destination.
                return layer                     # The destination is in layer {distance}, so the result is {distance}.
            for nxt in grid.open_moves(square):  # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
                if nxt not in visited:           # {neighbour} is not visited yet. | {neighbour} is already visited, so it is skipped.
                    visited.add(nxt)             # [mark] {neighbour} is marked as visited.
                    queue.append(nxt)            # [enqueue] {neighbour} is enqueued at the back of the queue.
        layer += 1                               # The next layer is layer {new_distance}.
    return -1                                    # The search found no path, so the result is -1.
# fmt: on


METHOD = QueueMethod(
    name="bfs",
    label="BFS",
    summary=(
        "BFS dequeues the square that has been in the queue longest. "
        "It marks a square as visited when it enqueues it."
    ),
    function=bfs,
    menu_order=1,
    same_as_bfs=True,
    uses_fast_engine=True,
)
