"""A route that the user draws, and the rings on the moves that they may make next."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.board import Square
from game.picture.arrows import move_arrows, path_shapes
from game.picture.fonts import Face, Font
from game.picture.motion import Motion
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Shape, Stamp, Text
from game.picture.stamps import disc, labelled_disc, shared
from game.picture.style import Colour, Style, Theme, mix
from game.picture.tiles import SMALLEST_NUMBER, label_of
from game.runs.scene import Arrow, Ink, Mark, Scene, Walk


@shared
def choice_ring(side: int, theme: Theme, label: str = "", filled: bool = True) -> Stamp:
    stroke = max(1.5, side / 16)
    ring = disc(side, None, theme.right, stroke)
    if not filled:
        return disc(side + 2, None, theme.panel, stroke + 2).under(ring)
    face = disc(side, mix(theme.panel, theme.right, 0.1)).under(ring)
    font = Font(Face.BOLD, round(side * 0.4))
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
    cell = placement.cell
    theme = style.theme
    for square, number in scene.choices.items():
        centre = placement.centre(square)
        if not number:  # it has no key, so its square's own number stays in view
            yield choice_ring(round(cell * 0.82), theme, filled=False).at(centre)
        elif square == scene.board.destination:  # the flag has the middle
            corner = placement.area(square).at(0.76, 0.76)
            yield choice_ring(round(cell * 0.82), theme, filled=False).at(centre)
            yield choice_ring(round(cell * 0.4), theme, str(number)).at(corner)
        else:
            yield choice_ring(round(cell * 0.62), theme, str(number)).at(centre)


def trail(style: Style, placement: Placement, scene: Scene, motion: Motion) -> Iterator[Shape]:
    walk = scene.walk
    if walk is None or len(walk.route) < 2:
        return
    if not placement.detailed:
        yield from path_shapes(style, placement, np.array(walk.route), Ink.WALKED)
        return
    moves = list(pairwise(walk.route))
    if motion.hop is not None and walk.came_from == walk.route[-2]:
        moves.pop()  # the piece is still making it
    ink, colour = _pen_for(style.theme, scene, walk)
    arrows = []
    mistakes = []  # on top, or the move back from one would hide it
    for number, (start, end) in enumerate(moves, 1):
        if number == walk.astray:
            mistakes.append(Arrow(start, end, Ink.MISTAKE))
        else:
            arrows.append(Arrow(start, end, ink))
    yield move_arrows(style, placement, arrows + mistakes)
    yield from _stops(style, placement, scene, walk, colour)


def _pen_for(theme: Theme, scene: Scene, walk: Walk) -> tuple[Ink, Colour]:
    if walk.is_shortest:
        return Ink.BETTER, theme.right
    if scene.numbers:  # blue is then BFS's colour
        return Ink.WALKED, theme.text
    return Ink.MOVE, theme.accent


def _stops(
    style: Style, placement: Placement, scene: Scene, walk: Walk, usual: Colour
) -> Iterator[Shape]:
    """Draw plain dots until the end, so that the board's only numbers are keys to press."""
    theme = style.theme
    cell = placement.cell
    first_visits: dict[Square, int] = {}
    for step, square in enumerate(walk.route):
        first_visits.setdefault(square, step)
    for square, step in first_visits.items():
        if not placement.shows(square) or _has_something_on(scene, square):
            continue
        colour = theme.mistake if step == walk.astray else usual
        if label_of(scene, square):  # BFS's number keeps its place
            side = round(cell * 0.32)
            at = placement.area(square).at(0.2, 0.2)
        else:
            side = round(cell * 0.46)
            at = placement.centre(square)
        font = Font(Face.BOLD, round(side * (0.6 if step < 10 else 0.48)))
        if walk.numbered and font.size >= SMALLEST_NUMBER:
            yield labelled_disc(side, colour, str(step), font, theme.panel).at(at)
        else:
            yield disc(round(cell * 0.22), colour).at(at)


def _has_something_on(scene: Scene, square: Square) -> bool:
    has_sign = scene.marks.get(square) in (Mark.RIGHT, Mark.WRONG)
    return has_sign or square in scene.choices or square == scene.knight
