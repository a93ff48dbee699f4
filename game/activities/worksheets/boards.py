"""Generates the boards for a request at random, and keeps those that are suitable.

A variant is one student's board, and its effort is how much work it takes to solve by hand. A
`Sketch` is a board that is still being built.

A seed must always give the same boards, on any machine. So all randomness comes from `Dice`, and
the search gives up after a number of tries, never after a time. Any change to these numbers or to
`Effort` changes the boards of every seed that a teacher has noted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from typing import NamedTuple

from game.activities.worksheets.request import WorksheetRequest
from game.board import KING, KNIGHT, MAZE, RIGHT, Board, Square, UserError, counted, name_of
from game.board.sketch import Dice, Sketch
from game.formats import Document, Lesson
from game.search.work import Work

DEQUEUES = 3  # A sheet asks for the queue after this many.
# A king and a maze need more barriers before the shortest path has to bend.
BARRIER_PERCENT = {KNIGHT: 25, RIGHT: 25, MAZE: 38, KING: 40}
QUEUE_LENGTHS = range(2, 11)  # Long enough to have an order, and short enough for a line.
SAMPLE_SIZE = 60  # Boards, to learn how much work is usual.
RANDOM_BARRIER_TRIES = 600  # If these can't fill the sample, boards are built around a long path.
MAX_SQUARES_GENERATED = 1_000_000  # For each distance. They take a second or two.


class Effort(NamedTuple):
    """How much work it is to trace BFS on a board by hand."""

    reached: int  # Squares that get a number.
    dequeues: int  # Squares that are dequeued before the destination.
    queue_length: int  # Squares in the queue that the sheet asks for.

    def is_close_to(self, usual: "Effort") -> bool:
        return (
            abs(self.reached - usual.reached) <= max(1, usual.reached // 12)
            and abs(self.dequeues - usual.dequeues) <= max(1, usual.dequeues // 8)
            and abs(self.queue_length - usual.queue_length) <= 1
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
        """The queue after the first `DEQUEUES` steps of BFS, front first."""
        order = list(self.distances)
        found = {end for start in order[:DEQUEUES] for end in self.board.moves.targets(start)}
        return [square for square in order[DEQUEUES:] if square in found]

    @cached_property
    def effort(self) -> Effort:
        dequeues = list(self.distances).index(self.board.destination)
        return Effort(len(self.distances), dequeues, len(self.queue))

    @cached_property
    def _parents(self) -> dict[Square, list[Square]]:
        """Each square's neighbours in the layer before it. The first is its parent in BFS."""
        parents: dict[Square, list[Square]] = {square: [] for square in self.distances}
        for start, moves in self.distances.items():
            for end in self.board.moves.targets(start):
                if self.distances.get(end) == moves + 1:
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
        paths_to: dict[Square, int] = {}
        for square, parents in self._parents.items():
            if square == self.board.source:
                paths_to[square] = 1
            else:
                paths_to[square] = sum(paths_to[parent] for parent in parents)
        return paths_to[self.board.destination]

    def could_copy_from(self, other: "Variant") -> bool:
        """Return whether the two boards have the same distances, or a shortest path in common."""
        if self.board.source != other.board.source:
            return False
        if self.distances == other.distances:
            return True
        if self.board.destination != other.board.destination:
            return False
        # Walk back from the destination, layer by layer, through parents that both boards have.
        # If any square is left at the end, the walk has reached the source along a shared path.
        layer = {self.board.destination}
        for _ in range(self.distance):
            shared_parents: set[Square] = set()
            for square in layer:
                shared_parents |= set(self._parents[square]) & set(other._parents[square])
            layer = shared_parents
        return bool(layer)

    def as_lesson(self, title: str) -> Document:
        question = (
            f"What is in the queue after {DEQUEUES} dequeues? How many moves are needed to get "
            f"from {name_of(self.board.source)} to {name_of(self.board.destination)}?"
        )
        explanation = (
            f"The distance is {counted(self.distance, 'move')}, "
            f"and the board has {counted(self.path_count, 'shortest path')}. "
            f"After {DEQUEUES} dequeues the queue is {' '.join(map(name_of, self.queue))}."
        )
        lesson = Lesson(title, question, explanation, view="square")
        return Document(self.board, lesson)


