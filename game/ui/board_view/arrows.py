"""Jumps and paths."""

import math
from collections.abc import Iterable
from functools import cache

import numpy as np
import pygame
from pygame import Surface

from game.board import IntArray
from game.picture.theme import Colour, Theme, mix
from game.state.scene import Arrow, Ink, arrows_between
from game.ui.board_view.camera import Projection
from game.ui.board_view.tiles import SMALLEST_NUMBER
from game.ui.drawing.cache import cached
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.pieces import put_centred
from game.ui.drawing.sprites import arrow, disc, icon
from game.ui.drawing.text import Face, Font, rendered, shrunk_to_fit

DOT_PITCH = 1.2  # pixels, or up to twice that
MOST_DOTS = 1500  # past this many, setting pixels is quicker than placing sprites


def _pen(theme: Theme, ink: Ink) -> tuple[Colour, float, bool]:
    """The colour, the thickness as a share of a square, and whether it is dashed."""
    return {
        Ink.JUMP: (theme.accent, 0.05, False),
        Ink.REFUSED: (mix(theme.quiet, theme.panel, 0.2), 0.028, True),
        Ink.PATH: (theme.path, 0.07, False),
        Ink.OTHER_PATH: (mix(theme.path, theme.tint, 0.4), 0.022, False),
        Ink.TRUE_PATH: (theme.accent, 0.05, False),
        Ink.MISTAKE: (theme.mistake, 0.055, True),
        Ink.PARENT: (theme.text, 0.06, False),
    }[ink]


def draw_arrows(
    canvas: Canvas, projection: Projection, arrows: Iterable[Arrow], growth: float = 1.0
) -> None:
    cell, (rows, cols) = projection.cell, projection.shape
    size = min(cell, 48 * canvas.scale + 0.3 * cell)  # on huge squares, arrows needn't keep up

    @cache  # there are many arrows, but few kinds
    def look(
        down: int, over: int, ink: Ink, fits: float
    ) -> tuple[Surface, tuple[int, int], float, float]:
        colour, share, dashed = _pen(canvas.theme, ink)
        thickness = max(1.2 * canvas.scale, share * size)
        head = thickness * 2.4 + size * 0.09 if fits == 1 else 0
        length = cell * fits * (0.35 + 0.65 * growth)
        reach = round(over * length), round(down * length)
        gaps = cell * 0.29, cell * 0.3 if fits == 1 else 0
        sprite = arrow(reach, colour, thickness, head, gaps, dashed)
        return (
            sprite,
            reach,
            (reach[0] - sprite.get_width()) / 2,
            (reach[1] - sprite.get_height()) / 2,
        )

    placed = []
    for start, (row, col), ink in arrows:
        down, over, fits = row - start[0], col - start[1], 1.0
        if not (0 <= row < rows and 0 <= col < cols):  # it stops at the edge, on a cross
            fits = min(_share_inside(start[0], down, rows), _share_inside(start[1], over, cols))
        (x, y), (sprite, reach, left, top) = projection.centre(start), look(down, over, ink, fits)
        placed.append((sprite, (round(x + left), round(y + top))))
        if fits < 1:
            cross = icon("cross", round(size * 0.3), _pen(canvas.theme, ink)[0], 3.6)
            canvas.put(cross, (x + reach[0], y + reach[1]))
    canvas.surface.blits(placed, False)


def _share_inside(start: int, step: int, side: int) -> float:
    if 0 <= start + step < side:
        return 1.0
    return (side - start - 0.5 if step > 0 else start + 0.5) / abs(step)


def draw_path(
    canvas: Canvas, projection: Projection, path: IntArray, ink: Ink, first: int = 0
) -> None:
    """Draw the path from its square number `first` to its end."""
    colour = _pen(canvas.theme, ink)[0]
    if not projection.detailed:
        _draw_thread(canvas, projection, path[first:], colour)
        return
    jumps = first + np.flatnonzero(projection.visible.grown(2).holds(path[first:-1]))
    draw_arrows(canvas, projection, arrows_between(path[jumps], path[jumps + 1], ink))
    diameter = round(
        projection.cell * 0.58 if projection.cell > 36 else min(21, projection.cell * 0.9)
    )
    font = Font(Face.BOLD, round(diameter * 0.6))
    font = shrunk_to_fit(str(jumps.max(initial=0)), font, round(diameter * 0.86))
    steps, stops = jumps[jumps > 0], []
    for step, square in zip(steps.tolist(), path[steps].tolist(), strict=True):
        label, (x, y) = str(step) if font.size >= SMALLEST_NUMBER else "", projection.centre(square)
        sprite = _stop(diameter, colour, label, font, canvas.theme.on_accent)
        stops.append((sprite, (round(x - diameter / 2), round(y - diameter / 2))))
    canvas.surface.blits(stops, False)


@cached
def _stop(diameter: int, colour: Colour, label: str, font: Font, ink: Colour) -> Surface:
    sprite = disc(diameter, colour).copy()
    put_centred(sprite, rendered(label, font, ink))
    return sprite


def _draw_thread(canvas: Canvas, projection: Projection, path: IntArray, colour: Colour) -> None:
    """A line of overlapping dots."""
    jump = 2.24 * projection.cell / canvas.scale / DOT_PITCH
    every = math.ceil(1 / jump)
    near = every * np.flatnonzero(projection.visible.grown(2).holds(path[:-1:every]))
    dots = starts = path.take(near, axis=0)
    if jump > 1.5:
        shares = np.linspace(0, 1, round(jump), endpoint=False)[:, None, None]
        dots = (starts + (path.take(near + 1, axis=0) - starts) * shares).reshape(-1, 2)
    draw_dots(canvas, projection, dots, colour, 3.2)


def draw_dots(
    canvas: Canvas, projection: Projection, squares: np.ndarray, colour: Colour, size: float
) -> None:
    side = canvas.px(size)
    xs = (
        squares[:, 1] * projection.cell + (projection.left + (projection.cell - side + 1) / 2)
    ).astype(np.intp)
    ys = (
        squares[:, 0] * projection.cell + (projection.top + (projection.cell - side + 1) / 2)
    ).astype(np.intp)
    if xs.size <= MOST_DOTS:
        dot = disc(side, colour)
        canvas.surface.blits(
            [(dot, at) for at in zip(xs.tolist(), ys.tolist(), strict=True)], False
        )
        return
    clip = canvas.surface.get_clip()
    xs, ys, side = xs - clip.x + 1, ys - clip.y + 1, max(1, side - 1)
    inside = (xs >= 0) & (xs < clip.w) & (ys >= 0) & (ys < clip.h)
    mask = np.zeros((clip.h, clip.w), dtype=np.uint8)
    mask.put((ys * clip.w + xs)[inside], 1)
    for _ in range(side - 1):
        mask[1:] |= mask[:-1].copy()
        mask[:, 1:] |= mask[:, :-1].copy()
    stencil = pygame.image.frombuffer(mask.tobytes(), clip.size, "P")
    stencil.set_palette_at(0, (0, 0, 0))
    stencil.set_palette_at(1, colour)
    stencil.set_colorkey(0)
    canvas.surface.blit(stencil, clip)
