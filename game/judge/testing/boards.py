"""Which boards are fair in a problem, and what their answers are.

A board is fair if the problem allows it. For example, some problems always go from the top left
corner to the bottom right. A step is what one move adds to the row and to the col.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from game.board import Board, BoolGrid, MoveSet, Square
from game.board.moves import KING, KNIGHT, RIGHT
from game.judge.problems import CHESSBOARD, Problem
from game.judge.results import Submission
from game.search.layers import LayerSearch
from game.search.work import Work

_SQUARES_PER_PAUSE = 300
_SIDE_WHERE_NUMPY_IS_FASTER = 30

Shape = tuple[int, int]
Boards = Iterator[Board | None]  # None stands for a board that the problem doesn't allow


@dataclass(frozen=True, eq=False)
class Case:
    """A test case: a board and its correct answer."""

    board: Board
    expected_moves: int  # -1 for no path

    def nearer_and_farther(self) -> list["Case"]:
        """Move the destination into the layer before its own, and into any layer after it."""
        last_of_layer = {}
        for square, distance in spread(self.board, self.board.moves.deltas, self.board.source):
            if distance > self.expected_moves + 1:
                break
            last_of_layer[distance] = square
        return [
            Case(replace(self.board, destination=last_of_layer[distance]), distance)
            for distance in (self.expected_moves - 1, self.expected_moves + 1)
            if distance in last_of_layer
        ]

    def walled_in(self) -> "Case":
        """Return the same case inside a wall of barriers that no move can cross."""
        thickness = self.board.moves.reach
        barriers = np.pad(self.board.barriers, thickness, constant_values=True)
        source = self.board.source[0] + thickness, self.board.source[1] + thickness
        destination = self.board.destination[0] + thickness, self.board.destination[1] + thickness
        return Case(Board(barriers, source, destination, self.board.moves), self.expected_moves)


def spread(board: Board, steps: Sequence[Square], start: Square) -> Iterator[tuple[Square, int]]:
    """Run BFS from `start`, and yield each square that it reaches with its distance."""
    rows, cols = board.shape
    is_barrier_or_visited = board.barriers.tolist()
    is_barrier_or_visited[start[0]][start[1]] = True
    queue = [(*start, 0)]
    for row, col, distance in queue:  # the queue grows as we go
        yield (row, col), distance
        for row_step, col_step in steps:
            r = row + row_step
            c = col + col_step
            if 0 <= r < rows and 0 <= c < cols and not is_barrier_or_visited[r][c]:
                is_barrier_or_visited[r][c] = True
                queue.append((r, c, distance + 1))


def fewest_moves(board: Board, steps: Sequence[Square] | None = None) -> Work[int]:
    """Return the distance from the source to the destination, or -1 if there is no path.

    Give `steps` to use other moves than the board's.
    """
    if not board.is_open(board.source):
        return -1
    if steps is None and min(board.shape) >= _SIDE_WHERE_NUMPY_IS_FASTER:  # use the NumPy BFS
        search = LayerSearch(board.barriers, board.source, board.moves, keep_order=False)
        yield from search.spread(until=board.destination)
        return int(search.distances[board.destination])
    reached = spread(board, steps or board.moves.deltas, board.source)
    for dequeued, (square, distance) in enumerate(reached):
        if square == board.destination:
            return distance
        if dequeued % _SQUARES_PER_PAUSE == 0:
            yield 0.0  # let the window draw a frame
    return -1


@dataclass(frozen=True)
class Rules:
    """Makes the boards that are fair in a problem, and gives None in place of any other."""

    problem: Problem

    @classmethod
    def of(cls, submission: Submission) -> "Rules":
        assert submission.problem
        return cls(submission.problem)

    @property
    def key(self) -> Problem:
        """Return what the boards depend on. Students may give the function different names."""
        return replace(self.problem, function_name="")

    @property
    def moves(self) -> MoveSet:
        return self.problem.moves

    @property
    def corners_only(self) -> bool:
        return not self.problem.is_given_endpoints or (
            self.problem.is_bundled and self.moves == RIGHT
        )

    @property
    def may_block_destination(self) -> bool:
        """Tell whether the destination may be a barrier, as in LintCode 630 and LeetCode 1091."""
        return self.problem.is_bundled and self.corners_only and self.moves != KNIGHT

    @property
    def is_leetcode_1091(self) -> bool:
        """That problem allows a barrier on the source, and a 1x1 board."""
        return self.may_block_destination and self.moves == KING

    @property
    def allows_source_as_destination(self) -> bool:
        return self.is_leetcode_1091 or not self.problem.is_bundled

    @property
    def longest_side(self) -> int:
        """Return the site's own limit, since accepted solutions often have arrays of that size."""
        if self.problem.is_square:
            return 100
        if self.problem.name == "binary-maze":
            return 499
        return 901

    def shapes(self, shapes: Iterable[Shape]) -> list[Shape]:
        """Keep the shapes that the problem has. Where those are few, each comes several times."""
        if not self.problem.is_given_size:
            return [CHESSBOARD]
        if self.problem.is_square:
            return [(rows, cols) for rows, cols in shapes if rows == cols for _ in range(6)]
        return list(shapes)

    def board(self, barriers: BoolGrid, source: Square, destination: Square) -> Board | None:
        """Return this board, adjusted to suit the problem, or None if it can't be made fair.

        The source and the destination may be moved to the corners, or have a barrier removed.
        """
        if self.corners_only:  # every path goes from the top left to the bottom right
            rows, cols = barriers.shape
            source = (0, 0)
            destination = (rows - 1, cols - 1)
        if source == destination and not self.allows_source_as_destination:
            return None
        barriers = barriers.copy()
        barriers[source] = False
        if not self.may_block_destination:
            barriers[destination] = False
        board = Board(barriers, source, destination, self.moves)
        why_unfair = self.problem.why_not(board)
        return None if why_unfair else board

    def empty(self, rows: int, cols: int, source: Square, destination: Square) -> Board | None:
        return self.board(barriers_at(rows, cols), source, destination)

    def random(self, rng: Random, rows: int, cols: int, density: float) -> Board | None:
        """Return a board with two different ends, and about that share of barriers."""
        if not self.problem.is_given_grid:
            density = 0.0
        cells = np.array([rng.random() < density for _ in range(rows * cols)])
        source = random_square(rng, rows, cols)
        destination = random_square(rng, rows, cols)
        if source == destination and not self.corners_only:
            return None
        return self.board(cells.reshape(rows, cols), source, destination)

    def to_farthest(self, board: Board | None) -> Board | None:
        """Move the destination to the last square that a search reaches."""
        if board is None or self.corners_only:
            return None
        *_, (square, distance) = spread(board, self.moves.deltas, board.source)
        return replace(board, destination=square) if distance else None

    def across(self, rows: int, cols: int) -> Boards:
        """Yield an open board for each diagonal. A badly made key collides along the second."""
        yield self.empty(rows, cols, (0, 0), (rows - 1, cols - 1))
        yield self.empty(rows, cols, (0, cols - 1), (rows - 1, 0))


def barriers_at(rows: int, cols: int, *squares: Square) -> BoolGrid:
    barriers = np.zeros((rows, cols), dtype=bool)
    for square in squares:
        barriers[square] = True
    return barriers


def drawn(board: Board, gap: str = " ") -> Iterator[str]:
    """Yield each row as text, with `gap` between its squares."""
    letters = np.full(board.shape, ".")
    letters[board.destination] = "G"
    letters[board.source] = "S"
    letters[board.barriers] = "#"
    for row in letters:
        yield gap.join(row)


def identity_of(board: Board) -> tuple[object, ...]:
    """Return a key that only equal boards share."""
    return board.shape, board.source, board.destination, board.barriers.tobytes()


def random_below(limit: int, rng: Random) -> int:
    """Return a whole number below `limit`. Only random() is the same in every Python version."""
    return int(rng.random() * limit)


def random_square(rng: Random, rows: int, cols: int) -> Square:
    return divmod(random_below(rows * cols, rng), cols)
