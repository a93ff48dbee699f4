"""Finds a user's solution, runs it, names its bug and gives it a score. Start at `checking.py`.

    for submission in find_solutions(path):        # reads, and runs nothing
        with Program(submission) as program:       # built on first use, and kept
            result = yield from check_program(program)
            trace = (yield from replay(program, board)).trace

Closing such a generator kills the child process, and closing the program deletes its folder.

`problems.py` says what is asked, `tester.py` looks for a failing board, and `results.py` has the
values that come back. The folders follow a solution's way: `starters/`, `finding/`, `languages/`,
`testing/`, `running/` with `harness/` in the child, `explaining/` and `grading/`.
"""

from game.judge.checking import check, check_program
from game.judge.explaining.first_wrong import first_wrong
from game.judge.explaining.recording import replay
from game.judge.explaining.replay import QueueEntry, Replay
from game.judge.finding.find import find_solutions
from game.judge.problems import Problem, load_problem
from game.judge.results import Ending, FirstWrong, Reply, Result, Submission, Verdict, printable
from game.judge.running.confine import why_no_sandbox
from game.judge.testing.program import Program, answer_every_square

__all__ = [
    "Ending",
    "FirstWrong",
    "Problem",
    "Program",
    "QueueEntry",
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