Generate = Callable[[Dice, WorksheetRequest, int], Variant | None]  # One try, for this distance.


@dataclass
class _BoardSupply:
    """How the boards of one distance are generated, and how hard they should be."""

    generate: Generate
    sample: list[Variant]  # Generated to measure the usual effort. These boards are used first.
    usual_effort: Effort
    tries_left: int


def variants_for(request: WorksheetRequest) -> Work[list[Variant]]:
    """Find the boards. A larger count only adds to them, so a late sheet changes nobody else's."""
    dice = Dice(request.seed)
    supplies = {}
    for distance in reversed(request.distances):  # The farthest is the likeliest to be refused.
        supplies[distance] = yield from _board_supply(dice, request, distance)
    kept: list[Variant] = []
    for distance in _shuffled_distances(request):
        variant = yield from _next_variant(dice, request, distance, supplies[distance], kept)
        kept.append(variant)
    return kept


def _next_variant(
    dice: Dice, request: WorksheetRequest, distance: int, supply: _BoardSupply, kept: list[Variant]
) -> Work[Variant]:
    """Return one more board with this distance, or raise UserError if the tries run out.

    It must take the usual effort, and share no answer with a board that is already `kept`.
    `supply` has a sample of ready boards, a way to generate more, and the number of tries left.
    """
    while supply.tries_left:
        supply.tries_left -= 1
        # Use up the sample's boards before generating more.
        variant = supply.sample.pop() if supply.sample else supply.generate(dice, request, distance)
        share_done = len(kept) / request.count
        yield share_done
        if variant is None or not variant.effort.is_close_to(supply.usual_effort):
            continue
        if not any(variant.could_copy_from(other) for other in kept):
            return variant
    raise UserError(
        f"You asked for {request.count} boards, but only {len(kept)} could be made. There are too "
        f"few different {request.size} boards with a distance of {distance}. Each board must have "
        "a different grid and path, and all the boards must take about the same work to solve. "
        f"Ask for a larger board. You can also keep the random seed {request.seed}, and ask for "
        f"at most {len(kept)} boards."
    )


def _shuffled_distances(request: WorksheetRequest) -> list[int]:
    """Return a distance for each variant. Each is used equally often, in a random order."""
    dice = Dice(request.seed)
    unused: list[int] = []
    distances = []
    for _ in range(request.count):
        if not unused:
            unused = list(request.distances)
        distance = dice.pick(unused)
        unused.remove(distance)
        distances.append(distance)
    return distances


def _board_supply(dice: Dice, request: WorksheetRequest, distance: int) -> Work[_BoardSupply]:
    """Choose how to generate boards with this distance, and find their usual effort from a sample.

    Random barriers are tried first. If they seldom give the distance, boards are built around a
    long path instead. Raise UserError if neither gives any board.
    """
    rows, cols = request.shape
    max_tries = MAX_SQUARES_GENERATED // max(rows * cols, 50)  # Even a tiny board takes time.
    generate: Generate = _with_random_barriers
    sample = yield from _sample(partial(generate, dice, request, distance), RANDOM_BARRIER_TRIES)
    if len(sample) < SAMPLE_SIZE:
        try_long_path = partial(_around_a_long_path, dice, request, distance)
        if second_sample := (yield from _sample(try_long_path, max_tries)):
            generate = _around_a_long_path
            sample = second_sample
    if not sample:
        remedy = "fewer moves or a larger board" if distance > 1 else "a larger board"
        raise UserError(
            f"No suitable {request.size} board with a distance of {distance} could be made. "
            f"Ask for {remedy}."
        )
    return _BoardSupply(generate, sample, _usual_effort(sample), tries_left=max_tries)


