"""Turns a code into its puzzle, by generating random boards until one suits the code's level.

A `Sketch` is a board that is still being built. The source's side of a board is the squares that
the knight can reach. The destination's side is the squares that have a path to the destination.

The numbers here were chosen to give good puzzles. Changing one, or the order of the random choices,
changes the board of every code in use. So give a new idea a new level or a new letter.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.activities.practice.codes import PuzzleCode
from game.board import KNIGHT, Board, Square
from game.board.sketch import Dice, Sketch, nearest

NO_PATH_PERCENT = 17  # Of the boards of a level that misleads.


class Dequeue(NamedTuple):
    """One step of BFS: it dequeues a square, and enqueues that square's unvisited neighbours."""

    current: Square
    queue_before: tuple[Square, ...]  # After the dequeue, but before anything is enqueued.
    visited: dict[Square, int]  # Every square that was enqueued earlier, with its distance.
    enqueued: tuple[Square, ...]

    @property
    def queue_after(self) -> tuple[Square, ...]:
        return self.queue_before + self.enqueued

    @property
    def visited_after(self) -> dict[Square, int]:
        return self.visited | dict.fromkeys(self.enqueued, self.visited[self.current] + 1)


def dequeues(board: Board) -> Iterator[Dequeue]:
    """Yield each step of BFS, until a step would enqueue the destination or empty the queue."""
    visited = {board.source: 0}
    queue = deque([board.source])
    while True:
        current = queue.popleft()
        neighbours = filter(board.is_open, board.moves.targets(current))
        enqueued = tuple(square for square in neighbours if square not in visited)
        step = Dequeue(current, queue_before=tuple(queue), visited=visited, enqueued=enqueued)
        if board.destination in enqueued or not step.queue_after:
            return
        yield step
        visited = step.visited_after
        queue.extend(enqueued)


class Puzzle(NamedTuple):
    board: Board
    asked: tuple[Dequeue, ...] = ()  # Only Be the queue has these.


class PathLevel(NamedTuple):
    summary: str
    shape: tuple[int, int]
    barrier_percent: int
    path_lengths: tuple[int, ...]
    misleads: bool = False  # Whether it is wrong to start by moving towards the destination.


class OpeningLevel(NamedTuple):
    summary: str
    shape: tuple[int, int]
    path_length: int  # In moves, once the right barrier is removed.
    min_decoys: int  # Other barriers that are a move from the knight's side.
    sides_shown: int  # 1 shows the knight's side, and 2 also shows the destination's side.


class QueueLevel(NamedTuple):
    summary: str
    shape: tuple[int, int]
    steps_skipped: range  # How many dequeues come before the questions.
    steps_asked: int
    guided: bool = False  # The moves are drawn, and the queue is printed.
    must_invite_mistakes: bool = False


PATH_LEVELS = {
    1: PathLevel("Short paths", (5, 5), 14, (2, 3)),
    2: PathLevel("Longer paths", (6, 6), 22, (4,)),
    3: PathLevel("Misleading boards, some with no path", (7, 7), 30, (5,), misleads=True),
    4: PathLevel("Long detours", (8, 8), 36, (7, 8), misleads=True),
}
OPENING_LEVELS = {
    1: OpeningLevel("With two hints", (4, 6), 4, 3, sides_shown=2),
    2: OpeningLevel("With one hint", (5, 7), 5, 5, sides_shown=1),
    3: OpeningLevel("With no hints", (5, 8), 6, 6, sides_shown=0),
    4: OpeningLevel("A larger board", (6, 10), 8, 9, sides_shown=0),
}
QUEUE_LEVELS = {
    1: QueueLevel("The moves and the queue are shown", (5, 5), range(1, 3), 1, guided=True),
    2: QueueLevel("Work out the queue yourself", (6, 6), range(2, 5), 1),
    3: QueueLevel("Two dequeues in a row", (7, 7), range(3, 8), 2, must_invite_mistakes=True),
    4: QueueLevel("Three dequeues in a row", (8, 8), range(6, 13), 3, must_invite_mistakes=True),
}
SOURCE_SIDE_SIZES = range(6, 21)  # Enough to look promising, but few enough to rule out by hand.
MIN_DESTINATION_SIDE = 4  # With fewer squares, it is obvious that there is no path.
MIN_QUEUE = 3  # With fewer squares in the queue, its front is easy to guess.
ALL_BARRIERS_PERCENT = 100
OPENING_BARRIER_PERCENT = 35
QUEUE_BARRIER_PERCENT = 16


def puzzle_for(code: PuzzleCode) -> Puzzle:
    """Return the puzzle that this code names. The same code always gives the same puzzle."""
    dice = code.dice()
    if code.letter == "W":  # The game Open a path.
        generate = partial(_opening_puzzle, dice, OPENING_LEVELS[code.level])
    elif code.letter == "Q":  # The game Be the queue.
        generate = partial(_queue_puzzle, dice, QUEUE_LEVELS[code.level])
    # The other game is Find a shortest path. On its harder levels, some boards have no path.
    elif PATH_LEVELS[code.level].misleads and dice.chance(NO_PATH_PERCENT):
        generate = partial(_no_path_puzzle, dice, PATH_LEVELS[code.level])
    else:
        generate = partial(_path_puzzle, dice, PATH_LEVELS[code.level])
    while True:
        if puzzle := generate():  # It is None if the board doesn't suit the level.
            return puzzle


