"""Makes the boards that a solution is tried on, with their answers and groups. They never vary."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from random import Random

import numpy as np

from game.board import Board, BoolGrid, MoveSet, Square
from game.board.moves import KING, KNIGHT, RIGHT
from game.judge.problems import CHESSBOARD, Problem
from game.judge.results import Submission
from game.search.work import Work

OPEN, BARRIERS, NO_PATH, DETOURS = "Open boards", "Barriers", "No path", "Detours"
LONG, LARGE = "Long, thin boards", "Large boards"
GROUPS = (OPEN, BARRIERS, NO_PATH, DETOURS, LONG, LARGE)

_SQUARES_A_YIELD = 300
_MOST_WITH_NO_PATH = 400  # With more squares, slow code would lose that group too.

Shape = tuple[int, int]
Boards = Iterator[Board | None]
Stage = Callable[["Rules"], Boards]


@dataclass(frozen=True)
class Case:
    board: Board
    expected: int  # This counts moves, or is -1.
    group: str


def spread(board: Board, steps: Sequence[Square], start: Square) -> Iterator[tuple[Square, int]]:
    """Yield each square that can be reached from `start` with its distance, nearest first."""
    closed, (rows, cols) = board.barriers.tolist(), board.shape
    queue = [(*start, 0)]
    closed[start[0]][start[1]] = True
    for row, col, distance in queue:
        yield (row, col), distance
        for down, over in steps:
            r, c = row + down, col + over
            if 0 <= r < rows and 0 <= c < cols and not closed[r][c]:
                closed[r][c] = True
                queue.append((r, c, distance + 1))


def fewest_moves(board: Board, steps: Sequence[Square] | None = None) -> Work[int]:
    """Run a plain BFS, which beats the engine on small boards and takes any moves at all."""
    reached = spread(board, steps or board.moves.steps, board.source)
    for taken, (square, distance) in enumerate(reached):
        if square == board.destination:
            return distance
        if taken % _SQUARES_A_YIELD == 0:
            yield 0.0
    return -1


@dataclass(frozen=True)
class Rules:
    """This makes the boards that are fair in a problem, and gives None in place of any other."""

    problem: Problem

    @classmethod
    def of(cls, submission: Submission) -> "Rules":
        assert submission.judged_by
        return cls(submission.judged_by)

    @property
    def moves(self) -> MoveSet:
        return self.problem.moves

    @property
    def corners_only(self) -> bool:
        return not self.problem.has_endpoints or (self.problem.is_bundled and self.moves == RIGHT)

    @property
    def may_block_destination(self) -> bool:
        """LintCode 630 and LeetCode 1091 allow a barrier on the bottom right square."""
        return self.problem.is_bundled and self.corners_only and self.moves != KNIGHT

    @property
    def is_leetcode(self) -> bool:
        """LeetCode 1091 also allows a barrier on the top left square, and a 1x1 board."""
        return self.may_block_destination and self.moves == KING

    @property
    def may_stand_still(self) -> bool:
        return self.is_leetcode or not self.problem.is_bundled

    @property
    def longest_side(self) -> int:
        """Accepted solutions often have arrays that just hold their judge's largest board."""
        if self.problem.is_square:
            return 100
        return 499 if self.problem.name == "binary-maze" else 901

    def shapes(self, shapes: Iterable[Shape]) -> list[Shape]:
        """Keep the shapes that the problem has. Where those are few, each comes several times."""
        if not self.problem.has_size:
            return [CHESSBOARD]
        if self.problem.is_square:
            return [shape for shape in shapes if shape[0] == shape[1] for _ in range(6)]
        return list(shapes)

    def board(self, barriers: BoolGrid, source: Square, destination: Square) -> Board | None:
        """Return the nearest fair board, if there is one."""
        barriers = barriers.copy()
        if self.corners_only:
            source, destination = (0, 0), (barriers.shape[0] - 1, barriers.shape[1] - 1)
        barriers[source] = False
        barriers[destination] &= self.may_block_destination
        board = Board(barriers, source, destination, self.moves)
        is_unfair = source == destination and not self.may_stand_still
        return None if is_unfair or self.problem.objection(board) else board

    def empty(self, rows: int, cols: int, source: Square, destination: Square) -> Board | None:
        return self.board(barriers_at(rows, cols), source, destination)

    def random(self, dice: Random, rows: int, cols: int, density: float) -> Board | None:
        density *= self.problem.has_grid
        cells = np.array([dice.random() < density for _ in range(rows * cols)])
        ends = [divmod(_below(rows * cols, dice), cols) for _ in range(2)]
        if ends[0] == ends[1] and not self.corners_only:
            return None  # A solution that fails only there should lose only one group.
        return self.board(cells.reshape(rows, cols), *ends)

    def to_farthest(self, board: Board | None) -> Board | None:
        """Move the destination to the last square that a search reaches."""
        if board is None or self.corners_only:
            return None
        *_, (square, distance) = spread(board, self.moves.steps, board.source)
        return replace(board, destination=square) if distance else None

    def across(self, rows: int, cols: int) -> Boards:
        """Cross an open board along each diagonal. Along the second, a weak key collides."""
        yield self.empty(rows, cols, (0, 0), (rows - 1, cols - 1))
        yield self.empty(rows, cols, (0, cols - 1), (rows - 1, 0))


