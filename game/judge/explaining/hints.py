"""Names the bug in a student's code, in any language, where its answers on many boards confirm it.

A *probe* is one more board on which we run the code, with the code's reply. A *model* gives the
answers of code with one known bug. `blamed` is the line that a replay found at fault, if any.
An answer of -1 means "no path". `Work[X]` is a generator that yields progress and returns X.
"""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from game.board import Board, Square
from game.judge.explaining.first_wrong import LOOPS_WHEN_EMPTY
from game.judge.explaining.models import DEPTH_FIRST, Model, fewest, models
from game.judge.languages import LANGUAGES
from game.judge.problems import Problem
from game.judge.results import Ending, Failure, FirstWrong, Reply, Verdict
from game.judge.running.calls import SHORT_LIMIT_SECONDS, SHORTEST_LIMIT_SECONDS
from game.judge.testing import stages
from game.judge.testing.program import Program
from game.search.work import Work

_MAX_SLOW_REPLIES = 3
_LARGE_SIDE = 14
_SHARP_SLOWDOWN = 200  # For twice the side. Even a cubic search is only 64 times slower.

_SLOWS_SHARPLY = (
    "Your code is correct on smaller boards, but it is very slow on larger boards. "
    "Slow code often searches from the same squares again and again."
)
_NEVER_STOPS = (
    "Your code works when the destination is close to the source. "
    "But this board has no path to the destination, and your code never stops."
)
_CHECK_THE_LOOP = (
    "On this board, the piece has no legal move from the source. "
    "Check that your loop ends when the queue is empty, and that your search stays on the board."
)
_CHECK_VISITED_SQUARES = (
    "Check that you are marking squares as visited, and that you skip every square that is "
    "already visited."
)
_QUEUE_IS_ALWAYS_TRUE = (
    "The loop must end when the queue is empty. In a condition, a queue.Queue is true even when "
    "it is empty, so write `while not queue.empty():`."
)
_STARTS_ON_A_BARRIER = (
    "The source, at the top left, is a barrier, so there is no path. But your code finds one."
)
_OVERFLOWS = (
    "Your wrong answers are all close to the most negative integer. This happens if you use the "
    "largest integer for infinity. Adding 1 to that integer overflows, and gives a negative "
    "number. Don't add 1 to the distance of a square that was never reached."
)
_OVERFLOWS_A_BYTE = (
    "Your code is correct on short paths, but on this long path its answer is wrong by a "
    "multiple of 256. This happens when the number of moves is too large for an 8-bit type, such "
    "as char or byte. Use int instead."
)
LESSONS: dict[str | None, str] = {DEPTH_FIRST: "stack", _SLOWS_SHARPLY: "late-marking"}


class _Probe(NamedTuple):
    board: Board
    expected: int
    reply: Reply

    @property
    def is_correct(self) -> bool:
        return self.reply.moves == self.expected


def hint_for(program: Program, failure: Failure, blamed: FirstWrong | None) -> Work[str | None]:
    """Return a sentence that names the bug behind a failure, or None if we are not sure of it."""
    if failure.leftover_data_hint:  # Testing found that the code uses data left by an earlier call.
        return failure.leftover_data_hint
    if failure.earlier_boards:  # It fails only after earlier calls, so probes would show nothing.
        return None
    if failure.reply.is_endless:
        return (yield from _hint_for_endless(program, failure, blamed))
    board = failure.given_board
    if not board.is_open(board.source):  # LeetCode 1091 has such boards, and their answer is -1.
        found_a_path = failure.reply.moves is not None and failure.reply.moves >= 0
        return _STARTS_ON_A_BARRIER if found_a_path else None
    numbers_printed = re.findall(r"-?\d+", failure.printed)
    prints_correct_answer = numbers_printed and numbers_printed[-1] == str(failure.expected_answer)
    if prints_correct_answer and "returned None" in failure.reply.message:
        return "Your code prints the correct answer on this board, but doesn't return that answer."
    return (yield from _hint_from_probes(program, failure))


def _hint_from_probes(program: Program, failure: Failure) -> Work[str | None]:
    """Run the code on more boards, and return the hint for a known bug that gives its answers."""
    cases = yield from stages.cases(stages.probes, program.rules)  # Boards with known answers.
    replies = yield from _replies_on(program, [case.board for case in cases])
    if not replies:  # The code kept running out of time.
        return None
    probes = [
        _Probe(case.board, case.expected_moves, reply)
        for case, reply in zip(cases, replies, strict=True)
    ]
    probes.append(_Probe(failure.board, failure.expected_moves, failure.reply))
    if hint := _hint_for_overflow(probes) or _hint_for_no_path(probes, program.rules.problem):
        return hint
    moves_made = yield from _moves_that_code_makes(program)
    for hint, model in models(program.rules, moves_made, program.submission.code):
        if (yield from _predicts_every_answer(model, probes)):
            return hint
    return None


def _hint_for_overflow(probes: list[_Probe]) -> str | None:
    """Return a hint if every wrong answer looks like the overflow of an int, a long or a byte."""
    wrong = [(probe.reply.moves, probe.expected) for probe in probes if not probe.is_correct]
    near_smallest = {-(2**bits) + extra for bits in (31, 63) for extra in range(1000)}
    if len(wrong) > 1 and all(answer in near_smallest for answer, _ in wrong):
        return _OVERFLOWS
    if all(truth >= 128 and answer in (truth % 256, truth % 256 - 256) for answer, truth in wrong):
        return _OVERFLOWS_A_BYTE
    return None


