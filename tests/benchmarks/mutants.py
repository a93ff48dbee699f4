"""How many bugs the judge's boards catch: python -m tests.benchmarks.mutants [CHANGES]

Each right solution gets CHANGES seeded changes of one token, 60 by default, and each mutant runs in
this process on the judge's boards. One that passes is printed, and is tried on 3,000 other random
boards, whose answers come from the engine. It has escaped if it is wrong on one of those.
This needs SIGVTALRM, which Windows lacks.
"""

import builtins
import io
import signal
import sys
import tokenize
from functools import cache
from random import Random

import game
from game.judge import load_problem
from game.judge.harness import harness
from game.judge.testing import boards, stages
from game.search.work import finish
from tests.judge.helpers import PYTHON, TABLE
from tests.judge.solutions import A_STAR, BOTH_ENDS, MATRIX, MAZE, STEPS

SOLUTIONS = {
    "queue": ("lintcode-611", PYTHON),
    "both ends": ("lintcode-611", BOTH_ENDS),
    "A*": ("lintcode-611", A_STAR),
    "table": ("lintcode-630", TABLE),
    "steps": ("steps-by-knight", STEPS),
    "matrix": ("binary-matrix", MATRIX),
    "maze": ("binary-maze", MAZE),
}
ALIKE = (
    "< <= > >= == !=,+ - *,and or,min max,True False,0 1 2 3,8 7,popleft pop,continue break,"
    "r c,x y,a b,n m,dr dc,nr nc,dx dy,row col,rows cols,down over,near far,source destination"
)
TIME_LIMIT_SECONDS = 2


def mutants(code):
    """Return each change of one token, as its line and the whole code."""
    lines = code.splitlines(keepends=True)
    every = []
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if "def " in token.line:
            continue
        number, start = token.start
        _, end = token.end
        for other in lookalikes(token.string):
            line = token.line[:start] + other + token.line[end:]
            every.append((line, "".join([*lines[: number - 1], line, *lines[number:]])))
    return every


def lookalikes(word):
    for kind in ALIKE.split(","):
        if word in kind.split():
            yield from (other for other in kind.split() if other != word)


def is_right(code, problem, cases):
    names = {}
    try:
        exec(code, names)
        owner = names["Solution"]() if "Solution" in names else None
        function = getattr(owner, problem.function_name) if owner else names[problem.function_name]
        square = harness.Point if ".x" in code else lambda *pair: list(pair)
        for board, moves in cases:
            given = {"grid": (board.barriers ^ problem.open_value).tolist(), "size": board.rows}
            for end in ("source", "destination"):
                given[end] = square(*(at + problem.first_index for at in getattr(board, end)))
            signal.setitimer(
                signal.ITIMER_VIRTUAL, TIME_LIMIT_SECONDS if board.barriers.size > 20 else 0.1
            )
            if function(*map(given.get, problem.arguments)) != problem.answer(moves):
                return False
    except Exception:
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return True


def judges_cases(problem):
    for stage in stages.STAGES:
        for case in finish(stages.cases(stage, boards.Rules(problem))):
            yield case.board, case.expected_moves


@cache
def other_cases(problem):
    rng = Random(0)
    rules = boards.Rules(problem)
    cases = []
    while len(cases) < 3000:
        rows = rng.randint(1, 18)
        cols = rng.randint(1, 18)
        if problem.is_square:
            cols = rows
        if board := rules.random(rng, rows, cols, rng.random() / 2):
            answer = game.solve(board.barriers, board.source, board.destination, board.moves.name)
            cases.append((board, answer.distance))
    return cases


def out_of_time(*_):
    raise TimeoutError


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 60
    signal.signal(signal.SIGVTALRM, out_of_time)
    harness.supply_what_a_judge_does()
    builtins.print = harness.PRINT
    tried = passed = escaped = 0
    for name, (problem_name, code) in SOLUTIONS.items():
        problem = load_problem(problem_name)
        every = mutants(code)
        assert is_right(code, problem, [*judges_cases(problem), *other_cases(problem)]), name
        for line, mutant in Random(name).sample(every, min(count, len(every))):
            tried += 1
            if not is_right(mutant, problem, judges_cases(problem)):
                continue
            passed += 1
            fate = "passes"
            if not is_right(mutant, problem, other_cases(problem)):
                escaped += 1
                fate = "ESCAPED"
            print(f"{fate:8}{name:10}{line.strip()}", flush=True)
    print(f"{tried} mutants: {tried - passed} caught, {passed} passed, of which {escaped} escaped")


if __name__ == "__main__":
    main()