def barriers_at(rows: int, cols: int, *squares: Square) -> BoolGrid:
    barriers = np.zeros((rows, cols), dtype=bool)
    for square in squares:
        barriers[square] = True
    return barriers


def _below(limit: int, dice: Random) -> int:
    """Only random() is promised to give the same numbers in every version of Python."""
    return int(dice.random() * limit)


def _up_to(most_rows: int, most_cols: int, least: int = 1) -> list[Shape]:
    shapes = product(range(least, most_rows + 1), range(least, most_cols + 1))
    return sorted(shapes, key=lambda shape: shape[0] * shape[1])


def small(rules: Rules) -> Boards:
    """Yield the smallest boards first. Most bugs show here, on a board that needs no shrinking."""
    shapes = _up_to(9, 12) if rules.corners_only else [*_up_to(5, 5), CHESSBOARD]
    for rows, cols in dict.fromkeys(rules.shapes(shapes)):
        squares = list(product(range(rows), range(cols)))
        if rules.corners_only:
            yield rules.empty(rows, cols, squares[0], squares[-1])
            for square in squares[1:] if rows * cols <= 30 else ():
                barriers = barriers_at(rows, cols, square)
                yield rules.board(barriers, squares[0], squares[-1])
                if rules.is_leetcode and square == squares[-1]:
                    # A Board's source is always open, so this one goes from the far corner.
                    yield Board(np.flip(barriers).copy(), square, (0, 0), rules.moves)
            continue
        pairs = list(permutations(squares, 2))
        if len(squares) > 12 and rules.problem.has_size:
            pairs = [pair for pair in pairs if pair[0] == squares[0] or pair[1] == squares[-1]]
        yield from (rules.empty(rows, cols, *ends) for ends in pairs)
        yield rules.empty(rows, cols, squares[-1], squares[-1])
        for barrier, destination in permutations(squares[1:], 2) if rows == cols == 3 else ():
            yield rules.board(barriers_at(rows, cols, barrier), squares[0], destination)


def scattered(rules: Rules) -> Boards:
    dice = Random(611)
    for rows, cols in rules.shapes(_up_to(13, 13, least=2)):
        if abs(rows - cols) < 3 or rules.corners_only:
            yield from rules.across(rows, cols)
        for density in (0.1, 0.2, 0.3, 0.45) if rules.corners_only else (0.15, 0.3, 0.45):
            yield (board := rules.random(dice, rows, cols, density))
            if density > 0.2 and (rows + cols) % 2 == 0:
                yield rules.to_farthest(board)
        yield rules.random(dice, rows, cols, 0.15 if rules.corners_only else 0.0)


