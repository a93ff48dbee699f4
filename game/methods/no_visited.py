"""This mistake has no visited set, so the queue explodes. With no path it may never end."""
# ruff: noqa: E501

from collections import deque

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import Kind, QueueMethod


# fmt: off
def no_visited(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])                      # The queue starts with the source, {source}.
    layer = 0                                    # The source is in layer 0.
    while queue:                                 # The queue is not empty, so the search continues. | The queue is empty.
        for _ in range(len(queue)):              # {layer_progress} | All of layer {distance} has been dequeued.
            square = queue.popleft()             # [current] {current} is dequeued. It is now the current square.
            if square == destination:            # {current} is the destination! | {current} is not the destination.
                return layer                     # The destination is in layer {distance}, so the result is {distance}.
            for nxt in grid.open_moves(square):  # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
                queue.append(nxt)                # [enqueue, changed] {neighbour} is enqueued at the back of the queue.
        layer += 1                               # The next layer is layer {new_distance}.
    return -1                                    # The search found no path, so the result is -1.
# fmt: on


METHOD = QueueMethod(
    name="no-visited",
    label="No visited set",
    summary="No square is marked as visited, so the same squares can be enqueued again and again.",
    function=no_visited,
    kind=Kind.MISTAKE,
    menu_order=11,
    only_wastes_work=True,
)
