"""Cuts a failing board down, for as long as the code still fails on it in the same way.

`Rules` makes the boards that a problem allows, and gives None in place of any other.
"""

from collections.abc import Iterator

import numpy as np

from game.board import Board, Square
from game.judge.results import Failure, Verdict
from game.judge.running.calls import SHORT_LIMIT_SECONDS
from game.judge.testing.boards import Boards, Rules, fewest_moves
from game.judge.testing.program import Program
from game.search.work import Work

_MAX_CALLS = 300
_MAX_SECONDS = 4.0
_MAX_CUTS_PER_WIDTH = 4  # along each axis

Axes = tuple[int, ...]  # 0 for rows, and 1 for cols


def shrunk(program: Program, failure: Failure) -> Work[Failure]:
    """Return the same kind of failure on the simplest board that can be found quickly."""
    if failure.verdict is Verdict.TOO_SLOW:
        return failure  # every run would be slow, and smaller boards were tested already
    if failure.depends_on_old_data:
        return failure  # each smaller board is run alone, so the failure would not show
    seconds_per_call = SHORT_LIMIT_SECONDS + 2 * failure.reply.seconds
    candidates = _simpler_boards(board=failure.given_board, rules=program.rules)
    seconds_spent = 0.0
    for _ in range(_MAX_CALLS):
        board = next(filter(None, candidates), None)  # the next that the problem allows
        if board is None or seconds_spent > _MAX_SECONDS:
            break
        reply = yield from program.run(board, seconds_per_call)
        seconds_spent += reply.seconds
        expected = yield from fewest_moves(board)
        if reply.verdict(expected) is failure.verdict:  # it still fails, so go on from here
            failure = Failure(board, expected, reply)
            candidates = _simpler_boards(board, program.rules)
    return failure


def _simpler_boards(board: Board, rules: Rules) -> Boards:
    """Yield the board with no barriers, then with fewer rows or cols, then with fewer barriers."""
    barriers = np.flatnonzero(board.barriers)  # the index of each
    if barriers.size:
        yield _without_barriers(board, barriers, rules)
    yield from _smaller(board, rules)
    for count in _powers_of_two_below(barriers.size):
        for start in range(0, barriers.size, count):
            yield _without_barriers(board, barriers[start : start + count], rules)


def _smaller(board: Board, rules: Rules) -> Boards:
    """Yield the board with a band of rows or cols cut out, the widest bands first."""
    # Axis 0 is the rows, and axis 1 the cols. A board that must stay square loses both together.
    choices: list[Axes] = [(0, 1)] if rules.problem.is_square else [(0,), (1,)]
    for width in _powers_of_two_below(max(board.shape)):
        for axes in choices:
            last_start = board.shape[axes[0]] - width
            if last_start <= 0:  # nothing would be left
                continue
            starts = [last_start, *range(0, last_start, width)]
            for start in starts[:_MAX_CUTS_PER_WIDTH]:
                yield _cut(board, axes, start, width, rules)


def _powers_of_two_below(size: int) -> Iterator[int]:
    """Yield them from the largest down. An even cut keeps the colour of a knight's square."""
    for power in reversed(range(max(size - 1, 0).bit_length())):
        yield 2**power


def _without_barriers(board: Board, flat_indices: np.ndarray, rules: Rules) -> Board | None:
    barriers = board.barriers.copy()
    barriers.flat[flat_indices] = False
    return rules.board(barriers, board.source, board.destination)


def _cut(board: Board, axes: Axes, start: int, width: int, rules: Rules) -> Board | None:
    """Return the board without the `width` rows or cols from `start` on, along each of `axes`.

    If the source or the destination is cut out, it moves to a square beside the cut.
    """
    barriers = board.barriers
    for axis in axes:
        barriers = np.delete(barriers, slice(start, start + width), axis)

    def moved(square: Square) -> Square:
        place = list(square)
        for axis in axes:
            if place[axis] >= start:  # it is in the cut or after it
                place[axis] = max(place[axis] - width, start)
            place[axis] = min(place[axis], barriers.shape[axis] - 1)  # stay on the board
        return place[0], place[1]

    return rules.board(barriers, moved(board.source), moved(board.destination))
