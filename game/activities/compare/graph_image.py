"""Draws the parts of a graph that stay still: its rows, its edges and its nodes.

Each square of the board is a node, and each layer is a row. A `GraphPlacement` says where they go,
in pixels. The tree is made of the edges that join a square to its parent. A shortcut is any other
edge that a path could use. A `Graphic` is a group of shapes, and `at` centres it on a point.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.activities.compare.graph_placement import FEW_EDGES, GraphPlacement
from game.board import Square, name_of
from game.picture.fonts import Face, Font
from game.picture.graphics import cached_graphic, piece
from game.picture.shades import WHITE, layer_colour, text_colour_on
from game.picture.shapes import CENTRE, Area, Box, Graphic, Graphics, Lines, Point, Shape, Text
from game.picture.style import DARK, LIGHT, Colour, mix
from game.runs.report import round_up_to_1_2_5
from game.runs.scene import typical_depth

LABEL_SIZE = 16
UNREACHABLE = "no path"  # the label of the row below the tree
LABEL_SPACING = 1.6  # the least distance between two numbered labels, in font sizes
LABEL_MARGIN = 0.6  # from the middle of a label to the top or bottom edge, in font sizes
EDGE_WIDTH = 1 / 12  # this and the next two are shares of a node's height
CORNER_RADIUS = 0.24
PIECE_SIZE = 1.15
THINNEST_EDGE = 1.3
THICKEST_EDGE = 3.6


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
    highlights_shortcuts: bool,
) -> Graphic:
    """Draw every row, but only the nodes of `squares` and the edges between those nodes.

    `squares` is all of `placement.squares`, except any whose nodes are still flying into place.
    """
    # A graphic has its own coordinates, which start from (0, 0).
    area = Area(0, 0, round(placement.area.w), round(placement.area.h))
    placement = replace(placement, area=area)
    rows = sorted(set(map(placement.layout.row_of, placement.squares)))
    centres = {square: at for square, at in placement.centres.items() if square in squares}
    shapes: list[Shape] = [
        Box(area, placement.style.theme.panel),
        *_row_backgrounds(placement, rows),
        *_labels(placement, rows),
        *_edges(placement, squares, highlights_shortcuts),
        nodes_at(placement, centres, states),
    ]
    return Graphic(round(area.w), round(area.h), shapes)


def _colour_of_row(placement: GraphPlacement, row: int) -> Colour:
    if row == placement.layout.tree_rows:
        return placement.style.theme.sunken
    return layer_colour(placement.style.theme, row, typical_depth(placement.layout.board))


def _row_backgrounds(placement: GraphPlacement, rows: list[int]) -> Iterator[Box]:
    style = placement.style
    gap = min(style.px(4), placement.row_height * 0.1)
    for row in rows:
        top = row * placement.row_height + gap / 2
        band = Area(0, top, placement.area.w, placement.row_height - gap)
        colour = mix(_colour_of_row(placement, row), style.theme.panel, 0.75)
        yield Box(band, colour, radius=min(style.px(8), band.h / 3))


def _labels(placement: GraphPlacement, rows: list[int]) -> list[Text]:
    """Return labels such as "layer 3" for the left edge. Thin rows can't all have one."""
    style = placement.style
    word = "layer" if placement.layout.has_layers else "depth"
    font = style.font(LABEL_SIZE, Face.MEDIUM)
    width_left_of_nodes = placement.nodes_area.x
    font = style.ruler.shrunk_to_fit("layer 00", font, room=width_left_of_nodes)
    label_every = round_up_to_1_2_5(font.size * LABEL_SPACING / placement.row_height)
    margin = font.size * LABEL_MARGIN
    labels: list[Text] = []
    y_of_label_below = math.inf
    for row in reversed(rows):  # from the bottom, so that the unreachable row always has its label
        middle = (row + 0.5) * placement.row_height
        y = min(max(middle, margin), placement.area.h - margin)
        is_unreachable = row == placement.layout.tree_rows  # Unreachable squares share a last row.
        wants_label = is_unreachable or row % label_every == 0
        is_clear_of_label_below = y_of_label_below - y >= font.size
        if wants_label and is_clear_of_label_below:
            label = UNREACHABLE if is_unreachable else f"{word} {row}"
            labels.append(Text(label, (style.px(7), y), font, style.theme.quiet))
            y_of_label_below = y
    return labels[::-1]


