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

NO_PATH_PERCENT = 17  # This share of the boards that mislead have no path.


class Dequeue(NamedTuple):
    taken: Square
    waiting: tuple[Square, ...]  # These are behind it, oldest first.
    seen: dict[Square, int]  # Every square pushed before now is here, with its distance.
    pushed: tuple[Square, ...]

    @property
    def queue(self) -> tuple[Square, ...]:
        """These squares wait after this step."""
        return self.waiting + self.pushed

    @property
    def seen_after(self) -> dict[Square, int]:
        return self.seen | dict.fromkeys(self.pushed, self.seen[self.taken] + 1)


def dequeues(board: Board) -> Iterator[Dequeue]:
    """Yield BFS's dequeues, up to the one that would push the flag, or leave the queue empty."""
    seen, queue = {board.source: 0}, deque([board.source])
    while True:
        taken = queue.popleft()
        pushed = tuple(t for t in board.moves.targets(taken) if board.is_open(t) and t not in seen)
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
    percent: int  # This share of the squares are barriers.
    moves: tuple[int, ...]
    misleads: bool = False  # No first move that lands nearest the flag is on a shortest path.


class WayLevel(NamedTuple):
    summary: str
    shape: tuple[int, int]
    moves: int  # The path is so long once the way is open.
    decoys: int  # At least so many other barriers are a move from the knight's side.
    sides_shown: int  # The knight's side is the first to be shown, and the flag's the second.


class QueueLevel(NamedTuple):
    summary: str
    shape: tuple[int, int]
    first: range  # So many dequeues come before the questions.
    steps: int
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
SHUT_IN = range(6, 21)  # So many squares look promising, but can be ruled out by hand.


def puzzle_for(code: Code) -> Puzzle:
    dice = code.dice()
    draw: Callable[[Dice, int], Puzzle | None] = _way if code.letter == "W" else _queue
    if code.letter == "R":
        has_none = ROUTE_LEVELS[code.level].misleads and dice.chance(NO_PATH_PERCENT)
        draw = _no_route if has_none else _route
    while (puzzle := draw(dice, code.level)) is None:
        pass
    return puzzle


def _route(dice: Dice, number: int) -> Puzzle | None:
    level = ROUTE_LEVELS[number]
    sketch = Sketch(dice, level.shape, level.percent)
    far, first_moves = sketch.distances(sketch.source), sketch.open_moves(sketch.source)
    flags = [square for square in far if far[square] in level.moves]
    if not flags or len(first_moves) < 2:
        return None
    flag = dice.pick(flags)
    to_go = sketch.distances(flag)
    tempting = [to_go[square] < far[flag] for square in nearest(first_moves, flag)]
    suits = not any(tempting) if level.misleads else all(tempting)
    return Puzzle(sketch.with_flag(flag)) if suits else None


def _no_route(dice: Dice, number: int) -> Puzzle | None:
    """Chance seldom cuts a board in two, so this starts from a solid one and opens it up."""
    level = ROUTE_LEVELS[number]
    sketch = Sketch(dice, level.shape, 100)
    sketch.open.add(flag := dice.pick(sketch.squares))
    if flag in sketch.distances(sketch.source):
        return None
    sketch.clear_while(dice, lambda: flag not in sketch.distances(sketch.source), level.percent)
    ours, theirs = sketch.distances(sketch.source), sketch.distances(flag)
    is_plausible = len(ours) in SHUT_IN and len(theirs) >= 4
    return Puzzle(sketch.with_flag(flag)) if is_plausible else None


def _way(dice: Dice, number: int) -> Puzzle | None:
    """Tunnel a route through a solid board, block one square of it, and open up the rest."""
    level = WAY_LEVELS[number]
    sketch = Sketch(dice, level.shape, 100)
    route = [sketch.source]
    for _ in range(level.moves):
        onward = [s for s in sketch.moves[route[-1]] if sketch.open_moves(s) == route[-1:]]
        if not (onward := [square for square in onward if square not in route]):
            return None
        route.append(dice.pick(onward))
        sketch.open.add(route[-1])
    flag, opening = route[-1], dice.pick(route[2:-2])
    sketch.open.remove(opening)

    def has_one_opening() -> bool:
        ours = sketch.distances(sketch.source)
        if flag in ours:
            return False
        return sketch.barriers_hit(ours) & sketch.barriers_hit(sketch.distances(flag)) == {opening}

    if not has_one_opening():
        return None
    sketch.clear_while(dice, has_one_opening, 35)
    puzzle = Puzzle(sketch.with_flag(flag))
    has_decoys = len(sketch.barriers_hit(sketch.distances(sketch.source))) > level.decoys
    sketch.open.add(opening)
    return puzzle if has_decoys and sketch.distances(sketch.source)[flag] == level.moves else None


def _queue(dice: Dice, number: int) -> Puzzle | None:
    level = QUEUE_LEVELS[number]
    sketch = Sketch(dice, level.shape, 16)
    board = sketch.with_flag(list(sketch.distances(sketch.source))[-1])
    first = dice.pick(level.first)
    asked = tuple(dequeues(board))[first : first + level.steps]
    if len(asked) < level.steps or any(len(step.queue) < 3 for step in asked):
        return None
    step = asked[0]
    if not (step.waiting and len(step.pushed) >= 2 and sketch.barriers_hit([step.taken])):
        return None
    if level.traps and not _has_traps(step, board.destination):
        return None
    return Puzzle(board, asked)


def _has_traps(step: Dequeue, flag: Square) -> bool:
    meets_waiting = any(square in step.waiting for square in KNIGHT.targets(step.taken))
    return meets_waiting and step.queue[0] not in nearest(step.queue, flag)
