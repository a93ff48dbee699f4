"""The fixed boards that look for a bug. They come in stages, from the smallest to the largest.

`rules` makes the boards that a problem allows, and gives None in place of any other. A problem is
`corners_only` if its paths always go from the top left to the bottom right. `rules.across` gives
two open boards, one for each diagonal. `rules.to_farthest` moves the destination as far away as it
can. `rules.shapes` keeps the shapes, as (rows, cols), that the problem allows. A density is the
share of squares that are barriers.

The seeds are fixed, so every run has the same boards. The sizes and densities only give variety.
"""

from collections.abc import Callable
from itertools import permutations, product
from random import Random

import numpy as np

from game.board import Board, Square
from game.judge.problems import CHESSBOARD, Problem
from game.judge.results import BlockedSource
from game.judge.testing.boards import (
    Boards,
    Case,
    Rules,
    Shape,
    barriers_at,
    fewest_moves,
    identity_of,
    random_below,
    random_square,
    spread,
)
from game.search.work import Work

_MAX_SQUARES_WITH_NO_PATH = 400  # each must be searched to its end
_MAX_SQUARES_FOR_ALL_PAIRS = 12

Stage = Callable[[Rules], Boards]


def _shapes_between(smallest: Shape, largest: Shape) -> list[Shape]:
    shapes = product(range(smallest[0], largest[0] + 1), range(smallest[1], largest[1] + 1))
    return sorted(shapes, key=lambda shape: shape[0] * shape[1])


def small(rules: Rules) -> Boards:
    """Yield the smallest boards first. Most bugs show here, on a board that needs no shrinking."""
    if rules.corners_only:
        for rows, cols in dict.fromkeys(rules.shapes(_shapes_between((1, 1), (9, 12)))):
            yield from _with_each_barrier(rules, rows, cols)
    else:
        shapes = [*_shapes_between((1, 1), (5, 5)), CHESSBOARD]
        for rows, cols in dict.fromkeys(rules.shapes(shapes)):
            yield from _with_pairs_of_endpoints(rules, rows, cols)


def _with_each_barrier(rules: Rules, rows: int, cols: int) -> Boards:
    """Yield a corner-to-corner board with no barrier, and then with one on each square in turn."""
    squares = list(product(range(rows), range(cols)))
    top_left = squares[0]
    bottom_right = squares[-1]
    yield rules.empty(rows, cols, top_left, bottom_right)
    if len(squares) > 30:  # a board for each barrier would be too many
        return
    for square in squares[1:]:
        yield rules.board(barriers_at(rows, cols, square), top_left, bottom_right)
    if rules.is_leetcode_1091:  # only this problem lets the source be a barrier
        yield BlockedSource(barriers_at(rows, cols, top_left), top_left, bottom_right, rules.moves)


def _with_pairs_of_endpoints(rules: Rules, rows: int, cols: int) -> Boards:
    """Yield open boards with many sources and destinations. At 3x3, also try single barriers."""
    squares = list(product(range(rows), range(cols)))
    top_left = squares[0]
    bottom_right = squares[-1]
    # Code that is not told the board's size is only tested on 8x8, so there is time for every pair.
    tries_every_pair = len(squares) <= _MAX_SQUARES_FOR_ALL_PAIRS or not rules.problem.is_given_size
    for source, destination in permutations(squares, 2):
        if tries_every_pair or source == top_left or destination == bottom_right:
            yield rules.empty(rows, cols, source, destination)
    yield rules.empty(rows, cols, source=bottom_right, destination=bottom_right)  # needs 0 moves
    if rows == cols == 3:
        for barrier, destination in permutations(squares[1:], 2):
            yield rules.board(barriers_at(rows, cols, barrier), top_left, destination)


def scattered(rules: Rules) -> Boards:
    """Yield boards of middling size, with barriers at random."""
    rng = Random(611)
    # With fixed corners, density 0 would only repeat a board of `rules.across`, so it is left out.
    densities = (0.1, 0.2, 0.3, 0.45, 0.15) if rules.corners_only else (0.15, 0.3, 0.45, 0.0)
    for rows, cols in rules.shapes(_shapes_between((2, 2), (13, 13))):
        is_nearly_square = abs(rows - cols) < 3
        if is_nearly_square or rules.corners_only:
            yield from rules.across(rows, cols)
        for density in densities:
            board = rules.random(rng, rows, cols, density)
            yield board
            # Half of the crowded boards are used again, with the longest path that they have.
            if density > 0.2 and (rows + cols) % 2 == 0:
                yield rules.to_farthest(board)


