"""Names a solution's bug, in any language, where its answers on many boards confirm it.

A wrong hint is worse than none, so a hint says only what was seen.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from game.board import KNIGHT, RIGHT, Board, Square, name_of
from game.judge.results import Ending, Failure, Reply, Verdict
from game.judge.trying.boards import Rules, cases, fewest_moves, probes
from game.judge.trying.program import BRIEF_SECONDS, Program
from game.search.work import Work, finish

# A model gives what code with some bug would answer, or None where it might do anything.
Model = Callable[[Board], int | None]

_MAX_MISHAPS = 3
_EXPLODES_FROM = 14  # A board needs this many rows or cols to show it.
_EXPLOSION = 200  # Twice the side costs this many times more. Even a cubic search shows only 64.

_DEPTH_FIRST = (
    "Its answers are those of a depth-first search, which goes on from the newest square, as a "
    "stack does. Only taking the oldest first finds the fewest moves."
)
_EXPLODES = (
    "It is right on smaller boards, but its time explodes, as when a search works on the same "
    "squares again and again."
)
_NEVER_STOPS = "It finds a near destination, but it doesn't stop here, where there is no path."
LESSONS: dict[str | None, str] = {_DEPTH_FIRST: "stack", _EXPLODES: "late-marking"}


def hint_for(program: Program, failure: Failure) -> Work[str | None]:
    if failure.reply.is_endless:
        return (yield from _why_it_runs_away(program, failure))
    is_printed = re.findall(r"-?\d+", failure.printed)[-1:] == [f"{failure.wanted}"]
    if is_printed and failure.reply.message.startswith("It returned None"):
        return "It prints the right number here, but doesn't return it."
    rules, solved = program.rules, (yield from cases(probes, program.rules))
    replies = yield from _ask(program, [case.board for case in solved])
    if not replies:
        return None
    tried = [(c.board, c.expected, r.answer) for c, r in zip(solved, replies, strict=True)]
    tried.append((failure.board, failure.expected, failure.reply.answer))
    wrong = [(truth, answer) for _, truth, answer in tried if answer != truth]
    if len(wrong) > 1 and all(answer and _is_near_least_integer(answer) for _, answer in wrong):
        return (
            "Its wrong answers are all near the smallest integer. That happens when 1 is added to "
            "the largest, used as infinity, and overflows: skip squares that were never reached."
        )
    if all(truth >= 128 and answer in (truth % 256, truth % 256 - 256) for truth, answer in wrong):
        return (
            "It is right on short ways, and on this long one it is out by a multiple of 256, as "
            "when a count overflows 8 bits (a char or a byte)."
        )
    always_returns = all(reply.ending is Ending.RETURNED for reply in (*replies, failure.reply))
    if always_returns and all((answer == truth) == (truth >= 0) for _, truth, answer in tried):
        none = "an empty path" if rules.problem.returns == "path" else rules.problem.unreachable
        return f"It is right wherever there is a path, but doesn't return {none} if there is none."
    for hint, model in _models(rules, (yield from _moves_made(program)), program.submission.code):
        shown = 0
        for board, truth, answer in tried:
            yield 0.0
            if (predicted := model(board)) not in (None, answer):
                break
            shown += predicted not in (None, truth)
        else:
            if shown > 1:  # It matches every answer, and the bug shows on more than one board.
                return hint
    return None


def _is_near_least_integer(answer: int) -> bool:
    return any(0 <= answer + 2**bits < 1000 for bits in (31, 63))


def _ask(program: Program, boards: Sequence[Board]) -> Work[list[Reply]]:
    """Return its replies, or none at all if it keeps running out of time."""
    slow: list[Reply] = []

    def stop(_: int, reply: Reply) -> bool:
        if reply.ran_away or reply.seconds > BRIEF_SECONDS / 4:
            slow.append(reply)
        return len(slow) >= _MAX_MISHAPS or reply.ending is Ending.WAITING

    replies = yield from program.run_each(boards, BRIEF_SECONDS, stop, fresh=True)
    return replies if len(replies) == len(boards) else []


def _moves_made(program: Program) -> Work[list[Square]]:
    """Return the steps for which it answers 1, and so moves straight there."""
    if program.rules.corners_only:
        return []
    steps = [(down, over) for down, over in product(range(-2, 3), repeat=2) if down or over]
    side = 5 if program.rules.problem.has_size else 8
    pairs = [program.rules.empty(side, side, (2, 2), (2 + r, 2 + c)) for r, c in steps]
    replies = yield from _ask(program, list(filter(None, pairs)))
    return [step for step, reply in zip(steps, replies, strict=False) if reply.answer == 1]


def _models(rules: Rules, made: list[Square], code: str) -> Iterator[tuple[str, Model]]:
    steps, either = rules.moves.steps, (False, True)
    if made and set(made) != set(steps):
        yield _about_moves(steps, made), partial(_fewest, steps=made)
    if rules.moves == RIGHT:
        # Filling a table by rows and mistaking a sign give the very same answers.
        never_up = partial(_fewest, steps=[step for step in steps if step[0] > 0])
        yield "It never gains from a move that goes up: (-1,2) or (-2,1).", never_up
        yield "It also moves left, which isn't allowed here.", partial(_fewest, steps=KNIGHT.steps)
    edges: dict[str, list[Any]] = {"row 0": [0], "col 0": [np.s_[:, 0]]}
    edges["row 0 or col 0"] = [0, np.s_[:, 0]]
    if rules.corners_only:
        onto_it = partial(_with_barriers, False, [(-1, -1)])
        yield "It doesn't look for a barrier on the bottom right square.", onto_it
        for rest in ([step for step in steps if step != lost] for lost in steps):
            yield _about_moves(steps, rest), partial(_fewest, steps=rest)
    else:  # Between corners these would predict -1 everywhere, as many other bugs do.
        edges |= {"the last row": [-1], "the last col": [np.s_[:, -1]]}
        edges["the last row or the last col"] = [-1, np.s_[:, -1]]
        yield "It has row and col swapped: a square's first number is the row.", _swapped
    yield "Its count is one too high wherever there is a path.", partial(_off_by, 1)
    yield "Its count is one too low wherever there is a path.", partial(_off_by, -1)
    yield "It moves onto barriers as if they were open.", _without_barriers
    for name, places in edges.items():
        hint = f"It never enters {name}: look for a bound that is off by one."
        yield hint, partial(_with_barriers, True, places)
    hint = "Its count goes up for each square that it dequeues, instead of for each layer."
    for order in _orders_in(code, steps):
        for tried, marks_late, goes_on in product((order, order[::-1]), either, either):
            yield _DEPTH_FIRST, partial(_depth_first, tried, marks_late, goes_on)
        for stops_early, start in product(either, (0, 1)):
            yield hint, partial(_dequeues, order, stops_early, start)


def _about_moves(steps: Sequence[Square], made: Sequence[Square]) -> str:
    sentences = {
        "It never makes the move{} {}.": [step for step in steps if step not in made],
        "It makes the move{} {}, which the problem doesn't allow.": sorted({*made} - {*steps}),
    }
    return " ".join(
        sentence.format("s" * (len(moves) > 1), ", ".join(map(name_of, moves)))
        for sentence, moves in sentences.items()
        if moves
    )


def _orders_in(code: str, steps: Sequence[Square]) -> list[list[Square]]:
    """Return the moves as the code may list them: as loops make them, in pairs or in two arrays."""
    numbers, size = [int(each) for each in re.findall(r"-?\b\d\b", code)], len(steps)
    orders = [sorted(steps)]
    for at in range(len(numbers)):
        window = numbers[at : at + 2 * size + 1]
        halves = [(window[::2], window[1::2])]
        halves += [(window[:size], window[size + gap :]) for gap in (0, 1)]
        for rows, cols in (*halves, *(pair[::-1] for pair in halves)):
            order = list(zip(rows, cols, strict=False))[:size]
            if sorted(order) == orders[0] and order not in orders:
                orders.append(order)
    return orders[:8]


def _fewest(board: Board, steps: Sequence[Square] | None = None) -> int:
    return finish(fewest_moves(board, steps))


def _off_by(error: int, board: Board) -> int:
    return truth + error if (truth := _fewest(board)) >= 0 else -1


def _with_barriers(is_barrier: bool, places: list[Any], board: Board) -> int:
    barriers = board.barriers.copy()
    for place in places:
        barriers[place] = is_barrier
    barriers[board.source] = False
    return _fewest(replace(board, barriers=barriers))


def _without_barriers(board: Board) -> int | None:
    return _with_barriers(False, [...], board) if board.is_open(board.destination) else None


def _swapped(board: Board) -> int | None:
    source, destination = board.source[::-1], board.destination[::-1]
    if board.rows != board.cols or not (board.is_open(source) and board.is_open(destination)):
        return None
    return _fewest(Board(board.barriers, source, destination, board.moves))


def _unseen_from(board: Board, at: Square, steps: list[Square], seen: set[Square]) -> list[Square]:
    near = ((at[0] + down, at[1] + over) for down, over in steps)
    return [square for square in near if square not in seen and board.is_open(square)]


def _depth_first(steps: list[Square], marks_late: bool, goes_on: bool, board: Board) -> int:
    """Mark a square when it is stacked or, as a recursion does, when it is taken. Stop at the
    first way to the destination, or go on and keep the best."""
    stack, seen, found = [(board.source, 0)], {board.source}, list[int]()
    while stack and (goes_on or not found):
        square, moves = stack.pop()
        if square == board.destination:
            found.append(moves)
        elif not (marks_late and moves and square in seen):
            fresh = _unseen_from(board, square, steps, seen)
            seen.update([square] if marks_late else fresh)
            stack += [(near, moves + 1) for near in fresh]
    return min(found, default=-1)


def _dequeues(steps: list[Square], stops_early: bool, start: int, board: Board) -> int:
    """Count the squares that BFS takes before it takes the destination, or before it queues it."""
    queue, seen = [board.source], {board.source}
    for count, square in enumerate(queue, start):
        fresh = _unseen_from(board, square, steps, seen)
        if board.destination in (fresh if stops_early else [square]):
            return count
        seen.update(fresh)
        queue += fresh
    return -1


def _why_it_runs_away(program: Program, failure: Failure) -> Work[str | None]:
    rows, cols = failure.board.shape
    if max(rows, cols) >= _EXPLODES_FROM and failure.verdict is Verdict.TOO_SLOW:
        corner = rows // 2, cols // 2
        if half := program.rules.empty(corner[0] + 1, corner[1] + 1, (0, 0), corner):
            reply = yield from program.run(half)
            is_quick = reply.seconds * _EXPLOSION < failure.reply.seconds
            return _EXPLODES if is_quick and reply.answer == _fewest(half) else None
    elif failure.expected < 0:
        near = [each for each in (yield from cases(probes, program.rules)) if 0 < each.expected < 3]
        replies = yield from _ask(program, [case.board for case in near])
        if near and [reply.answer for reply in replies] == [case.expected for case in near]:
            return _NEVER_STOPS
    return None
