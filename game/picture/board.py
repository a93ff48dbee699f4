"""A scene as shapes, in the order of drawing, with close-ups for a board seen from afar."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from game.board import Square, name_of
from game.picture.arrows import dots_on, move_arrows, path_shapes
from game.picture.colour_field import ColourField, two_frontiers
from game.picture.fonts import Face
from game.picture.markers import BADGE, marks, piece_areas, pieces, ripple
from game.picture.motion import STILL, Motion, confetti, partway
from game.picture.placement import Placement, axes
from game.picture.shapes import CENTRE, Area, Box, Clipped, Lines, Point, Shape, Text
from game.picture.style import Style, ink_of, mix
from game.picture.tags import tags
from game.picture.tiles import tiles
from game.picture.walks import choice_rings, trail
from game.runs.report import Block, Tone
from game.runs.scene import Ink, Mark, Scene, Tag

FEW = 60  # A frontier this small would be lost among tiny squares.
MOST = 2
SIDE = 5  # A close-up of this many squares a side holds every move from its middle.
WIDEST, NARROWEST = 230, 120
CAPTION, PAD, RING = 38, 8, 36


def board_shapes(
    style: Style,
    placement: Placement,
    scene: Scene,
    motion: Motion = STILL,
    field: ColourField | None = None,
) -> list[Shape]:
    """Give the same `field` frame after frame, and it keeps what it has worked out."""
    scene = partway(scene, motion)
    theme, view, field = style.theme, placement.view, field or ColourField()
    field.follow(scene)
    if placement.detailed:
        squares: Shape = tiles(style, placement, scene, motion.growth, motion.traced)
    else:
        squares = field.bitmap(theme, placement, scene)
    line, edge = style.px(1), mix(theme.line, theme.quiet, 0.25)
    for_badges = view if placement.detailed else view.grown(style.px(BADGE))
    on_top = [*pieces(style, placement, scene, motion), *tags(style, placement, scene)]
    return [
        *axes(style, placement),
        Box(placement.extent.grown(line), edge=edge, stroke=line),
        Clipped(placement.extent, [squares]),
        Clipped(view, [*_frontier_dots(style, placement, scene)]),
        Clipped(for_badges, [*marks(style, placement, scene)]),
        Clipped(view, [*_ways(style, placement, scene, motion)]),
        Clipped(for_badges, on_top),
        Clipped(view, [*ripple(style, placement, scene.board, motion)]),
        Clipped(view, [*confetti(style, view, motion)]),
    ]


def _frontier_dots(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    if placement.cell < 4 * style.scale and scene.frontier_needed:
        size = style.px(6 if len(scene.frontier) <= FEW else 3)
        colours = style.theme.wavefront, style.theme.flag_wavefront
        for squares, colour in zip(two_frontiers(scene), colours, strict=True):
            yield dots_on(placement, squares, size, colour)


def _ways(style: Style, placement: Placement, scene: Scene, motion: Motion) -> Iterator[Shape]:
    yield from trail(style, placement, scene, motion)
    if placement.detailed:
        passing = scene.passing_arrows(placement.visible) if motion.traced == 0 else []
        arrows = passing or scene.arrows(placement.visible)
        growth = motion.growth if scene.arrows_are_new else 1
        yield move_arrows(style, placement, arrows, growth)
    yield from choice_rings(style, placement, scene, motion)
    truth = scene.true_path
    numbered = scene.numbers is None  # Its numbers would hide others that differ.
    yield from path_shapes(style, placement, truth, Ink.TRUE_PATH, motion.traced, numbered=numbered)
    for path, ink in ((scene.path, Ink.PATH), (scene.mistaken_path, Ink.MISTAKE)):
        yield from path_shapes(style, placement, path, ink, motion.traced, beside=truth)


WORTH_A_LOOK = (Mark.DAMAGE, Mark.MEETING, Mark.CURRENT)


class CloseUp(NamedTuple):
    square: Square
    card: Area
    shapes: list[Shape]


def close_ups(style: Style, placement: Placement, scene: Scene) -> Iterator[CloseUp]:
    """Yield a card for each marked square, in a corner of the view, with a line to the square."""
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
    inside = style._replace(scale=min(style.scale, cell / 40), text_scale=1)  # Tags then show.
    origin = int(view.x) - left * cell, int(view.y) - top * cell
    near = Placement(view, shape, cell, *origin, inside.scale)
    shapes = board_shapes(inside, near, without_tags(scene, [square]))
    but_axes = [shape for shape in shapes if not isinstance(shape, Text)]
    yield Clipped(view.grown(2), but_axes)


@dataclass(frozen=True)
class Diagram(Block):
    """This block is another picture of the scene. A figure puts it beside the board."""

    def shapes(self, style: Style, area: Area) -> Iterable[Shape]:
        return ()
