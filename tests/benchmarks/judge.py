"""How long `knight-path check` takes: python -m tests.benchmarks.judge [--cpu] [NAME...]

Each row runs the real command, timed by the clock, and the ratio is to the first row of the run.
On a busy machine, --cpu counts the CPU time of the command and its children instead. That leaves
out the sandbox, since the system doesn't total the time of processes that end with one.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.judge.helpers import CPP, JAVA, PYTHON, TABLE, changed, doing

ROOT = Path(__file__).parents[2]
NO_SANDBOX = """
import threading, game.cli, game.judge.running.confine as confine
confine.bubblewrap = lambda: None
game.cli.main()
for thread in threading.enumerate()[1:]: thread.join()  # a child counts once it is waited for
"""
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
PUPILS = [PYTHON] * 5 + [TABLE] * 2 + [changed(PYTHON, "popleft", "pop"), LATE, doing("1 / 0")]

# The files, and the most seconds that they may take.
ROWS = {
    "python": ({"a.py": PYTHON}, 4),
    "java": ({"A.java": JAVA}, 10),
    "cpp": ({"a.cpp": CPP}, 10),
    "late-marking": ({"a.py": LATE}, 30),
    "backtracking": ({"a.py": BACKTRACKING}, 30),
    "quadratic": ({"a.py": QUADRATIC}, 30),
    "blocked": ({"a.py": doing("return queue.Queue().get()")}, 30),
    "cpp-hang": ({"a.cpp": changed(CPP, "grid[r][c] = true;", "")}, 30),
    "class-of-120": ({f"s{n}_1{n}_2{n}_a.py": code for n, code in enumerate(PUPILS * 12)}, 240),
}


def measure(files, by_cpu):
    with tempfile.TemporaryDirectory() as folder:
        for name, code in files.items():
            Path(folder, name).write_text(code, encoding="utf-8")
        program = ["-c", NO_SANDBOX] if by_cpu else ["main.py"]
        command = [sys.executable, *program, "check", folder, "--json", "--trust"]
        clock = (lambda: sum(os.times()[2:4])) if by_cpu else time.perf_counter
        start = clock()
        run = subprocess.run(command, capture_output=True, check=False, cwd=ROOT)
        return clock() - start, Counter(result["verdict"] for result in json.loads(run.stdout))


def main():
    names, by_cpu = [word for word in sys.argv[1:] if word != "--cpu"], "--cpu" in sys.argv
    print(f"{'':14}{'seconds':>8}{'goal':>6}{'ratio':>7}  verdicts")
    first = None
    for name in names or ROWS:
        files, goal = ROWS[name]
        seconds, verdicts = measure(files, by_cpu)
        first = first or seconds
        said = ", ".join(sorted(verdicts))
        print(f"{name:14}{seconds:8.1f}{goal:6}{seconds / first:7.1f}  {said}", flush=True)


if __name__ == "__main__":
    main()
