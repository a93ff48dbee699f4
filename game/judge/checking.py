"""The whole check of one solution: find a failure, shrink it, explain it and give a score.

A `Program` is the solution, ready to run, and a `Reply` is what it did on one board. A `Tester`
runs it until it fails. A refusal is a reply that says why the code can't be run at all. A function
that returns `Work[T]` is a generator that can be paused, and `yield from` gives its T.
"""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from game.board import Board
from game.judge.explaining.first_wrong import first_wrong
from game.judge.explaining.hints import LESSONS, hint_for
from game.judge.explaining.recording import replay
from game.judge.explaining.repetition import repetition_in
from game.judge.grading.scoring import scored
from game.judge.problems import Problem
from game.judge.results import Ending, Failure, Reply, Result, Submission, Verdict
from game.judge.running.calls import SHORT_LIMIT_SECONDS, SHORTEST_LIMIT_SECONDS
from game.judge.starters.recognising import about_our_grid, result_if_unstarted
from game.judge.tester import LINES_TO_SEE_A_LOOP, Tester
from game.judge.testing import groups
from game.judge.testing.boards import Rules, barriers_at
from game.judge.testing.program import Program
from game.judge.testing.shrinking import shrunk
from game.search.work import Work, with_progress

_MAX_RECORDED_LINES = 20_000  # more would slow the check down
_PRINT_STATEMENT = re.compile(r"print|cout|cerr|puts|stdout")
_MANY_CHARACTERS = 200  # on one 8x8 board


def check(submission: Submission, with_score: bool = False) -> Work[Result]:
    with Program(submission) as program:
        return (yield from check_program(program, with_score))


def check_program(program: Program, with_score: bool = False) -> Work[Result]:
    """Check it, and leave it ready to be run on other boards. A score takes more calls."""
    tester = Tester(program)
    with closing(_result(program, tester, with_score)) as work:
        result = yield from with_progress(work, lambda _: 0.9 * tester.progress)
    if result.verdict is not Verdict.PASSED and (hint := about_our_grid(result.submission)):
        return replace(result, hint=hint)
    return result


def _result(program: Program, tester: Tester, with_score: bool) -> Work[Result]:
    """Run each part of the check in turn, and stop early if the code can't be judged."""
    if refusal := (yield from program.prepare()):
        return _refused_result(program.submission, refusal)
    if unstarted := result_if_unstarted(program.submission):
        return unstarted  # it is our starter code, unchanged
    yield from tester.run()
    if tester.refusal:
        return _refused_result(program.submission, tester.refusal)
    # Code that fails may be a correct solution to some other problem.
    if tester.failure and not (yield from _is_surely_its_problem(program)):
        return _unknown_problem_result(program.submission, tester.failure.message)
    notes = yield from _notes(program, tester)
    result = Result(
        program.submission,
        Verdict.PASSED,  # `explained` replaces this if there is a failure
        tester.board_count,
        notes=tuple(notes),
        skipped_count=tester.skipped_count,
    )
    if tester.failure:
        failure = yield from shrunk(program, tester.failure)  # find a smaller board that also fails
        result = yield from explained(program, result, failure)
    if with_score:
        result = yield from scored(program, result, tester.passed_cases)
    return result


def _is_surely_its_problem(program: Program) -> Work[bool]:
    """Tell whether the code was surely written for the problem that it was checked against.

    Where that problem is only our guess, the code must be correct on all our standard test cases
    of two kinds: with barriers, and with no path. Code for another problem could not do that.
    """
    if program.is_problem_certain:
        return True
    cases_by_group = yield from groups.fixed(program.rules)
    if groups.BARRIERS not in cases_by_group or groups.NO_PATH not in cases_by_group:
        return False
    cases = cases_by_group[groups.BARRIERS] + cases_by_group[groups.NO_PATH]
    expected = [case.expected_moves for case in cases]

    def is_wrong(index: int, reply: Reply) -> bool:
        return reply.moves != expected[index]

    boards = [case.board for case in cases]
    replies = yield from program.run_each(
        boards, SHORT_LIMIT_SECONDS, stop=is_wrong, fresh=program.keeps_data_between_calls
    )
    return [reply.moves for reply in replies] == expected


def _unknown_problem_result(submission: Submission, failure: str) -> Result:
    notes = (
        "Knight Path can't tell which programming problem your code is meant to solve. "
        f"{submission.advice}",
        f"Knight Path tried your code on the problem {Rules.of(submission).problem.name}, but "
        f"your code failed on one board. {failure}",
    )
    unjudged = replace(submission, problem=None)
    return Result(
        unjudged, Verdict.UNREADABLE, notes=notes, problem_choices=submission.problem_choices
    )


def _refused_result(submission: Submission, reply: Reply) -> Result:
    types_do_not_fit = reply.ending is Ending.UNREADABLE and not (reply.line or submission.refusal)
    if types_do_not_fit and submission.guessed_problems:  # they may suit another problem
        return _unknown_problem_result(submission, reply.sentence)
    notes = (reply.sentence, *submission.notes)
    choices = () if submission.language else submission.problem_choices
    return Result(
        submission, reply.verdict(-1), notes=notes, line=reply.line, problem_choices=choices
    )


def _notes(program: Program, tester: Tester) -> Work[list[str]]:
    """Return the remarks that go below the verdict in the report."""
    problem = program.rules.problem
    notes = list(program.submission.notes)
    if not program.submission.has_expected_name:  # the function's name did not give the problem
        notes.append(
            f"Knight Path assumed that your code was written for the problem {problem.name}. If "
            "it was written for another problem, add --problem and the name of that problem to "
            "the command."
        )
    if tester.skipped_count:
        notes.append(tester.why_skipped)
    if tester.failure:
        notes += _notes_on_notation(problem)
    else:
        notes += yield from _notes_on_printing(program, is_slow=tester.skipped_count > 0)
        notes += yield from _notes_on_edge_cases(program)
    return notes


