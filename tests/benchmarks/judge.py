"""How long `knight-path check` takes.

    python -m tests.benchmarks.judge [--cpu] [--against FOLDER] [NAME...]

Each row runs the real command: on one file as a student would, or on a class. With --against, it
also runs the checkout in FOLDER, and gives our time as a share of that one's. For a busy machine,
--cpu takes the CPU time of the command and its children, and not the clock's. It then runs with no
sandbox, since the system doesn't total the time spent inside one.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.judge.helpers import CPP, JAVA, PYTHON, TABLE, changed, doing

ROOT = Path(__file__).parents[2]
NO_SANDBOX = """
import sys, threading, game.cli, game.cli.check
(confine,) = [module for name, module in sys.modules.items() if name.endswith(".confine")]
confine.bubblewrap = lambda: None
game.cli.main()
for thread in threading.enumerate()[1:]: thread.join()  # a child counts once it is waited for
"""
VERDICT = re.compile(r"(?:^|: )(passed|wrong|crashed|too-slow|unreadable|not-run)\b", re.M)
LATE = changed(PYTHON, "seen.add((r, c))", "pass", "popleft()", "popleft(); seen.add((row, col))")
BACKTRACKING = doing(
    """
    if source == destination: return 0
    grid[source[0]][source[1]], ways = True, []
    for r in range(max(source[0] - 2, 0), min(source[0] + 3, len(grid))):
        for c in range(max(source[1] - 2, 0), min(source[1] + 3, len(grid[0]))):
            if abs((r - source[0]) * (c - source[1])) == 2 and not grid[r][c]:
                ways.append(shortestPath(grid, (r, c), destination) + 1)
    grid[source[0]][source[1]] = False
    return min(filter(None, ways), default=-1)
    """
)
QUADRATIC = changed(PYTHON, "{(source.x, source.y)}", "[(source.x, source.y)]", ".add(", ".append(")
WRONG = [changed(PYTHON, "popleft", "pop"), changed(PYTHON, "(2, -1), ", ""), LATE, doing("1 / 0")]
PUPILS = [PYTHON] * 6 + [TABLE] * 2 + WRONG

ROWS = {
    "python": {"a.py": PYTHON},
    "java": {"A.java": JAVA},
    "cpp": {"a.cpp": CPP},
    "wrong": {"a.py": WRONG[1]},
    "endless-no-visited": {"a.py": changed(PYTHON, "seen.add((r, c))", "pass")},
    "endless-never-takes": {"a.py": changed(PYTHON, "queue.popleft()", "queue[0]")},
    "endless-idle": {"a.py": doing("while True:\n    pass")},
    "endless-java": {"A.java": changed(JAVA, "grid[r][c] = true;", "")},
    "endless-cpp": {"a.cpp": changed(CPP, "grid[r][c] = true;", "")},
    "late-marking": {"a.py": LATE},
    "backtracking": {"a.py": BACKTRACKING},
    "quadratic": {"a.py": QUADRATIC},
    "blocked": {"a.py": doing("return queue.Queue().get()")},
    "class-of-120": {f"s{n}_1{n}_2{n}_a.py": f"{code}# {n}" for n, code in enumerate(PUPILS * 10)},
}


def measure(files, checkout, by_cpu):
    """Return the seconds, and the verdicts in words."""
    with tempfile.TemporaryDirectory() as folder:
        for name, code in files.items():
            Path(folder, name).write_text(code, encoding="utf-8")
        target = folder if len(files) > 1 else Path(folder, *files)
        program = ["-c", NO_SANDBOX] if by_cpu else ["main.py"]
        command = [sys.executable, *program, "check", target, "--trust"]
        clock = seconds_used_by_children if by_cpu else time.perf_counter
        start = clock()
        run = subprocess.run(command, capture_output=True, text=True, check=False, cwd=checkout)
        seconds = clock() - start
    verdicts = Counter(VERDICT.findall(run.stdout))
    return seconds, ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items()))


def seconds_used_by_children():
    used = os.times()
    return used.children_user + used.children_system


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(ROWS))
    parser.add_argument("--cpu", action="store_true")
    parser.add_argument("--against", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    for name in args.names or ROWS:
        seconds, verdicts = measure(ROWS[name], ROOT, args.cpu)
        line = f"{name:20}{seconds:6.1f} s  {verdicts}"
        if args.against:
            before, verdicts_before = measure(ROWS[name], args.against, args.cpu)
            line += f"  {seconds / before:.2f} of {before:.1f} s"
            if verdicts != verdicts_before:
                line += f"  BUT THERE: {verdicts_before}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
