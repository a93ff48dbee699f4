"""From a request to its boards: they are drawn at random, and those that suit are kept.

A seed must give the same boards for good and on any machine. So this throws only the dice of
`practice/sketch.py`, and gives up after a number of tries, never after a time. Any change to
these numbers or to `Effort` changes the boards of every seed that a teacher has noted.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product

from game.board import RIGHT, BoardError, MoveSet, Square
from game.search.work import Work
from game.state.practice.sketch import Dice, Sketch
from game.state.wording import counted
from game.state.worksheets.request import Request
from game.state.worksheets.variant import DEQUEUES, Variant

PERCENT = 25  # of barriers
WAITING = range(2, 11)  # squares in the queue: enough to have an order, and few enough for a line
SAMPLE = 60  # boards, to learn how much work is usual
SCATTER_TRIES = 600  # if chance can't fill the sample in these, the distance needs a tunnel
PATIENCE = 1_000_000  # squares drawn in all, which takes a second or two

Draw = Callable[[Dice, Request], Variant | None]


def variants_for(request: Request) -> Work[list[Variant]]:
    """A larger count only adds boards, so a late student's sheet changes nobody else's."""
    dice, (rows, cols) = Dice(request.seed), request.shape
    tries = PATIENCE // max(rows * cols, 50)
    draw: Draw = _scattered
    sample = yield from _sample(draw, dice, request, SCATTER_TRIES)
    if len(sample) < SAMPLE and (dug := (yield from _sample(_tunnelled, dice, request, tries))):
        draw, sample = _tunnelled, dug
    if not sample:
        raise BoardError(_none_found(request))
    efforts = [variant.effort for variant in sample]
    usual = max(efforts, key=lambda one: (sum(other.is_close_to(one) for other in efforts), one))
    kept: list[Variant] = []
    for _ in range(tries):
        variant = sample.pop() if sample else draw(dice, request)
        is_fair = variant and variant.effort.is_close_to(usual)
        if variant and is_fair and not any(map(variant.could_copy_from, kept)):
            kept.append(variant)
            if len(kept) == request.count:
                return kept
        yield len(kept) / request.count
    raise BoardError(
        f"Only {counted(len(kept), 'different board')} of {request.size} with a distance of "
        f"{request.distance} turned up, not {request.count}. Boards count as different only if "
        "one student can't copy another's path or grid, and all must take about the same work. "
        f"Ask for at most {len(kept)} with seed {request.seed}, or for a larger board."
    )


def _none_found(request: Request) -> str:
    fewer = "fewer moves or " if request.distance > 1 else ""
    return (
        f"No {request.size} board turned up that takes {counted(request.distance, 'move')} and "
        f"has a queue to ask about after {DEQUEUES} dequeues. Ask for {fewer}a larger board."
    )


def _sample(draw: Draw, dice: Dice, request: Request, tries: int) -> Work[list[Variant]]:
    sample: list[Variant] = []
    for _ in range(tries):
        if variant := draw(dice, request):
            sample.append(variant)
            if len(sample) == SAMPLE:
                break
        yield 0.0
    return sample


def _scattered(dice: Dice, request: Request) -> Variant | None:
    sketch = _sketch(dice, request)
    distances = sketch.distances(sketch.source)
    flags = [square for square, far in distances.items() if far == request.distance]
    return _variant(sketch, dice.pick(flags), distances, request) if flags else None


def _tunnelled(dice: Dice, request: Request) -> Variant | None:
    """Chance seldom makes a long way round. So lay one, and bar whatever would be a short cut."""
    sketch = _sketch(dice, request)
    route, passed_by = [sketch.source], {sketch.source}
    for moves_left in reversed(range(request.distance)):
        onward = [square for square in sketch.moves[route[-1]] if square not in passed_by]
        columns = request.shape[1] - moves_left * (request.moves == RIGHT)  # one for each move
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
        for square in (end for start in starts for end in sketch.jumps(start) if end not in far):
            if any(far.get(end, 0) > layer + 2 for end in sketch.moves[square]):
                sketch.open.discard(square)
            else:
                far[square] = layer + 1
    return _variant(sketch, route[-1], sketch.distances(sketch.source), request)


def _sketch(dice: Dice, request: Request) -> Sketch:
    sketch = Sketch(dice, request.shape, PERCENT)
    sketch.moves = _moves_within(request.shape, request.moves)
    if request.moves == RIGHT:  # or the columns behind the knight would go to waste
        sketch.source = sketch.source[0], sketch.source[1] % 2
        sketch.open.add(sketch.source)
    return sketch


def _variant(
    sketch: Sketch, flag: Square, distances: dict[Square, int], request: Request
) -> Variant | None:
    variant = Variant(replace(sketch.with_flag(flag), moves=request.moves), distances)
    # The queue is asked for before the flag leaves it, so the window's search gets there too.
    suits = variant.effort.waiting in WAITING and variant.effort.before_flag >= DEQUEUES
    return variant if suits else None


@cache
def _moves_within(shape: tuple[int, int], moves: MoveSet) -> dict[Square, list[Square]]:
    squares = dict.fromkeys(product(range(shape[0]), range(shape[1])))
    return {start: [end for end in moves.targets(start) if end in squares] for start in squares}