def _notes_on_notation(problem: Problem) -> Iterator[str]:
    """Yield each way in which the report's drawing of a board differs from what the code got."""
    if problem.first_index == 1:
        yield (
            "In this report, rows and cols are numbered from 0. "
            "In the arguments of your function, they were numbered from 1."
        )
    if problem.is_given_grid and problem.cell_values != (0, 1):
        open_value, barrier_value = map(repr, problem.cell_values)
        yield (
            f"In the grid that your code was given, {open_value} is an open square and "
            f"{barrier_value} is a barrier."
        )


def _notes_on_printing(program: Program, is_slow: bool) -> Work[list[str]]:
    """Return a list of one note if the code prints a lot on a sample board, or else of none."""
    board = program.rules.empty(rows=8, cols=8, source=(0, 0), destination=(7, 7))
    if board is None or not _PRINT_STATEMENT.search(program.submission.all_code):
        return []  # the problem doesn't allow that board, or the code never prints
    reply = yield from program.run(board, SHORT_LIMIT_SECONDS, mode="print")
    if reply.printed_characters < _MANY_CHARACTERS:
        return []
    seen = f"Your code prints a lot: over {_MANY_CHARACTERS} characters on one 8x8 board."
    if is_slow:
        return [f"{seen} That may be why your code is slow, so remove the print statements."]
    return [
        f"{seen} You lose no points for printing here, but a site such as LintCode may reject "
        "code that prints so much."
    ]


def _notes_on_edge_cases(program: Program) -> Work[list[str]]:
    """Return a note for each edge case, such as a 1x1 board, that gets an unusual answer.

    Correct solutions disagree about these boards, so no answer makes the code fail.
    """
    problem = program.rules.problem
    if problem.returns == "path":
        return []
    notes = []
    for situation, board, usual_moves in _edge_cases(program.rules):
        reply = yield from program.run(board, SHORT_LIMIT_SECONDS)
        if reply.was_run and reply.moves != usual_moves:
            number = reply.returned_number
            what_it_does = "gives no answer" if number is None else f"returns {number}"
            usual_answer = problem.answer(usual_moves)
            notes.append(
                f"{situation}, your code {what_it_does}, but the usual answer is {usual_answer}. "
                "Well-known solutions give different answers in this case, so Knight Path does "
                "not count your answer as a mistake."
            )
    return notes


def _edge_cases(rules: Rules) -> list[tuple[str, Board, int]]:
    """Return a description of each edge case, its board, and the moves that most code gives."""
    edges = []
    if not rules.allows_source_as_destination and not rules.corners_only:
        same = Board(barriers_at(3, 3), (0, 0), (0, 0), rules.moves)
        edges.append(("When the source and the destination are the same square", same, 0))
    if not rules.allows_source_as_destination:
        edges.append(("On a 1x1 board", Board.empty(1, 1, rules.moves), 0))
    if not rules.may_block_destination:
        blocked = Board(barriers_at(4, 4, (3, 3)), (0, 0), (3, 3), rules.moves)
        edges.append(("When the destination is a barrier", blocked, -1))
    return edges


def explained(program: Program, result: Result, failure: Failure) -> Work[Result]:
    """Add the failure to a result, with what the code printed, its first wrong step and a hint."""
    # Some bugs show only after calls on earlier boards. One more call would not repeat such a bug.
    if not failure.earlier_boards:
        failure = yield from _with_printed_output(program, failure)
        result, failure = yield from _with_first_wrong_step(program, result, failure)
        if failure.reply.exceeded_a_limit:  # out of time or memory
            program.known_hang = failure  # the program will never run this board again
    hint = yield from hint_for(program, failure, result.first_wrong)
    return replace(
        result,
        verdict=failure.verdict,
        failure=failure,
        line=failure.reply.line_at_fault,
        hint=hint,
        lesson=LESSONS.get(hint, result.lesson),
    )


def _with_printed_output(program: Program, failure: Failure) -> Work[Failure]:
    """Run the code on the failing board again, and add what it prints to the failure."""
    if not _PRINT_STATEMENT.search(program.submission.all_code):
        return failure
    seconds = SHORTEST_LIMIT_SECONDS if failure.reply.exceeded_a_limit else SHORT_LIMIT_SECONDS
    reply = yield from program.run(failure.given_board, seconds, mode="print")
    return replace(failure, printed=reply.printed)


def _with_first_wrong_step(
    program: Program, result: Result, failure: Failure
) -> Work[tuple[Result, Failure]]:
    """Record the code on the failing board, line by line, and add its first wrong step to `result`.

    If the recording shows an endless loop, the failure's message now describes that loop.
    """
    # The code ran on `given_board`. `board` is the window's copy, which may lack some barriers.
    board = failure.board
    if (board.barriers != failure.given_board.barriers).any():
        return result, failure  # a recording of another board would explain nothing
    max_lines = LINES_TO_SEE_A_LOOP if failure.reply.is_endless else _MAX_RECORDED_LINES
    recording = yield from replay(program, board, max_lines, failure.reply)
    if wrong_step := first_wrong(recording, board):
        result = replace(result, first_wrong=wrong_step, lesson=wrong_step.lesson)
    if failure.reply.timed_out_on_tiny_board(board) and (about_loop := repetition_in(recording)):
        failure = replace(failure, reply=replace(failure.reply, message=about_loop))
    return result, failure
