"""BFS from both ends: two small waves cover fewer squares than one large one.

Side 0 starts on the source. Side 1 starts on the destination and makes its moves backwards. Each
round expands a whole layer of the smaller side, which is why the first touch is a shortest path.
"""

from collections import deque

from game.board import Square
from game.methods.grid import Grid


def bidirectional(grid: Grid, source: Square, destination: Square) -> int:
    if source == destination:
        return 0
    if not grid.is_open(destination):
        return -1
    ends = source, destination
    queues = [deque([end]) for end in ends]
    visited = [{end: 0} for end in ends]
    while all(queues):
        back = len(queues[1]) < len(queues[0])
        ours = visited[back]
        theirs = visited[not back]
        for _ in range(len(queues[back])):
            square = queues[back].popleft()
            far = ours[square] + 1
            for nxt in grid.open_moves(square, back):
                if nxt in theirs:
                    return far + theirs[nxt]
                if nxt not in ours:
                    ours[nxt] = far
                    queues[back].append(nxt)
    return -1
