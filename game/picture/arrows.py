"""Moves and paths as arrows, and the route that a student walks."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

import numpy as np

from game.board import IntArray
from game.picture.fonts import Face, Font
from game.picture.markers import BADGE
from game.picture.motion import Motion
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Dots, Point, Shape, Stamp, Stamps, Text
from game.picture.stamps import arrow_stamp, badge, disc, icon, labelled_disc, shared
from game.picture.style import Colour, Style, Theme, mix
from game.picture.tiles import SMALLEST_NUMBER, first_traced, label_of
from game.runs.scene import NO_SQUARES, Arrow, Ink, Mark, Scene, Walk, arrows_between

DOT_PITCH = 1.2  # Dots lie this many pixels apart, or up to twice that.
LASTING = Ink.BACK, Ink.PATH  # These stay from step to step, so they don't grow again.


def _pen(theme: Theme, ink: Ink) -> tuple[Colour, float, bool]:
    """Return the colour, the thickness as a share of a square, and whether it is dashed."""
    return {
        Ink.MOVE: (theme.accent, 0.05, False),
        Ink.REFUSED: (mix(theme.quiet, theme.panel, 0.2), 0.028, True),
        Ink.PATH: (theme.path, 0.07, False),
        Ink.OTHER_PATH: (mix(theme.path, theme.tint, 0.4), 0.022, False),
        Ink.TRUE_PATH: (theme.accent, 0.05, False),
        Ink.MISTAKE: (theme.mistake, 0.055, True),
        Ink.WALKED: (theme.text, 0.045, False),
        Ink.BETTER: (theme.right, 0.055, False),
        Ink.PARENT: (theme.text, 0.06, False),
        Ink.BACK: (mix(theme.text, theme.quiet, 0.6), 0.026, False),
    }[ink]


def move_arrows(
    style: Style, placement: Placement, arrows: Iterable[Arrow], growth: float = 1.0
) -> Stamps:
    cell, (rows, cols) = placement.cell, placement.shape
    size = min(cell, 48 * style.scale + 0.3 * cell)  # On huge squares, arrows needn't keep up.

    @cache  # There are many arrows, but few kinds.
    def look(down: int, over: int, ink: Ink, fits: float) -> tuple[Stamp, Point, Point]:
        """Return the stamp, how far it reaches, and where its corner is from its start."""
        colour, share, dashed = _pen(style.theme, ink)
        thickness = max(1.2 * style.scale, share * size)
        head = thickness * 2.4 + size * 0.09 if fits == 1 else 0
        length = cell * fits * (1 if ink in LASTING else 0.35 + 0.65 * growth)
        reach = round(over * length), round(down * length)
        gaps = cell * 0.29, cell * 0.3 if fits == 1 else 0
        stamp = arrow_stamp(reach, colour, thickness, head, gaps, dashed)
        return stamp, reach, ((reach[0] - stamp.w) / 2, (reach[1] - stamp.h) / 2)

    placed: list[tuple[Stamp, Point]] = []
    for start, (row, col), ink in arrows:
        down, over, fits = row - start[0], col - start[1], 1.0
        if not (0 <= row < rows and 0 <= col < cols):  # It stops at the edge, on a cross.
            fits = min(_share_inside(start[0], down, rows), _share_inside(start[1], over, cols))
        (x, y), (stamp, reach, corner) = placement.centre(start), look(down, over, ink, fits)
        placed.append((stamp, (round(x + corner[0]), round(y + corner[1]))))
        if fits < 1:
            cross = icon("cross", round(size * 0.3), _pen(style.theme, ink)[0], 3.6)
            placed += cross.at((x + reach[0], y + reach[1])).placed
    return Stamps(placed)


def _share_inside(start: int, step: int, side: int) -> float:
    if 0 <= start + step < side:
        return 1.0
    return (side - start - 0.5 if step > 0 else start + 0.5) / abs(step)


def path_shapes(
    style: Style,
    placement: Placement,
    path: IntArray,
    ink: Ink,
    traced: float = 1.0,
    beside: IntArray = NO_SQUARES,
    numbered: bool = True,
) -> Iterator[Shape]:
    """Yield the last `traced` share of a path. Its numbers step aside for the path `beside`."""
    if not len(path):
        return
    colour, cell = _pen(style.theme, ink)[0], placement.cell
    first = first_traced(path, traced)
    if not placement.detailed:
        yield _thread(style, placement, path[first:], colour)
        return
    near = placement.visible.grown(2)
    moves = first + np.flatnonzero(near.holds(path[first:-1]))
    yield move_arrows(style, placement, arrows_between(path[moves], path[moves + 1], ink))
    if not numbered:
        return
    usual = cell * 0.58 if cell > 36 else 21
    diameter = round(min(usual * min(style.text_scale, 1.2), cell * 0.9))
    widest = str(moves.max(initial=0))

    @cache
    def font_for(side: int) -> Font:
        font = Font(Face.BOLD, round(side * min(0.6 * style.text_scale, 0.7)))
        return style.ruler.shrunk_to_fit(widest, font, round(side * 0.86))

    taken = set(map(tuple, beside[near.holds(beside)].tolist()))
    steps, stops = moves[moves > 0], []
    for step, (row, col) in zip(steps.tolist(), path[steps].tolist(), strict=True):
        side, aside = (round(diameter * 0.7), 0.3) if (row, col) in taken else (diameter, 0)
        font, (x, y) = font_for(side), placement.centre((row - aside, col - aside))
        label = str(step) if font.size >= SMALLEST_NUMBER else ""
        stop = labelled_disc(side, colour, label, font, style.theme.on_accent)
        stops.append((stop, (round(x - side / 2), round(y - side / 2))))
    yield Stamps(stops)


def _thread(style: Style, placement: Placement, path: IntArray, colour: Colour) -> Dots:
    """Draw a path as a line of overlapping dots."""
    dots = 2.24 * placement.cell / style.scale / DOT_PITCH
    every = math.ceil(1 / dots)
    near = every * np.flatnonzero(placement.visible.grown(2).holds(path[:-1:every]))
    squares = starts = path.take(near, axis=0)
    if dots > 1.5:
        shares = np.linspace(0, 1, round(dots), endpoint=False)[:, None, None]
        squares = (starts + (path.take(near + 1, axis=0) - starts) * shares).reshape(-1, 2)
    return dots_on(placement, squares, style.px(3.2), colour)


def dots_on(placement: Placement, squares: np.ndarray, diameter: int, colour: Colour) -> Dots:
    centres = np.empty((2, len(squares)))  # It is quicker to keep each axis in one piece.
    for axis, edge in enumerate((placement.left, placement.top)):
        centres[axis] = squares[:, 1 - axis] * placement.cell + (edge + placement.cell / 2)
    return Dots(centres.T, diameter, colour)


@shared
def choice_ring(side: int, theme: Theme, label: str = "", filled: bool = True) -> Stamp:
    wash, stroke = mix(theme.panel, theme.right, 0.1), max(1.5, side / 16)
    ring = disc(side, None, theme.right, stroke)
    if not filled:
        return disc(side + 2, None, theme.panel, stroke + 2).under(ring)
    face, font = disc(side, wash).under(ring), Font(Face.BOLD, round(side * 0.4))
    if not label or font.size < SMALLEST_NUMBER:
        return face
    return face.under(_key_cap(round(side * 0.56), theme, label, font))


def _key_cap(side: int, theme: Theme, label: str, font: Font) -> Stamp:
    """Draw a number as a key, since a bare one would be read as a distance."""
    top = Area(0, 0, side, side - max(1, side // 9))
    shapes: list[Shape] = [
        Box(Area(0, 0, side, side), theme.quiet, side / 5),
        Box(top, theme.panel, side / 5, theme.quiet, max(1, side / 28)),
        Text(label, top.centre, font, theme.quiet, CENTRE),
    ]
    return Stamp(side, side, shapes)


def choice_rings(
    style: Style, placement: Placement, scene: Scene, motion: Motion
) -> Iterator[Shape]:
    """Ring the student's choices, once the piece has landed."""
    if not placement.detailed or motion.hop is not None:
        return
    cell, theme = placement.cell, style.theme
    for square, number in scene.choices.items():
        if square != scene.board.destination:
            yield choice_ring(round(cell * 0.62), theme, str(number)).at(placement.centre(square))
            continue
        yield choice_ring(round(cell * 0.82), theme, filled=False).at(placement.centre(square))
        corner = placement.area(square).at(0.76, 0.76)  # The flag has the middle.
        yield choice_ring(round(cell * 0.4), theme, str(number)).at(corner)


