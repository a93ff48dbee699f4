"""What stands on squares: the piece, the flag and the marks. None gets too small to see."""

import math
from collections.abc import Iterator

from game.board import Board, IntArray, Square
from game.board.edits import Endpoint
from game.picture.fonts import Face, Font
from game.picture.motion import STILL, Motion, between, eased
from game.picture.placement import Placement
from game.picture.shades import WHITE, ink_on
from game.picture.shapes import CENTRE, Area, Lines, Point, Shape, Stamp, Text
from game.picture.stamps import arrow_stamp, badge, disc, icon, labelled_disc, piece, ring, shared
from game.picture.style import DARK, LIGHT, Colour, Style, Theme, mix
from game.picture.tiles import colour_of, label_of
from game.runs.scene import Mark, Scene
from game.search.paths import cost_of_path

RIPPLE_SIZES = 10  # so few that the second ring uses the first one's sprites again
BADGE = 26  # on squares smaller than this, a piece gets a disc of its own
SMALLEST_TAGGED = 38
SEEN_FROM_AFAR = (Mark.DAMAGE, Mark.MEETING)
SHARING_SIZE = 0.66  # of a square, for each of two pieces on it


# The piece and the flag.


def piece_areas(placement: Placement, source: Square, destination: Square) -> dict[Endpoint, Area]:
    """Return where the pieces are drawn, and so where they can be picked up."""
    least = 1 if placement.detailed else round(BADGE * placement.scale)
    knight = placement.area(source, least)
    flag = placement.area(destination, least)
    if source == destination:
        side = round(knight.w * SHARING_SIZE)
        knight = Area(knight.x, knight.bottom - side, side, side)
        flag = Area(flag.right - side, flag.y, side, side)
    elif not placement.detailed and knight.touches(flag):  # they step aside, so that both show
        direction = 1 if source[1] <= destination[1] else -1
        overlap = knight.w - abs(knight.x - flag.x)
        knight = knight._replace(x=knight.x - direction * (overlap // 3))
        flag = flag._replace(x=flag.x + direction * (overlap - overlap // 3))
    return {"source": knight, "destination": flag}


def pieces(
    style: Style, placement: Placement, scene: Scene, motion: Motion = STILL
) -> Iterator[Shape]:
    """Yield the flag and the piece, each with its square's number."""
    board = scene.board
    ridden = _ridden_path(scene)
    is_in_the_air = motion.hop is not None or motion.carried is not None
    is_riding = motion.hopped is not None
    stands_on = board.source if is_in_the_air else scene.knight
    if motion.hopped is not None and motion.hopped > len(ridden) - 1.5:
        stands_on = board.destination  # the flag makes room for it
    areas = piece_areas(placement, stands_on, board.destination)

    if placement.shows(board.destination):
        yield _standing(style, placement, scene, "destination", areas["destination"])
        yield from _corner_number(style, placement, scene, board.destination, stands_on)
    if placement.shows(scene.knight) and scene.knight != board.destination and not is_in_the_air:
        yield from _corner_number(style, placement, scene, scene.knight, stands_on)
    if is_in_the_air or is_riding:
        yield from _moving_piece(style, placement, scene, motion)
    elif placement.shows(stands_on):
        yield _standing(style, placement, scene, "source", areas["source"])


def _standing(
    style: Style, placement: Placement, scene: Scene, endpoint: Endpoint, area: Area
) -> Shape:
    board = scene.board
    is_flag = endpoint == "destination"
    square = board.destination if is_flag else scene.knight
    name = endpoint if is_flag else board.moves.piece
    side = int(area.w)
    if not placement.detailed or board.barriers[square]:
        size = min(side, max(style.px(BADGE), side * 3 // 4))
        return badge(name, size, style.theme).at(area.centre)
    is_on_dark = ink_on(colour_of(style.theme, scene, square)) == WHITE
    colours = DARK if is_on_dark else LIGHT
    has_number_above = _has_wide_number(placement, scene, square) and not is_flag
    if has_number_above and square != board.destination:
        return piece(name, round(side * 0.74), colours).at(area.at(0.56, 0.61))
    return piece(name, side, colours).at(area.centre)


def _has_room_for_numbers(placement: Placement) -> bool:
    return placement.detailed and placement.cell >= round(SMALLEST_TAGGED * placement.scale)


def _has_wide_number(placement: Placement, scene: Scene, square: Square) -> bool:
    return _has_room_for_numbers(placement) and len(label_of(scene, square)) > 2


def corner_number_area(
    placement: Placement, scene: Scene, square: Square, is_shared: bool = False
) -> Area:
    """A piece fills its square, so the square's number goes in the corner that it leaves."""
    area = placement.area(square)
    if square != scene.board.destination:
        if _has_wide_number(placement, scene, square):
            return Area.around(area.at(0.37, 0.21), area.w * 0.48, area.w * 0.24)
        return Area.around(area.at(0.2, 0.22), area.w * 0.3, area.w * 0.24)
    comes_from_lower_right = len(scene.path) > 1 and (scene.path[-2] > scene.path[-1]).all()
    if is_shared:
        centre = area.at(0.79, 0.79)
    elif comes_from_lower_right:
        centre = area.at(0.2, 0.8)
    else:
        centre = area.at(0.72, 0.73)
    return Area.around(centre, area.w * 0.4, area.w * 0.3)


def _corner_number(
    style: Style, placement: Placement, scene: Scene, square: Square, piece_is_on: Square
) -> Iterator[Shape]:
    if not _has_room_for_numbers(placement) or scene.board.barriers[square]:
        return
    is_flag = square == scene.board.destination
    area = corner_number_area(placement, scene, square, is_shared=is_flag and piece_is_on == square)
    label = label_of(scene, square)
    ink = ink_on(colour_of(style.theme, scene, square))
    if is_flag and len(scene.path) and not scene.shows_grid:
        yield disc(round(area.w), style.theme.path).at(area.centre)
        label = str(cost_of_path(scene.board, scene.path))
        ink = style.theme.on_accent
    if label:
        size = min(area.h * 0.88 * min(style.text_scale, 1.15), style.px(30))
        font = style.ruler.shrunk_to_fit(label, Font(Face.SEMIBOLD, round(size)), area.w * 0.9)
        yield Text(label, area.centre, font, ink, CENTRE)


def _ridden_path(scene: Scene) -> IntArray:
    return scene.path if len(scene.path) else scene.mistaken_path


def _moving_piece(
    style: Style, placement: Placement, scene: Scene, motion: Motion
) -> Iterator[Shape]:
    """Yield the piece while it is carried, makes a student's move, or rides the path."""
    side = max(round(placement.cell * 0.8), style.px(BADGE))
    if motion.carried:
        at: Point = motion.carried
    elif motion.hop is not None and scene.piece and scene.piece.came_from:
        at = _part_way(placement, scene.piece.came_from, scene.knight, motion.hop)
    elif motion.hopped is not None:
        path = _ridden_path(scene)
        made = min(int(motion.hopped), len(path) - 2)
        share = motion.hopped - made
        at = _part_way(placement, path[made].tolist(), path[made + 1].tolist(), share)
        if made == len(path) - 2:  # it lands beside the flag, and not on it
            aside = eased(share) * max(placement.cell * 0.22, style.px(BADGE * 0.6))
            at = at[0] - aside, at[1] + aside
            stage = round(share * 4) / 4  # few sizes, since each has a sprite
            side = max(round(placement.cell * (0.8 - 0.24 * stage)), style.px(BADGE))
    else:
        return
    yield badge(scene.board.moves.piece, side, style.theme).at(at)


def _part_way(placement: Placement, start: Point, end: Point, share: float) -> Point:
    """Return where the piece is, this far through a move. A knight's move leaves the ground."""
    x, y = placement.centre(between(start, end, share))
    is_a_jump = math.dist(start, end) > 2
    if is_a_jump:
        y -= math.sin(share * math.pi) * placement.cell * 0.4
    return x, y


def ripple(style: Style, placement: Placement, board: Board, motion: Motion) -> Iterator[Shape]:
    """Two rings spread from the flag as it is found, and thin out."""
    if motion.found is None:
        return
    smallest = min(max(placement.cell, style.px(BADGE)), style.px(90))
    for delay in (0, 0.3):
        spread = (motion.found - delay) / 0.7
        if 0 <= spread < 1:
            spread = math.floor(spread * RIPPLE_SIZES) / RIPPLE_SIZES
            diameter = round(smallest * (0.9 + 1.3 * spread))
            stroke = style.px(1 + 6 * (1 - spread))
            colour = mix(style.theme.path, style.theme.tint, spread * 0.6)
            yield disc(diameter, None, colour, stroke).at(placement.centre(board.destination))


def signposts(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    """A piece that is out of sight waits at the edge, with an arrow to where it lies."""
    side = style.px(BADGE)
    board = scene.board
    for name, square in ((board.moves.piece, scene.knight), ("destination", board.destination)):
        if placement.shows(square):
            continue
        target = placement.centre(square)
        post = Area.around(target, side, side).moved_inside(placement.view.grown(-side * 0.65))
        x, y = post.centre
        if distance := math.dist(target, post.centre):
            over = (target[0] - x) / distance * side * 1.15
            down = (target[1] - y) / distance * side * 1.15
            pointer = arrow_stamp((round(over), round(down)), style.theme.text, side / 5, side / 2)
            yield pointer.at((x + over / 2, y + down / 2))
        yield badge(name, side, style.theme).at(post.centre)


# Marks.

_SIGNS = {Mark.GUESS: "?", Mark.RIGHT: "tick", Mark.WRONG: "cross", Mark.MISSED: "plus"}


def _colour_of(theme: Theme, mark: Mark) -> Colour:
    return {
        Mark.CURRENT: theme.accent,
        Mark.GUESS: theme.accent,
        Mark.RIGHT: theme.right,
        Mark.WRONG: theme.mistake,
        Mark.MISSED: theme.accent,
        Mark.DAMAGE: theme.mistake,
        Mark.OPENING: theme.frontier,
        Mark.MEETING: theme.text,
    }[mark]


@shared
def _ring_of(mark: Mark, side: int, theme: Theme) -> Stamp:
    colour = _colour_of(theme, mark)
    stroke = max(2, side / 16)
    outline = ring(side, colour, stroke)
    if mark is Mark.MEETING:  # the source's wave is square, and the flag's is round
        return outline.under(disc(side, None, colour, stroke))
    if mark is Mark.CURRENT:  # a lining sets it off from any layer's colour
        return ring(side, theme.panel, stroke * 1.5).under(outline)
    return outline


@shared
def sign_of(mark: Mark, size: int, theme: Theme) -> Stamp:
    colour = _colour_of(theme, mark)
    sign = _SIGNS.get(mark)
    if sign is None:
        return _ring_of(mark, size, theme)
    if sign == "?":
        font = Font(Face.BOLD, round(size * 0.66))
        return labelled_disc(size, colour, sign, font, theme.on_accent)
    return disc(size, colour).under(icon(sign, size, theme.on_accent, 3))


def old_distances(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    """Where a distance has just improved, show the old one struck out, above the new one."""
    if not placement.detailed:
        return
    for square, old_distance, _ in scene.improvements:
        area = old_distance_area(style, placement, square)
        yield struck_out(int(area.w), style.theme, str(old_distance)).at(area.centre)


def old_distance_area(style: Style, placement: Placement, square: Square) -> Area:
    side = max(round(placement.cell * 0.46), style.px(20))
    return Area.around(placement.area(square).at(0.17, 0.15), side, side)


@shared
def struck_out(side: int, theme: Theme, number: str = "7") -> Stamp:
    font = Font(Face.BOLD, round(side * (0.66 if len(number) < 3 else 0.46)))
    face = labelled_disc(side, theme.panel, number, font, theme.text, edge=theme.mistake)
    at = Area(0, 0, side, side).at
    stroke = Lines([[at(0.16, 0.72), at(0.84, 0.28)]], theme.mistake, max(1.6, side / 14))
    return Stamp(side, side, [*face.shapes, stroke])


def marks(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    for square, mark in scene.marks.items():
        if not placement.shows(square):
            continue
        if placement.detailed:
            area = placement.area(square)
        else:
            area = placement.area(square, style.px(BADGE + 10 if mark in SEEN_FROM_AFAR else 9))
        yield _ring_of(mark, round(area.w * 0.95), style.theme).at(area.centre)
        if not (placement.detailed and mark in _SIGNS):
            continue
        is_busy = label_of(scene, square) or square in (scene.knight, scene.board.destination)
        if not is_busy:
            yield sign_of(mark, round(area.w * 0.52), style.theme).at(area.centre)
        elif square not in scene.tags:  # a tag says the same, and would cover it
            yield sign_of(mark, round(area.w * 0.36), style.theme).at(area.at(0.784, 0.216))
