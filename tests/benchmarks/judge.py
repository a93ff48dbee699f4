"""How long `knight-path check` takes: python -m tests.benchmarks.judge [NAME...]

Each row runs the real command, timed by the clock, and the ratio is to the first row of the run.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.judge.helpers import CPP, JAVA, PYTHON, TABLE, changed, doing

MAIN = Path(__file__).parents[2] / "main.py"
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
    "class-of-30": ({f"{n}.py": code for n, code in enumerate(PUPILS * 3)}, 90),
}


def measure(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, code in files.items():
            Path(folder, name).write_text(code, encoding="utf-8")
        command = [sys.executable, MAIN, "check", folder, "--json", "--trust"]
        start = time.perf_counter()
        run = subprocess.run(command, capture_output=True, check=False)
        return time.perf_counter() - start, {r["verdict"] for r in json.loads(run.stdout)}


def main():
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"{os.cpu_count()} cores{load}\n{'':14}{'seconds':>8}{'goal':>6}{'ratio':>7}  verdicts")
    first = None
    for name in sys.argv[1:] or ROWS:
        files, goal = ROWS[name]
        seconds, verdicts = measure(files)
        first = first or seconds
        said = ", ".join(sorted(verdicts))
        print(f"{name:14}{seconds:8.1f}{goal:6}{seconds / first:7.1f}  {said}", flush=True)


if __name__ == "__main__":
    main()
