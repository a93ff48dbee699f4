"""What a solution of 611 says with each square of a board as the destination."""

from dataclasses import replace

import numpy as np

from game.board import Board, Square
from game.judge.program import BRIEF_SECONDS, Program
from game.judge.results import Reply
from game.search.work import Work

MAX_SQUARES = 4096
_MAX_SECONDS = 15.0


def answer_every_square(program: Program, board: Board) -> Work[dict[Square, Reply]]:
    """A reply for each open square but the source, nearest first, until its time is up.

    A square that is missing was not tried. That is all of them where the code takes no
    destination or can't be run, and all but the nearest `MAX_SQUARES` on a large board.
    """
    if not program.submission.takes_endpoints:
        return {}
    first = yield from program.run(board, BRIEF_SECONDS)
    if not first.was_run:
        return {}
    squares, spent = _nearest_open(board), 0.0

    def stop(_: int, reply: Reply) -> bool:
        nonlocal spent
        spent += reply.seconds
        return spent > _MAX_SECONDS

    boards = []
    for square in squares:
        boards.append(replace(board, destination=square))
        if len(boards) % 200 == 0:
            yield 0.0
    replies = yield from program.run_each(boards, BRIEF_SECONDS, stop)
    return {at: reply for at, reply in zip(squares, replies, strict=False) if reply.was_run}


def _nearest_open(board: Board) -> list[Square]:
    reach = MAX_SQUARES if board.barriers.size <= 16 * MAX_SQUARES else 64
    top, left = (max(at - reach, 0) for at in board.source)
    near = board.barriers[top : board.source[0] + reach, left : board.source[1] + reach]
    squares = np.argwhere(~near) + np.array((top, left))
    order = np.abs(squares - board.source).max(axis=1).argsort(kind="stable")
    return [(row, col) for row, col in squares[order[1 : MAX_SQUARES + 1]].tolist()]
