"""Turns a scene into shapes, in the order of drawing.

An overlay is an extra drawing that a lesson or a game adds. A close-up is a card that magnifies a
few squares, when the board's squares are too small to hold numbers.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import NamedTuple

from game.board import Square, name_of
from game.picture.arrows import dots_on, has_room_for_arrows, move_arrows, parent_discs, path_shapes
from game.picture.colour_field import ColourField
from game.picture.fonts import Face
from game.picture.markers import BADGE_WIDTH, marks, old_distances, piece_areas, pieces, ripple
from game.picture.motion import STILL, Motion
from game.picture.overlay import Depth, overlays_of
from game.picture.placement import Placement, axes
from game.picture.shapes import CENTRE, Area, Box, Clipped, Lines, Point, Shape, Text
from game.picture.style import Style, mix, tone_colour
from game.picture.tags import tags
from game.picture.tiles import tiles
from game.runs.report import Block, Tone
from game.runs.scene import ArrowKind, Mark, Scene, Tag

FEW_SQUARES = 60  # a queue this short would be lost among tiny squares

MAX_CLOSE_UPS = 2
CLOSE_UP_SQUARES = 5  # a side; that holds every move from the middle
WIDEST_CARD = 230
NARROWEST_CARD = 120
CAPTION_HEIGHT = 38
CARD_PADDING = 8
RING_SIZE = 36
MAX_CARD_WIDTH = 0.43  # as shares of the view, so that four cards never touch
MAX_CARD_HEIGHT = 0.49
USUAL_SQUARE_PX = 40  # in a close-up with smaller squares, the tags are scaled down


def board_shapes(
    style: Style,
    placement: Placement,
    scene: Scene,
    motion: Motion = STILL,
    field: ColourField | None = None,
) -> list[Shape]:
    """Return all the shapes of a board, from the bottom to the top.

    `motion` says how far the animations have got. Large squares are drawn as tiles, and tiny ones
    as one bitmap. `field` makes the bitmap and has a cache, so pass the same one in every frame.
    """
    for overlay in overlays_of(scene):  # An animated overlay may change the scene for this frame.
        scene = overlay.partway(scene, motion)
    view = placement.view
    field = field or ColourField()
    field.drop_outdated_cache(scene)
    if placement.has_large_squares:
        squares: Shape = tiles(style, placement, scene, motion.grown_share, motion.path_share)
        room_for_pieces = view
    else:
        squares = field.bitmap(style.theme, placement, scene)
        # the pieces are larger than their squares
        room_for_pieces = view.grown(style.px(BADGE_WIDTH))
    border_width = style.px(1)
    border_colour = mix(style.theme.line, style.theme.quiet, 0.25)
    arrows_and_paths = [
        *_overlays(style, placement, scene, motion, Depth.UNDER_ARROWS),
        *_current_path_of_dfs(style, placement, scene),
        *_step_arrows(style, placement, scene, motion),
        *_overlays(style, placement, scene, motion, Depth.OVER_ARROWS),
        *_found_paths(style, placement, scene, motion.path_share),
    ]
    on_top = [
        *pieces(style, placement, scene, motion),
        *tags(style, placement, scene),
        *old_distances(style, placement, scene),
    ]
    return [
        *axes(style, placement),
        Box(placement.board_area.grown(border_width), edge=border_colour, stroke=border_width),
        Clipped(placement.board_area, [squares]),
        Clipped(view, [*_queue_dots(style, placement, scene)]),
        Clipped(room_for_pieces, [*marks(style, placement, scene)]),
        Clipped(view, arrows_and_paths),
        Clipped(room_for_pieces, on_top),
        Clipped(view, [*ripple(style, placement, scene.board, motion)]),
        Clipped(view, [*_overlays(style, placement, scene, motion, Depth.OVER_PIECES)]),
    ]


def _overlays(
    style: Style, placement: Placement, scene: Scene, motion: Motion, depth: Depth
) -> Iterator[Shape]:
    for overlay in overlays_of(scene):
        if overlay.depth is depth:
            yield from overlay.shapes(style, placement, scene, motion)


def _queue_dots(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    """Yield dots on the squares in the queue, if those squares are too small to see."""
    if not scene.is_search_running:
        return
    theme = style.theme
    if len(scene.frontier) <= FEW_SQUARES and placement.square_px < 8 * style.scale:
        yield dots_on(placement, scene.frontier, style.px(10), theme.frontier_edge)
        yield dots_on(placement, scene.frontier, style.px(8), theme.frontier)
    elif placement.square_px < 3 * style.scale:
        yield dots_on(placement, scene.frontier, style.px(4), theme.frontier)


def _current_path_of_dfs(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    kind = ArrowKind.TRUE_PATH  # for its colour only
    return path_shapes(style, placement, scene, scene.current_path, kind, numbered=False)


def _step_arrows(
    style: Style, placement: Placement, scene: Scene, motion: Motion
) -> Iterator[Shape]:
    """Yield the arrows for this step's moves. `motion` says how far the animations have got."""
    if not has_room_for_arrows(placement):
        return
    # If this step found a shorter path to a square, an arrow points to the parent that it had.
    yield move_arrows(style, placement, scene, scene.arrows_to_old_parents)

    arrows = []
    is_path_about_to_appear = motion.path_share == 0
    if is_path_about_to_appear:  # Until the path appears, show the search's last moves.
        arrows = scene.arrows_before_path(placement.visible_region)
    if not arrows:
        arrows = scene.arrows_in(placement.visible_region)
    grown_share = motion.grown_share if scene.arrows_are_new else 1  # 1 is full length
    yield move_arrows(style, placement, scene, arrows, grown_share)
    arrows_cross_squares = scene.board.moves.reach > 1
    if arrows_cross_squares:  # A disc on each arrow's first square shows where the arrow starts.
        yield parent_discs(style, placement, scene, arrows)


