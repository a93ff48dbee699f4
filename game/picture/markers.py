"""Draws what stands on squares: the piece, the flag on the destination, and the marks.

A mark is a ring that points a square out. On tiny squares, a piece is drawn on a disc, called a
badge. `area.at(x, y)` is the point that share of the way across and down an area.
"""

import math
from collections.abc import Iterator

from game.board import Board, IntArray, Square
from game.board.edits import Endpoint
from game.picture.fonts import Face, Font
from game.picture.graphics import (
    arrow_graphic,
    badge,
    cached_graphic,
    disc,
    icon,
    labelled_disc,
    piece,
    ring,
)
from game.picture.motion import STILL, Motion, between, eased
from game.picture.placement import Placement
from game.picture.shades import WHITE, text_colour_on
from game.picture.shapes import CENTRE, Area, Graphic, Lines, Point, Shape, Text
from game.picture.style import DARK, LIGHT, Colour, Style, Theme, mix
from game.picture.tiles import colour_of, cost_label, label_of
from game.runs.scene import Mark, Scene
from game.search.paths import cost_of_path

RIPPLE_SIZES = 10  # so few that the second ring uses the first one's sprites again
BADGE_WIDTH = 26  # on squares smaller than this, a piece gets a disc of its own
SMALLEST_TAGGED = 38
MAX_CORNER_FONT_SIZE = 30
MAX_CORNER_TEXT_SCALE = 1.15
LARGE_MARKS = (Mark.MISTAKE, Mark.MEETING)  # these stay large on tiny squares
LARGE_RING_WIDTH = BADGE_WIDTH + 10  # the least width of those marks' rings,
SMALL_RING_WIDTH = 9  # and of the others'
SHARING_SIZE = 0.66  # of a square, for each of two pieces on it
MOVING_SIZE = 0.8  # of a square, for a piece on the move
LANDING_SHRINK = 0.24  # it loses this much of a square as it lands beside the flag
JUMP_HEIGHT = 0.4  # in squares
RING_DELAYS = (0, 0.3)  # when each ring of the ripple starts, as a share of the ripple's time
RING_DURATION = 0.7
POINTER_LENGTH = 1.15  # of a badge's width


# The piece and the flag.


def piece_areas(placement: Placement, source: Square, destination: Square) -> dict[Endpoint, Area]:
    """Return where the piece ("source") and the flag are drawn, and so can be picked up."""
    min_width = 1 if placement.has_large_squares else round(BADGE_WIDTH * placement.display_scale)
    piece_area = placement.area(source, min_width)
    flag_area = placement.area(destination, min_width)
    if source == destination:  # The piece takes the bottom left, and the flag the top right.
        side = round(piece_area.w * SHARING_SIZE)
        piece_area = Area(piece_area.x, piece_area.bottom - side, side, side)
        flag_area = Area(flag_area.right - side, flag_area.y, side, side)
    elif not placement.has_large_squares and piece_area.touches(flag_area):
        # The badges are larger than their squares and overlap, so move them apart sideways.
        towards_flag = 1 if source[1] <= destination[1] else -1  # to the right, or to the left
        overlap = piece_area.w - abs(piece_area.x - flag_area.x)
        piece_shift = overlap // 3  # The flag moves twice as far as the piece.
        flag_shift = overlap - piece_shift
        piece_area = piece_area._replace(x=piece_area.x - towards_flag * piece_shift)
        flag_area = flag_area._replace(x=flag_area.x + towards_flag * flag_shift)
    return {"source": piece_area, "destination": flag_area}


def pieces(
    style: Style, placement: Placement, scene: Scene, motion: Motion = STILL
) -> Iterator[Shape]:
    """Yield the flag and then the piece. Each stands on a square whose number moves to a corner."""
    destination = scene.board.destination
    piece_square = _square_of_piece(scene, motion)
    areas = piece_areas(placement, piece_square, destination)
    if placement.shows(destination):
        flag_area = areas["destination"]
        has_piece_and_flag = piece_square == destination
        yield _standing_piece(style, placement, scene, "destination", destination, flag_area)
        yield from _corner_number(style, placement, scene, destination, has_piece_and_flag)
    yield from _piece_and_its_number(style, placement, scene, motion, areas["source"])


