"""Says why a solution fails: a hint that its answers confirm, and for Python its first wrong step.

A wrong hint is worse than none, so a hint says only what was seen on many boards.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from game.board import KNIGHT, RIGHT, Board, Square, name_of
from game.judge.boards import Rules, cases, fewest_moves, probes
from game.judge.first_wrong import first_wrong
from game.judge.program import BRIEF_SECONDS, Program
from game.judge.recording import replay_of
from game.judge.results import Ending, Failure, FirstWrong, Reply, Verdict
from game.search.work import Work

# A model gives what code with some bug would answer, or None where it might do anything.
Model = Callable[[Board], Work[int | None]]

_RUNAWAY = (Ending.OUT_OF_TIME, Ending.OUT_OF_MEMORY, Ending.TOO_DEEP)
_MOST_LINES = 20_000  # are recorded, so that a check takes little longer
_RUNAWAY_LINES = 5_000  # are enough to see it repeat itself
_MAX_MISHAPS = 3
_LEAST_INTEGERS = -(2**31), -(2**63)
_MOST_ADDED = 1000  # moves, after an overflow
_EXPLODES_FROM = 14  # rows or cols
_EXPLOSION = 200  # times the cost at half the side, where even a cubic search would show 64


class Reason(NamedTuple):
    hint: str | None = None
    lesson: str | None = None  # the name of the bundled lesson on that mistake
    first_wrong: FirstWrong | None = None


def explain(program: Program, failure: Failure) -> Work[Reason]:
    reason = (yield from _hint(program, failure)) or Reason()
    lines = _RUNAWAY_LINES if failure.reply.ending in _RUNAWAY else _MOST_LINES
    replay = yield from replay_of(program, failure.board, failure.reply, lines)
    wrong = first_wrong(replay, failure.board)
    return Reason(reason.hint, reason.lesson or (wrong.lesson if wrong else None), wrong)


def _hint(program: Program, failure: Failure) -> Work[Reason | None]:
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
        return Reason(
            "Its wrong answers are all near the smallest integer. That happens when 1 is added to "
            "the largest, used as infinity, and overflows: skip squares that were never reached."
        )
    if _wraps_at_8_bits(replies, truths):
        return Reason(
            "It is right on short ways, and on this long one it is out by a multiple of 256, as "
            "when a count overflows 8 bits (a char or a byte)."
        )
    if _only_lacks_minus_one(replies, truths):
        none = "an empty path" if rules.problem.returns == "path" else rules.problem.unreachable
        return Reason(
            f"It is right wherever there is a path, but doesn't return {none} where there is none."
        )
    made = yield from _moves_made(program, rules)
    for reason, model in (*_models(rules, made), *_order_models(rules, program.submission.code)):
        if (yield from _explains(model, boards, replies, truths)):
            return reason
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


def _wraps_at_8_bits(replies: list[Reply], truths: list[int]) -> bool:
    wrong = [
        (r.answer, truth) for r, truth in zip(replies, truths, strict=True) if r.answer != truth
    ]
    return all(
        answer is not None and -128 <= answer < 256 and truth >= 128 and (truth - answer) % 256 == 0
        for answer, truth in wrong
    )


def _only_lacks_minus_one(replies: list[Reply], truths: list[int]) -> bool:
    return all(
        reply.ending is Ending.RETURNED and (reply.answer == truth) == (truth != -1)
        for reply, truth in zip(replies, truths, strict=True)
    )


def _moves_made(program: Program, rules: Rules) -> Work[list[Square]]:
    """Return the steps for which it answers 1, and so jumps straight there."""
    if rules.corners_only:
        return []
    steps = [(down, over) for down, over in product(range(-2, 3), repeat=2) if down or over]
    pairs = [rules.empty(5, 5, (2, 2), (2 + r, 2 + c)) for r, c in steps]
    replies = yield from _ask(program, list(filter(None, pairs)))
    return [step for step, reply in zip(steps, replies or (), strict=False) if reply.answer == 1]


def _models(rules: Rules, made: list[Square]) -> Iterator[tuple[Reason, Model]]:
    steps = rules.moves.steps
    if made and set(made) != set(steps):
        yield _about_moves(steps, made), _moving_by(made)
    if rules.moves == RIGHT:
        # Filling a table by rows and mistaking a sign give the very same answers.
        never_up = Reason("It never gains from a move that goes up: (-1,2) or (-2,1).")
        yield never_up, _moving_by([step for step in steps if step[0] > 0])
        yield Reason("It also moves left, which isn't allowed here."), _moving_by(KNIGHT.steps)
    if rules.corners_only:
        yield Reason("It doesn't look for a barrier on the bottom right square."), _onto_a_barrier
        for lost in steps:
            rest = [step for step in steps if step != lost]
            yield _about_moves(steps, rest), _moving_by(rest)
    yield Reason("Its count is one too high wherever there is a path."), _off_by(1)
    yield Reason("Its count is one too low wherever there is a path."), _off_by(-1)
    yield Reason("It moves onto barriers as if they were open."), _without_barriers
    yield from _edge_models(rules)
    if not rules.corners_only:
        yield Reason("It has row and col swapped: a square's first number is the row."), _swapped


def _edge_models(rules: Rules) -> Iterator[tuple[Reason, Model]]:
    edges = [("row 0", [0], []), ("col 0", [], [0]), ("row 0 or col 0", [0], [0])]
    if not rules.corners_only:  # else these predict -1 everywhere, as many other bugs do
        edges += [("the last row", [-1], []), ("the last col", [], [-1])]
        edges += [("the last row or the last col", [-1], [-1])]
    for name, rows, cols in edges:
        reason = Reason(f"It never enters {name}: look for a bound that is off by one.")
        yield reason, _avoiding(rows, cols)


def _order_models(rules: Rules, code: str) -> Iterator[tuple[Reason, Model]]:
    """Yield the bugs whose answers depend on the order in which the code tries its moves."""
    depth_first = Reason(
        "Its answers are those of a depth-first search, which goes on from the newest square, as "
        "a stack does. Only taking the oldest first finds the fewest moves.",
        "stack",
    )
    dequeues = Reason(
        "Its count goes up once for each square that it dequeues, and should once for each layer."
    )
    either = False, True
    for steps in _orders_in(code, rules.moves.steps):
        for order, marks_late, goes_on in product((steps, steps[::-1]), either, either):
            yield depth_first, partial(_depth_first, order, marks_late, goes_on)
        for stops_early, start in product(either, (0, 1)):
            yield dequeues, partial(_dequeues, steps, stops_early, start)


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


def _open_from(board: Board, square: Square, steps: list[Square]) -> list[Square]:
    return [near for r, c in steps if board.is_open(near := (square[0] + r, square[1] + c))]


def _depth_first(
    steps: list[Square], marks_late: bool, goes_on: bool, board: Board
) -> Work[int | None]:
    """Mark a square when it is stacked or, as a recursion does, when it is taken. Stop at the
    first way to the destination, or go on and keep the best."""
    stack, seen, found = [(board.source, 0)], {board.source}, list[int]()
    while stack and (goes_on or not found):
        square, moves = stack.pop()
        if square == board.destination:
            found.append(moves)
        elif not (marks_late and moves and square in seen):
            fresh = [near for near in _open_from(board, square, steps) if near not in seen]
            seen.update([square] if marks_late else fresh)
            stack += [(near, moves + 1) for near in fresh]
        yield 0.0
    return min(found, default=-1)


def _dequeues(steps: list[Square], stops_early: bool, start: int, board: Board) -> Work[int | None]:
    """Count the squares that BFS takes before it takes the destination, or before it queues it."""
    queue, seen, count = deque([board.source]), {board.source}, start
    while queue:
        square = queue.popleft()
        fresh = [near for near in _open_from(board, square, steps) if near not in seen]
        if board.destination in (fresh if stops_early else [square]):
            return count
        seen.update(fresh)
        queue += fresh
        count += 1
        yield 0.0
    return -1


def _about_moves(steps: Sequence[Square], made: Sequence[Square]) -> Reason:
    def listed(moves: list[Square]) -> str:
        return f"the move{'s' * (len(moves) > 1)} {', '.join(map(name_of, moves))}"

    missing = [step for step in steps if step not in made]
    extra = [step for step in made if step not in steps]
    sentences = [f"It never makes {listed(missing)}."] if missing else []
    if extra:
        sentences.append(f"It makes {listed(extra)}, which the problem doesn't allow.")
    return Reason(" ".join(sentences))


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


def _why_it_runs_away(program: Program, failure: Failure) -> Work[Reason | None]:
    rules, (rows, cols) = Rules.of(program.submission), failure.board.shape
    if max(rows, cols) >= _EXPLODES_FROM and failure.verdict is Verdict.TOO_SLOW:
        corner = rows // 2, cols // 2
        if half := rules.empty(corner[0] + 1, corner[1] + 1, (0, 0), corner):
            reply = yield from program.run(half)
            is_right = reply.answer == (yield from fewest_moves(half))
            if is_right and reply.seconds * _EXPLOSION < failure.reply.seconds:
                return Reason(
                    "It is right on smaller boards, but its time explodes, as when a search works "
                    "on the same squares again and again.",
                    "late-marking",
                )
    elif failure.expected < 0:
        solved = yield from cases(probes, rules)
        near = [case for case in solved if 0 < case.expected <= 2]
        replies = yield from _ask(program, [case.board for case in near])
        if near and [reply.answer for reply in replies or ()] == [case.expected for case in near]:
            return Reason(
                "It is right where the destination is near, but it doesn't stop here, where there "
                "is no path."
            )
    return None
