"""The boards that give a score, in groups. Each board needs what its group is named for.

Random boards won't do: on most of them, code that ignores barriers is right anyway. So barriers are
put just where the shortest paths go, until the answer is longer or there is none.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from game.board import Board, Square
from game.judge.problems import CHESSBOARD, Problem
from game.judge.testing.boards import Case, Rules, Shape, identity_of, random_below, spread
from game.search.work import Work

OPEN = "Open boards"
BARRIERS = "Barriers"
NO_PATH = "No path"
DETOURS = "Detours"
LONG = "Long, thin boards"
LARGE = "Large boards"

_ATTEMPTS_PER_BOARD = 12
_DETOUR_MOVES = 4  # a detour takes at least this many more than the open board would
_MAX_FURTHER_OBSTRUCTIONS = 3
_CROWDED = 0.25  # so many barriers leave few shortest paths, and then every move is needed
_UNSEEN_SHARE = 1 / 3

Groups = dict[str, list[Case]]


def _random_between(low: int, high: int, rng: Random) -> int:
    return low + random_below(high - low + 1, rng)


def _shape(rules: Rules, rng: Random, min_side: int, max_side: int) -> Shape:
    """Return a random shape. Half are square, so mixing up rows and cols costs only some points."""
    if not rules.problem.is_given_size:
        return CHESSBOARD
    rows = _random_between(min_side, max_side, rng)
    if rules.problem.is_square or rng.random() < 0.5:
        return rows, rows
    return rows, _random_between(min_side, max_side, rng)


def _distances(board: Board) -> dict[Square, int]:
    """Return each square's distance from the source, as far as the destination."""
    distances = {}
    for square, distance in spread(board, board.moves.deltas, board.source):
        distances[square] = distance
        if square == board.destination:
            break
    return distances


def _needing_a_search(board: Board | None) -> Case | None:
    """Keep a board only if it has a path, of two moves or more."""
    if board is None:
        return None
    moves = _distances(board).get(board.destination, -1)
    return Case(board, moves) if moves >= 2 else None


def _with_shortest_paths_blocked(case: Case, rng: Random) -> Case:
    """Return the case with new barriers that cut every shortest path, at one random distance."""
    board = case.board
    distances = _distances(board)
    cut_distance = _random_between(1, case.expected_moves - 1, rng)
    backwards = board.moves.reversed()
    # Walk back from the destination, one layer at a time, along all the shortest paths.
    on_paths = {board.destination}
    for distance in reversed(range(cut_distance, case.expected_moves)):
        one_move_back = {square for each in on_paths for square in backwards.targets(each)}
        on_paths = {square for square in one_move_back if distances.get(square) == distance}
    barriers = board.barriers.copy()
    for square in on_paths:
        barriers[square] = True
    harder = replace(board, barriers=barriers)
    return Case(harder, _distances(harder).get(board.destination, -1))


def _longer(case: Case | None, rng: Random, min_extra_moves: int) -> Case | None:
    """Add barriers until the answer is `min_extra_moves` longer.

    Return None if that leaves no path, or if there was no case to begin with.
    """
    if case is None:
        return None
    wanted = case.expected_moves + min_extra_moves
    while case.expected_moves < wanted:
        case = _with_shortest_paths_blocked(case, rng)
        if case.expected_moves < 0:
            return None
    # Add a random amount more, or else code could ignore the barriers, add 2 and often be right.
    for _ in range(_random_between(0, _MAX_FURTHER_OBSTRUCTIONS, rng)):
        harder = _with_shortest_paths_blocked(case, rng)
        if harder.expected_moves > 0:
            case = harder
    return case


def _open(rules: Rules, rng: Random) -> Case | None:
    return _needing_a_search(rules.random(rng, *_shape(rules, rng, 4, 14), density=0.0))


def _barriers(rules: Rules, rng: Random) -> Case | None:
    board = rules.random(rng, *_shape(rules, rng, 5, 13), _CROWDED)
    return _longer(_needing_a_search(board), rng, min_extra_moves=1)