def _found_paths(
    style: Style, placement: Placement, scene: Scene, path_share: float
) -> Iterator[Shape]:
    """Yield the correct path, and over it the method's path. `path_share` is the share to draw."""
    shapes_of = partial(path_shapes, style, placement, scene, path_share=path_share)
    true_path = scene.true_path
    # A numbered path has discs that count its moves. They must not hide costs or distances.
    hides_no_costs = not scene.board.has_mud
    hides_no_numbers = hides_no_costs and scene.numbers is None
    yield from shapes_of(true_path, ArrowKind.TRUE_PATH, numbered=hides_no_numbers)
    for path, kind in (scene.path, ArrowKind.PATH), (scene.mistaken_path, ArrowKind.MISTAKE):
        yield from shapes_of(path, kind, other_path=true_path, numbered=hides_no_costs)


# Close-ups.

MARKS_WITH_CLOSE_UPS = (Mark.MISTAKE, Mark.MEETING, Mark.CURRENT)


class CloseUp(NamedTuple):
    square: Square
    card: Area
    shapes: list[Shape]


def squares_to_magnify(style: Style, placement: Placement, scene: Scene) -> list[Square]:
    """Return the marked squares that get a close-up, because they are too small to read."""
    marked = [square for square, mark in scene.marks.items() if mark in MARKS_WITH_CLOSE_UPS]
    if placement.has_large_squares or len(marked) > MAX_CLOSE_UPS:
        return []
    if not _corner_areas(style, placement.view):  # The view is too small for a card.
        return []
    return sorted(filter(placement.shows, marked))


def close_ups(style: Style, placement: Placement, scene: Scene) -> Iterator[CloseUp]:
    """Yield a close-up of each marked square: a card in a corner, with a line to its ring."""
    marked = squares_to_magnify(style, placement, scene)
    free_corners = _corner_areas(style, placement.view)
    rings = {square: placement.area(square, style.px(RING_SIZE)) for square in marked}
    pieces = piece_areas(placement, scene.board.source, scene.board.destination)
    kept_clear = [*rings.values(), *pieces.values()]  # A card should not cover these.
    for square, ring in rings.items():
        badness_of_corner = partial(_badness, ring, kept_clear, placement.board_area)
        card = min(free_corners, key=badness_of_corner)
        free_corners.remove(card)
        on_card = _nearest_point(card, to=ring.centre)
        on_ring = _nearest_point(ring, to=on_card)
        pointer_line = Lines([(on_ring, on_card)], style.theme.quiet, style.px(2))
        yield CloseUp(square, card, [pointer_line, *_card_shapes(style, card, scene, square)])