def winding(rules: Rules) -> Boards:
    """Yield mazes and walls, to catch a search that gives up early or never turns back."""
    if not rules.problem.is_given_grid:
        return
    rng = Random(3)
    tiny_shapes = _shapes_between((3, 3), (5, 5)) * 3  # three mazes of each
    shapes = rules.shapes([*tiny_shapes, *_shapes_between((5, 5), (12, 12))])
    # A large random maze seldom has a path between its corners, so make 4 mazes of each shape.
    # A problem with only square boards needs no repeats: `rules.shapes` repeats those itself.
    repeats = 4 if rules.corners_only and not rules.problem.is_square else 1
    for larger_shape in rules.shapes([(12, 20), (20, 13), (16, 16), (14, 24)]):
        shapes += [larger_shape] * repeats
    for rows, cols in shapes:
        yield from _maze(rules, rng, rows, cols)
    if not rules.corners_only:
        lengths = (8, 14, 24) if rules.problem.is_square else (9, 60)
        for length in lengths:
            yield from _around_a_wall(rules, length)


def _maze(rules: Rules, rng: Random, rows: int, cols: int) -> Boards:
    """Yield one random maze twice: to its farthest square, and to the one with the worst detour."""
    source = (0, 0) if rules.corners_only else random_square(rng, rows, cols)
    corridors = _maze_corridors(rules, rng, (rows, cols), source)
    if len(corridors) == 1:  # no move is possible
        return
    corner = (rows - 1, cols - 1)
    barriers = ~barriers_at(rows, cols, *corridors, corner)  # a barrier on all but these
    board = Board(barriers, source, corner, rules.moves)
    distances = dict(spread(board, rules.moves.deltas, source))

    def detour_ratio(square: Square) -> float:
        rows_and_cols_away = abs(square[0] - source[0]) + abs(square[1] - source[1])
        return distances[square] / (1 + rows_and_cols_away)  # 1 more, so as not to divide by 0

    to_farthest = rules.to_farthest(board)
    farthest = to_farthest.destination if to_farthest else corner
    for destination in farthest, max(distances, key=detour_ratio):
        if destination != source:
            yield rules.board(barriers, source, destination)


def _maze_corridors(rules: Rules, rng: Random, shape: Shape, source: Square) -> set[Square]:
    """Return the open squares of a maze, in which just one path leads to each from `source`.

    It is a DFS that moves to a random square, and backtracks when it has no move left.
    """
    unvisited = set(product(range(shape[0]), range(shape[1]))) - {source}
    backwards = rules.moves.reversed()
    corridors = {source}
    stack = [source]

    def has_one_way_in(square: Square) -> bool:
        return len(corridors.intersection(backwards.targets(square))) == 1

    while stack:
        ahead = rules.moves.targets(stack[-1])
        free = [square for square in ahead if square in unvisited and has_one_way_in(square)]
        if not free:
            stack.pop()
            continue
        square = free[random_below(len(free), rng)]
        stack.append(square)
        corridors.add(square)
        unvisited.remove(square)
    return corridors


def _around_a_wall(rules: Rules, length: int) -> Boards:
    """Yield a wall between the source and the destination, turned in all four directions."""
    rows = length if rules.problem.is_square else 8
    plan = np.full((rows, length), ".")
    plan[3:5, :-3] = "#"  # two rows thick, so that it can't be jumped, with a gap at the right
    plan[2, 0] = "S"
    plan[5, 0] = "G"
    for turns in range(4):
        turned = np.rot90(plan, turns)
        source = divmod(int((turned == "S").argmax()), turned.shape[1])
        destination = divmod(int((turned == "G").argmax()), turned.shape[1])
        yield rules.board(turned == "#", source, destination)