def _detour(rules: Rules, rng: Random) -> Case | None:
    """Return a long detour, on a board so wide that a search needs a visited set."""
    board = rules.random(rng, *_shape(rules, rng, 12, 16), _CROWDED)
    # Between corners there is less room to go round.
    extra_moves = 2 if rules.corners_only else _DETOUR_MOVES
    return _longer(_needing_a_search(board), rng, extra_moves)


def _no_path(rules: Rules, rng: Random) -> Case | None:
    """Return a case with no path, in which the source still has a move to make."""
    if not rules.problem.is_given_grid:  # then only a lack of room can leave no path
        board = rules.random(rng, *_shape(rules, rng, 2, 3), density=0.0)
        return Case(board, -1) if board and board.destination not in _distances(board) else None
    case = _needing_a_search(rules.random(rng, *_shape(rules, rng, 4, 7), density=0.15))
    while case and case.expected_moves > 0:
        case = _with_shortest_paths_blocked(case, rng)
    has_room_to_search = case and len(_distances(case.board)) > 1
    return case if has_room_to_search else None


def _long(rules: Rules, rng: Random) -> Case | None:
    rows = _random_between(3, 5, rng)
    cols = _random_between(12, 24, rng)
    if rng.random() < 0.5:
        rows, cols = cols, rows
    return _far_apart(rules, rng, rows, cols)


def _large(rules: Rules, rng: Random) -> Case | None:
    return _far_apart(rules, rng, *_shape(rules, rng, 18, 24))


def _far_apart(rules: Rules, rng: Random, rows: int, cols: int) -> Case | None:
    """Return a case with a distant destination. If there is a grid, barriers are in the way."""
    board = rules.random(rng, rows, cols, density=0.0)
    case = _needing_a_search(rules.to_farthest(board) or board)
    if rules.problem.is_given_grid:
        return _longer(case, rng, min_extra_moves=1)
    return case


class _Group(NamedTuple):
    name: str
    make: Callable[[Rules, Random], Case | None]  # gives None if its random board didn't suit
    board_count: int


_GROUPS = (
    _Group(OPEN, _open, 20),
    _Group(BARRIERS, _barriers, 20),
    _Group(NO_PATH, _no_path, 20),
    _Group(DETOURS, _detour, 20),
    _Group(LONG, _long, 20),
    _Group(LARGE, _large, 6),  # `grading/scoring.py` adds the largest boards of all
)
NAMES = tuple(group.name for group in _GROUPS)


def _has_group(problem: Problem, name: str) -> bool:
    """Tell whether a problem can have such boards."""
    if name in (BARRIERS, DETOURS):
        return problem.is_given_grid
    if name == LONG:
        return problem.is_given_size and not problem.is_square
    return name == OPEN or problem.is_given_size


def _generate(rules: Rules, seed: str, share: float) -> Work[Groups]:
    """Return the cases of each group that suits the problem, the easiest first.

    The same `seed` always gives the same boards. `share` is 1 for groups of the full size.
    """
    groups = {}
    for group in _GROUPS:
        if not _has_group(rules.problem, group.name):
            continue
        rng = Random(f"{group.name} {seed}")
        wanted = round(group.board_count * share)
        found = {}  # by board, so that none comes twice
        for _ in range(wanted * _ATTEMPTS_PER_BOARD):
            if case := group.make(rules, rng):  # None if its random board didn't suit
                found[identity_of(case.board)] = case
            if len(found) == wanted:
                break
            yield 0.0  # let the window draw a frame
        if found:
            groups[group.name] = sorted(found.values(), key=_difficulty)
    return groups


def _difficulty(case: Case) -> tuple[int, int]:
    return case.expected_moves, case.board.barriers.size


_fixed: dict[Problem, Groups] = {}


def fixed(rules: Rules) -> Work[Groups]:
    """Return the boards on which everyone is graded, so that one bug always costs the same."""
    if rules.key not in _fixed:
        _fixed[rules.key] = yield from _generate(rules, seed="", share=1.0)
    return _fixed[rules.key]


def unseen(rules: Rules, code: str) -> Work[Groups]:
    """Return more of the same kinds, which no table of answers can hold.

    The code itself seeds them, so they are the same on every run but change with any edit.
    """
    return (yield from _generate(rules, code, _UNSEEN_SHARE))


def all_of(groups: Groups) -> list[Case]:
    return [case for cases in groups.values() for case in cases]