def _path_puzzle(dice: Dice, level: PathLevel) -> Puzzle | None:
    """Make a random board for Find a shortest path. Return None if it doesn't suit the level.

    An obvious first move is one that lands nearest to the destination, in a straight line. If the
    level `misleads`, no obvious move may begin a shortest path. Otherwise all of them must.
    """
    sketch = Sketch(dice, level.shape, level.barrier_percent)
    distances = sketch.distances(sketch.source)
    first_moves = sketch.open_moves(sketch.source)
    candidates = [square for square in distances if distances[square] in level.path_lengths]
    if not candidates or len(first_moves) < 2:  # The student must have a choice of first moves.
        return None
    destination = dice.pick(candidates)
    moves_left = sketch.distances(destination)
    obvious_moves = nearest(first_moves, destination)
    begins_shortest_path = [moves_left[square] < distances[destination] for square in obvious_moves]
    suits = not any(begins_shortest_path) if level.misleads else all(begins_shortest_path)
    return Puzzle(sketch.with_destination(destination)) if suits else None


def _no_path_puzzle(dice: Dice, level: PathLevel) -> Puzzle | None:
    """Make a board that has no path. Return None if either of its sides has an unsuitable size.

    Random barriers would seldom cut a board in two. So this starts with barriers everywhere, and
    removes only those that don't open a path.
    """
    sketch = Sketch(dice, level.shape, ALL_BARRIERS_PERCENT)
    destination = dice.pick(sketch.squares)
    sketch.open.add(destination)

    def has_no_path() -> bool:
        return destination not in sketch.distances(sketch.source)

    if not has_no_path():  # The destination is on the source, or one move from it.
        return None
    # Remove barriers at random, down to this percentage, but put back any that opens a path.
    sketch.clear_while(dice, has_no_path, level.barrier_percent)
    source_side = sketch.distances(sketch.source)
    destination_side = sketch.distances(destination)
    if len(source_side) not in SOURCE_SIDE_SIZES or len(destination_side) < MIN_DESTINATION_SIDE:
        return None
    return Puzzle(sketch.with_destination(destination))


def _opening_puzzle(dice: Dice, level: OpeningLevel) -> Puzzle | None:
    """Make a board for Open a path. Return None if it doesn't suit the level.

    Dig a path through a board full of barriers, and block that path at one square, the `opening`.
    Then remove other barriers, as long as the `opening` stays the only answer.
    """
    sketch = Sketch(dice, level.shape, ALL_BARRIERS_PERCENT)
    path = _dig_path(sketch, dice, level.path_length)
    if path is None:
        return None
    destination = path[-1]
    opening = dice.pick(path[2:-2])  # One move from either end would be too easy to see.
    sketch.open.remove(opening)

    has_one_opening = partial(_is_only_opening, opening, sketch, destination)
    if not has_one_opening():
        return None
    sketch.clear_while(dice, has_one_opening, OPENING_BARRIER_PERCENT)
    board = sketch.with_destination(destination)

    # A decoy is a barrier that the knight could reach, but whose removal does not help.
    source_side = sketch.distances(sketch.source)
    decoys = sketch.barriers_one_move_from(source_side) - {opening}
    sketch.open.add(opening)  # Solve the puzzle, to check that its path has not become shorter.
    is_long_enough = sketch.distances(sketch.source)[destination] == level.path_length
    return Puzzle(board) if len(decoys) >= level.min_decoys and is_long_enough else None


def _is_only_opening(barrier: Square, sketch: Sketch, destination: Square) -> bool:
    """Tell whether there is no path, and only the removal of this barrier would open one."""
    source_side = sketch.distances(sketch.source)
    if destination in source_side:
        return False
    destination_side = sketch.distances(destination)
    beside_source_side = sketch.barriers_one_move_from(source_side)
    beside_destination_side = sketch.barriers_one_move_from(destination_side)
    return beside_source_side & beside_destination_side == {barrier}


def _dig_path(sketch: Sketch, dice: Dice, moves: int) -> list[Square] | None:
    """Remove barriers along a random path from the source. Return it, or None at a dead end."""
    path = [sketch.source]
    for _ in range(moves):
        here = path[-1]
        # A square that has another open neighbour would give the path a shortcut.
        onward = [
            square
            for square in sketch.moves[here]
            if square not in path and sketch.open_moves(square) == [here]
        ]
        if not onward:
            return None
        path.append(dice.pick(onward))
        sketch.open.add(path[-1])
    return path


def _queue_puzzle(dice: Dice, level: QueueLevel) -> Puzzle | None:
    """Make a board for Be the queue, and pick the consecutive steps of BFS to ask about.

    Return None if those steps would be too easy for the level.
    """
    sketch = Sketch(dice, level.shape, QUEUE_BARRIER_PERCENT)
    last_visited = list(sketch.distances(sketch.source))[-1]
    board = sketch.with_destination(last_visited)  # So BFS runs for as long as it can.
    skipped = dice.pick(level.steps_skipped)
    asked = tuple(dequeues(board))[skipped : skipped + level.steps_asked]
    has_short_queue = any(len(step.queue_after) < MIN_QUEUE for step in asked)
    if len(asked) < level.steps_asked or has_short_queue:
        return None
    # The first step must have an earlier queue, several squares to enqueue and a barrier to avoid.
    first = asked[0]
    meets_barrier = bool(sketch.barriers_one_move_from([first.current]))
    if not (first.queue_before and len(first.enqueued) >= 2 and meets_barrier):
        return None
    if level.must_invite_mistakes and not _invites_mistakes(first, board.destination):
        return None
    return Puzzle(board, asked)


def _invites_mistakes(step: Dequeue, destination: Square) -> bool:
    neighbours = KNIGHT.targets(step.current)
    has_queued_neighbour = any(square in step.queue_before for square in neighbours)
    is_front_nearest = step.queue_after[0] in nearest(step.queue_after, destination)
    return has_queued_neighbour and not is_front_nearest