def _through_a_gap(rules: Rules, length: int) -> Boards:
    """Yield boards with one narrow corridor, where no square may be lost to a key collision."""
    if not rules.corners_only:
        return
    for top in 0, 1:
        barriers = np.zeros((14, length), dtype=bool)
        barriers[:, length // 5 : -8] = True
        barriers[top:2] = False
        yield rules.board(barriers, (0, 0), (0, 0))
        yield rules.board(barriers.T, (0, 0), (0, 0))


def growing(rules: Rules) -> Boards:
    """Yield ever larger boards, so that an exponential search runs out of time on one."""
    rng = Random(630)
    for side in (14, 17, 20, 24, 28, 33, 40):
        high_density = 0.35 if side % 2 else 0.5  # only for variety
        for rows, cols in (side, side), (side // 2, 2 * side - 1):  # square, then wide
            yield from rules.across(rows, cols)
            yield rules.random(rng, rows, cols, density=0.2)
            yield rules.to_farthest(rules.random(rng, rows, cols, high_density))
    for rows, cols in [(10, 50), (50, 10)] * 5:  # here A* is wrong if it overestimates
        if board := rules.random(rng, rows, cols, density=0.2):
            corner = (rows - 1, cols - 1)
            yield rules.board(board.barriers, (0, 0), corner)
            yield rules.board(board.barriers, corner, (0, 0))
    yield from _long_and_thin(rules, rng)


def _long_and_thin(rules: Rules, rng: Random) -> Boards:
    yield from _through_a_gap(rules, 30)
    yield from _through_a_gap(rules, 140)
    for length in (19, 41, 131, 301):
        yield from rules.across(3, length)
        yield from rules.across(length, 3)
    for rows, cols in (4, 35), (35, 4), (5, 70), (70, 5):
        board = rules.random(rng, rows, cols, density=0.1)
        yield rules.to_farthest(board) or board


def large(rules: Rules) -> Boards:
    """Yield the boards that expose fixed-size arrays, keys that collide, and slow code.

    A key such as row * 100 + col is the same for two squares once a side is over 100.
    """
    rng = Random(1)
    side = rules.longest_side  # the longest that the problem allows
    if rules.problem.is_given_grid:
        yield from _maze(rules, rng, 36, 36)
    yield from rules.across(3, side)
    yield from rules.across(side, 3)
    yield from _through_a_gap(rules, side)
    yield rules.empty(70, 70, source=(0, 0), destination=(69, 69))
    yield rules.random(rng, 90, 90 if rules.problem.is_square else 110, density=0.25)
    yield rules.empty(15, side, source=(0, side - 1), destination=(14, 0))
    yield rules.empty(side, 15, source=(0, 14), destination=(side - 1, 0))
    yield from largest(rules)


def largest(rules: Rules) -> Boards:
    """Yield the boards that test speed. A quadratic search takes many seconds on them."""
    if rules.problem.is_square:
        yield from rules.across(100, 100)
    elif rules.corners_only:  # there a board must be wide for its rows to be reached
        yield rules.empty(140, 141, (0, 0), (139, 140))
    else:
        yield rules.empty(100, 130, (0, 129), (99, 0))
        yield rules.empty(130, 100, (0, 99), (129, 0))


STAGES = (small, scattered, winding, growing, large)


def probes(rules: Rules) -> Boards:
    """Yield a few small boards on which different bugs give different wrong answers."""
    rng = Random(2)
    shapes = rules.shapes(product((3, 4, 5, 7), (3, 4, 5, 7, 8)))
    if len(shapes) == 1:  # the problem has a fixed size, so use that size many times
        shapes *= 20
    for rows, cols in shapes:
        for density in (0.0, 0.2, 0.35):
            yield rules.random(rng, rows, cols, density)
    # These catch code that reads grid[col][row]. The mirror images of the source and the
    # destination are opened, so that such code doesn't give up before it has searched.
    for _ in range(20):
        if board := rules.random(rng, 5, 5, density=0.5):
            barriers = board.barriers.copy()
            barriers[board.source[::-1]] = False
            barriers[board.destination[::-1]] = False
            yield rules.board(barriers, board.source, board.destination)


def sample_boards(rules: Rules) -> Boards:
    """Yield the few boards that show whether the code understands its arguments."""
    for rows, cols in (2, 3), (3, 5), (4, 4):
        shape = rules.shapes([(rows, cols), (cols, cols)])[0]
        yield rules.empty(*shape, (0, 0), (rows - 1, cols - 1))
    walled_in = barriers_at(4, 4)
    walled_in[1:, 1:] = True
    walled_in[3, 3] = False
    yield rules.board(walled_in, (0, 0), (3, 3))


_solved: dict[tuple[Stage, Problem], list[Case]] = {}


def cases(stage: Stage, rules: Rules) -> Work[list[Case]]:
    """Return each different board of a stage with its correct answer.

    The list is cached, so that a whole class's solutions share the work.
    """
    key = stage, rules.key
    if key not in _solved:
        solved = []
        seen = set()
        for board in stage(rules):
            if board is None or identity_of(board) in seen:
                continue
            seen.add(identity_of(board))
            moves = yield from fewest_moves(board)
            # Leave out a large board with no path, since code would have to search all of it.
            if moves >= 0 or board.barriers.size <= _MAX_SQUARES_WITH_NO_PATH:
                solved.append(Case(board, moves))
        _solved[key] = solved
    return _solved[key]
