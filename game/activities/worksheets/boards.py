"""From a request to its boards: they are drawn at random, and those that suit are kept.

A seed must give the same boards for good and on any machine. So this throws only a `Sketch`'s
dice, and gives up after a number of tries, never after a time. Any change to
these numbers or to `Effort` changes the boards of every seed that a teacher has noted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

from game.activities.worksheets.request import Request
from game.board import KING, KNIGHT, MAZE, RIGHT, Board, Square, UserError, counted, name_of
from game.board.sketch import Dice, Sketch
from game.formats import Document, Lesson
from game.search.work import Work

DEQUEUES = 3  # A sheet asks for the queue after this many.
# It takes more to put a king off the straight way, or to make a maze.
BARRIER_PERCENT = {KNIGHT: 25, RIGHT: 25, MAZE: 38, KING: 40}
QUEUE_LENGTHS = range(2, 11)  # Long enough to have an order, and short enough for a line.
SAMPLE_SIZE = 60  # Boards, to learn how much work is usual.
SCATTER_TRIES = 600  # If chance can't fill the sample in these, the distance needs a tunnel.
MOST_SQUARES_DRAWN = 1_000_000  # For each distance. They take a second or two.


class Effort(NamedTuple):
    """How much a hand trace has to write."""

    reached: int  # Squares that get a number.
    before_flag: int  # Dequeues before the flag's.
    waiting: int  # Squares in the queue that is asked for.

    def is_close_to(self, usual: "Effort") -> bool:
        return (
            abs(self.reached - usual.reached) <= max(1, usual.reached // 12)
            and abs(self.before_flag - usual.before_flag) <= max(1, usual.before_flag // 8)
            and abs(self.waiting - usual.waiting) <= 1
        )


@dataclass(frozen=True)
class Variant:
    """One student's board, with the answers to its questions."""

    board: Board
    distances: dict[Square, int]  # Of every reachable square, in the order of the queue.

    @property
    def distance(self) -> int:
        return self.distances[self.board.destination]

    @cached_property
    def queue(self) -> list[Square]:
        """Return the squares that the first few dequeues have found, and that still wait."""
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
            if square == self.board.source:
                ways[square] = 1
            else:
                ways[square] = sum(ways[parent] for parent in parents)
        return ways[self.board.destination]

    def could_copy_from(self, other: "Variant") -> bool:
        """Tell whether the two have the same grid of distances, or any shortest path in common."""
        if self.board.source != other.board.source:
            return False
        if self.distances == other.distances:
            return True
        if self.board.destination != other.board.destination:
            return False
        # Walk back from the flag, by the moves that are on a shortest path of both boards.
        layer = {self.board.destination}
        for _ in range(self.distance):
            before: set[Square] = set()
            for square in layer:
                before |= set(self._parents[square]) & set(other._parents[square])
            layer = before
        return bool(layer)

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


Draw = Callable[[Dice, Request, int], Variant | None]  # Makes one try at a board of a distance.


@dataclass
class _Supply:
    """Where the boards of one distance come from."""

    draw: Draw
    sample: list[Variant]  # made to measure the usual effort, and used first
    usual: Effort
    tries_left: int


def variants_for(request: Request) -> Work[list[Variant]]:
    """Find the boards. A larger count only adds to them, so a late sheet changes nobody else's."""
    dice = Dice(request.seed)
    supplies = {}
    for distance in reversed(request.distances):  # The farthest is the likeliest to be refused.
        supplies[distance] = yield from _supply(dice, request, distance)
    kept: list[Variant] = []
    for distance in _dealt(request):
        variant = yield from _next_variant(dice, request, distance, supplies[distance], kept)
        kept.append(variant)
    return kept


def _next_variant(
    dice: Dice, request: Request, distance: int, supply: _Supply, kept: list[Variant]
) -> Work[Variant]:
    """Find a board of the usual difficulty, whose answers can't be copied from one that is kept."""
    while supply.tries_left:
        supply.tries_left -= 1
        variant: Variant | None
        if supply.sample:
            variant = supply.sample.pop()
        else:
            variant = supply.draw(dice, request, distance)
        share_done = len(kept) / request.count
        yield share_done
        if variant is None or not variant.effort.is_close_to(supply.usual):
            continue
        if not any(variant.could_copy_from(other) for other in kept):
            return variant
    raise UserError(
        f"Only {counted(len(kept), 'different board')} of {request.size} turned up, not "
        f"{request.count}, before those with a distance of {distance} ran out. Boards "
        "count as different only if one student can't copy another's path or grid, and "
        f"all must take about the same work. Ask for at most {len(kept)} with seed "
        f"{request.seed}, or for a larger board."
    )


