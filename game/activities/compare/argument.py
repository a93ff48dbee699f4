"""The steps of the proof that no path is shorter, worded for one real board.

    1. Each visited square has a layer, which is 1 more than its parent's.
    2. When BFS dequeues a square, it enqueues every neighbour that is not yet visited. So no move
       from a visited square goes down more than one layer.
    3. So a path to layer d needs d moves, and the parents give one that has exactly d.

With no path, step 2 shows that no move leads from a visited square to an unvisited one.
The example is the square on which step 2 is shown. `counted(3, "move")` gives the text "3 moves".
"""

from enum import Enum, auto
from itertools import chain, islice
from typing import NamedTuple

from game.board import Board, Square, counted, name_of
from game.search import UNREACHED
from game.search.layers import LayerSearch

MAX_CANDIDATES = 60  # for the example


class Topic(Enum):
    """What a step of the proof is about."""

    CLAIM = auto()
    LAYERS = auto()
    UNVISITED_NEIGHBOURS = auto()
    VISITED_NEIGHBOURS = auto()
    EVERY_MOVE = auto()
    AT_LEAST = auto()
    PARENTS = auto()
    OUT_OF_REACH = auto()
    CONCLUSION = auto()


class ProofStep(NamedTuple):
    topic: Topic
    headline: str
    sentence: str


class ExampleSquare(NamedTuple):
    """A square, and its neighbours as they were when BFS dequeued it."""

    square: Square
    layer: int
    unvisited: tuple[Square, ...]
    visited: tuple[Square, ...]


def example_of(board: Board, search: LayerSearch) -> ExampleSquare | None:
    """Return the best example among the first squares that a finished search dequeued.

    Return None if none of them had an unvisited neighbour.
    """
    distance = int(search.distances[board.destination])
    # BFS stops at the destination, so only the layers before the destination's are fully dequeued.
    dequeued_layers = search.depth if distance == UNREACHED else distance
    # The search stores each square as one number, its index.
    indices = chain.from_iterable(search.layer(layer) for layer in range(dequeued_layers))
    squares = [search.square(int(index)) for index in islice(indices, MAX_CANDIDATES)]
    examples = [_with_neighbours(board, search, square) for square in squares]
    usable = [example for example in examples if example.unvisited]
    return max(usable, key=lambda example: _usefulness(example, search), default=None)


def _usefulness(example: ExampleSquare, search: LayerSearch) -> tuple[bool, ...]:
    """Return which cases of the proof an example can show, with the most important first."""
    has_visited_neighbours = bool(example.visited)
    has_a_layer_to_skip = example.layer + 2 < search.depth
    has_visited_in_next_layer = any(search.distances[n] > example.layer for n in example.visited)
    enqueues_several = len(example.unvisited) > 1
    return has_visited_neighbours, has_a_layer_to_skip, has_visited_in_next_layer, enqueues_several


def _with_neighbours(board: Board, search: LayerSearch, square: Square) -> ExampleSquare:
    layer = int(search.distances[square])
    unvisited = []
    visited = []
    for neighbour in filter(board.is_open, board.moves.targets(square)):
        if search.distances[neighbour] == layer + 1 and search.parent(neighbour) == square:
            unvisited.append(neighbour)
        else:
            visited.append(neighbour)
    return ExampleSquare(square, layer, tuple(unvisited), tuple(visited))


