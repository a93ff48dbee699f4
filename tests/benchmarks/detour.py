"""How long a Detour board takes to make: python -m tests.benchmarks.detour [BOARDS]"""

import sys
import time
from functools import partial

import numpy as np

from game.activities.detour.best_barriers import BitSearch
from game.activities.detour.game import LEVELS, puzzle_for
from game.activities.practice.codes import PuzzleCode
from tests.activities.detour.referee import brute_force


def milliseconds(call):
    began = time.process_time()
    call()
    return 1000 * (time.process_time() - began)


def main(boards=200):
    print("level  median  95%  worst  (ms to make a board)")
    for level in LEVELS:
        dice = (PuzzleCode("D", level, seed).dice() for seed in range(boards))
        times = [milliseconds(partial(puzzle_for, level, each)) for each in dice]
        print("D{}     {:6.0f} {:4.0f} {:6.0f}".format(level, *np.percentile(times, (50, 95, 100))))

    board, barriers, *_ = puzzle_for(3, PuzzleCode("D", 3).dice())
    search = BitSearch(board.rows, board.moves)
    search.source, search.destination = search.bits[board.source], search.bits[board.destination]
    free = sum(bit for square, bit in search.bits.items() if board.is_open(square))
    ours = milliseconds(partial(search.longest, free, barriers))
    theirs = milliseconds(partial(brute_force, board, barriers))
    print(f"Par on a D3 board takes {ours:.1f} ms, and brute force {theirs / ours:,.0f}x as long.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
