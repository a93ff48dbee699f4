"""What stands on squares: the pieces, marks and tags. None gets too small to see."""

import math
from collections.abc import Iterator

from game.board import Board, Square
from game.board.edits import Endpoint
from game.picture.fonts import Face, Font
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Shape, Stamp, Text
from game.picture.stamps import arrow_stamp, badge, disc, icon, labelled_disc, piece, ring, shared
from game.picture.style import LIGHT, Colour, Style, Theme
from game.picture.tiles import label_of
from game.runs.report import Tone
from game.runs.scene import Mark, Scene

BADGE = 26  # On squares smaller than this, a piece gets a disc of its own.
SMALLEST_TAGGED = 38
SEEN_FROM_AFAR = (Mark.DAMAGE, Mark.MEETING)


def piece_areas(placement: Placement, source: Square, destination: Square) -> dict[Endpoint, Area]:
    """Return where the pieces are drawn, and so where they can be picked up."""
    least = round(BADGE * placement.scale) if not placement.detailed else 1
    knight, flag = placement.area(source, least), placement.area(destination, least)
    if source == destination:
        side = round(knight.w * 0.68)
        knight = Area(knight.x, knight.bottom - side, side, side)
        flag = Area(flag.right - side, flag.y, side, side)
    elif not placement.detailed and knight.touches(flag):  # They step aside, so that both show.
        way, overlap = 1 if source[1] <= destination[1] else -1, knight.w - abs(knight.x - flag.x)
        knight = knight._replace(x=knight.x - way * (overlap // 3))
        flag = flag._replace(x=flag.x + way * (overlap - overlap // 3))
    return {"source": knight, "destination": flag}


def pieces(
    style: Style, placement: Placement, scene: Scene, lifted: bool = False
) -> Iterator[Shape]:
    """Yield the piece and the flag. A piece that is `lifted` is drawn elsewhere, in the air."""
    board, theme = scene.board, style.theme
    knight = board.source if lifted else scene.knight
    for endpoint, area in piece_areas(placement, knight, board.destination).items():
        square, side = knight if endpoint == "source" else board.destination, int(area.w)
        if not placement.shows(square) or (lifted and endpoint == "source"):
            continue
        name = board.moves.piece if endpoint == "source" else endpoint
        if not placement.detailed or board.barriers[square]:
            size = min(side, max(style.px(BADGE), side * 3 // 4))
            yield badge(name, size, theme).at(area.centre)
            continue
        # The frontier is bright in both themes, so a piece on it is always dark.
        on_frontier = scene.frontier_needed and (scene.frontier == square).all(axis=1).any()
        colours = LIGHT if on_frontier else theme
        crowded = knight == board.destination or square in scene.tags
        is_numbered = side >= style.px(SMALLEST_TAGGED) and not crowded
        if is_numbered and endpoint == "source" and len(label_of(scene, square)) > 2:
            # A wide label goes above it.
            yield piece(name, round(side * 0.74), colours).at(area.at(0.56, 0.61))
        else:
            yield piece(name, side, colours).at(area.centre)
        if is_numbered:
            yield from _corner_number(style, scene, endpoint, square, area, colours.text)


def _corner_number(
    style: Style, scene: Scene, endpoint: Endpoint, square: Square, area: Area, ink: Colour
) -> Iterator[Shape]:
    """A piece fills its square, so the square's number goes in the corner that it leaves."""
    label, side = label_of(scene, square), area.w
    at, size = (area.at(0.2, 0.22), 0.2) if endpoint == "source" else (area.at(0.7, 0.72), 0.25)
    room = 0.34
    if endpoint == "source" and len(label) > 2:
        at, room = area.at(0.37, 0.21), 0.48
    if endpoint == "destination" and len(scene.path) and not scene.shows_grid:
        if len(scene.path) > 1 and (scene.path[-2] > scene.path[-1]).all():
            at = area.at(0.2, 0.8)  # The last arrow comes from lower right.
        yield disc(round(side * 0.38), style.theme.path).at(at)
        label, ink = str(len(scene.path) - 1), style.theme.on_accent
    font = Font(Face.SEMIBOLD, round(side * size * min(style.text_scale, 1.25)))
    if label:
        yield Text(label, at, style.ruler.shrunk_to_fit(label, font, side * room), ink, CENTRE)


def signposts(style: Style, placement: Placement, board: Board) -> Iterator[Shape]:
    """A piece that is out of sight waits at the edge, with an arrow to where it lies."""
    side, theme = style.px(BADGE), style.theme
    for name, square in ((board.moves.piece, board.source), ("destination", board.destination)):
        if placement.shows(square):
            continue
        target = placement.centre(square)
        post = Area.around(target, side, side).moved_inside(placement.view.grown(-side * 0.65))
        if far := math.dist(target, post.centre):
            x, y = ((target[axis] - post.centre[axis]) / far * side * 1.15 for axis in (0, 1))
            pointer = arrow_stamp((round(x), round(y)), theme.text, side / 5, side / 2)
            yield pointer.at((post.centre[0] + x / 2, post.centre[1] + y / 2))
        yield badge(name, side, theme).at(post.centre)


def _look(theme: Theme, mark: Mark) -> tuple[Colour, str]:
    return {
        Mark.CURRENT: (theme.accent, ""),
        Mark.GUESS: (theme.accent, "?"),
        Mark.RIGHT: (theme.right, "tick"),
        Mark.WRONG: (theme.mistake, "cross"),
        Mark.MISSED: (theme.accent, "plus"),
        Mark.DAMAGE: (theme.mistake, ""),
        Mark.OPENING: (theme.frontier, ""),
        Mark.MEETING: (theme.text, ""),
    }[mark]


@shared
def _ring_of(mark: Mark, side: int, theme: Theme) -> Stamp:
    colour, stroke = _look(theme, mark)[0], max(2, side / 16)
    if mark is Mark.MEETING:  # The source's wave is square, and the flag's is round.
        return ring(side, colour, stroke).under(disc(side, None, colour, stroke))
    return ring(side, colour, stroke)


@shared
def sign_of(mark: Mark, size: int, theme: Theme) -> Stamp:
    colour, sign = _look(theme, mark)
    if not sign:
        return _ring_of(mark, size, theme)
    if sign == "?":
        font = Font(Face.BOLD, round(size * 0.66))
        return labelled_disc(size, colour, sign, font, theme.on_accent)
    return disc(size, colour).under(icon(sign, size, theme.on_accent, 3))


def marks(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    endpoints = scene.knight, scene.board.destination
    for square, mark in scene.marks.items():
        if not placement.shows(square):
            continue
        least = 1 if placement.detailed else style.px(BADGE + 10 if mark in SEEN_FROM_AFAR else 9)
        area = placement.area(square, least)
        yield _ring_of(mark, round(area.w * 0.95), style.theme).at(area.centre)
        if placement.detailed and _look(style.theme, mark)[1]:
            # In the middle of an empty square, but in the corner of one that shows something.
            busy = label_of(scene, square) or square in endpoints
            if busy and square in scene.tags:  # The tag says the same, and would cover it.
                continue
            size, centre = (0.36, area.at(0.784, 0.216)) if busy else (0.52, area.centre)
            yield sign_of(mark, round(area.w * size), style.theme).at(centre)


def tags(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    theme = style.theme
    lowest_mark = max((row for row, _ in scene.marks), default=0) if scene.tags else 0
    for square, (text, tone) in scene.tags.items():
        always = scene.marks.get(square) in SEEN_FROM_AFAR
        if not (always or placement.cell >= style.px(SMALLEST_TAGGED)):
            continue
        area = placement.area(square, style.px(BADGE + 10))
        if not (scene.board.contains(square) and area.touches(placement.view)):
            continue
        size = min(21, max(16 if always else 11, placement.cell / style.scale * 0.2))
        font = style.font(size * style.text_scale, Face.SEMIBOLD)
        w, h = int(style.ruler.width_of(text, font) + font.size * 0.8), int(font.size * 1.35)
        x, y = area.centre
        spill = max(0, h - round(size * style.scale * 1.35)) * 1.3  # The number stays in view.
        above, below = area.y + h / 2 - spill, area.bottom - h / 2 + spill
        fits_above = above - h / 2 >= placement.extent.y - 1
        from_below = square[0] < lowest_mark and square != scene.knight  # A piece shows its head.
        if not placement.detailed:
            x = area.right + style.px(4) + w / 2
        elif fits_above and (from_below or below + h / 2 > placement.view.bottom):
            y = above  # There it is clear of the head of an arrow from below.
        else:
            y = below
        pill = Area.around((x, y), w, h).moved_inside(placement.view)
        colour = {Tone.MISTAKE: theme.mistake, Tone.GOOD: theme.accent}.get(tone, theme.quiet)
        yield Box(pill, colour, h / 2)
        yield Text(text, pill.centre, font, theme.on_accent, CENTRE)
