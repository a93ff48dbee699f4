"""Why no path is shorter, as a few steps about one real board.

    1. Each square has a layer: BFS gave it 1 more than that of the square that found it.
    2. When BFS takes a square, it queues every neighbour that was not queued already. So no move
       goes down more than one layer.
    3. So a route to layer d needs d moves, and the parents give one that has d.

With no path, step 2 shows that no move leaves the squares that have a layer.
"""

from enum import Enum, auto
from typing import NamedTuple

from game.board import Board, Square, counted, name_of
from game.search import UNREACHED
from game.search.layers import LayerSearch

MOST_CANDIDATES = 60  # for the example


class Point(Enum):
    """What a step of the argument is about."""

    CLAIM = auto()
    LAYERS = auto()
    NEW_NEIGHBOURS = auto()
    OLD_NEIGHBOURS = auto()
    EVERY_MOVE = auto()
    AT_LEAST = auto()
    PARENTS = auto()
    OUT_OF_REACH = auto()
    CHALLENGE = auto()


class Step(NamedTuple):
    point: Point
    headline: str
    sentence: str


class Example(NamedTuple):
    """A square, and what BFS found one move away when it took it."""

    square: Square
    layer: int
    new: tuple[Square, ...]
    old: tuple[Square, ...]


def example_of(board: Board, search: LayerSearch) -> Example | None:
    """Pick a square that had both kinds of neighbour, if any did. The search must have ended."""
    distance = int(search.distances[board.destination])
    # The real search stops at the flag, so only squares of earlier layers were surely taken.
    layers = range(search.depth if distance == UNREACHED else distance)
    examples: list[Example] = []
    for layer in layers[:MOST_CANDIDATES]:
        for index in search.layer(layer)[: MOST_CANDIDATES - len(examples)].tolist():
            examples.append(_example(board, search, search.square(index), layer))

    def worth(example: Example) -> tuple[bool, bool, bool, int]:
        has_room_to_fail = example.layer + 2 < search.depth
        has_a_rival = any(search.distances[other] > example.layer for other in example.old)
        return (
            bool(example.new and example.old),
            has_room_to_fail,
            has_a_rival,
            min(len(example.new), 2),
        )

    return max((each for each in examples if each.new), key=worth, default=None)


def _example(board: Board, search: LayerSearch, square: Square, layer: int) -> Example:
    new = []
    old = []
    for target in filter(board.is_open, board.moves.targets(square)):
        is_its_child = search.distances[target] == layer + 1 and search.parent(target) == square
        if is_its_child:
            new.append(target)
        else:
            old.append(target)
    return Example(square, layer, tuple(new), tuple(old))


def argument(board: Board, distance: int, example: Example | None, hangs: bool) -> list[Step]:
    """`hangs` is whether the board is drawn hanging. If not, the numbers on its squares serve."""
    if distance == UNREACHED:
        return _for_no_path(board, example, hangs)
    moves = counted(distance, "move")
    steps = [
        Step(Point.CLAIM, "Why not shorter?", f"BFS says {moves}. Could any route take fewer?"),
        _layers(hangs, has_path=True),
    ]
    if example:
        steps += _steps_on(example)
        steps += [_every_move(hangs), _at_least(distance, hangs), _parents(distance)]
    else:
        sentence = "The flag is on the source, in layer 0. No route has fewer than 0 moves."
        steps.append(Step(Point.PARENTS, "Exactly 0", sentence))
    challenge = f"Try to beat {moves}: click the rings to draw any route that you like."
    return [*steps, Step(Point.CHALLENGE, "None is shorter", challenge)]


def _layers(hangs: bool, has_path: bool) -> Step:
    start = "Let BFS empty its queue: it never rewrites a layer."
    if not has_path:
        start = "BFS ran until its queue was empty."
    if hangs:
        return Step(
            Point.LAYERS,
            "Hang it in layers",
            f"{start} Hang each square "
            "one layer below the square that found it. Each line is a move.",
        )
    return Step(
        Point.LAYERS,
        "Read the numbers",
        f"This board is too large to hang. {start} "
        "Each square's layer is 1 more than that of the square that found it.",
    )


def _steps_on(example: Example) -> list[Step]:
    name = name_of(example.square)
    layer = example.layer
    headline = f"Look at {name}"
    found = counted(len(example.new), "new square")
    steps = [
        Step(
            Point.NEW_NEIGHBOURS,
            headline,
            f"When BFS took {name}, of layer {layer:,}, it tried every move from there. "
            f"It found {found}, for layer {layer + 1:,}.",
        )
    ]
    if example.old:
        steps.append(
            Step(
                Point.OLD_NEIGHBOURS,
                headline,
                "Its other moves go to old squares, queued before. Layers leave the queue in "
                f"order, so nothing past layer {layer + 1:,} was queued yet.",
            )
        )
    return steps


def _every_move(hangs: bool) -> Step:
    if hangs:
        rule = "every move lands in a layer, at most one down"
    else:
        rule = "every move lands on a number, at most 1 higher"
    return Step(
        Point.EVERY_MOVE,
        "One layer a move",
        "Every square that has a layer d was taken. Its new neighbours got d + 1, and old ones "
        f"had that or less. So {rule}.",
    )


def _at_least(distance: int, hangs: bool) -> Step:
    pace = "goes down at most one layer a move" if hangs else "gains at most 1 a move"
    return Step(
        Point.AT_LEAST,
        f"At least {distance:,}",
        f"The flag is in layer {distance:,}. Any route starts in layer 0 and {pace}, "
        f"so it needs at least {counted(distance, 'move')}.",
    )


def _parents(distance: int) -> Step:
    return Step(
        Point.PARENTS,
        f"Exactly {distance:,}",
        "A square's parent, which found it, is one move and one layer before it. "
        f"So the parents give a route of just {counted(distance, 'move')}: a shortest one.",
    )


def _for_no_path(board: Board, example: Example | None, hangs: bool) -> list[Step]:
    reached = "what hangs" if hangs else "the numbered squares"
    steps = [
        Step(
            Point.CLAIM, "Why no path?", "BFS says that there is no path. Could it have missed one?"
        ),
        _layers(hangs, has_path=False),
    ]
    if example:
        steps += _steps_on(example)[:1]
    steps.append(
        Step(
            Point.EVERY_MOVE,
            "No way out",
            "BFS tried every move from every square that it queued, and queued whatever was new. "
            f"So no move leaves {reached}.",
        )
    )
    flag = "is on a barrier" if board.barriers[board.destination] else "has no layer"
    return [
        *steps,
        Step(
            Point.OUT_OF_REACH,
            "No path",
            f"A route starts on the source, so it never leaves {reached}. "
            f"The flag {flag}, so no route gets there.",
        ),
        Step(
            Point.CHALLENGE,
            "No route gets there",
            "Click the rings to draw any route that you like.",
        ),
    ]
