"""Whole answers: a board's solution, the DP's table, and what one method returns."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.board import Board, IntArray, Square, UserError
from game.methods import ROWS, Method, QueueMethod, TableMethod, default_method
from game.methods.method import why_not_recorded
from game.search.costs import CostSearch, search_on
from game.search.layers import UNREACHED, DistanceGrid, LayerSearch
from game.search.paths import ShortestPaths, cost_of_path
from game.search.recorder import MAX_ENQUEUES, record
from game.search.work import Work, finish

NO_COUNT_ON_MUD = (
    "Knight Path can count how many shortest paths there are only if every move has the same "
    "cost. This board has mud, so some moves cost more."
)


class Solution:
    """`game.solve` returns this, with `distance` (in moves), `cost`, `path` and `path_count`.

    It holds none of the search's arrays, so it is small and can be pickled. To count paths later
    it keeps one bit for each square within the answer's reach: whether it is on a shortest path.
    """

    def __init__(self, grid: DistanceGrid, board: Board) -> None:
        """Read the solution from `grid`, which holds the distances that a search has found."""
        self.cost = int(grid.distances[board.destination])
        self.distance = self.cost  # without mud, every move costs 1
        self.path: list[Square] | None = None
        self._has_mud = board.has_mud
        if self.cost == UNREACHED:
            return
        if isinstance(grid, CostSearch):  # the board has mud, where paths are not counted
            self.path = grid.path_to(board.destination)
            self.distance = len(self.path) - 1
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
        if self._has_mud:
            raise UserError(NO_COUNT_ON_MUD)
        if self.path is None:
            return 0
        # Barring every other square leaves just the same shortest paths.
        barriers = np.unpackbits(~self._bits, axis=1, count=self._cols).view(bool)
        board = Board(barriers, self._source, self._destination, self._moves)
        search = search_board(board, keep_order=False)
        return (yield from ShortestPaths(search, board.source, board.destination).count())

    def __repr__(self) -> str:
        cost = f", cost={self.cost}" if self._has_mud else ""
        return f"Solution(distance={self.distance}{cost}, path={self.path})"


def count_paths(solution: Solution) -> Work[int]:
    """Work out `path_count`, for a caller that shows progress."""
    return solution._count()


def search_board(board: Board, keep_order: bool = True) -> LayerSearch:
    """Run the engine as far as the destination."""
    search = search_on(board, keep_order)
    finish(search.spread(until=board.destination))
    return search


class Table(DistanceGrid):
    """The DP table: a square holds 1 more than its least predecessor. UNREACHED is infinity."""

    def __init__(self, board: Board, axis: int) -> None:
        super().__init__(board.shape, board.moves)
        self.board = board
        self.axis = axis  # of the lines that are filled in turn: the rows or the columns

    def fill(self) -> Work[None]:
        """Fill the table a line at a time, where a line is a row or a column. Yield the progress.

        Every move comes from an earlier line, so all the squares of a line can be filled at once.
        """
        board = self.board
        yield from self.clear()
        self.distances[board.source] = 0
        line_count = board.shape[self.axis]
        values = self.flat_distances  # the same table as `distances`, with one index to a square
        for line in range(line_count):
            is_barrier = board.barriers[line, :] if self.axis == ROWS else board.barriers[:, line]
            indices = self._indices_in(line)[~is_barrier]
            indices = indices[values[indices] == UNREACHED]  # leave out the source
            least = self._least_predecessors(indices)
            values[indices] = np.where(least == UNREACHED, UNREACHED, least + 1)
            yield line / line_count

    def _indices_in(self, line: int) -> IntArray:
        if self.axis == ROWS:
            return self.index((line, 0)) + np.arange(self.board.cols)
        return self.index((0, line)) + np.arange(self.board.rows) * self.stride

    def _least_predecessors(self, squares: IntArray) -> IntArray:
        """Return, for each square, the least value among the squares that have a move to it."""
        # a row for each square
        values = self.flat_distances[np.subtract.outer(squares, self.offsets)]
        # UNREACHED is -1. Read as unsigned it is the largest number, so `min` passes it over.
        least: IntArray = values.view(np.uint32).min(axis=1).view(np.int32)
        return least


class MethodResult(NamedTuple):
    """What one method found, beside the board's true solution."""

    returned: int  # the cost of its path if it uses costs, or else the number of moves
    path: list[Square] | None
    truth: Solution
    enqueued: int | None = None  # None if the method has no queue, or if they were not counted
    cost_with_mud: int | None = None  # of the path, if the method ignored the mud

    @property
    def cost(self) -> int:
        return self.returned if self.cost_with_mud is None else self.cost_with_mud

    @property
    def distance(self) -> int:
        """The number of moves in the path."""
        return len(self.path) - 1 if self.path else UNREACHED


def run_method(board: Board, method: Method) -> MethodResult:
    """Return what the method finds, and the true solution. Raise UserError if it can't finish."""
    method = method.for_moves(board.moves)
    if isinstance(method, TableMethod) and (reason := method.why_not(board)):
        raise UserError(
            f"{reason} This board uses {board.moves.phrase}, which can go in other directions "
            "too. Add --moves right to the command, or choose --method bfs."
        )
    search = search_board(board)
    truth = Solution(search, board)
    if method.ignores_mud_on(board):  # find its path without the mud, and then add up its real cost
        without_mud = run_method(replace(board, costs=None), method)
        cost = cost_of_path(board, without_mud.path) if without_mud.path else UNREACHED
        return without_mud._replace(cost_with_mud=cost, truth=truth)
    if isinstance(method, QueueMethod):
        return _run_queue_method(board, method, search, truth)
    assert isinstance(method, TableMethod)
    table = Table(board, method.axis)
    finish(table.fill())
    found = Solution(table, board)
    return MethodResult(found.cost, found.path, truth)


def _run_queue_method(
    board: Board, method: QueueMethod, search: LayerSearch, truth: Solution
) -> MethodResult:
    """Return what the method finds, and how many squares it enqueues.

    Running the method's own code is slow. So where we can, we use the finished fast `search`.
    """
    if method.same_as_bfs and not board.has_mud:  # `search` enqueued the very same squares
        enqueued = search.enqueued_before(board.destination)
        return MethodResult(truth.cost, truth.path, truth, enqueued)
    is_too_large_to_run = bool(why_not_recorded(board))
    if is_too_large_to_run and method.uses_fast_engine:  # same path as `search`, different queue
        return MethodResult(truth.cost, truth.path, truth, enqueued=None)
    trace = finish(record(board, method, with_moves=False))
    if trace.result is None:  # the method ran for too long, and was stopped
        raise _too_many_enqueues_error(method, board, truth)
    return MethodResult(trace.result, trace.path(), truth, enqueued=trace.entry_count)


def _too_many_enqueues_error(method: QueueMethod, board: Board, truth: Solution) -> UserError:
    """Return the error for a method that was stopped at MAX_ENQUEUES. It gives the true answer."""
    stopped = f"It was stopped after it had enqueued {MAX_ENQUEUES:,} squares."
    best = "lowest cost" if board.has_mud else "smallest number of moves"
    if truth.path:
        stopped += f" The {best} is {truth.cost}."
    else:
        stopped += " There is no path."
    if method.mistaken:
        return UserError(f"The method {method.name} has a bug on purpose. {stopped}")
    return UserError(
        f"The method {method.name} is too slow for this board. "
        f"{stopped} The method {default_method(board).name} works on a board of any size."
    )
