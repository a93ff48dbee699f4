"""Name the likely bug, but only where more boards confirm it: a wrong hint is worse than none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from game.board import KNIGHT, RIGHT, Board, Square, name_of
from game.judge.boards import Rules, cases, fewest_moves, probes
from game.judge.program import BRIEF_SECONDS, Program
from game.judge.results import Ending, Failure, Reply, Verdict
from game.search.work import Work

# What code with some bug would answer, or None where it might do anything.
Model = Callable[[Board], Work[int | None]]

_RUNAWAY = (Ending.OUT_OF_TIME, Ending.OUT_OF_MEMORY, Ending.TOO_DEEP)
_MAX_MISHAPS = 3
_LEAST_INTEGERS = -(2**31), -(2**63)
_MOST_ADDED = 1000  # moves, after an overflow
_EXPLODES_FROM = 14  # rows or cols
_EXPLOSION = 200  # times the cost at half the side, where even a cubic search would show 64


def hint(program: Program, failure: Failure) -> Work[str | None]:
    if failure.reply.ending in _RUNAWAY:
        return (yield from _why_it_runs_away(program, failure))
    if failure.verdict is Verdict.TOO_SLOW:
        return None
    rules = Rules.of(program.submission)
    solved = yield from cases(probes, rules)
    boards = [case.board for case in solved]
    replies = yield from _ask(program, boards)
    if replies is None:
        return None
    boards, replies = [*boards, failure.board], [*replies, failure.reply]
    truths = [*(case.expected for case in solved), failure.expected]
    if _overflows(replies, truths):
        return (
            "Its wrong answers are all near the smallest integer. That happens when 1 is added to "
            "the largest, used as infinity, and overflows: skip squares that were never reached."
        )
    if _only_lacks_minus_one(replies, truths):
        return "It is right wherever there is a path, but doesn't return -1 where there is none."
    for sentence, model in _models(rules, (yield from _moves_made(program, rules))):
        if (yield from _explains(model, boards, replies, truths)):
            return sentence
    return None


def _ask(program: Program, boards: Sequence[Board]) -> Work[list[Reply] | None]:
    """None if it keeps running out of time, which would make probing slow."""
    slow: list[Reply] = []

    def stop(_: int, reply: Reply) -> bool:
        if reply.ran_away or reply.seconds > BRIEF_SECONDS / 4:
            slow.append(reply)
        return len(slow) >= _MAX_MISHAPS or reply.ending is Ending.WAITING

    replies = yield from program.run_each(boards, BRIEF_SECONDS, stop, fresh=True)
    return replies if len(replies) == len(boards) else None


def _explains(
    model: Model, boards: list[Board], replies: list[Reply], truths: list[int]
) -> Work[bool]:
    """It must match every answer, and be seen to be wrong on more than one board."""
    shown = 0
    for board, reply, truth in zip(boards, replies, truths, strict=True):
        predicted = yield from model(board)
        if predicted is not None and predicted != reply.answer:
            return False
        shown += predicted not in (None, truth)
    return shown > 1


def _overflows(replies: list[Reply], truths: list[int]) -> bool:
    wrong = [r.answer for r, truth in zip(replies, truths, strict=True) if r.answer != truth]
    return len(wrong) > 1 and all(
        answer is not None and any(0 <= answer - least < _MOST_ADDED for least in _LEAST_INTEGERS)
        for answer in wrong
    )


def _only_lacks_minus_one(replies: list[Reply], truths: list[int]) -> bool:
    return all(
        reply.ending is Ending.RETURNED and (reply.answer == truth) == (truth != -1)
        for reply, truth in zip(replies, truths, strict=True)
    )


def _moves_made(program: Program, rules: Rules) -> Work[list[Square]]:
    """With only two squares open, an answer of 1 means that it jumps from one to the other."""
    if rules.corners_only:
        return []
    steps = [(down, over) for down, over in product(range(-2, 3), repeat=2) if down or over]
    pairs = [rules.board(np.ones((5, 5), dtype=bool), (2, 2), (2 + r, 2 + c)) for r, c in steps]
    replies = yield from _ask(program, list(filter(None, pairs)))
    return [step for step, reply in zip(steps, replies or (), strict=False) if reply.answer == 1]


def _models(rules: Rules, made: list[Square]) -> Iterator[tuple[str, Model]]:
    steps = rules.moves.steps
    if made and set(made) != set(steps):
        yield _about_moves(steps, made), _moving_by(made)
    if rules.moves == RIGHT:
        yield (
            "It never gains from a move that goes up. That happens when a table is filled row by "
            "row: every move goes right, so fill it column by column.",
            _moving_by([step for step in steps if step[0] > 0]),
        )
        yield "It also moves left, which 630 doesn't allow.", _moving_by(KNIGHT.steps)
        yield "It doesn't look for a barrier on the bottom right square.", _onto_a_barrier
        for lost in steps:
            rest = [step for step in steps if step != lost]
            yield _about_moves(steps, rest), _moving_by(rest)
    yield "Its count is one too high: it counts squares, not moves.", _off_by(1)
    yield "Its count is one too low.", _off_by(-1)
    yield "It jumps onto barriers as if they were open.", _without_barriers
    yield from _edge_models(rules)
    if not rules.corners_only:
        yield "It has row and col swapped: a Point's first number is the row.", _swapped


def _edge_models(rules: Rules) -> Iterator[tuple[str, Model]]:
    edges = [("row 0", [0], []), ("col 0", [], [0]), ("row 0 or col 0", [0], [0])]
    if not rules.corners_only:  # else these predict -1 everywhere, as many other bugs do
        edges += [("the last row", [-1], []), ("the last col", [], [-1])]
        edges += [("the last row or the last col", [-1], [-1])]
    for name, rows, cols in edges:
        yield f"It never enters {name}: look for a bound that is off by one.", _avoiding(rows, cols)


def _about_moves(steps: Sequence[Square], made: Sequence[Square]) -> str:
    def listed(moves: list[Square]) -> str:
        return f"the move{'s' * (len(moves) > 1)} {', '.join(map(name_of, moves))}"

    missing = [step for step in steps if step not in made]
    extra = [step for step in made if step not in steps]
    sentences = [f"It never makes {listed(missing)}."] if missing else []
    if extra:
        sentences.append(f"It makes {listed(extra)}, which a knight can't.")
    return " ".join(sentences)


def _moving_by(steps: Sequence[Square]) -> Model:
    return lambda board: fewest_moves(board, steps)


def _avoiding(rows: list[int], cols: list[int]) -> Model:
    def model(board: Board) -> Work[int | None]:
        barriers = board.barriers.copy()
        barriers[rows, :] = barriers[:, cols] = True
        barriers[board.source] = False
        return (yield from fewest_moves(replace(board, barriers=barriers)))

    return model


def _off_by(error: int) -> Model:
    def model(board: Board) -> Work[int | None]:
        truth = yield from fewest_moves(board)
        return truth if truth == -1 else truth + error

    return model


def _without_barriers(board: Board) -> Work[int | None]:
    if not board.is_open(board.destination):
        return None
    return (yield from fewest_moves(replace(board, barriers=np.zeros_like(board.barriers))))


def _onto_a_barrier(board: Board) -> Work[int | None]:
    barriers = board.barriers.copy()
    barriers[board.destination] = False
    return (yield from fewest_moves(replace(board, barriers=barriers)))


def _swapped(board: Board) -> Work[int | None]:
    source, destination = board.source[::-1], board.destination[::-1]
    if board.rows != board.cols or not (board.is_open(source) and board.is_open(destination)):
        return None
    return (yield from fewest_moves(Board(board.barriers, source, destination, board.moves)))


def _why_it_runs_away(program: Program, failure: Failure) -> Work[str | None]:
    rules, (rows, cols) = Rules.of(program.submission), failure.board.shape
    if max(rows, cols) >= _EXPLODES_FROM and failure.verdict is Verdict.TOO_SLOW:
        half = Board.empty(rows // 2 + 1, cols // 2 + 1, rules.moves)
        reply = yield from program.run(half)
        is_right = reply.answer == (yield from fewest_moves(half))
        if is_right and reply.seconds * _EXPLOSION < failure.reply.seconds:
            return (
                "It is right on smaller boards, but its time explodes, so it works on the same "
                "squares again and again. In BFS, mark a square when it joins the queue, not when "
                "it leaves; in a recursion, remember each square's answer."
            )
    elif not rules.corners_only:
        # No move reaches the centre of 3x3, and the other squares form a ring.
        centre = (1, 1)
        ring = replace(Board.empty(3, 3), destination=centre)
        stuck = yield from program.run(replace(ring, source=centre, destination=(0, 0)))
        if stuck.ending is Ending.RETURNED:
            circling = yield from program.run(ring, BRIEF_SECONDS)
            if circling.ending in _RUNAWAY:
                return (
                    "It goes round in circles where there is no path: nothing stops it from "
                    "visiting a square again."
                )
    return None