def _hint_for_no_path(probes: list[_Probe], problem: Problem) -> str | None:
    """Return a hint if the code is correct on every board with a path, and wrong on all others."""
    for probe in probes:
        has_path = probe.expected >= 0
        fits_this_bug = probe.is_correct if has_path else not probe.is_correct
        if not (probe.reply.ending is Ending.RETURNED and fits_this_bug):
            return None
    no_path_answer = str(problem.no_path_value)
    if problem.no_path_value is None:
        no_path_answer = "None or null"
    elif problem.returns == "path":
        no_path_answer = "an empty path"
    return (
        "Your code is correct whenever there is a path. "
        f"When there is no path, your function must return {no_path_answer}."
    )


def _predicts_every_answer(model: Model, probes: list[_Probe]) -> Work[bool]:
    """Say whether a model of a bug gives every answer that the code gave."""
    wrong_answers_predicted = 0
    for probe in probes:
        yield 0.0  # Report no progress, but let the caller pause.
        predicted = model(probe.board)
        if predicted is None:  # Code with this bug might do anything on this board.
            continue
        if predicted != probe.reply.moves:
            return False
        if predicted != probe.expected:
            wrong_answers_predicted += 1
    return wrong_answers_predicted >= 2  # To predict only one wrong answer could be luck.


def _replies_on(program: Program, boards: Sequence[Board]) -> Work[list[Reply]]:
    """Return its replies, or none at all if it keeps running out of time."""
    slow: list[Reply] = []

    def stop(_: int, reply: Reply) -> bool:
        if reply.exceeded_a_limit or reply.seconds > SHORT_LIMIT_SECONDS / 4:
            slow.append(reply)
        return len(slow) >= _MAX_SLOW_REPLIES or reply.ending is Ending.WAITING

    # With `fresh`, the code is loaded again for each board, so it remembers nothing.
    replies = yield from program.run_each(boards, SHORT_LIMIT_SECONDS, stop, fresh=True)
    return replies if len(replies) == len(boards) else []


def _moves_that_code_makes(program: Program) -> Work[list[Square]]:
    """Return the moves that the code makes: each (rows, cols) offset for which it answers 1."""
    rules = program.rules
    if rules.corners_only:  # We can't choose the destination.
        return []
    steps = [step for step in product(range(-2, 3), repeat=2) if step != (0, 0)]
    side = 5 if rules.problem.is_given_size else 8
    boards = [rules.empty(side, side, (2, 2), (2 + down, 2 + over)) for down, over in steps]
    replies = yield from _replies_on(program, list(filter(None, boards)))
    answered = zip(steps, replies, strict=False)
    return [(down, over) for (down, over), reply in answered if reply.moves == 1]


def _hint_for_endless(
    program: Program, failure: Failure, blamed: FirstWrong | None
) -> Work[str | None]:
    """Return a hint for code that did not finish, or None if we are not sure of the cause."""
    code = program.submission.all_code
    if blamed and blamed.message == LOOPS_WHEN_EMPTY:
        # `while queue:` never ends for a queue.Queue, which is true even when it is empty.
        return _QUEUE_IS_ALWAYS_TRUE if "Queue(" in code else None
    if failure.reply.ending is Ending.WAITING:  # It called `get` on an empty queue.Queue.
        return None  # The reply already says so.

    language = LANGUAGES[program.submission.language or "python"]
    # A set of Java's int[], for example, never finds an equal array, so no square seems visited.
    type_name = language.key_compared_by_identity(code)
    if type_name and _may_revisit_squares(failure.board, blamed):
        return (
            f"Your code looks for {type_name} objects in a set, a map or a list. "
            f"But two {type_name} objects are never equal, even if they hold the same row and col. "
            "Their addresses in memory are compared, not their contents. "
            "So every square looks unvisited. "
            "Use a table of booleans to record the visited squares instead."
        )

    # On a large board, the code may not be endless but only very slow.
    if max(failure.board.shape) >= _LARGE_SIDE and failure.verdict is Verdict.TOO_SLOW:
        is_only_slow = yield from _is_quick_on_half_size_board(program, failure)
        return _SLOWS_SHARPLY if is_only_slow else None
    board_has_no_path = failure.expected_moves < 0
    if board_has_no_path and (yield from _finds_near_destinations(program)):
        return _hint_for_never_stopping(failure.board, blamed)
    return None


def _hint_for_never_stopping(board: Board, blamed: FirstWrong | None) -> str:
    if _may_revisit_squares(board, blamed):
        return f"{_NEVER_STOPS} {_CHECK_VISITED_SQUARES}"
    if blamed:  # The replay has already shown what to check.
        return _NEVER_STOPS
    return f"{_NEVER_STOPS} {_CHECK_THE_LOOP}"


def _may_revisit_squares(board: Board, blamed: FirstWrong | None) -> bool:
    source_has_a_move = any(map(board.is_open, board.moves.targets(board.source)))
    return source_has_a_move and (blamed is None or blamed.is_a_revisit)


def _is_quick_on_half_size_board(program: Program, failure: Failure) -> Work[bool]:
    row = failure.board.rows // 2
    col = failure.board.cols // 2
    half = program.rules.empty(row + 1, col + 1, (0, 0), (row, col))
    if half is None:
        return False
    reply = yield from program.run(half)
    return reply.moves == fewest(half) and reply.seconds * _SHARP_SLOWDOWN < failure.reply.seconds


def _finds_near_destinations(program: Program) -> Work[bool]:
    solved = yield from stages.cases(stages.probes, program.rules)
    near = [case for case in solved if 0 < case.expected_moves < 3]
    expected = [case.expected_moves for case in near]

    def is_wrong(index: int, reply: Reply) -> bool:
        return reply.moves != expected[index]

    boards = [case.board for case in near]
    replies = yield from program.run_each(boards, SHORTEST_LIMIT_SECONDS, is_wrong)
    return bool(near) and [reply.moves for reply in replies] == expected