def _maze(rules: Rules, dice: Random, rows: int, cols: int) -> Boards:
    """Carve winding corridors that never meet, so that one route leads to each square."""
    source = (0, 0) if rules.corners_only else divmod(_below(rows * cols, dice), cols)
    squares, back = set(product(range(rows), range(cols))), rules.moves.reversed()
    opened, trail = {source}, [source]
    while trail:
        ahead = [at for at in rules.moves.targets(trail[-1]) if at in squares and at not in opened]
        if free := [at for at in ahead if len(opened.intersection(back.targets(at))) == 1]:
            trail.append(free[_below(len(free), dice)])
            opened.add(trail[-1])
        else:
            trail.pop()
    barriers = ~barriers_at(rows, cols, *opened, (-1, -1))
    board = Board(barriers, source, (rows - 1, cols - 1), rules.moves)

    # The second destination is near the source, but with a long way round.
    far = dict(spread(board, rules.moves.steps, source))
    nearby = max(far, key=lambda e: far[e] / (1 + abs(e[0] - source[0]) + abs(e[1] - source[1])))
    for each in (rules.to_farthest(board) or board, replace(board, destination=nearby)):
        if len(opened) > 1 and each.destination != source:
            yield rules.board(barriers, source, each.destination)


def _round_a_wall(rules: Rules, length: int) -> Boards:
    """The endpoints face each other over a wall, whose gap is in each direction in turn."""
    plan = np.zeros((length if rules.problem.is_square else 8, length), dtype=int)
    plan[3:5, :-3], plan[2, 0], plan[5, 0] = 1, 2, 3
    for turned in (np.rot90(plan, turns) for turns in range(4)):
        ends = (divmod(int((turned == mark).argmax()), turned.shape[1]) for mark in (2, 3))
        yield rules.board(turned == 1, *ends)


