"""Depth-first search goes to the first unvisited neighbour, and backtracks when there is none.

The stack is always the path from the source to the current square. DFS finds a path if there is
one, but that path is seldom a shortest one. The stack here does the job of the call stack in a
recursive DFS, so a long path can't overflow Python's limit on recursion.

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from collections import deque

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import Kind, QueueMethod


# fmt: off
def dfs(grid: Grid, source: Square, destination: Square) -> int:
    stack = deque([source])                  # The stack starts with the source, {source}.
    visited = {source}                       # The source is marked as visited.
    while stack:                             # The stack is not empty, so the search continues. | The stack is empty.
        square = stack[-1]                   # [current] {current} is on top of the stack, so it is the current square.
        if square == destination:            # {current} is the destination! | {current} is not the destination.
            return len(stack) - 1            # The stack holds the path. The number of moves is {distance}.
        for nxt in grid.open_moves(square):  # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
            if nxt not in visited:           # {neighbour} is not visited yet. | {neighbour} is already visited, so it is skipped.
                visited.add(nxt)             # [mark] {neighbour} is marked as visited.
                stack.append(nxt)            # [enqueue] {neighbour} is pushed onto the stack.
                break                        # DFS goes deeper now. It tries any other neighbours of {current} later.
        else:
            stack.pop()                      # {current} has no unvisited neighbour, so it is popped. This is backtracking.
    return -1                                # The search found no path, so the result is -1.
# fmt: on


METHOD = QueueMethod(
    name="dfs",
    label="DFS",
    summary="DFS goes to the first unvisited neighbour, and backtracks when there is none.",
    function=dfs,
    kind=Kind.APPROXIMATE,
    menu_order=3,
    has_layers=False,
    has_stack=True,
    backtracks=True,
)
