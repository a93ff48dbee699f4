"""Marked squares seen close up, on a board too large to see them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from game.board import Square, name_of
from game.picture.board import board_shapes
from game.picture.fonts import Face
from game.picture.markers import piece_areas
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Clipped, Lines, Point, Shape, Text
from game.picture.style import Style
from game.picture.tones import ink_of
from game.state.report import Tone
from game.state.scene import Mark, Scene, Tag

WORTH_A_LOOK = (Mark.DAMAGE, Mark.MEETING, Mark.CURRENT)
MOST = 2
SIDE = 5  # squares, which holds every move from the middle one
WIDEST, NARROWEST = 230, 120
CAPTION, PAD, RING = 38, 8, 36


class CloseUp(NamedTuple):
    square: Square
    card: Area
    shapes: list[Shape]


def close_ups(style: Style, placement: Placement, scene: Scene) -> Iterator[CloseUp]:
    """A card for each marked square, in a corner of the view, with a line to where it lies."""
    marked = [square for square, mark in scene.marks.items() if mark in WORTH_A_LOOK]
    view, taller = placement.view, style.px(CAPTION - PAD)
    w = int(min(style.px(WIDEST), view.w * 0.43, view.h * 0.49 - taller))
    if placement.detailed or len(marked) > MOST or w < style.px(NARROWEST):
        return
    corners = product((view.right - w, view.x), (view.y, view.bottom - w - taller))
    free = [Area(x, y, w, w + taller) for x, y in corners]
    rings = {square: placement.area(square, style.px(RING)) for square in sorted(marked)}
    pieces = piece_areas(placement, scene.board.source, scene.board.destination)
    kept_clear = [*rings.values(), *pieces.values()]
    for square in filter(placement.shows, rings):
        card = min(
            free, key=lambda corner: _cost(corner, rings[square], kept_clear, placement.extent)
        )
        free.remove(card)
        end = _nearest(card, rings[square].centre)
        leader = Lines([(_nearest(rings[square], end), end)], style.theme.quiet, style.px(2))
        yield CloseUp(square, card, [leader, *_card(style, card, scene, square)])


def without_tags(scene: Scene, squares: list[Square]) -> Scene:
    """A close-up's caption takes the place of its square's tag."""
    return replace(scene, tags={s: tag for s, tag in scene.tags.items() if s not in squares})


def _cost(
    card: Area, ring: Area, kept_clear: list[Area], board: Area
) -> tuple[bool, bool, bool, float]:
    """Best is a corner that hides no mark or piece, then none of the board or its row numbers."""
    hides_a_mark = any(map(card.touches, kept_clear))
    rise = abs(ring.centre[1] - card.centre[1])
    return hides_a_mark, card.touches(board), card.x < board.x, rise


def _nearest(area: Area, to: Point) -> Point:
    return min(max(to[0], area.x), area.right), min(max(to[1], area.y), area.bottom)


def _card(style: Style, card: Area, scene: Scene, square: Square) -> Iterator[Shape]:
    theme, room = style.theme, card.w - 2 * style.px(PAD)
    yield Box(card, theme.panel, style.px(12), theme.quiet, style.px(1.5))
    text, tone = scene.tags.get(square) or Tag(name_of(square), Tone.PLAIN)
    font = style.ruler.shrunk_to_fit(text, style.font(20 * style.text_scale, Face.BOLD), room)
    middle = card.centre[0]
    yield Text(text, (middle, card.y + style.px(CAPTION) / 2), font, ink_of(theme, tone), CENTRE)

    shape, cell = scene.board.shape, int(room // SIDE)
    rows, cols = (min(SIDE, side) for side in shape)
    view = Area.around((middle, card.y + style.px(CAPTION) + room / 2), cols * cell, rows * cell)
    top = min(max(square[0] - SIDE // 2, 0), shape[0] - rows)
    left = min(max(square[1] - SIDE // 2, 0), shape[1] - cols)
    inside = style._replace(scale=min(style.scale, cell / 40), text_scale=1)  # so that tags show
    origin = int(view.x) - left * cell, int(view.y) - top * cell
    near = Placement(view, shape, cell, *origin, inside.scale)
    shapes = board_shapes(inside, near, without_tags(scene, [square]))
    but_axes = [shape for shape in shapes if not isinstance(shape, Text)]
    yield Clipped(view.grown(2), but_axes)
