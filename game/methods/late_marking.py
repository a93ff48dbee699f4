"""This mistake marks a square only when it is dequeued, so it can be enqueued many times.

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from collections import deque

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import Kind, QueueMethod


# fmt: off
def late_marking(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])                      # The queue starts with the source, {source}.
    visited = set()                              # No square is marked as visited yet.
    layer = 0                                    # The source is in layer 0.
    while queue:                                 # The queue is not empty, so the search continues. | The queue is empty.
        for _ in range(len(queue)):              # {layer_progress} | All of layer {distance} has been dequeued.
            square = queue.popleft()             # [current] {current} is dequeued. It is now the current square.
            visited.add(square)                  # [changed] {current} is marked as visited when it is dequeued, which is too late.
            if square == destination:            # {current} is the destination! | {current} is not the destination.
                return layer                     # The destination is in layer {distance}, so the result is {distance}.
            for nxt in grid.open_moves(square):  # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
                if nxt not in visited:           # {neighbour} is not marked as visited. | {neighbour} is marked as visited, so it is skipped.
                    queue.append(nxt)            # [enqueue] {neighbour} is enqueued at the back of the queue.
        layer += 1                               # The next layer is layer {new_distance}.
    return -1                                    # The search found no path, so the result is -1.
# fmt: on


METHOD = QueueMethod(
    name="late-marking",
    label="Late marking",
    summary=(
        "A square is marked as visited only when it is dequeued, so it can be enqueued many times."
    ),
    function=late_marking,
    kind=Kind.MISTAKE,
    menu_order=10,
    only_wastes_work=True,
)
