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
from game.judge.trying.boards import Case, Rules, Shape, below, identity_of, spread
from game.search.work import Work

OPEN = "Open boards"
BARRIERS = "Barriers"
NO_PATH = "No path"
DETOURS = "Detours"
LONG = "Long, thin boards"
LARGE = "Large boards"

_TRIES_A_BOARD = 12
_DETOUR_MOVES = 4  # a detour takes at least this many more than the open board would
_MOST_FURTHER_OBSTRUCTIONS = 3
_CROWDED = 0.25  # so many barriers leave few shortest paths, and then every move is needed
_UNSEEN_SHARE = 1 / 3

Groups = dict[str, list[Case]]


def _between(least: int, most: int, dice: Random) -> int:
    return least + below(most - least + 1, dice)


def _shape(rules: Rules, dice: Random, least: int, most: int) -> Shape:
    """Half are square, so that to mix up rows and cols costs some marks and not all."""
    if not rules.problem.has_size:
        return CHESSBOARD
    rows = _between(least, most, dice)
    if rules.problem.is_square or dice.random() < 0.5:
        return rows, rows
    return rows, _between(least, most, dice)


def _distances(board: Board) -> dict[Square, int]:
    """Return each square's distance from the source, as far as the destination."""
    distances = {}
    for square, distance in spread(board, board.moves.steps, board.source):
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


def _obstructed(case: Case, dice: Random) -> Case:
    """Block every shortest path, all at one distance from the source."""
    board = case.board
    distances = _distances(board)
    back = board.moves.reversed()
    layer = {board.destination}
    for distance in reversed(range(_between(1, case.expected - 1, dice), case.expected)):
        before = {square for each in layer for square in back.targets(each)}
        layer = {square for square in before if distances.get(square) == distance}
    barriers = board.barriers.copy()
    for square in layer:
        barriers[square] = True
    harder = replace(board, barriers=barriers)
    return Case(harder, _distances(harder).get(board.destination, -1))


def _longer(case: Case | None, dice: Random, least_extra_moves: int) -> Case | None:
    """Add barriers until the answer has grown by at least so much. Give up if no path is left.

    The growth varies, or else a formula for the open board plus a constant would be right.
    """
    if case is None:
        return None
    wanted = case.expected + least_extra_moves
    while case.expected < wanted:
        case = _obstructed(case, dice)
        if case.expected < 0:
            return None
    for _ in range(_between(0, _MOST_FURTHER_OBSTRUCTIONS, dice)):
        harder = _obstructed(case, dice)
        if harder.expected > 0:
            case = harder
    return case


def _open(rules: Rules, dice: Random) -> Case | None:
    return _needing_a_search(rules.random(dice, *_shape(rules, dice, 4, 14), 0.0))


def _barriers(rules: Rules, dice: Random) -> Case | None:
    board = rules.random(dice, *_shape(rules, dice, 5, 13), _CROWDED)
    return _longer(_needing_a_search(board), dice, 1)


def _detour(rules: Rules, dice: Random) -> Case | None:
    """These are wide enough that a search must remember where it has been."""
    board = rules.random(dice, *_shape(rules, dice, 12, 16), _CROWDED)
    # Between corners there is less room to go round.
    extra_moves = 2 if rules.corners_only else _DETOUR_MOVES
    return _longer(_needing_a_search(board), dice, extra_moves)


def _no_path(rules: Rules, dice: Random) -> Case | None:
    """The source has a move to make, or else any code would find that there is no path."""
    if not rules.problem.has_grid:
        return _too_cramped(rules, dice)
    case = _needing_a_search(rules.random(dice, *_shape(rules, dice, 4, 7), 0.15))
    while case and case.expected > 0:
        case = _obstructed(case, dice)
    has_room_to_search = case and len(_distances(case.board)) > 1
    return case if has_room_to_search else None


def _too_cramped(rules: Rules, dice: Random) -> Case | None:
    """With no barriers, only a lack of room can leave no path."""
    board = rules.random(dice, *_shape(rules, dice, 2, 3), 0.0)
    if board is None or board.destination in _distances(board):
        return None
    return Case(board, -1)


def _long(rules: Rules, dice: Random) -> Case | None:
    rows = _between(3, 5, dice)
    cols = _between(12, 24, dice)
    if dice.random() < 0.5:
        rows, cols = cols, rows
    return _far_apart(rules, dice, rows, cols)


def _large(rules: Rules, dice: Random) -> Case | None:
    return _far_apart(rules, dice, *_shape(rules, dice, 18, 24))


def _far_apart(rules: Rules, dice: Random, rows: int, cols: int) -> Case | None:
    """Return a long way across. Where there is a grid, it has barriers in the way."""
    board = rules.random(dice, rows, cols, 0.0)
    case = _needing_a_search(rules.to_farthest(board) or board)
    if rules.problem.has_grid:
        return _longer(case, dice, 1)
    return case


class _Group(NamedTuple):
    name: str
    make: Callable[[Rules, Random], Case | None]  # gives None for a try that came to nothing
    boards: int


_GROUPS = (
    _Group(OPEN, _open, 20),
    _Group(BARRIERS, _barriers, 20),
    _Group(NO_PATH, _no_path, 20),
    _Group(DETOURS, _detour, 20),
    _Group(LONG, _long, 20),
    _Group(LARGE, _large, 6),  # `marking/scoring.py` adds the largest boards of all
)
NAMES = tuple(group.name for group in _GROUPS)


def _is_in(problem: Problem, name: str) -> bool:
    """Tell whether a problem can have such boards."""
    if name in (BARRIERS, DETOURS):
        return problem.has_grid
    if name == LONG:
        return problem.has_size and not problem.is_square
    return name == OPEN or problem.has_size


def _made(rules: Rules, seed: str, share: float) -> Work[Groups]:
    """Return that share of each group's number of boards, the easiest first."""
    groups = {}
    for group in _GROUPS:
        if not _is_in(rules.problem, group.name):
            continue
        dice = Random(f"{group.name} {seed}")
        wanted = round(group.boards * share)
        found = {}
        for _ in range(wanted * _TRIES_A_BOARD):
            if case := group.make(rules, dice):
                found[identity_of(case.board)] = case
            if len(found) == wanted:
                break
            yield 0.0
        if found:
            groups[group.name] = sorted(found.values(), key=_difficulty)
    return groups


def _difficulty(case: Case) -> tuple[int, int]:
    return case.expected, case.board.barriers.size


_fixed: dict[Problem, Groups] = {}


def fixed(rules: Rules) -> Work[Groups]:
    """Return the boards on which everyone is marked, so that one bug always costs the same."""
    if rules.key not in _fixed:
        _fixed[rules.key] = yield from _made(rules, "", 1.0)
    return _fixed[rules.key]


def unseen(rules: Rules, code: str) -> Work[Groups]:
    """Return more of the same kinds, which no table of answers can hold.

    The code itself seeds them, so they are the same on every run but change with any edit.
    """
    return (yield from _made(rules, code, _UNSEEN_SHARE))


def all_of(groups: Groups) -> list[Case]:
    return [case for cases in groups.values() for case in cases]
