"""A route that the user draws, and the rings on the moves that they may make next."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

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
