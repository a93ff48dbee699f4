"""This mistake stores a number in place of each visited square, and two squares can share it.

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from collections import deque

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import Kind, QueueMethod


# fmt: off
def hashed_key(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])                      # The queue starts with the source, {source}.
    visited = {key(source)}                      # [changed] The source is turned into a number, called its key. That key is added to the visited set.
    layer = 0                                    # The source is in layer 0.
    while queue:                                 # The queue is not empty, so the search continues. | The queue is empty.
        for _ in range(len(queue)):              # {layer_progress} | All of layer {distance} has been dequeued.
            square = queue.popleft()             # [current] {current} is dequeued. It is now the current square.
            if square == destination:            # {current} is the destination! | {current} is not the destination.
                return layer                     # The destination is in layer {distance}, so the result is {distance}.
            for nxt in grid.open_moves(square):  # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
                if key(nxt) not in visited:      # [changed] The key of {neighbour} is not in the visited set, so the square looks unvisited. | The key of {neighbour} is in the visited set, so the square is skipped.
                    visited.add(key(nxt))        # [mark, changed] The key of {neighbour} is added to the visited set.
                    queue.append(nxt)            # [enqueue] {neighbour} is enqueued at the back of the queue.
        layer += 1                               # The next layer is layer {new_distance}.
    return -1                                    # The search found no path, so the result is -1.
# fmt: on


def key(square: Square) -> int:
    row, col = square
    return 13 * row + 841 * col


METHOD = QueueMethod(
    name="hashed-key",
    label="Hashed key",
    summary=(
        "Each visited square is stored as one number, called its key. "
        "But two different squares can have the same key."
    ),
    function=hashed_key,
    kind=Kind.MISTAKE,
    menu_order=13,
    key=key,
)
