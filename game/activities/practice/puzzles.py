"""From a code to its puzzle: boards are drawn until one has what its level asks for.

Any change to these numbers, or to the order in which the dice are thrown, changes what every
code that was ever handed out means. Give a new idea a new level or a new letter.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.activities.practice.codes import Code
from game.board import KNIGHT, Board, Square
from game.board.sketch import Dice, Sketch, nearest

NO_PATH_PERCENT = 17  # Of the boards of a level that misleads.


class Dequeue(NamedTuple):
    """One step of BFS: a square leaves the queue, and its new neighbours join."""

    taken: Square
    waiting: tuple[Square, ...]  # The squares behind it, oldest first.
    seen: dict[Square, int]  # Every square pushed before now, with its distance.
    pushed: tuple[Square, ...]

    @property
    def queue(self) -> tuple[Square, ...]:
        """The squares that wait after this step."""
        return self.waiting + self.pushed

    @property
    def seen_after(self) -> dict[Square, int]:
        return self.seen | dict.fromkeys(self.pushed, self.seen[self.taken] + 1)


def dequeues(board: Board) -> Iterator[Dequeue]:
    """Yield BFS's dequeues, up to the one that would push the flag, or leave the queue empty."""
    seen = {board.source: 0}
    queue = deque([board.source])
    while True:
        taken = queue.popleft()
        open_moves = filter(board.is_open, board.moves.targets(taken))
        pushed = tuple(square for square in open_moves if square not in seen)
        step = Dequeue(taken, tuple(queue), seen, pushed)
        if board.destination in pushed or not step.queue:
            return
        yield step
        seen = step.seen_after
        queue.extend(pushed)


class Puzzle(NamedTuple):
    board: Board
    asked: tuple[Dequeue, ...] = ()  # Only Be the queue has these.


class RouteLevel(NamedTuple):
    summary: str
    shape: tuple[int, int]
    barrier_percent: int
    moves: tuple[int, ...]  # The answers that a board may have.
    misleads: bool = False  # No first move that lands nearest the flag is on a shortest path.


class WayLevel(NamedTuple):
    summary: str
    shape: tuple[int, int]
    moves: int  # In the path, once the way is open.
    decoys: int  # The fewest other barriers that are a move from the knight's side.
    sides_shown: int  # The knight's side is the first to be shown, and the flag's the second.


class QueueLevel(NamedTuple):
    summary: str
    shape: tuple[int, int]
    first: range  # How many dequeues come before the questions.
    steps: int  # How many are asked about.
    guided: bool = False  # The moves are drawn, and the queue is printed.
    traps: bool = False  # A move lands on a waiting square, and the next out is not the nearest.


ROUTE_LEVELS = {
    1: RouteLevel("Head for the flag", (5, 5), 14, (2, 3)),
    2: RouteLevel("Further to go", (6, 6), 22, (4,)),
    3: RouteLevel("Traps, and maybe no path", (7, 7), 30, (5,), misleads=True),
    4: RouteLevel("Long detours", (8, 8), 36, (7, 8), misleads=True),
}
WAY_LEVELS = {
    1: WayLevel("Both sides shown", (4, 6), 4, 3, sides_shown=2),
    2: WayLevel("The knight's side shown", (5, 7), 5, 5, sides_shown=1),
    3: WayLevel("Nothing shown", (5, 8), 6, 6, sides_shown=0),
    4: WayLevel("A long way round", (6, 10), 8, 9, sides_shown=0),
}
QUEUE_LEVELS = {
    1: QueueLevel("Moves and queue shown", (5, 5), range(1, 3), 1, guided=True),
    2: QueueLevel("Work out the queue", (6, 6), range(2, 5), 1),
    3: QueueLevel("Two dequeues, with traps", (7, 7), range(3, 8), 2, traps=True),
    4: QueueLevel("Three dequeues, with traps", (8, 8), range(6, 13), 3, traps=True),
}
SHUT_IN_SQUARES = range(6, 21)  # Enough to look promising, but few enough to rule out by hand.
SOLID = 100  # The percentage of barriers in a board that is yet to be opened up.


def puzzle_for(code: Code) -> Puzzle:
    dice = code.dice()
    draw = _way_of_drawing(code, dice)
    while True:
        if puzzle := draw(dice, code.level):
            return puzzle