def _piece_and_its_number(
    style: Style, placement: Placement, scene: Scene, motion: Motion, area: Area
) -> Iterator[Shape]:
    """Yield the piece, which either stands in `area` or is moving, and its square's number."""
    square = scene.piece_square
    is_in_view = placement.shows(square)
    is_following_path = motion.moves_made is not None
    has_flag = square == scene.board.destination  # Then the number was drawn with the flag.
    if is_in_view and not has_flag and not motion.user_moves_piece:
        yield from _corner_number(style, placement, scene, square, has_piece_and_flag=False)
    if motion.user_moves_piece or is_following_path:
        yield from _moving_piece(style, placement, scene, motion)
    elif is_in_view:
        yield _standing_piece(style, placement, scene, scene.board.moves.piece, square, area)


def _square_of_piece(scene: Scene, motion: Motion) -> Square:
    """Return the square that the piece counts as being on, so that the flag can make room."""
    path_moves = len(_followed_path(scene)) - 1
    if motion.moves_made is not None and motion.moves_made > path_moves - 0.5:  # about to land
        return scene.board.destination
    return scene.board.source if motion.user_moves_piece else scene.piece_square


def _standing_piece(
    style: Style, placement: Placement, scene: Scene, name: str, square: Square, area: Area
) -> Shape:
    """Return the piece or the flag, as `name` says. On a tiny square or a barrier, use a badge."""
    board = scene.board
    side = int(area.w)
    if not placement.has_large_squares or board.barriers[square]:
        size = min(side, max(style.px(BADGE_WIDTH), side * 3 // 4))
        return badge(name, size, style.theme).at(area.centre)
    is_on_dark = text_colour_on(colour_of(style.theme, scene, square)) == WHITE
    colours = DARK if is_on_dark else LIGHT  # The theme DARK has pale pieces.
    if _has_wide_number(placement, scene, square) and square != board.destination:
        # The square's number is above the piece, so the piece shrinks and moves down.
        return piece(name, round(side * 0.74), colours).at(area.at(0.56, 0.61))
    return piece(name, side, colours).at(area.centre)


def _has_room_for_numbers(placement: Placement) -> bool:
    smallest = round(SMALLEST_TAGGED * placement.display_scale)
    return placement.has_large_squares and placement.square_px >= smallest


def _has_wide_number(placement: Placement, scene: Scene, square: Square) -> bool:
    return _has_room_for_numbers(placement) and len(label_of(scene, square)) > 2


def corner_number_area(
    placement: Placement, scene: Scene, square: Square, has_piece_and_flag: bool = False
) -> Area:
    """Return a free corner for the number of a square that holds the piece or the flag."""
    area = placement.area(square)
    if square != scene.board.destination:  # The piece's number is at the top left.
        if _has_wide_number(placement, scene, square):
            return Area.around(area.at(0.37, 0.21), area.w * 0.48, area.w * 0.24)
        return Area.around(area.at(0.2, 0.22), area.w * 0.3, area.w * 0.24)

    # The flag's number is at the bottom right, unless something else is there.
    previous_row, previous_col = scene.path[-2] if len(scene.path) > 1 else square
    path_ends_from_lower_right = previous_row >= square[0] and previous_col > square[1]
    if scene.board.cost_of(square) > 1:  # Go above the mud's cost.
        centre = area.at(0.8, 0.6)
    elif has_piece_and_flag:  # Go further into the corner.
        centre = area.at(0.79, 0.79)
    elif path_ends_from_lower_right:  # Go to the bottom left, away from the arrow.
        centre = area.at(0.2, 0.8)
    else:
        centre = area.at(0.72, 0.73)
    return Area.around(centre, area.w * 0.4, area.w * 0.3)


def _corner_number(
    style: Style, placement: Placement, scene: Scene, square: Square, has_piece_and_flag: bool
) -> Iterator[Shape]:
    """Yield a square's number in a corner, since the piece or the flag covers its middle."""
    if not _has_room_for_numbers(placement) or scene.board.barriers[square]:
        return
    area = corner_number_area(placement, scene, square, has_piece_and_flag)
    path_ends_here = square == scene.board.destination and len(scene.path) > 0
    shows_distances = not scene.shows_input_grid  # Otherwise squares show the input's 0s and 1s.
    if path_ends_here and shows_distances:  # Show the path's cost, on a disc.
        yield disc(round(area.w), style.theme.path).at(area.centre)
        label = str(cost_of_path(scene.board, scene.path))
        text_colour = style.theme.on_accent
    else:
        label = label_of(scene, square)
        text_colour = text_colour_on(colour_of(style.theme, scene, square))
    if label:
        wanted_size = area.h * 0.88 * min(style.text_scale, MAX_CORNER_TEXT_SCALE)
        font = Font(Face.SEMIBOLD, round(min(wanted_size, style.px(MAX_CORNER_FONT_SIZE))))
        font = style.ruler.shrunk_to_fit(label, font, area.w * 0.9)
        yield Text(label, area.centre, font, text_colour, CENTRE)


def _followed_path(scene: Scene) -> IntArray:
    return scene.path if len(scene.path) else scene.mistaken_path


def _moving_piece(
    style: Style, placement: Placement, scene: Scene, motion: Motion
) -> Iterator[Shape]:
    """Yield the piece while it is dragged, makes one move, or follows the path."""
    side = max(round(placement.square_px * MOVING_SIZE), style.px(BADGE_WIDTH))
    if motion.dragged_to:  # the pixel at which the pointer holds it
        at: Point = motion.dragged_to
    elif motion.move_share is not None and scene.piece and scene.piece.came_from:
        # The user has made a move, and `move_share` of its animation is done.
        at = _point_in_move(placement, scene.piece.came_from, scene.piece_square, motion.move_share)
    elif motion.moves_made is not None:  # For example, 2.5 is halfway from path[2] to path[3].
        path = _followed_path(scene)
        last_move = len(path) - 2
        move = min(int(motion.moves_made), last_move)
        share = motion.moves_made - move
        at = _point_in_move(placement, path[move].tolist(), path[move + 1].tolist(), share)
        if move == last_move:
            at, side = _landing_beside_flag(style, placement, at, share)
    else:
        return
    yield badge(scene.board.moves.piece, side, style.theme).at(at)


def _landing_beside_flag(
    style: Style, placement: Placement, at: Point, share: float
) -> tuple[Point, int]:
    """Return the piece's centre and width after this `share` of its move on to the destination.

    It shrinks, and drifts down and left from `at`, so that it doesn't hide the flag.
    """
    drift = eased(share) * max(placement.square_px * 0.22, style.px(BADGE_WIDTH * 0.6))
    rounded_share = round(share * 4) / 4  # There are few sizes, since each needs an image.
    size = MOVING_SIZE - LANDING_SHRINK * rounded_share
    x, y = at
    return (x - drift, y + drift), max(round(placement.square_px * size), style.px(BADGE_WIDTH))


def _point_in_move(placement: Placement, start: Point, end: Point, share: float) -> Point:
    """Return the piece's pixel after this `share` of a move. A knight's move is an arc."""
    x, y = placement.centre(between(start, end, share))
    is_a_jump = math.dist(start, end) > 2
    if is_a_jump:
        y -= math.sin(share * math.pi) * placement.square_px * JUMP_HEIGHT
    return x, y


def ripple(style: Style, placement: Placement, board: Board, motion: Motion) -> Iterator[Shape]:
    """Yield two rings that spread out from the destination when the search reaches it."""
    if motion.ripple_share is None:
        return
    flag_width = max(placement.square_px, style.px(BADGE_WIDTH))
    start_diameter = min(flag_width, style.px(90))
    for delay in RING_DELAYS:
        spread = (motion.ripple_share - delay) / RING_DURATION  # from 0 to 1 while this ring shows
        if 0 <= spread < 1:
            # Round down to one of a few sizes, since the window keeps an image of each.
            spread = math.floor(spread * RIPPLE_SIZES) / RIPPLE_SIZES
            # As the ring spreads, it gets wider, thinner and paler.
            diameter = round(start_diameter * (0.9 + 1.3 * spread))
            stroke = style.px(1 + 6 * (1 - spread))
            colour = mix(style.theme.path, style.theme.tint, spread * 0.6)
            centre = placement.centre(board.destination)
            yield disc(diameter, fill=None, edge=colour, stroke=stroke).at(centre)


def signposts(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    """If the piece or the flag is out of view, yield a badge at the edge that points to it."""
    side = style.px(BADGE_WIDTH)
    board = scene.board
    squares = {board.moves.piece: scene.piece_square, "destination": board.destination}
    for name, square in squares.items():
        if placement.shows(square):
            continue
        square_at = placement.centre(square)
        inside_view = placement.view.grown(-side * 0.65)  # with room for the arrow
        badge_area = Area.around(square_at, side, side).moved_inside(inside_view)
        x, y = badge_area.centre
        distance = math.dist(square_at, badge_area.centre)
        if distance > 0:  # An arrow from the badge's centre sticks out towards the square.
            dx = (square_at[0] - x) / distance * side * POINTER_LENGTH
            dy = (square_at[1] - y) / distance * side * POINTER_LENGTH
            pointer = arrow_graphic(
                (round(dx), round(dy)), style.theme.text, thickness=side / 5, head=side / 2
            )
            yield pointer.at((x + dx / 2, y + dy / 2))
        yield badge(name, side, style.theme).at(badge_area.centre)


# Marks.

_SIGNS = {Mark.GUESS: "?", Mark.RIGHT: "tick", Mark.WRONG: "cross", Mark.MISSED: "plus"}


def _colour_of(theme: Theme, mark: Mark) -> Colour:
    return {
        Mark.CURRENT: theme.accent,
        Mark.GUESS: theme.accent,
        Mark.RIGHT: theme.correct,
        Mark.WRONG: theme.mistake,
        Mark.MISSED: theme.accent,
        Mark.MISTAKE: theme.mistake,
        Mark.OPENING: theme.frontier,
        Mark.MEETING: theme.text,
    }[mark]


@cached_graphic
def _ring_of(mark: Mark, side: int, theme: Theme) -> Graphic:
    colour = _colour_of(theme, mark)
    stroke = max(2, side / 16)
    outline = ring(side, colour, stroke)
    if mark is Mark.MEETING:  # a square and a circle, for the two searches that meet
        return outline.with_on_top(disc(side, None, colour, stroke))
    if mark is Mark.CURRENT:  # a wider ring under it makes it visible on any colour
        return ring(side, theme.panel, stroke * 1.5).with_on_top(outline)
    return outline


@cached_graphic
def sign_of(mark: Mark, size: int, theme: Theme) -> Graphic:
    colour = _colour_of(theme, mark)
    sign = _SIGNS.get(mark)
    if sign is None:
        return _ring_of(mark, size, theme)
    if sign == "?":
        font = Font(Face.BOLD, round(size * 0.66))
        return labelled_disc(size, colour, sign, font, theme.on_accent)
    return disc(size, colour).with_on_top(icon(sign, size, theme.on_accent, 3))


def old_distances(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    """Where a distance has just improved, show the old one struck out, above the new one."""
    if not placement.has_large_squares:
        return
    for square, old_distance, _ in scene.improvements:
        area = old_distance_area(style, placement, square)
        yield struck_out(int(area.w), style.theme, str(old_distance)).at(area.centre)


def old_distance_area(style: Style, placement: Placement, square: Square) -> Area:
    side = max(round(placement.square_px * 0.36), style.px(20))
    return Area.around(placement.area(square).at(0.17, 0.18), side, side)


@cached_graphic
def struck_out(side: int, theme: Theme, number: str = "7") -> Graphic:
    font = Font(Face.BOLD, round(side * (0.66 if len(number) < 3 else 0.46)))
    face = labelled_disc(side, theme.panel, number, font, theme.text, edge=theme.mistake)
    whole = Area(0, 0, side, side)
    ends = [whole.at(0.16, 0.72), whole.at(0.84, 0.28)]
    stroke = Lines([ends], theme.mistake, max(1.6, side / 14))
    return Graphic(side, side, [*face.shapes, stroke])


def marks(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    """Yield a ring on each marked square, and the mark's sign, such as a tick, if it has one."""
    for square, mark in scene.marks.items():
        if not placement.shows(square):
            continue
        if placement.has_large_squares:
            area = placement.area(square)
        else:
            min_width = LARGE_RING_WIDTH if mark in LARGE_MARKS else SMALL_RING_WIDTH
            area = placement.area(square, style.px(min_width))
        yield _ring_of(mark, round(area.w * 0.95), style.theme).at(area.centre)
        if placement.has_large_squares:
            yield from _cost_and_sign(style, scene, square, area)


def _cost_and_sign(style: Style, scene: Scene, square: Square, area: Area) -> Iterator[Shape]:
    """Yield what is drawn on top of a mark's ring: any mud's cost, and a sign such as a tick."""
    cost = scene.board.cost_of(square)
    if cost > 1:  # The square is mud.
        yield from cost_label(style, area, cost)
    mark = scene.marks[square]
    if mark not in _SIGNS:
        return
    has_piece_or_flag = square in (scene.piece_square, scene.board.destination)
    if not has_piece_or_flag and not label_of(scene, square):  # The middle is free.
        yield sign_of(mark, round(area.w * 0.52), style.theme).at(area.centre)
    elif square not in scene.tags:  # The top right corner is free, unless a tag covers it.
        yield sign_of(mark, round(area.w * 0.36), style.theme).at(area.at(0.784, 0.216))
