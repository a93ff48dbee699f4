"""How long `knight-path worksheet` takes: python -m tests.benchmarks.worksheets

Each row runs the real command, start-up included. The ratio is of CPU time, to the first row.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pypdf import PdfReader

ROOT = Path(__file__).parents[2]

# The flags, and the most seconds that they may take.
ROWS = {
    "--count 1": 10,
    "--count 30 --distance 5": 10,
    "--count 30 --distance 4-7": 10,
    "--count 30 --size 16x20": 10,
    "--size 3x3": 5,
    "--size 5x5 --distance 20": 5,
}


def measure(flags):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "main.py", "worksheet", Path(folder, "a.pdf"), "--seed", "3"]
        start, cpu = time.perf_counter(), sum(os.times()[2:4])
        run = subprocess.run([*command, *flags.split()], capture_output=True, check=False, cwd=ROOT)
        seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - cpu
        pages = [len(PdfReader(path).pages) for path in Path(folder).iterdir()]
        assert (run.returncode, len(pages)) in ((0, 2), (2, 0)), run.stderr
        return seconds, cpu, "{} + {} pages".format(*pages) if pages else "refused"


def main():
    print(f"{'':26}{'seconds':>8}{'CPU':>6}{'goal':>6}{'ratio':>7}")
    first = None
    for flags, goal in ROWS.items():
        seconds, cpu, outcome = measure(flags)
        first = first or cpu
        print(
            f"{flags:26}{seconds:8.1f}{cpu:6.1f}{goal:6}{cpu / first:7.1f}  {outcome}", flush=True
        )


if __name__ == "__main__":
    main()