def _way_of_drawing(code: Code, dice: Dice) -> Callable[[Dice, int], Puzzle | None]:
    """Each of these functions draws one board, and returns None if that doesn't suit the level."""
    if code.letter == "W":
        return _way
    if code.letter == "Q":
        return _queue
    if ROUTE_LEVELS[code.level].misleads and dice.chance(NO_PATH_PERCENT):
        return _no_route
    return _route


def _route(dice: Dice, number: int) -> Puzzle | None:
    level = ROUTE_LEVELS[number]
    sketch = Sketch(dice, level.shape, level.barrier_percent)
    distances = sketch.distances(sketch.source)
    first_moves = sketch.open_moves(sketch.source)
    flags = [square for square in distances if distances[square] in level.moves]
    if not flags or len(first_moves) < 2:
        return None
    flag = dice.pick(flags)
    to_go = sketch.distances(flag)
    tempting_moves = nearest(first_moves, flag)
    are_right = [to_go[square] < distances[flag] for square in tempting_moves]
    suits = not any(are_right) if level.misleads else all(are_right)
    return Puzzle(sketch.with_flag(flag)) if suits else None


def _no_route(dice: Dice, number: int) -> Puzzle | None:
    """Chance seldom cuts a board in two, so this starts from a solid one and opens it up."""
    level = ROUTE_LEVELS[number]
    sketch = Sketch(dice, level.shape, SOLID)
    flag = dice.pick(sketch.squares)
    sketch.open.add(flag)

    def has_no_path() -> bool:
        return flag not in sketch.distances(sketch.source)

    if not has_no_path():
        return None
    sketch.clear_while(dice, has_no_path, level.barrier_percent)
    knights_side = sketch.distances(sketch.source)
    flags_side = sketch.distances(flag)
    if len(knights_side) not in SHUT_IN_SQUARES or len(flags_side) < 4:
        return None
    return Puzzle(sketch.with_flag(flag))


def _way(dice: Dice, number: int) -> Puzzle | None:
    """Tunnel a route through a solid board, block one square of it, and open up the rest."""
    level = WAY_LEVELS[number]
    sketch = Sketch(dice, level.shape, SOLID)
    route = _tunnel(sketch, dice, level.moves)
    if route is None:
        return None
    flag = route[-1]
    opening = dice.pick(route[2:-2])
    sketch.open.remove(opening)

    def has_one_opening() -> bool:
        knights_side = sketch.distances(sketch.source)
        if flag in knights_side:
            return False
        flags_side = sketch.distances(flag)
        return sketch.barriers_hit(knights_side) & sketch.barriers_hit(flags_side) == {opening}

    if not has_one_opening():
        return None
    sketch.clear_while(dice, has_one_opening, percent=35)
    puzzle = Puzzle(sketch.with_flag(flag))
    has_decoys = len(sketch.barriers_hit(sketch.distances(sketch.source))) > level.decoys
    sketch.open.add(opening)
    is_long_enough = sketch.distances(sketch.source)[flag] == level.moves
    return puzzle if has_decoys and is_long_enough else None


def _tunnel(sketch: Sketch, dice: Dice, moves: int) -> list[Square] | None:
    """Open a route from the source that has no short cut. Return None at a dead end."""
    route = [sketch.source]
    for _ in range(moves):
        here = route[-1]
        onward = [
            square
            for square in sketch.moves[here]
            if square not in route and sketch.open_moves(square) == [here]
        ]
        if not onward:
            return None
        route.append(dice.pick(onward))
        sketch.open.add(route[-1])
    return route


def _queue(dice: Dice, number: int) -> Puzzle | None:
    level = QUEUE_LEVELS[number]
    sketch = Sketch(dice, level.shape, percent=16)
    last_reached = list(sketch.distances(sketch.source))[-1]
    board = sketch.with_flag(last_reached)
    first = dice.pick(level.first)
    asked = tuple(dequeues(board))[first : first + level.steps]
    if len(asked) < level.steps or any(len(step.queue) < 3 for step in asked):
        return None
    step = asked[0]
    meets_barrier = sketch.barriers_hit([step.taken])
    is_worth_asking = step.waiting and len(step.pushed) >= 2 and meets_barrier
    if not is_worth_asking:
        return None
    if level.traps and not _has_traps(step, board.destination):
        return None
    return Puzzle(board, asked)


def _has_traps(step: Dequeue, flag: Square) -> bool:
    meets_waiting = any(square in step.waiting for square in KNIGHT.targets(step.taken))
    return meets_waiting and step.queue[0] not in nearest(step.queue, flag)
