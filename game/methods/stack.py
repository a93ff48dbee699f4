"""This mistake is BFS with a stack in place of its queue, so its path is seldom a shortest one.

It is not depth-first search, because it marks and pushes all of a square's neighbours at once.
"""
# ruff: noqa: E501

from collections import deque

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import Kind, QueueMethod


# fmt: off
def stack(grid: Grid, source: Square, destination: Square) -> int:
    stack = deque([(source, 0)])                # The stack starts with the source, {source}, and its distance, 0.
    visited = {source}                          # The source is marked as visited.
    while stack:                                # The stack is not empty, so the search continues. | The stack is empty.
        square, moves = stack.pop()             # [current, changed] {current} is popped from the stack. It is now the current square.
        if square == destination:               # {current} is the destination! | {current} is not the destination.
            return moves                        # The result is the number of moves in this path, which is {distance}.
        for nxt in grid.open_moves(square):     # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
            if nxt not in visited:              # {neighbour} is not visited yet. | {neighbour} is already visited, so it is skipped.
                visited.add(nxt)                # [mark] {neighbour} is marked as visited.
                stack.append((nxt, moves + 1))  # [enqueue] {neighbour} is pushed onto the stack.
    return -1                                   # The search found no path, so the result is -1.
# fmt: on


METHOD = QueueMethod(
    name="stack",
    label="BFS with a stack",
    summary=(
        "A stack gives back the newest square first. "
        "So the search can go far away before it tries the squares close to the source."
    ),
    function=stack,
    kind=Kind.MISTAKE,
    menu_order=12,
    has_layers=False,
    has_stack=True,
)