def trail(style: Style, placement: Placement, scene: Scene, motion: Motion) -> Iterator[Shape]:
    if (walk := scene.walk) is None or len(walk.route) < 2:
        return
    if not placement.detailed:
        yield from path_shapes(style, placement, np.array(walk.route), Ink.WALKED)
        return
    moves = list(enumerate(pairwise(walk.route), 1))
    if motion.hop is not None and walk.came_from == walk.route[-2]:
        moves.pop()  # The piece is still making it.
    ink, colour = _pen_for(style.theme, scene, walk)
    arrows = [Arrow(*move, Ink.MISTAKE if n == walk.astray else ink) for n, move in moves]
    # A mistake goes on top, or the move back from it would hide it.
    yield move_arrows(style, placement, sorted(arrows, key=lambda arrow: arrow.ink is Ink.MISTAKE))
    yield from _stops(style, placement, scene, walk, colour)


def _pen_for(theme: Theme, scene: Scene, walk: Walk) -> tuple[Ink, Colour]:
    if walk.is_shortest:
        return Ink.BETTER, theme.right
    return (Ink.WALKED, theme.text) if scene.numbers else (Ink.MOVE, theme.accent)  # BFS is blue.


def _stops(
    style: Style, placement: Placement, scene: Scene, walk: Walk, usual: Colour
) -> Iterator[Shape]:
    """Draw plain dots until the end, so that the board's only numbers are keys to press."""
    theme, cell = style.theme, placement.cell
    first_visits = {square: step for step, square in reversed([*enumerate(walk.route)])}
    for square, step in first_visits.items():
        if square in scene.choices or square == scene.knight or not placement.shows(square):
            continue
        if scene.marks.get(square) in (Mark.RIGHT, Mark.WRONG):  # Their signs have the middle.
            continue
        colour = theme.mistake if step == walk.astray else usual
        side, at = round(cell * 0.46), placement.centre(square)
        if label_of(scene, square):  # BFS's number keeps its place.
            side, at = round(cell * 0.32), placement.area(square).at(0.2, 0.2)
        font = Font(Face.BOLD, round(side * (0.6 if step < 10 else 0.48)))
        if walk.numbered and font.size >= SMALLEST_NUMBER:
            yield labelled_disc(side, colour, str(step), font, theme.panel).at(at)
        else:
            yield disc(round(cell * 0.22), colour).at(at)


