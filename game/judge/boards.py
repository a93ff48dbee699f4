"""The boards that a solution is tried on, the same every time, and their true answers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from random import Random

import numpy as np

from game.board import KNIGHT, Board, BoolGrid, MoveSet, Square
from game.judge.results import Submission
from game.search.work import Work, finish

_SQUARES_A_YIELD = 300


@dataclass(frozen=True)
class Case:
    board: Board
    expected: int


def fewest_moves(board: Board, steps: Sequence[Square] | None = None) -> Work[int]:
    """A plain BFS: on boards this small it beats the engine, and it takes any moves at all."""
    steps = board.moves.steps if steps is None else steps
    closed, (rows, cols) = board.barriers.tolist(), board.shape
    queue = [(*board.source, 0)]
    closed[board.source[0]][board.source[1]] = True
    for taken, (row, col, distance) in enumerate(queue):
        if (row, col) == board.destination:
            return distance
        for down, over in steps:
            r, c = row + down, col + over
            if 0 <= r < rows and 0 <= c < cols and not closed[r][c]:
                closed[r][c] = True
                queue.append((r, c, distance + 1))
        if taken % _SQUARES_A_YIELD == 0:
            yield 0.0
    return -1


@dataclass(frozen=True)
class Rules:
    """Which boards are fair. In 611 the endpoints are open and differ; 630 has fixed corners."""

    moves: MoveSet
    corners_only: bool

    @classmethod
    def of(cls, submission: Submission) -> "Rules":
        moves = submission.moves or KNIGHT
        return cls(moves, moves != KNIGHT or not submission.takes_endpoints)

    def board(self, barriers: BoolGrid, source: Square, destination: Square) -> Board | None:
        """The nearest fair board, if there is one. It takes over `barriers`."""
        if self.corners_only:
            source, destination = (0, 0), (barriers.shape[0] - 1, barriers.shape[1] - 1)
        barriers[source] = False
        if self.moves == KNIGHT:
            barriers[destination] = False
        return None if source == destination else Board(barriers, source, destination, self.moves)

    def empty(self, rows: int, cols: int, source: Square, destination: Square) -> Board | None:
        return self.board(np.zeros((rows, cols), dtype=bool), source, destination)

    def random(self, dice: Random, rows: int, cols: int, density: float) -> Board | None:
        # Only random() is promised to give the same numbers in every version of Python.
        cells = np.array([dice.random() < density for _ in range(rows * cols)])
        ends = [divmod(int(dice.random() * rows * cols), cols) for _ in range(2)]
        return self.board(cells.reshape(rows, cols), *ends)


Boards = Iterator[Board | None]


def _shapes(most_rows: int, most_cols: int) -> list[tuple[int, int]]:
    shapes = product(range(1, most_rows + 1), range(1, most_cols + 1))
    return sorted(shapes, key=lambda shape: shape[0] * shape[1])


def small(rules: Rules) -> Boards:
    """Smallest first. Most bugs show here, on a board that needs no shrinking."""
    for rows, cols in _shapes(9, 12) if rules.corners_only else _shapes(5, 5):
        squares = list(product(range(rows), range(cols)))
        if rules.corners_only:
            yield rules.empty(rows, cols, squares[0], squares[-1])
            for square in squares[1:] if rows * cols <= 30 else ():
                barriers = np.zeros((rows, cols), dtype=bool)
                barriers[square] = True
                yield rules.board(barriers, squares[0], squares[-1])
        elif rows * cols <= 16:
            yield from (rules.empty(rows, cols, *ends) for ends in permutations(squares, 2))


def scattered(rules: Rules) -> Boards:
    dice = Random(611)
    for rows, cols in _shapes(12, 12):
        for density in (0.0, 0.1, 0.15, 0.2, 0.3, 0.45) if min(rows, cols) > 1 else ():
            yield rules.random(dice, rows, cols, density)


def _across(rules: Rules, rows: int, cols: int) -> Boards:
    """From each corner to the opposite one, where a colliding key cuts the way."""
    corners = list(product((0, rows - 1), (0, cols - 1)))
    for source, destination in zip(corners, corners[::-1], strict=True):
        yield rules.empty(rows, cols, source, destination)
        if rules.corners_only:
            return


def growing(rules: Rules) -> Boards:
    """An exponential search meets the time limit somewhere along these."""
    dice = Random(630)
    for side in (14, 17, 20, 24, 28, 33, 40):
        for rows, cols in ((side, side), (side // 2, 2 * side - 1)):
            yield rules.empty(rows, cols, (0, 0), (rows - 1, cols - 1))
            yield rules.random(dice, rows, cols, 0.2)
            yield rules.random(dice, rows, cols, 0.35 if side % 2 else 0.5)
    for length in (41, 131, 301):
        yield from _across(rules, 3, length)
        yield from _across(rules, length, 3)


def large(rules: Rules) -> Boards:
    """No side reaches 1,000, since accepted solutions often allow for just that many."""
    dice = Random(1)
    yield from _across(rules, 3, 901)
    yield from _across(rules, 901, 3)
    yield rules.empty(70, 70, (0, 0), (69, 69))
    yield rules.random(dice, 90, 110, 0.25)
    yield from _across(rules, 15, 901)
    yield from _across(rules, 901, 15)
    if rules.corners_only:  # there a board must be wide for its rows to be reached
        yield rules.empty(140, 141, (0, 0), (139, 140))


def probes(rules: Rules) -> Boards:
    """Enough to tell one model of a bug from another."""
    dice = Random(2)
    for rows, cols in product((3, 4, 5, 7), (3, 4, 5, 7, 8)):
        for density in (0.0, 0.2, 0.35):
            yield rules.random(dice, rows, cols, density)
    # Swapping row and col shows only among many barriers, with the mirrored endpoints open.
    for board in filter(None, (rules.random(dice, 5, 5, 0.5) for _ in range(20))):
        barriers = board.barriers.copy()
        barriers[board.source[::-1]] = barriers[board.destination[::-1]] = False
        yield rules.board(barriers, board.source, board.destination)


def _sample(rules: Rules) -> Boards:
    yield rules.empty(2, 3, (0, 0), (1, 2))
    yield rules.empty(3, 5, (0, 0), (2, 4))
    yield rules.board(np.eye(3, 5, 1, dtype=bool), (0, 0), (2, 4))
    yield rules.board(np.eye(4, 4, 1, dtype=bool) | np.eye(4, 4, -1, dtype=bool), (0, 0), (3, 3))


_solved: dict[tuple[Callable[[Rules], Boards], Rules], list[Case]] = {}


def cases(boards: Callable[[Rules], Boards], rules: Rules) -> Work[list[Case]]:
    """Solved once for a whole class."""
    if (boards, rules) not in _solved:
        solved = []
        for board in filter(None, boards(rules)):
            solved.append(Case(board, (yield from fewest_moves(board))))
        _solved[boards, rules] = solved
    return _solved[boards, rules]


def sample_cases(submission: Submission) -> list[Case]:
    """A few, to see whether the code understands its arguments."""
    return finish(cases(_sample, Rules.of(submission)))
