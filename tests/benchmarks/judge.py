"""How long `knight-path check` takes: python -m tests.benchmarks.judge [--cpu] [NAME...]

Each row runs the real command, timed by the clock, and the ratio is to the first row of the run.
For a busy machine, --cpu adds the CPU time of the command and its children, and takes the ratio
from that. It runs with no sandbox, since the system doesn't total the time spent inside one.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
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

# Each row has its files, and the most seconds that they may take.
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
        start, used = time.perf_counter(), sum(os.times()[2:4])
        run = subprocess.run(command, capture_output=True, check=False, cwd=ROOT)
        verdicts = Counter(f"{each['verdict']} {each['score']}" for each in json.loads(run.stdout))
        return time.perf_counter() - start, sum(os.times()[2:4]) - used, verdicts


def main():
    names, by_cpu = [word for word in sys.argv[1:] if word != "--cpu"], "--cpu" in sys.argv
    print(f"{'':14}{'seconds':>8}{'goal':>6}{'CPU':>7}{'ratio':>7}  verdicts and scores")
    first = None
    for name in names or ROWS:
        files, goal = ROWS[name]
        seconds, cpu, verdicts = measure(files, by_cpu)
        cost, used = (cpu, f"{cpu:.1f}") if by_cpu else (seconds, "")
        first = first or cost
        said = ", ".join(f"{count} x {verdict}" for verdict, count in sorted(verdicts.items()))
        print(f"{name:14}{seconds:8.1f}{goal:6}{used:>7}{cost / first:7.1f}  {said}", flush=True)


if __name__ == "__main__":
    main()
