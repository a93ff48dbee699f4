"""What stands on squares: the pieces, marks and tags. None gets too small to see."""

from pygame import Rect, Surface, Vector2

from game.board import Board, Square
from game.board.edits import Endpoint
from game.picture.theme import LIGHT, Colour, Theme
from game.state.report import Tone
from game.state.scene import Mark, Scene
from game.ui.board_view.camera import Projection
from game.ui.board_view.tiles import label_of
from game.ui.drawing.cache import cached
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.pieces import badge, piece, put_centred
from game.ui.drawing.sprites import arrow, disc, icon, rounded
from game.ui.drawing.text import Face, Font, rendered, shrunk_to_fit, width_of

BADGE = 26  # on squares smaller than this, a piece gets a disc of its own
SMALLEST_TAGGED = 38


def piece_rects(
    projection: Projection, source: Square, destination: Square
) -> dict[Endpoint, Rect]:
    """Where the pieces are drawn, and so where they can be picked up."""
    least = round(BADGE * projection.scale) if not projection.detailed else 1
    knight, flag = projection.rect(source, least), projection.rect(destination, least)
    if source == destination:
        side = round(knight.w * 0.68)
        knight, flag = (Rect(0, 0, side, side) for _ in range(2))
        knight.bottomleft = projection.rect(source, least).bottomleft
        flag.topright = projection.rect(source, least).topright
    elif not projection.detailed and knight.colliderect(flag):  # step aside, so that both show
        left, right = (knight, flag) if source[1] <= destination[1] else (flag, knight)
        overlap = left.right - right.left
        left.x, right.x = left.x - overlap // 3, right.x + overlap - overlap // 3
    return {"source": knight, "destination": flag}