def _sample(try_once: Callable[[], Variant | None], tries: int) -> Work[list[Variant]]:
    sample: list[Variant] = []
    for _ in range(tries):
        if variant := try_once():
            sample.append(variant)
        if len(sample) == SAMPLE_SIZE:
            break
        yield 0.0
    return sample


def _usual_effort(sample: list[Variant]) -> Effort:
    """Return the effort that most others are close to. If several tie, return the greatest."""
    efforts = [variant.effort for variant in sample]

    def count_similar(effort: Effort) -> int:
        return len([other for other in efforts if other.is_close_to(effort)])

    return max(efforts, key=lambda effort: (count_similar(effort), effort))


def _with_random_barriers(dice: Dice, request: WorksheetRequest, distance: int) -> Variant | None:
    sketch = _sketch(dice, request)
    distances = sketch.distances(sketch.source)
    candidates = [square for square, moves in distances.items() if moves == distance]
    return _variant(sketch, dice.pick(candidates), distances) if candidates else None


def _around_a_long_path(dice: Dice, request: WorksheetRequest, distance: int) -> Variant | None:
    """Make a long path, and block its shortcuts. Random barriers seldom force a long path."""
    sketch = _sketch(dice, request)
    path = _winding_path(sketch, dice, request, distance)
    if path is None:
        return None
    sketch.open.update(path)
    _block_shortcuts(sketch, path)
    return _variant(sketch, path[-1], sketch.distances(sketch.source))


def _winding_path(
    sketch: Sketch, dice: Dice, request: WorksheetRequest, moves: int
) -> list[Square] | None:
    """Return a random path of this many moves from the source, or None if it meets a dead end.

    It never goes to a square that an earlier move could have reached, as that would be a shortcut.
    """
    _, cols = request.shape
    path = [sketch.source]
    reachable_earlier = {sketch.source}
    for moves_left in reversed(range(moves)):
        options = [square for square in sketch.moves[path[-1]] if square not in reachable_earlier]
        # If every move goes right, leave a column free for each move that is still to come.
        usable_cols = cols - moves_left if request.moves == RIGHT else cols
        with_room = [(row, col) for row, col in options if col < usable_cols]
        if not with_room:
            return None
        path.append(dice.pick(with_room))
        reachable_earlier.update(options)
    return path


def _block_shortcuts(sketch: Sketch, path: list[Square]) -> None:
    """Add barriers until `path` is a shortest path.

    This is BFS from the source, except that the path's squares are given their distances first.
    A square gets a barrier if going through it would reach one of them in fewer moves than that.
    """
    distances = {square: moves for moves, square in enumerate(path)}
    for layer in count():
        layer_squares = [square for square in distances if distances[square] == layer]
        if not layer_squares:
            return
        # A square of the next layer reaches its neighbours in `layer + 2` moves. That is too soon
        # for a square of the path whose distance must be `layer + 3` or more.
        later_on_path = set(path[layer + 3 :])
        for current in layer_squares:
            for square in sketch.open_moves(current):
                if square in distances:
                    continue
                if later_on_path.intersection(sketch.moves[square]):  # It would be a shortcut.
                    sketch.open.discard(square)
                else:
                    distances[square] = layer + 1


def _sketch(dice: Dice, request: WorksheetRequest) -> Sketch:
    sketch = Sketch(dice, request.shape, BARRIER_PERCENT[request.moves], request.moves)
    if request.moves == RIGHT:  # The columns behind the knight would go to waste.
        row, col = sketch.source
        sketch.source = row, col % 2
        sketch.open.add(sketch.source)
    return sketch


def _variant(sketch: Sketch, destination: Square, distances: dict[Square, int]) -> Variant | None:
    variant = Variant(sketch.with_destination(destination), distances)
    # The window's search stops at the destination, so that must come after the queue asked for.
    suits = variant.effort.queue_length in QUEUE_LENGTHS and variant.effort.dequeues >= DEQUEUES
    return variant if suits else None
