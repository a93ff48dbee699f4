"""The engine against tcod, SciPy and the textbook: python -m tests.benchmarks.engine"""

import time
from collections import deque

import numpy as np
import tcod.path
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from game import distances
from game.board import Board, presets
from tests.boards import corridor, winding_maze
from tests.oracle import STEPS


def textbook(grid, moves):
    rows, cols = len(grid), len(grid[0])
    found = [[-1] * cols for _ in range(rows)]
    queue, seen, steps = deque([(0, 0, 0)]), {(0, 0)}, STEPS[moves]
    while queue:
        row, col, far = queue.popleft()
        found[row][col] = far
        for down, over in steps:
            r, c = row + down, col + over
            if 0 <= r < rows and 0 <= c < cols and not grid[r][c] and (r, c) not in seen:
                seen.add((r, c))
                queue.append((r, c, far + 1))
    return found


def textbook_rival(barriers, moves):
    grid = barriers.astype(int).tolist()
    return lambda: textbook(grid, moves), np.array


def tcod_rival(barriers, moves, costs=None):
    cost, edges = (~barriers).astype(np.int8), np.zeros((5, 5), dtype=int)
    if costs is not None:
        cost *= costs.astype(np.int8)
    for down, over in STEPS[moves]:
        edges[2 + down, 2 + over] = 1

    def run():
        found = tcod.path.maxarray(barriers.shape, dtype=np.int32)
        found[0, 0] = 0
        return tcod.path.dijkstra2d(found, cost, edge_map=edges, out=found)

    def as_array(found):
        # tcod charges for the square that a move enters, so only a path's two ends differ.
        ours = found if costs is None else found - costs + costs[0, 0]
        return np.where(found == np.iinfo(np.int32).max, -1, ours)

    return run, as_array


def scipy_rival(barriers, moves):
    """The graph is built here, outside the timing."""
    number = np.pad(np.arange(barriers.size).reshape(barriers.shape), 2)
    free = np.pad(~barriers, 2)
    tails, heads = [], []
    for down, over in STEPS[moves]:
        both = free & np.roll(free, (-down, -over), axis=(0, 1))
        tails.append(number[both])
        heads.append(np.roll(number, (-down, -over), axis=(0, 1))[both])
    tails, heads = np.concatenate(tails), np.concatenate(heads)
    graph = csr_matrix((np.ones(tails.size), (tails, heads)), shape=(barriers.size,) * 2)
    return (
        lambda: dijkstra(graph, indices=0, unweighted=True),
        lambda found: np.where(np.isinf(found), -1, found).reshape(barriers.shape),
    )


def scattered(side, percent):
    barriers = np.random.default_rng(1).integers(100, size=(side, side)) < percent
    barriers[:4, :4] = False  # so that the knight gets out of its corner
    return barriers


def timed(run):
    """Processor time is used, since other programs disturb it less than the clock."""
    began = time.process_time()
    result = run()
    return time.process_time() - began, result


def compare(name, barriers, targets, moves="knight", **costs):
    """Rounds alternate between us and the rival, so that both meet the same machine."""
    for rival, target in targets.items():
        run, as_array = RIVALS[rival](barriers, moves, **costs)
        ours, theirs = [], []
        for _ in range(3):
            ours += [
                timed(lambda: distances(barriers, (0, 0), moves, **costs))[0] for _ in range(3)
            ]
            seconds, found = timed(run)
            theirs.append(seconds)
        field = distances(barriers, (0, 0), moves, **costs)
        assert np.array_equal(as_array(found), field), f"{rival} disagrees on {name}"
        ratio = min(theirs) / min(ours)
        verdict = (
            "" if target is None else f"target {target}x {'met' if ratio >= target else 'MISSED'}"
        )
        print(
            f"{moves:6} {name:20} {field.max():7,} layers  ours {min(ours) * 1000:7.1f} ms  "
            f"{rival:8} {min(theirs) * 1000:7.1f} ms  {ratio:5.1f}x  {verdict}",
            flush=True,
        )


RIVALS = {"tcod": tcod_rival, "scipy": scipy_rival, "textbook": textbook_rival}


def compare_on_mud():
    dice, barriers = np.random.default_rng(1), scattered(1000, 0)
    mud = np.where(dice.integers(100, size=barriers.shape) < 30, 5, 1)
    any_cost = dice.integers(1, 10, size=barriers.shape)
    for moves, target in (("knight", 5), ("maze", 3)):
        compare("1000x1000, 30% mud", barriers, {"tcod": target}, moves, costs=mud)
        compare("1000x1000, costs 1-9", barriers, {"tcod": None}, moves, costs=any_cost)


def main():
    compare_on_mud()
    compare("1001x1001, 0%", scattered(1001, 0), {"tcod": 5}, "maze")
    compare("1001x1001, 25%", scattered(1001, 25), {"tcod": None}, "maze")
    compare(
        "1001x1001, our maze",
        presets.maze(Board.empty(1001, 1001), 1).barriers,
        {"tcod": 1},
        "maze",
    )
    compare("1001x1001, winding", winding_maze(1001), {"tcod": 1}, "maze")
    compare("1001x1001, 0%", scattered(1001, 0), {"tcod": None}, "king")
    for side in (1000, 2000):
        for percent in (0, 30):
            targets = {"tcod": 5, "scipy": 2.5} | ({"textbook": 50} if side == 1000 else {})
            compare(f"{side}x{side}, {percent}%", scattered(side, percent), targets)
    deep = {"textbook": 2, "tcod": None}
    compare("3x4096", np.zeros((3, 4096), dtype=bool), deep)
    compare("1000x1000 corridor", corridor(1000), deep)
    for side in (410, 1296, 4096):  # each has ten times the squares of the one before
        barriers = scattered(side, 0)
        seconds = min(timed(lambda grid=barriers: distances(grid, (0, 0)))[0] for _ in range(3))
        print(f"{side}x{side}: {seconds * 1000:.1f} ms, {seconds / side**2 * 1e9:.0f} ns a square")


if __name__ == "__main__":
    main()