def _through_a_pass(rules: Rules, length: int) -> Boards:
    """Between fixed corners, a weak key shows only if the squares that it loses are needed."""
    for top in (0, 1) if rules.corners_only else ():
        barriers = np.zeros((14, length), dtype=bool)
        barriers[:top, length // 5 : -8] = barriers[2:, length // 5 : -8] = True
        yield from (rules.board(each, (0, 0), (0, 0)) for each in (barriers, barriers.T))


def winding(rules: Rules) -> Boards:
    """These catch a search that gives up early, stays near its endpoints or never turns back."""
    if not rules.problem.has_grid:
        return
    dice = Random(3)
    for rows, cols in rules.shapes([*_up_to(5, 5, least=3) * 3, *_up_to(12, 12, least=5)]):
        yield from _maze(rules, dice, rows, cols)
    for rows, cols in rules.shapes([(12, 20), (20, 13), (16, 16), (14, 24)]):
        for _ in range(4 if rules.corners_only and not rules.problem.is_square else 1):
            yield from _maze(rules, dice, rows, cols)
    for length in () if rules.corners_only else (8, 14, 24) if rules.problem.is_square else (9, 60):
        yield from _round_a_wall(rules, length)


def growing(rules: Rules) -> Boards:
    """An exponential search meets the time limit somewhere along these."""
    dice = Random(630)
    for side in (14, 17, 20, 24, 28, 33, 40):
        for rows, cols in ((side, side), (side // 2, 2 * side - 1)):
            yield from rules.across(rows, cols)
            yield rules.random(dice, rows, cols, 0.2)
            yield rules.to_farthest(rules.random(dice, rows, cols, 0.35 if side % 2 else 0.5))
    for rows, cols in ((10, 50), (50, 10)) * 5:  # Here A* with a bad estimate goes astray.
        if board := rules.random(dice, rows, cols, 0.2):
            for ends in permutations(((0, 0), (rows - 1, cols - 1))):
                yield rules.board(board.barriers, *ends)
    yield from _through_a_pass(rules, 30)
    yield from _through_a_pass(rules, 140)
    for length in (19, 41, 131, 301):
        for rows, cols in ((3, length), (length, 3)):
            yield from rules.across(rows, cols)
    for rows, cols in ((4, 35), (35, 4), (5, 70), (70, 5)):
        yield rules.to_farthest(board := rules.random(dice, rows, cols, 0.1)) or board


def large(rules: Rules) -> Boards:
    dice, side = Random(1), rules.longest_side
    yield from _maze(rules, dice, 36, 36) if rules.problem.has_grid else ()
    yield from rules.across(3, side)
    yield from rules.across(side, 3)
    yield from _through_a_pass(rules, side)
    yield rules.empty(70, 70, (0, 0), (69, 69))
    yield rules.empty(50, 130, (0, 129), (49, 0))
    yield rules.empty(130, 50, (0, 49), (129, 0))
    yield rules.random(dice, 90, 90 if rules.problem.is_square else 110, 0.25)
    yield rules.empty(15, side, (0, side - 1), (14, 0))
    yield rules.empty(side, 15, (0, 14), (side - 1, 0))
    if rules.problem.is_square:
        yield rules.empty(side, side, (0, side - 1), (side - 1, 0))
    elif rules.corners_only:  # There a board must be wide for its rows to be reached.
        yield rules.empty(140, 141, (0, 0), (139, 140))


STAGES = (small, scattered, winding, growing, large)


def probes(rules: Rules) -> Boards:
    """These are enough to tell one model of a bug from another."""
    dice = Random(2)
    shapes = rules.shapes(product((3, 4, 5, 7), (3, 4, 5, 7, 8)))
    for rows, cols in shapes if len(shapes) > 1 else shapes * 20:
        for density in (0.0, 0.2, 0.35):
            yield rules.random(dice, rows, cols, density)
    # Swapping row and col shows only among many barriers, with the mirrored endpoints open.
    for board in filter(None, (rules.random(dice, 5, 5, 0.5) for _ in range(20))):
        barriers = board.barriers.copy()
        barriers[board.source[::-1]] = barriers[board.destination[::-1]] = False
        yield rules.board(barriers, board.source, board.destination)


def sample(rules: Rules) -> Boards:
    """These few show whether the code understands its arguments."""
    for rows, cols in ((2, 3), (3, 5), (4, 4)):
        shape = rules.shapes([(rows, cols), (cols, cols)])[0]
        yield rules.empty(*shape, (0, 0), (rows - 1, cols - 1))
    *wall, _ = product((1, 2, 3), (1, 2, 3))
    yield rules.board(barriers_at(4, 4, *wall), (0, 0), (3, 3))


def _group(stage: Stage, board: Board, moves: int) -> str:
    if moves < 0:
        return NO_PATH
    if stage is winding:
        return DETOURS
    if stage in (growing, large):
        return LONG if stage is growing and min(board.shape) <= 5 else LARGE
    return BARRIERS if board.barriers.any() else OPEN


_solved: dict[tuple[Stage, Rules], list[Case]] = {}


def cases(stage: Stage, rules: Rules) -> Work[list[Case]]:
    """Solve a stage's boards, once for a whole class. A board that comes twice is kept once."""
    key = stage, Rules(replace(rules.problem, function=""))
    if key not in _solved:
        solved: dict[object, Case] = {}
        for board in filter(None, stage(rules)):
            moves = yield from fewest_moves(board)
            if moves >= 0 or board.barriers.size <= _MOST_WITH_NO_PATH:
                identity = board.shape, board.source, board.destination, board.barriers.tobytes()
                solved.setdefault(identity, Case(board, moves, _group(stage, board, moves)))
        _solved[key] = list(solved.values())
    return _solved[key]