def proof_steps(
    board: Board, distance: int, example: ExampleSquare | None, has_graph: bool
) -> list[ProofStep]:
    """Return the steps of the proof that the destination's `distance` is correct.

    `has_graph` says whether the board is also drawn as a graph, which changes the wording.
    """
    if distance == UNREACHED:
        return _steps_for_no_path(board, example, has_graph)
    moves = counted(distance, "move")
    claim = f"BFS found this path of {moves}. Could there be a shorter one?"
    steps = [ProofStep(Topic.CLAIM, "Is any path shorter?", claim), _layers_step(has_graph)]
    if example is None:  # The source is the destination, so BFS dequeued no other square.
        sentence = "The destination is the source, in layer 0. No path has fewer than 0 moves."
        return [*steps, ProofStep(Topic.CONCLUSION, "No path is shorter", sentence)]

    steps.append(_unvisited_neighbours_step(example))
    if example.visited:
        steps.append(_visited_neighbours_step(example))
    advances = "goes down" if has_graph else "advances"
    every_move = (
        "The same is true for every visited square. So a move from a visited square can never "
        "skip a layer."
    )
    at_least = (
        f"A path starts in layer 0, and each move {advances} at most one layer. "
        f"The destination is in layer {distance:,}, so every path to it has at least {moves}."
    )
    parents = (
        "BFS reached each square from a square in the layer before. "
        f"Following those moves gives a path of exactly {moves}, such as this one."
    )
    conclusion = f"No path to the destination has fewer than {moves}."
    return [
        *steps,
        ProofStep(Topic.EVERY_MOVE, "At most one layer for each move", every_move),
        ProofStep(Topic.AT_LEAST, f"At least {moves}", at_least),
        ProofStep(Topic.PARENTS, f"Exactly {moves}", parents),
        ProofStep(Topic.CONCLUSION, "No path is shorter", conclusion),
    ]


def _steps_for_no_path(
    board: Board, example: ExampleSquare | None, has_graph: bool
) -> list[ProofStep]:
    """Return the steps of the proof that no path reaches the destination."""
    claim = "BFS found no path to the destination. Could it have missed one?"
    steps = [ProofStep(Topic.CLAIM, "Is there really no path?", claim), _layers_step(has_graph)]
    if example:  # there is none if the source has no legal move
        steps.append(_unvisited_neighbours_step(example))
    every_move = (
        "BFS dequeued every visited square. Each time, it marked all the square's neighbours as "
        "visited. So no move leads from a visited square to an unvisited one."
    )
    reason = "is a barrier" if board.barriers[board.destination] else "was never visited"
    out_of_reach = (
        "Every path starts at the source, which is visited. So a path can use only visited "
        f"squares. The destination {reason}."
    )
    return [
        *steps,
        ProofStep(Topic.EVERY_MOVE, "No move leads to an unvisited square", every_move),
        ProofStep(Topic.OUT_OF_REACH, "The destination is out of reach", out_of_reach),
        ProofStep(Topic.CONCLUSION, "There is no path", "No path reaches the destination."),
    ]


def _layers_step(has_graph: bool) -> ProofStep:
    start = "Let BFS run until its queue is empty."
    if has_graph:
        graph = "Here is the board as a graph. Each layer has a row, and each line is a legal move."
        return ProofStep(Topic.LAYERS, "The board as a graph", f"{start} {graph}")
    numbers = (
        "This board is too large to draw as a graph, so look at the numbers. "
        "Each visited square shows its layer."
    )
    return ProofStep(Topic.LAYERS, "The layers", f"{start} {numbers}")


def _unvisited_neighbours_step(example: ExampleSquare) -> ProofStep:
    name = name_of(example.square)
    neighbours = counted(len(example.unvisited), "unvisited neighbour")
    sentence = (
        f"Look at {name}, in layer {example.layer:,}. When BFS dequeued this square, "
        f"it put the square's {neighbours} in layer {example.layer + 1:,}."
    )
    return ProofStep(Topic.UNVISITED_NEIGHBOURS, "Unvisited neighbours", sentence)


def _visited_neighbours_step(example: ExampleSquare) -> ProofStep:
    name = name_of(example.square)
    others = "neighbour of {} was" if len(example.visited) == 1 else "neighbours of {} were"
    sentence = (
        f"The other {others.format(name)} already visited. BFS finds the "
        f"layers in order. So when BFS dequeued {name}, every visited square was in layer "
        f"{example.layer + 1:,} or earlier."
    )
    return ProofStep(Topic.VISITED_NEIGHBOURS, "Visited neighbours", sentence)
