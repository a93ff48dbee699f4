"""CPU time and peak memory to read the largest boards: python -m tests.benchmarks.reading

Name some of the texts below to measure only those.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from game.board import MAX_SIDE, UserError
from game.formats import MAX_TEXT_BYTES, read_board

SOURCE, DESTINATION = (1, 2), (MAX_SIDE - 2, MAX_SIDE - 3)
ENDS = f"source: {SOURCE[0]},{SOURCE[1]}\ndestination: {DESTINATION[0]},{DESTINATION[1]}\n"
READ_SECONDS, REFUSE_SECONDS, MEGABYTES = 5, 1, 1000


def scattered():
    barriers = np.random.default_rng(1).integers(100, size=(MAX_SIDE,) * 2, dtype=np.uint8) < 30
    barriers[SOURCE] = barriers[DESTINATION] = False
    return barriers


def rows(symbols, separator=""):
    codes = np.frombuffer(symbols.encode(), dtype=np.uint8)[scattered().view(np.uint8)]
    return [separator.join(row.tobytes().decode()) for row in codes]


def lists(separator):
    return "[[" + "],\n [".join(rows("01", separator)) + "]]\n" + ENDS


def to_the_limit(piece):
    return piece * (MAX_TEXT_BYTES // len(piece))


BOARDS = {
    "0/1 lists": lambda: lists(","),
    "0/1 lists, spaced": lambda: lists(", "),
    "CSV": lambda: "\r\n".join([*rows("01", ","), ENDS]),
    "character map": lambda: "\n".join([*rows(".#"), ENDS]),
    "MovingAI map": lambda: "\n".join(
        [f"height {MAX_SIDE}", f"width {MAX_SIDE}", "map", *rows(".@"), ENDS]
    ),
    ".knight": lambda: "\n".join([f"knight-path 1\n{ENDS}board:", *rows(".#")]),
}
REFUSALS = {
    "over 64 MiB": lambda: to_the_limit("0") + "0",
    "deep nesting": lambda: to_the_limit("["),
    "deep parentheses": lambda: to_the_limit("("),
    "one endless row": lambda: to_the_limit("0,"),
    "endless short rows": lambda: to_the_limit("0\n"),
    "endless lists": lambda: "[" + "[0,0,0]," * 8_000_000,
    "5000x5000 CSV": lambda: (",".join("0" * 5000) + "\n") * 5000,
    "5000x5000 lists": lambda: "[" + f"[{','.join('0' * 5000)}],\n" * 5000 + "]",
    "8000x4000 CSV": lambda: (",".join("0" * 4000) + "\n") * 8000,
    "many small lists": lambda: "f([[a]], (1, 2))\n" * 14_000,
    "many variables": lambda: "[[0,0],[0,0]]\n" + "start = (n, f(grid, n, m))\n" * 9000,
    "endless prose": lambda: to_the_limit("some words " * 100 + "\n"),
}


def write(name, path):
    path.write_bytes((BOARDS | REFUSALS)[name]().encode())


def measure(name, path):
    data = path.read_bytes()
    began = time.process_time()
    try:
        board, message = read_board(data).document.board, ""
    except UserError as error:
        board, message = None, str(error)
    seconds = time.process_time() - began
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    if name in BOARDS:
        assert board is not None, f"{name}: {message}"
        assert np.array_equal(board.barriers, scattered()), f"{name} was misread"
        assert (board.source, board.destination) == (SOURCE, DESTINATION), f"{name} was misread"
    else:
        assert board is None, f"{name} was not refused"
    return seconds, peak, message


def in_child(work, *arguments):
    """A child inherits its parent's peak memory, so even the text is made in one."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(work, arguments)


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board")
        for name in sys.argv[1:] or BOARDS | REFUSALS:
            in_child(write, name, path)
            seconds, peak, message = in_child(measure, name, path)
            target = READ_SECONDS if name in BOARDS else REFUSE_SECONDS
            verdict = "met" if seconds <= target and peak <= MEGABYTES else "MISSED"
            print(
                f"{name:19} {path.stat().st_size / 2**20:3.0f} MiB  {seconds:5.2f} s  "
                f"{peak:4.0f} MB  target {target} s, {MEGABYTES} MB {verdict:6}  {message[:50]}",
                flush=True,
            )


if __name__ == "__main__":
    main()