def _dealt(request: Request) -> list[int]:
    """Deal the distances from shuffled packs, so that a variant's number doesn't give its own."""
    dice = Dice(request.seed)
    pack: list[int] = []
    dealt = []
    for _ in range(request.count):
        if not pack:
            pack = list(request.distances)
        distance = dice.pick(pack)
        pack.remove(distance)
        dealt.append(distance)
    return dealt


def _supply(dice: Dice, request: Request, distance: int) -> Work[_Supply]:
    """Draw a sample, to learn which way of drawing gives this distance and what work is usual."""
    rows, cols = request.shape
    tries = MOST_SQUARES_DRAWN // max(rows * cols, 50)

    def sample_of(draw: Draw, tries: int) -> Work[list[Variant]]:
        sample: list[Variant] = []
        for _ in range(tries):
            if variant := draw(dice, request, distance):
                sample.append(variant)
                if len(sample) == SAMPLE_SIZE:
                    break
            yield 0.0
        return sample

    draw: Draw = _scattered
    sample = yield from sample_of(draw, SCATTER_TRIES)
    if len(sample) < SAMPLE_SIZE:
        tunnelled = yield from sample_of(_tunnelled, tries)
        if tunnelled:
            draw = _tunnelled
            sample = tunnelled
    if not sample:
        remedy = "fewer moves or a larger board" if distance > 1 else "a larger board"
        raise UserError(
            f"No {request.size} board turned up that takes {counted(distance, 'move')} and has a "
            f"queue to ask about after {DEQUEUES} dequeues. Ask for {remedy}."
        )
    return _Supply(draw, sample, _usual_effort(sample), tries)


def _usual_effort(sample: list[Variant]) -> Effort:
    """Return the effort that most others are close to. Of those that tie, the greatest."""
    efforts = [variant.effort for variant in sample]

    def neighbours(effort: Effort) -> int:
        return len([other for other in efforts if other.is_close_to(effort)])

    return max(efforts, key=lambda effort: (neighbours(effort), effort))


def _scattered(dice: Dice, request: Request, distance: int) -> Variant | None:
    sketch = _sketch(dice, request)
    distances = sketch.distances(sketch.source)
    flags = [square for square, far in distances.items() if far == distance]
    return _variant(sketch, dice.pick(flags), distances) if flags else None


def _tunnelled(dice: Dice, request: Request, distance: int) -> Variant | None:
    """Chance seldom makes a long way round. So lay one, and bar whatever would be a short cut."""
    sketch = _sketch(dice, request)
    route = _winding_route(sketch, dice, request, distance)
    if route is None:
        return None
    sketch.open.update(route)
    _bar_short_cuts(sketch, route)
    return _variant(sketch, route[-1], sketch.distances(sketch.source))


def _winding_route(sketch: Sketch, dice: Dice, request: Request, moves: int) -> list[Square] | None:
    """Walk at random, never to a square that an earlier move could have reached."""
    route = [sketch.source]
    passed_by = {sketch.source}
    for moves_left in reversed(range(moves)):
        onward = [square for square in sketch.moves[route[-1]] if square not in passed_by]
        _, usable_cols = request.shape
        if request.moves == RIGHT:
            usable_cols -= moves_left  # Each move needs one.
        with_room = [(row, col) for row, col in onward if col < usable_cols]
        if not with_room:
            return None
        route.append(dice.pick(with_room))
        passed_by.update(onward)
    return route


def _bar_short_cuts(sketch: Sketch, route: list[Square]) -> None:
    """Spread out as BFS does, and bar each square that would reach the route too soon."""
    distances = {square: number for number, square in enumerate(route)}
    for layer in count():
        starts = [square for square in distances if distances[square] == layer]
        if not starts:
            return
        for start in starts:
            for square in sketch.open_moves(start):
                if square in distances:
                    continue
                # From layer + 1, one more move should get no further than layer + 2.
                if any(distances.get(end, 0) > layer + 2 for end in sketch.moves[square]):
                    sketch.open.discard(square)
                else:
                    distances[square] = layer + 1


def _sketch(dice: Dice, request: Request) -> Sketch:
    sketch = Sketch(dice, request.shape, BARRIER_PERCENT[request.moves], request.moves)
    if request.moves == RIGHT:  # The columns behind the knight would go to waste.
        row, col = sketch.source
        sketch.source = row, col % 2
        sketch.open.add(sketch.source)
    return sketch


def _variant(sketch: Sketch, flag: Square, distances: dict[Square, int]) -> Variant | None:
    variant = Variant(sketch.with_flag(flag), distances)
    # The queue is asked for before the flag leaves it, so the window's search gets there too.
    suits = variant.effort.waiting in QUEUE_LENGTHS and variant.effort.before_flag >= DEQUEUES
    return variant if suits else None
