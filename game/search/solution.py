"""Whole answers: a board's solution, the DP's table, and what one method says."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.board import Board, Square, UserError
from game.methods import ROWS, Method, QueueMethod, TableMethod
from game.search.layers import UNREACHED, DistanceGrid, LayerSearch
from game.search.paths import ShortestPaths
from game.search.recorder import MAX_PUSHES, record
from game.search.work import Work, finish


class Solution:
    """`game.solve` returns this, with `distance`, `path` and `path_count`.

    It holds none of the search's arrays, so it is small and can be pickled. To count paths later
    it keeps one bit for each square within the answer's reach: whether it is on a shortest path.
    """

    def __init__(self, grid: DistanceGrid, board: Board) -> None:
        self.distance = int(grid.distances[board.destination])
        self.path: list[Square] | None = None
        if self.distance == UNREACHED:
            return
        paths = ShortestPaths(grid, board.source, board.destination)
        finish(paths.find_first())
        self.path = [grid.square(index) for index in paths.current]
        self._keep_for_counting(paths, board)

    def _keep_for_counting(self, paths: ShortestPaths, board: Board) -> None:
        """Keep the part of the board that the paths can reach, with the endpoints within it."""
        reach = board.moves.reach * self.distance
        row, col = board.source
        top = max(row - reach, 0)
        left = max(col - reach, 0)
        near = paths.on_a_path[top : row + reach + 1, left : col + reach + 1]
        self._bits = np.packbits(near, axis=1)
        self._cols = near.shape[1]
        self._source = (row - top, col - left)
        self._destination = (board.destination[0] - top, board.destination[1] - left)
        self._moves = board.moves

    @cached_property
    def path_count(self) -> int:
        """Return the exact number of shortest paths, which is worked out when first read."""
        return finish(self._count())

    def _count(self) -> Work[int]:
        if self.path is None:
            return 0
        # Barring every other square leaves just the same shortest paths.
        barriers = np.unpackbits(~self._bits, axis=1, count=self._cols).view(bool)
        board = Board(barriers, self._source, self._destination, self._moves)
        search = search_board(board, keep_order=False)
        return (yield from ShortestPaths(search, board.source, board.destination).count())

    def __repr__(self) -> str:
        return f"Solution(distance={self.distance}, path={self.path})"


def count_paths(solution: Solution) -> Work[int]:
    """Work out `path_count`, for a caller that shows progress."""
    return solution._count()


def search_board(board: Board, keep_order: bool = True) -> LayerSearch:
    """Run BFS as far as the destination."""
    search = LayerSearch(board.barriers, board.source, board.moves, keep_order)
    finish(search.spread(until=board.destination))
    return search


class Table(DistanceGrid):
    """In the DP's table, a cell is 1 more than its least predecessor. UNREACHED is infinity."""

    def __init__(self, board: Board, axis: int) -> None:
        super().__init__(board.shape, board.moves)
        self.board = board
        self.axis = axis  # of the lines that are filled in turn: the rows or the columns
        self._all_offsets = self.offsets
        # Only a predecessor in an earlier line is filled in time, so paths use no others.
        moves = zip(self.offsets, board.moves.steps, strict=True)
        self.offsets = [offset for offset, step in moves if step[axis] > 0]

    def fill(self) -> Work[None]:
        """No move stays within a row or a column, so a whole line can be filled at once."""
        board = self.board
        if self.axis == ROWS:
            line_count = board.rows
            first_line = self.index((0, 0)) + np.arange(board.cols)
            to_next_line = self.stride
        else:
            line_count = board.cols
            first_line = self.index((0, 0)) + np.arange(board.rows) * self.stride
            to_next_line = 1

        yield from self.clear()
        self.distances[board.source] = 0
        for line in range(line_count):
            cells = first_line + line * to_next_line
            cells = cells[~board.barriers.take(line, axis=self.axis)]
            cells = cells[self.flat[cells] == UNREACHED]  # all but the source
            # Read as unsigned, -1 is the largest number there is: just the infinity we need.
            before = self.flat[np.subtract.outer(cells, self._all_offsets)]
            least = before.view(np.uint32).min(axis=1).view(np.int32)
            self.flat[cells] = np.where(least == UNREACHED, UNREACHED, least + 1)
            yield line / line_count


class Outcome(NamedTuple):
    """What one method said, beside the truth."""

    distance: int
    path: list[Square] | None
    pushes: int | None
    truth: Solution


def run_method(board: Board, method: Method) -> Outcome:
    """Get the method's own result, by the quickest way that gives it."""
    method = method.for_moves(board.moves)
    if isinstance(method, TableMethod) and (reason := method.why_not(board)):
        raise UserError(
            f"{reason} With {board.moves.phrase}, a square can be reached from a column that is "
            "not filled yet. Use --moves right, or --method bfs."
        )
    search = search_board(board)
    truth = Solution(search, board)
    if isinstance(method, TableMethod):
        table = Table(board, method.axis)
        finish(table.fill())
        found = Solution(table, board)
        return Outcome(found.distance, found.path, None, truth)
    if method.same_as_bfs:
        return Outcome(truth.distance, truth.path, search.pushes(board.destination), truth)
    assert isinstance(method, QueueMethod)
    trace = finish(record(board, method, with_looks=False))
    if trace.answer is None:
        raise _stopped_at_cap(method, truth)
    return Outcome(trace.answer, trace.path(), trace.pushes(trace.steps), truth)


def _stopped_at_cap(method: QueueMethod, truth: Solution) -> UserError:
    stopped = (
        f"was stopped at its cap of {MAX_PUSHES:,} pushes. The true answer is {truth.distance}."
    )
    if method.mistaken:
        return UserError(f"The method {method.name} is a deliberate mistake, and {stopped}")
    return UserError(
        f"The method {method.name} runs in plain Python, and {stopped} "
        "The method bfs takes a board of any size."
    )
