"""Bidirectional BFS searches from both ends, since two small searches visit fewer squares.

Side 0 starts at the source. Side 1 starts at the destination and makes its moves backwards. Each
round handles a whole layer of the smaller side, which is why the sides first meet on a shortest path.
`back` means "this round searches backwards". It is also an index, since False is 0 and True is 1.
So `queues[back]` is the queue of this round's side, and `visited[not back]` is the other side's.

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from collections import deque

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import QueueMethod


# fmt: off
def bidirectional(grid: Grid, source: Square, destination: Square) -> int:
    if source == destination:                          # The source is the destination. | The source is not the destination.
        return 0                                       # No move is needed, so the result is 0.
    if not grid.is_open(destination):                  # The destination is a barrier. | The destination is an open square.
        return -1                                      # There is no path, so the result is -1.
    ends = source, destination                         # One search starts at the source, and one at the destination.
    queues = [deque([end]) for end in ends]            # Each search has its own queue, which holds its first square.
    visited = [{end: 0} for end in ends]               # Each search marks its first square as visited, with distance 0.
    while all(queues):                                 # Neither queue is empty, so the search continues. | One of the queues is empty.
        back = len(queues[1]) < len(queues[0])         # The search from the {next_side} goes next. The search with the shorter queue always goes next.
        ours = visited[back]                           # The variable “ours” holds the squares that the current search has visited.
        theirs = visited[not back]                     # The variable “theirs” holds the squares that the other search has visited.
        for _ in range(len(queues[back])):             # {layer_progress} | This search has dequeued every square in its layer {distance}.
            square = queues[back].popleft()            # [current] {current} is dequeued. It is now the current square.
            new = ours[square] + 1                     # One more move gives the distance {distance} + 1 = {new_distance}.
            for nxt in grid.open_moves(square, back):  # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
                if nxt in theirs:                      # The other search has visited {neighbour}, so the two searches meet! | The other search has not visited {neighbour}.
                    return new + theirs[nxt]           # The result is the distance that this search found, plus the distance that the other search found.
                if nxt not in ours:                    # The current search has not visited {neighbour} yet. | The current search has already visited {neighbour}, so it is skipped.
                    ours[nxt] = new                    # [mark] {neighbour} is marked as visited, with distance {new_distance}.
                    queues[back].append(nxt)           # [enqueue] {neighbour} is enqueued in the queue of the current search.
    return -1                                          # The search found no path, so the result is -1.
# fmt: on


METHOD = QueueMethod(
    name="bidirectional",
    label="Bidirectional",
    summary="One BFS starts at the source and one at the destination. The two searches stop when "
    "they meet.",
    function=bidirectional,
    menu_order=6,
)
