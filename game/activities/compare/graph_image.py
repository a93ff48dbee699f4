"""Draws the parts of a graph that stay still: its rows, its edges and its nodes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.activities.compare.graph_placement import FEW_EDGES, GraphPlacement
from game.board import Square, name_of
from game.picture.fonts import Face, Font
from game.picture.graphics import piece, shared
from game.picture.shades import WHITE, layer_colour, text_colour_on
from game.picture.shapes import CENTRE, Area, Box, Graphic, Graphics, Lines, Point, Shape, Text
from game.picture.style import DARK, LIGHT, Colour, mix
from game.runs.report import round_step
from game.runs.scene import typical_depth

LABEL_SIZE = 16
UNREACHABLE = "no path"  # the label of the row below the tree


class NodeStates(NamedTuple):
    """What decides the nodes' colours, which are those of their squares on the board."""

    visited: frozenset[Square]
    queued: frozenset[Square]
    queue_is_needed: bool  # False once the search has ended


@lru_cache(maxsize=2)  # hundreds of edges are too slow to draw in every frame
def graph_image(
    placement: GraphPlacement,
    squares: frozenset[Square],
    states: NodeStates,
    stresses_shortcuts: bool,
) -> Graphic:
    """Draw all the rows, the nodes of these squares, and the edges between those nodes."""
    area = Area(0, 0, round(placement.area.w), round(placement.area.h))
    placement = replace(placement, area=area)
    rows = sorted(set(map(placement.layout.row_of, placement.squares)))
    centres = {square: at for square, at in placement.centres.items() if square in squares}
    shapes: list[Shape] = [
        Box(area, placement.style.theme.panel),
        *_bands(placement, rows),
        *_labels(placement, rows),
        *_edges(placement, squares, stresses_shortcuts),
        nodes_at(placement, centres, states),
    ]
    return Graphic(round(area.w), round(area.h), shapes)


def _colour_of_row(placement: GraphPlacement, row: int) -> Colour:
    if row == placement.layout.tree_rows:
        return placement.style.theme.well
    return layer_colour(placement.style.theme, row, typical_depth(placement.layout.board))


def _bands(placement: GraphPlacement, rows: list[int]) -> Iterator[Box]:
    style = placement.style
    gap = min(style.px(4), placement.row_height * 0.1)
    for row in rows:
        top = row * placement.row_height + gap / 2
        band = Area(0, top, placement.area.w, placement.row_height - gap)
        colour = mix(_colour_of_row(placement, row), style.theme.panel, 0.75)
        yield Box(band, colour, radius=min(style.px(8), band.h / 3))


def _labels(placement: GraphPlacement, rows: list[int]) -> list[Text]:
    """Label as many rows as there is room for. A label may be taller than its row."""
    style = placement.style
    word = "layer" if placement.layout.has_layers else "depth"
    font = style.font(LABEL_SIZE, Face.MEDIUM)
    font = style.ruler.shrunk_to_fit("layer 00", font, placement.field.x)
    label_every = round_step(font.size * 1.6 / placement.row_height)
    margin = font.size * 0.6
    labels: list[Text] = []
    for row in reversed(rows):
        y = min(max((row + 0.5) * placement.row_height, margin), placement.area.h - margin)
        is_unreachable = row == placement.layout.tree_rows
        has_room = not labels or labels[-1].at[1] - y >= font.size
        if (is_unreachable or row % label_every == 0) and has_room:
            label = UNREACHABLE if is_unreachable else f"{word} {row}"
            labels.append(Text(label, (style.px(7), y), font, style.theme.quiet))
    return labels[::-1]


def _edges(
    placement: GraphPlacement, squares: frozenset[Square], stresses_shortcuts: bool
) -> list[Lines]:
    """Draw the tree's edges dark, and the others pale unless they are shortcuts to be stressed."""
    theme = placement.style.theme
    layout = placement.layout
    in_tree: list[list[Point]] = []
    shortcuts: list[list[Point]] = []
    others: list[list[Point]] = []
    for edge in filter(squares.issuperset, placement.edges):
        if edge in layout.tree_edges:
            in_tree += placement.strokes[edge]
        elif stresses_shortcuts and layout.could_be_a_shortcut(edge):
            shortcuts += placement.strokes[edge]
        else:
            others += placement.strokes[edge]
    width = min(max(placement.node_size[1] / 12, 1.3), 3.6)
    shortcut_width = width * 1.5 if len(layout.edges) <= FEW_EDGES else width
    return [
        Lines(others, mix(theme.quiet, theme.panel, 0.45), width * 0.75),
        Lines(shortcuts, theme.placed, shortcut_width),
        Lines(in_tree, mix(theme.quiet, theme.text, 0.3), width),
    ]


def nodes_at(
    placement: GraphPlacement, centres: Mapping[Square, Point], states: NodeStates
) -> Graphics:
    """Draw a node for each of these squares, wherever its centre now is."""
    board = placement.layout.board
    pieces = {board.source: board.moves.piece, board.destination: "destination"}
    placed: list[tuple[Graphic, Point]] = []
    for square, centre in centres.items():
        face, rim = _node_colours(placement, square, states)
        piece_name = pieces.get(square, "")
        node = _node(placement.node_size, face, rim, name_of(square), placement.font, piece_name)
        placed += node.at(centre).placed
    return Graphics(placed)


def _node_colours(
    placement: GraphPlacement, square: Square, states: NodeStates
) -> tuple[Colour, Colour]:
    """Return the colours of a node's face and of its rim."""
    theme = placement.style.theme
    if square in states.queued and states.queue_is_needed:
        return theme.frontier, theme.frontier_edge
    if square in states.queued or square not in states.visited:
        return theme.well, theme.quiet
    face = _colour_of_row(placement, placement.layout.depths[square])
    return face, mix(face, theme.text, 0.35)


@shared
def _node(
    size: tuple[int, int], face: Colour, rim: Colour, name: str, font: Font | None, piece_name: str
) -> Graphic:
    """Draw a node with its piece if it has one, or else with its name if there is a font."""
    width, height = size
    whole = Area(0, 0, width, height)
    shapes: list[Shape] = [Box(whole, face, height * 0.24, rim, 1)]
    text_colour = text_colour_on(face)
    if piece_name:
        theme = DARK if text_colour == WHITE else LIGHT
        shapes.append(piece(piece_name, round(height * 1.15), theme).at(whole.centre))
    elif font:
        shapes.append(Text(name, whole.centre, font, text_colour, CENTRE))
    return Graphic(width, height, shapes)