def piece_on_its_way(
    style: Style, placement: Placement, scene: Scene, motion: Motion
) -> Iterator[Shape]:
    """Yield the piece while it is carried, makes a student's move, or follows the path."""
    if motion.carried:
        at: Point = motion.carried
    elif motion.hop is not None and scene.walk and scene.walk.came_from:
        at = _part_way(placement, scene.walk.came_from, scene.knight, motion.hop)
    elif motion.hopped is not None:
        path = scene.path if len(scene.path) else scene.mistaken_path
        made = min(int(motion.hopped), len(path) - 2)
        at = _part_way(
            placement, path[made].tolist(), path[made + 1].tolist(), motion.hopped - made
        )
    else:
        return
    side = max(round(placement.cell * 0.8), style.px(BADGE))
    yield badge(scene.board.moves.piece, side, style.theme).at(at)


def _part_way(placement: Placement, start: Point, end: Point, share: float) -> Point:
    """Return where the piece is, this far through a move. A knight's move leaves the ground."""
    eased = share * share * (3 - 2 * share)
    row, col = (a + (b - a) * eased for a, b in zip(start, end, strict=True))
    x, y = placement.centre((row, col))
    height = 0.4 if math.dist(start, end) > 2 else 0
    return x, y - math.sin(share * math.pi) * placement.cell * height
