"""From a request to its boards: they are drawn at random, and those that suit are kept.

A seed must give the same boards for good and on any machine. So this throws only a `Sketch`'s
dice, and gives up after a number of tries, never after a time. Any change to
these numbers or to `Effort` changes the boards of every seed that a teacher has noted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.activities.worksheets.request import Request
from game.board import KING, KNIGHT, MAZE, RIGHT, Board, Square, UserError, counted, name_of
from game.board.sketch import Dice, Sketch
from game.formats import Document, Lesson
from game.search.work import Work

DEQUEUES = 3  # A sheet asks for the queue after this many.
# This share is barriers. It takes more to put a king off the straight way, or to make a maze.
PERCENT = {KNIGHT: 25, RIGHT: 25, MAZE: 38, KING: 40}
WAITING = range(2, 11)  # Such a queue is long enough to have an order, and fits a line.
SAMPLE = 60  # This many boards show how much work is usual.
SCATTER_TRIES = 600  # If chance can't fill the sample in these, the distance needs a tunnel.
PATIENCE = 1_000_000  # Drawing this many squares takes a second or two.


class Effort(NamedTuple):
    """This measures how much a hand trace has to write."""

    reached: int  # This many squares get a number.
    before_flag: int  # This many dequeues come before the flag's.
    waiting: int  # The queue that is asked for is this long.

    def is_close_to(self, usual: "Effort") -> bool:
        return (
            abs(self.reached - usual.reached) <= max(1, usual.reached // 12)
            and abs(self.before_flag - usual.before_flag) <= max(1, usual.before_flag // 8)
            and abs(self.waiting - usual.waiting) <= 1
        )


@dataclass(frozen=True)
class Variant:
    """This is one student's board, with the answers to its questions."""

    board: Board
    distances: dict[Square, int]  # It has every reachable square, in the order of the queue.

    @property
    def distance(self) -> int:
        return self.distances[self.board.destination]

    @cached_property
    def queue(self) -> list[Square]:
        order = list(self.distances)
        found = {end for start in order[:DEQUEUES] for end in self.board.moves.targets(start)}
        return [square for square in order[DEQUEUES:] if square in found]

    @cached_property
    def effort(self) -> Effort:
        before_flag = list(self.distances).index(self.board.destination)
        return Effort(len(self.distances), before_flag, len(self.queue))

    @cached_property
    def _parents(self) -> dict[Square, list[Square]]:
        """Return each square's neighbours that are one move nearer. Its finder is first."""
        parents: dict[Square, list[Square]] = {square: [] for square in self.distances}
        for start, far in self.distances.items():
            for end in self.board.moves.targets(start):
                if self.distances.get(end) == far + 1:
                    parents[end].append(start)
        return parents

    @property
    def path(self) -> list[Square]:
        """Return the shortest path that BFS finds."""
        path = [self.board.destination]
        while parents := self._parents[path[-1]]:
            path.append(parents[0])
        return path[::-1]

    @property
    def path_count(self) -> int:
        ways: dict[Square, int] = {}
        for square, parents in self._parents.items():
            ways[square] = sum(ways[parent] for parent in parents) or 1
        return ways[self.board.destination]

    def could_copy_from(self, other: "Variant") -> bool:
        """Tell whether the two have the same grid of distances, or any shortest path in common."""
        if self.board.source != other.board.source:
            return False
        if self.distances == other.distances:
            return True
        if self.board.destination != other.board.destination:
            return False
        shared = {self.board.destination}
        for _ in range(self.distance):
            shared = {p for s in shared for p in self._parents[s] if p in other._parents[s]}
        return bool(shared)

    def as_lesson(self, title: str) -> Document:
        question = (
            f"What is in the queue after {DEQUEUES} dequeues? What is the fewest number of moves "
            f"from {name_of(self.board.source)} to {name_of(self.board.destination)}?"
        )
        explanation = (
            f"{counted(self.distance, 'move')}, by {counted(self.path_count, 'shortest path')}. "
            f"After {DEQUEUES} dequeues the queue is {' '.join(map(name_of, self.queue))}."
        )
        lesson = Lesson(title, question, explanation, view="square")
        return Document(self.board, lesson)


Draw = Callable[[Dice, Request, int], Variant | None]


@dataclass
class _Supply:
    """It supplies the boards of one distance."""

    draw: Draw
    sample: list[Variant]  # These are used first.
    usual: Effort
    tries: int