def _edges(
    placement: GraphPlacement, squares: frozenset[Square], highlights_shortcuts: bool
) -> list[Lines]:
    """Draw the edges between `squares`: dark in the tree, orange if highlighted, or else pale."""
    theme = placement.style.theme
    layout = placement.layout
    in_tree: list[list[Point]] = []  # Each is a list of strokes, and a stroke is a list of points.
    shortcuts: list[list[Point]] = []
    others: list[list[Point]] = []
    edges = [(start, end) for start, end in placement.edges if start in squares and end in squares]
    for edge in edges:
        if edge in layout.tree_edges:
            in_tree += placement.strokes[edge]
        elif highlights_shortcuts and layout.could_be_a_shortcut(edge):
            shortcuts += placement.strokes[edge]
        else:
            others += placement.strokes[edge]
    width = min(max(placement.node_height * EDGE_WIDTH, THINNEST_EDGE), THICKEST_EDGE)
    has_room_for_thick_lines = len(layout.edges) <= FEW_EDGES
    shortcut_width = width * 1.5 if has_room_for_thick_lines else width
    pale = mix(theme.quiet, theme.panel, 0.45)
    dark = mix(theme.quiet, theme.text, 0.3)
    orange = theme.placed
    return [
        Lines(others, pale, width * 0.75),
        Lines(shortcuts, orange, shortcut_width),
        Lines(in_tree, dark, width),
    ]


def nodes_at(
    placement: GraphPlacement, centres: Mapping[Square, Point], states: NodeStates
) -> Graphics:
    """Draw a node for each square in `centres`. The source and the destination show a piece."""
    board = placement.layout.board
    pieces = {board.source: board.moves.piece, board.destination: "destination"}
    placed: list[tuple[Graphic, Point]] = []
    for square, centre in centres.items():
        fill, border = _node_colours(placement, square, states)
        piece_name = pieces.get(square)
        node = _node(placement.node_size, fill, border, name_of(square), placement.font, piece_name)
        placed += node.at(centre).placed  # a list of one (graphic, top left corner)
    return Graphics(placed)


def _node_colours(
    placement: GraphPlacement, square: Square, states: NodeStates
) -> tuple[Colour, Colour]:
    theme = placement.style.theme
    if square in states.queued and states.queue_is_needed:
        return theme.frontier, theme.frontier_edge
    if square in states.queued or square not in states.visited:
        return theme.sunken, theme.quiet
    fill = _colour_of_row(placement, placement.layout.depths[square])
    return fill, mix(fill, theme.text, 0.35)


@cached_graphic
def _node(
    size: tuple[int, int],
    fill: Colour,
    border: Colour,
    name: str,
    font: Font | None,
    piece_name: str | None,
) -> Graphic:
    """Draw one node: a rounded box that holds a piece, such as the knight, or else the name.

    `font` is None if the node is too small for a name.
    """
    width, height = size
    whole = Area(0, 0, width, height)
    shapes: list[Shape] = [Box(whole, fill, radius=height * CORNER_RADIUS, edge=border)]
    text_colour = text_colour_on(fill)
    if piece_name:
        theme = DARK if text_colour == WHITE else LIGHT  # The theme DARK has pale pieces.
        shapes.append(piece(piece_name, round(height * PIECE_SIZE), theme).at(whole.centre))
    elif font:
        shapes.append(Text(name, whole.centre, font, text_colour, CENTRE))
    return Graphic(width, height, shapes)
