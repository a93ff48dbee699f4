"""This BFS has no visited set. It turns each enqueued square into a barrier on the grid.

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from collections import deque

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import QueueMethod


# fmt: off
def in_place(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])                       # The queue starts with the source, {source}.
    grid[source[0]][source[1]] = 1                # [changed] The code writes 1 in the grid to mark the source as visited.
    layer = 0                                     # The source is in layer 0.
    while queue:                                  # The queue is not empty, so the search continues. | The queue is empty.
        for _ in range(len(queue)):               # {layer_progress} | All of layer {distance} has been dequeued.
            square = queue.popleft()              # [current] {current} is dequeued. It is now the current square.
            if square == destination:             # {current} is the destination! | {current} is not the destination.
                return layer                      # The destination is in layer {distance}, so the result is {distance}.
            for r, c in grid.open_moves(square):  # [neighbour] {neighbour} has a 0 in the grid, so it is an unvisited neighbour. | {current} has no more unvisited neighbours.
                grid[r][c] = 1                    # [mark, changed] The code writes 1 in the grid to mark {neighbour} as visited.
                queue.append((r, c))              # [enqueue] {neighbour} is enqueued at the back of the queue.
        layer += 1                                # The next layer is layer {new_distance}.
    return -1                                     # The search found no path, so the result is -1.
# fmt: on


METHOD = QueueMethod(
    name="in-place",
    label="In place",
    summary=(
        "To mark a square as visited, this method writes 1 in the grid, as if the square were a "
        "barrier. The answer is correct, but the grid is changed."
    ),
    function=in_place,
    menu_order=8,
    is_specialist=True,
    same_as_bfs=True,
    writes_grid=True,
)
