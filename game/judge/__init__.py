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
from game.judge.first_wrong import first_wrong
from game.judge.problems import BUNDLED, Problem, bundled_problems, load_problem
from game.judge.program import Program, answer_every_square
from game.judge.recording import Entry, Moment, Queue, Replay, Step, Write, replay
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
from game.judge.running.confine import why_no_sandbox
from game.judge.trial import check, check_program

__all__ = [
    "BUNDLED",
    "SUFFIXES",
    "Ending",
    "Entry",
    "Failure",
    "FirstWrong",
    "Group",
    "Moment",
    "Outcome",
    "Problem",
    "Program",
    "Queue",
    "Replay",
    "Reply",
    "Result",
    "Step",
    "Submission",
    "Verdict",
    "Write",
    "answer_every_square",
    "bundled_problems",
    "check",
    "check_program",
    "find_solutions",
    "first_wrong",
    "load_problem",
    "printable",
    "replay",
    "why_no_sandbox",
]