def variants_for(request: Request) -> Work[list[Variant]]:
    """Find the boards. A larger count only adds to them, so a late sheet changes nobody else's."""
    dice, supplies = Dice(request.seed), {}
    for distance in reversed(request.distances):  # The farthest is the likeliest to be refused.
        supplies[distance] = yield from _supply(dice, request, distance)
    kept: list[Variant] = []
    for distance in _dealt(request):
        supply = supplies[distance]
        while supply.tries:
            supply.tries -= 1
            variant = supply.sample.pop() if supply.sample else supply.draw(dice, request, distance)
            yield len(kept) / request.count
            is_fair = variant and variant.effort.is_close_to(supply.usual)
            if variant and is_fair and not any(map(variant.could_copy_from, kept)):
                kept.append(variant)
                break
        else:
            raise UserError(
                f"Only {counted(len(kept), 'different board')} of {request.size} turned up, not "
                f"{request.count}, before those with a distance of {distance} ran out. Boards "
                "count as different only if one student can't copy another's path or grid, and "
                f"all must take about the same work. Ask for at most {len(kept)} with seed "
                f"{request.seed}, or for a larger board."
            )
    return kept


def _dealt(request: Request) -> list[int]:
    """Deal the distances from shuffled packs, so that a variant's number doesn't give its own."""
    dice, pack, dealt = Dice(request.seed), list[int](), []
    for _ in range(request.count):
        pack = pack or list(request.distances)
        dealt.append(dice.pick(pack))
        pack.remove(dealt[-1])
    return dealt


def _supply(dice: Dice, request: Request, distance: int) -> Work[_Supply]:
    """Draw a sample, to learn which way of drawing gives this distance and what work is usual."""
    tries = PATIENCE // max(request.shape[0] * request.shape[1], 50)

    def sample_of(draw: Draw, tries: int) -> Work[list[Variant]]:
        sample: list[Variant] = []
        for _ in range(tries):
            if variant := draw(dice, request, distance):
                sample.append(variant)
                if len(sample) == SAMPLE:
                    break
            yield 0.0
        return sample

    draw: Draw = _scattered
    sample = yield from sample_of(draw, SCATTER_TRIES)
    if len(sample) < SAMPLE and (dug := (yield from sample_of(_tunnelled, tries))):
        draw, sample = _tunnelled, dug
    if not sample:
        raise UserError(
            f"No {request.size} board turned up that takes {counted(distance, 'move')} and has a "
            f"queue to ask about after {DEQUEUES} dequeues. "
            f"Ask for {'fewer moves or ' * (distance > 1)}a larger board."
        )
    efforts = [variant.effort for variant in sample]
    usual = max(efforts, key=lambda one: (sum(other.is_close_to(one) for other in efforts), one))
    return _Supply(draw, sample, usual, tries)


def _scattered(dice: Dice, request: Request, distance: int) -> Variant | None:
    sketch = _sketch(dice, request)
    distances = sketch.distances(sketch.source)
    flags = [square for square, far in distances.items() if far == distance]
    return _variant(sketch, dice.pick(flags), distances) if flags else None


def _tunnelled(dice: Dice, request: Request, distance: int) -> Variant | None:
    """Chance seldom makes a long way round. So lay one, and bar whatever would be a short cut."""
    sketch = _sketch(dice, request)
    route, passed_by = [sketch.source], {sketch.source}
    for moves_left in reversed(range(distance)):
        onward = [square for square in sketch.moves[route[-1]] if square not in passed_by]
        columns = request.shape[1] - moves_left * (request.moves == RIGHT)  # Each move needs one.
        if not (with_room := [square for square in onward if square[1] < columns]):
            return None
        route.append(dice.pick(with_room))
        passed_by.update(onward)
    sketch.open.update(route)
    far = {square: number for number, square in enumerate(route)}
    for layer in range(len(sketch.squares)):
        starts = [square for square in far if far[square] == layer]
        if not starts:
            break
        for square in (
            end for start in starts for end in sketch.open_moves(start) if end not in far
        ):
            if any(far.get(end, 0) > layer + 2 for end in sketch.moves[square]):
                sketch.open.discard(square)
            else:
                far[square] = layer + 1
    return _variant(sketch, route[-1], sketch.distances(sketch.source))


def _sketch(dice: Dice, request: Request) -> Sketch:
    sketch = Sketch(dice, request.shape, PERCENT[request.moves], request.moves)
    if request.moves == RIGHT:  # The columns behind the knight would go to waste.
        sketch.source = sketch.source[0], sketch.source[1] % 2
        sketch.open.add(sketch.source)
    return sketch


def _variant(sketch: Sketch, flag: Square, distances: dict[Square, int]) -> Variant | None:
    variant = Variant(sketch.with_flag(flag), distances)
    # The queue is asked for before the flag leaves it, so the window's search gets there too.
    suits = variant.effort.waiting in WAITING and variant.effort.before_flag >= DEQUEUES
    return variant if suits else None