def _corner_areas(style: Style, view: Area) -> list[Area]:
    """Return a card's place in each corner, or none if the view is too small."""
    extra_height = style.px(CAPTION_HEIGHT - CARD_PADDING)
    room = min(view.w * MAX_CARD_WIDTH, view.h * MAX_CARD_HEIGHT - extra_height)
    width = int(min(style.px(WIDEST_CARD), room))
    if width < style.px(NARROWEST_CARD):
        return []
    height = width + extra_height
    corners = product((view.right - width, view.x), (view.y, view.bottom - height))
    return [Area(x, y, width, height) for x, y in corners]


def without_tags(scene: Scene, squares: list[Square]) -> Scene:
    kept = {square: tag for square, tag in scene.tags.items() if square not in squares}
    return replace(scene, tags=kept)


def _badness(
    ring: Area, kept_clear: list[Area], board: Area, card: Area
) -> tuple[bool, bool, bool, float]:
    """Rank a place for the close-up `card` of the square in `ring`. The smallest is the best."""
    hides_a_mark = any(map(card.touches, kept_clear))
    hides_row_numbers = card.x < board.x
    vertical_distance = abs(ring.centre[1] - card.centre[1])
    return hides_a_mark, card.touches(board), hides_row_numbers, vertical_distance


def _nearest_point(area: Area, to: Point) -> Point:
    return min(max(to[0], area.x), area.right), min(max(to[1], area.y), area.bottom)


def _card_shapes(style: Style, card: Area, scene: Scene, square: Square) -> Iterator[Shape]:
    theme = style.theme
    room = card.w - 2 * style.px(CARD_PADDING)
    caption_height = style.px(CAPTION_HEIGHT)
    middle = card.centre[0]
    yield Box(card, theme.panel, style.px(12), theme.quiet, style.px(1.5))
    text, tone = scene.tags.get(square) or Tag(name_of(square), Tone.PLAIN)
    font = style.ruler.shrunk_to_fit(text, style.font(20 * style.text_scale, Face.BOLD), room)
    yield Text(text, (middle, card.y + caption_height / 2), font, tone_colour(theme, tone), CENTRE)
    yield _squares_around(style, scene, square, (middle, card.y + caption_height + room / 2), room)


def _squares_around(style: Style, scene: Scene, square: Square, at: Point, room: float) -> Shape:
    """Draw the few squares around `square`, centred on `at` and at most `room` pixels across."""
    board = scene.board
    square_px = int(room // CLOSE_UP_SQUARES)
    rows = min(CLOSE_UP_SQUARES, board.rows)
    cols = min(CLOSE_UP_SQUARES, board.cols)
    # The square is in the middle, unless that would show something beyond the board's edge.
    row, col = square
    first_row = min(max(row - CLOSE_UP_SQUARES // 2, 0), board.rows - rows)
    first_col = min(max(col - CLOSE_UP_SQUARES // 2, 0), board.cols - cols)

    # Draw the whole board with large squares, shifted so that only those few are in view.
    view = Area.around(at, cols * square_px, rows * square_px)
    left = int(view.x) - first_col * square_px
    top = int(view.y) - first_row * square_px
    small_style = style._replace(scale=min(style.scale, square_px / USUAL_SQUARE_PX), text_scale=1)
    placement = Placement(view, board.shape, square_px, left, top, small_style.scale)
    shapes = board_shapes(small_style, placement, without_tags(scene, [square]))
    without_axes = [shape for shape in shapes if not isinstance(shape, Text)]  # axes are Texts
    return Clipped(view.grown(2), without_axes)  # 2 pixels more, for the board's border


@dataclass(frozen=True)
class Diagram(Block):
    """Another picture of the scene. A figure puts it beside the board."""

    def shapes(self, style: Style, area: Area) -> Iterable[Shape]:
        return ()
