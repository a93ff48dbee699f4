"""Checks a user's own solution: finds it, builds it, runs it, shrinks a failure and names the bug.

    for submission in find_solutions(path):        # reads; runs nothing
        with Program(submission) as program:       # built on first use, and kept
            result = yield from check_program(program)
            reply = yield from program.run(board)
            replies = yield from answer_every_square(program, board)
            steps = (yield from replay(program, board)).steps

Each of those is `Work`. Closing one kills the child; closing the program deletes its folder.
"""

from game.judge.find import SUFFIXES, find_solutions
from game.judge.problems import BUNDLED, Problem, bundled_problems, load_problem
from game.judge.program import Program
from game.judge.recording import Replay, Step, replay
from game.judge.results import (
    Ending,
    Failure,
    FirstWrong,
    Group,
    Outcome,
    Reply,
    Result,
    Submission,
    Verdict,
    printable,
)
from game.judge.running.child import has_sandbox, why_no_sandbox
from game.judge.squares import answer_every_square
from game.judge.trial import check, check_program

__all__ = [
    "BUNDLED",
    "SUFFIXES",
    "Ending",
    "Failure",
    "FirstWrong",
    "Group",
    "Outcome",
    "Problem",
    "Program",
    "Replay",
    "Reply",
    "Result",
    "Step",
    "Submission",
    "Verdict",
    "answer_every_square",
    "bundled_problems",
    "check",
    "check_program",
    "find_solutions",
    "has_sandbox",
    "load_problem",
    "printable",
    "replay",
    "why_no_sandbox",
]
