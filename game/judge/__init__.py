"""Checks a user's own solution: finds it, builds it, runs it, shrinks a failure and names the bug.

    for submission in find_solutions(path):        # This reads, and runs nothing.
        with Program(submission) as program:       # It is built on first use, and kept.
            result = yield from check_program(program)
            moments = (yield from replay(program, board)).moments

Closing such a generator kills the child process, and closing the program deletes its folder.
"""

from game.judge.explaining.first_wrong import first_wrong
from game.judge.explaining.moments import Entry, Replay
from game.judge.explaining.recording import replay
from game.judge.finding.find import find_solutions
from game.judge.problems import Problem, load_problem
from game.judge.results import Ending, FirstWrong, Reply, Result, Submission, Verdict, printable
from game.judge.running.confine import why_no_sandbox
from game.judge.trial import check, check_program
from game.judge.trying.program import Program, answer_every_square

__all__ = [
    "Ending",
    "Entry",
    "FirstWrong",
    "Problem",
    "Program",
    "Replay",
    "Reply",
    "Result",
    "Submission",
    "Verdict",
    "answer_every_square",
    "check",
    "check_program",
    "find_solutions",
    "first_wrong",
    "load_problem",
    "printable",
    "replay",
    "why_no_sandbox",
]
