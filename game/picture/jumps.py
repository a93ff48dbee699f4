"""Jumps and paths."""

import math
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from game.board import IntArray
from game.picture.fonts import Face, Font
from game.picture.placement import Placement
from game.picture.shapes import Dots, Point, Shape, Stamp, Stamps
from game.picture.stamps import arrow_stamp, icon, labelled_disc
from game.picture.style import Style
from game.picture.theme import Colour, Theme, mix
from game.picture.tiles import SMALLEST_NUMBER, first_traced
from game.state.scene import NO_SQUARES, Arrow, Ink, arrows_between

DOT_PITCH = 1.2  # pixels, or up to twice that


def _pen(theme: Theme, ink: Ink) -> tuple[Colour, float, bool]:
    """The colour, the thickness as a share of a square, and whether it is dashed."""
    return {
        Ink.JUMP: (theme.accent, 0.05, False),
        Ink.REFUSED: (mix(theme.quiet, theme.panel, 0.2), 0.028, True),
        Ink.PATH: (theme.path, 0.07, False),
        Ink.OTHER_PATH: (mix(theme.path, theme.tint, 0.4), 0.022, False),
        Ink.TRUE_PATH: (theme.accent, 0.05, False),
        Ink.MISTAKE: (theme.mistake, 0.055, True),
        Ink.WALKED: (theme.text, 0.045, False),
        Ink.BETTER: (theme.right, 0.055, False),
        Ink.PARENT: (theme.text, 0.06, False),
    }[ink]


def jump_arrows(
    style: Style, placement: Placement, arrows: Iterable[Arrow], growth: float = 1.0
) -> Stamps:
    cell, (rows, cols) = placement.cell, placement.shape
    size = min(cell, 48 * style.scale + 0.3 * cell)  # on huge squares, arrows needn't keep up

    @cache  # there are many arrows, but few kinds
    def look(down: int, over: int, ink: Ink, fits: float) -> tuple[Stamp, Point, Point]:
        """The stamp, how far it reaches, and where its corner is from its start."""
        colour, share, dashed = _pen(style.theme, ink)
        thickness = max(1.2 * style.scale, share * size)
        head = thickness * 2.4 + size * 0.09 if fits == 1 else 0
        length = cell * fits * (0.35 + 0.65 * growth)
        reach = round(over * length), round(down * length)
        gaps = cell * 0.29, cell * 0.3 if fits == 1 else 0
        stamp = arrow_stamp(reach, colour, thickness, head, gaps, dashed)
        return stamp, reach, ((reach[0] - stamp.w) / 2, (reach[1] - stamp.h) / 2)

    placed: list[tuple[Stamp, Point]] = []
    for start, (row, col), ink in arrows:
        down, over, fits = row - start[0], col - start[1], 1.0
        if not (0 <= row < rows and 0 <= col < cols):  # it stops at the edge, on a cross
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
    """The last `traced` share of a path. Its numbers step aside for those of the path `beside`."""
    if not len(path):
        return
    colour, cell = _pen(style.theme, ink)[0], placement.cell
    first = first_traced(path, traced)
    if not placement.detailed:
        yield _thread(style, placement, path[first:], colour)
        return
    near = placement.visible.grown(2)
    jumps = first + np.flatnonzero(near.holds(path[first:-1]))
    yield jump_arrows(style, placement, arrows_between(path[jumps], path[jumps + 1], ink))
    if not numbered:
        return
    usual = cell * 0.58 if cell > 36 else 21
    diameter = round(min(usual * min(style.text_scale, 1.2), cell * 0.9))
    widest = str(jumps.max(initial=0))

    @cache
    def font_for(side: int) -> Font:
        font = Font(Face.BOLD, round(side * min(0.6 * style.text_scale, 0.7)))
        return style.ruler.shrunk_to_fit(widest, font, round(side * 0.86))

    taken = set(map(tuple, beside[near.holds(beside)].tolist()))
    steps, stops = jumps[jumps > 0], []
    for step, (row, col) in zip(steps.tolist(), path[steps].tolist(), strict=True):
        side, aside = (round(diameter * 0.7), 0.3) if (row, col) in taken else (diameter, 0)
        font, (x, y) = font_for(side), placement.centre((row - aside, col - aside))
        label = str(step) if font.size >= SMALLEST_NUMBER else ""
        stop = labelled_disc(side, colour, label, font, style.theme.on_accent)
        stops.append((stop, (round(x - side / 2), round(y - side / 2))))
    yield Stamps(stops)


def _thread(style: Style, placement: Placement, path: IntArray, colour: Colour) -> Dots:
    """A line of overlapping dots."""
    jump = 2.24 * placement.cell / style.scale / DOT_PITCH
    every = math.ceil(1 / jump)
    near = every * np.flatnonzero(placement.visible.grown(2).holds(path[:-1:every]))
    squares = starts = path.take(near, axis=0)
    if jump > 1.5:
        shares = np.linspace(0, 1, round(jump), endpoint=False)[:, None, None]
        squares = (starts + (path.take(near + 1, axis=0) - starts) * shares).reshape(-1, 2)
    return dots_on(placement, squares, style.px(3.2), colour)


def dots_on(placement: Placement, squares: np.ndarray, diameter: int, colour: Colour) -> Dots:
    centres = np.empty((2, len(squares)))  # x and y each in one piece, which is quicker
    for axis, edge in enumerate((placement.left, placement.top)):
        centres[axis] = squares[:, 1 - axis] * placement.cell + (edge + placement.cell / 2)
    return Dots(centres.T, diameter, colour)