def draw_pieces(canvas: Canvas, projection: Projection, scene: Scene) -> None:
    board, theme = scene.board, canvas.theme
    for endpoint, rect in piece_rects(projection, board.source, board.destination).items():
        square = board.source if endpoint == "source" else board.destination
        if not projection.shows(square):
            continue
        if not projection.detailed or board.barriers[square]:
            canvas.put(
                badge(endpoint, min(rect.w, max(canvas.px(BADGE), rect.w * 3 // 4)), theme),
                rect.center,
            )
        else:
            # The frontier is bright in both themes, so a piece on it is always dark.
            on_frontier = scene.frontier_needed and (scene.frontier == square).all(axis=1).any()
            colours = LIGHT if on_frontier else theme
            with canvas.clipped(projection.viewport):
                canvas.surface.blit(piece(endpoint, rect.w, colours), rect)
                crowded = board.source == board.destination or square in scene.tags
                if rect.w >= canvas.px(SMALLEST_TAGGED) and not crowded:
                    _draw_number(canvas, scene, endpoint, rect, colours.text)


def draw_signposts(canvas: Canvas, projection: Projection, board: Board) -> None:
    """A piece that is out of sight waits at the edge, with an arrow to where it lies."""
    side, theme = canvas.px(BADGE), canvas.theme
    for endpoint, square in (("source", board.source), ("destination", board.destination)):
        if not projection.shows(square):
            post = projection.rect(square, side).clamp(
                projection.viewport.inflate(-side * 1.3, -side * 1.3)
            )
            if way := Vector2(projection.centre(square)) - post.center:
                x, y = way.normalize() * side * 1.15
                pointer = arrow((round(x), round(y)), theme.text, side / 5, side / 2, (0, 0))
                canvas.put(pointer, (post.centerx + x / 2, post.centery + y / 2))
            canvas.put(badge(endpoint, side, theme), post.center)


def _draw_number(canvas: Canvas, scene: Scene, endpoint: Endpoint, rect: Rect, ink: Colour) -> None:
    """A piece fills its square, so the square's number goes in the corner that it leaves."""
    label, side = label_of(scene, getattr(scene.board, endpoint)), rect.w
    x, y, size = (0.2, 0.22, 0.2) if endpoint == "source" else (0.7, 0.72, 0.25)
    at = rect.x + side * x, rect.y + side * y
    if endpoint == "destination" and len(scene.path) and not scene.shows_grid:
        if len(scene.path) > 1 and (scene.path[-2] > scene.path[-1]).all():
            at = rect.x + side * 0.2, rect.y + side * 0.8  # the last arrow comes from lower right
        canvas.put(disc(round(side * 0.38), canvas.theme.path), at)
        ink = canvas.theme.on_accent
    font = shrunk_to_fit(label, Font(Face.SEMIBOLD, round(side * size)), round(side * 0.34))
    canvas.text(label, at, font, ink, CENTRE)


def _look(theme: Theme, mark: Mark) -> tuple[Colour, str]:
    return {
        Mark.CURRENT: (theme.accent, ""),
        Mark.GUESS: (theme.accent, "?"),
        Mark.RIGHT: (theme.right, "tick"),
        Mark.WRONG: (theme.mistake, "cross"),
        Mark.MISSED: (theme.accent, "plus"),
        Mark.DAMAGE: (theme.mistake, ""),
        Mark.OPENING: (theme.frontier, ""),
    }[mark]


@cached
def sign_of(mark: Mark, size: int, theme: Theme) -> Surface:
    colour, sign = _look(theme, mark)
    sprite = disc(size, colour).copy()
    if sign == "?":
        put_centred(sprite, rendered(sign, Font(Face.BOLD, round(size * 0.66)), theme.on_accent))
    else:
        put_centred(sprite, icon(sign, size, theme.on_accent, 3))
    return sprite


def draw_marks(canvas: Canvas, projection: Projection, scene: Scene) -> None:
    pieces = scene.board.source, scene.board.destination
    for square, mark in scene.marks.items():
        if not projection.shows(square):
            continue
        least = 1 if projection.detailed else canvas.px(BADGE + 10 if mark is Mark.DAMAGE else 9)
        rect = projection.rect(square, least)
        colour, sign = _look(canvas.theme, mark)
        side = round(rect.w * 0.95)
        canvas.put(
            rounded((side, side), side * 0.18, colour, max(2, side / 16)),
            rect.center,
        )
        if sign and projection.detailed:
            # In the middle of an empty square, but in the corner of one that shows something.
            busy = label_of(scene, square) or square in pieces
            size = round(rect.w * (0.36 if busy else 0.52))
            centre = (rect.right - size * 0.6, rect.top + size * 0.6) if busy else rect.center
            canvas.put(sign_of(mark, size, canvas.theme), centre)


def draw_tags(canvas: Canvas, projection: Projection, scene: Scene) -> None:
    theme = canvas.theme
    lowest_mark = max((row for row, _ in scene.marks), default=0) if scene.tags else 0
    for square, (text, tone) in scene.tags.items():
        damage = scene.marks.get(square) is Mark.DAMAGE
        if not (damage or projection.cell >= canvas.px(SMALLEST_TAGGED)):
            continue
        rect = projection.rect(square, canvas.px(BADGE + 10))
        if not (scene.board.contains(square) and rect.colliderect(projection.viewport)):
            continue
        size = min(21, max(16 if damage else 11, projection.cell / canvas.scale * 0.2))
        font = canvas.font(size, Face.SEMIBOLD)
        pill = Rect(0, 0, width_of(text, font) + font.size * 0.8, font.size * 1.35)
        if projection.detailed and square[0] < lowest_mark:  # clear of the arrow's head
            pill.midtop = rect.midtop
        elif projection.detailed:
            pill.midbottom = rect.centerx, rect.bottom
        else:
            pill.midleft = rect.right + canvas.px(4), rect.centery
        pill.clamp_ip(projection.viewport)
        colour = {Tone.MISTAKE: theme.mistake, Tone.GOOD: theme.accent}.get(tone, theme.quiet)
        canvas.box(pill, colour, size)
        canvas.text(text, pill.center, font, theme.on_accent, CENTRE)
