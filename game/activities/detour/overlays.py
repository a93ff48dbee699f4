"""What Detour draws over the board: the player's barriers, and a quick wave after each click."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from game.board import Square
from game.picture.graphics import cached_graphic
from game.picture.legend import arrow_swatch
from game.picture.motion import Motion
from game.picture.overlay import Overlay
from game.picture.placement import Placement
from game.picture.shapes import Area, Box, Graphic, Polygon, Shape
from game.picture.style import LIGHT, Style, Theme, mix
from game.runs.scene import NO_SQUARES, Scene

WAVE_SECONDS = 0.5
RETRACE_SECONDS = 0.3


@dataclass(frozen=True)
class PlayerBarriers(Overlay):
    """Draws the player's barriers in orange, over the ordinary barriers in the same squares."""

    squares: frozenset[Square]

    def shapes(
        self, style: Style, placement: Placement, scene: Scene, motion: Motion
    ) -> Iterator[Shape]:
        if not placement.has_large_squares:
            return
        tile = _player_barrier_tile(int(placement.square_px), style.theme)
        for square in sorted(self.squares):
            yield tile.at(placement.centre(square))


class QuickWave(Overlay):
    """Animates all the layers in half a second, and then draws the path from the destination."""

    def motion(self, usual: Motion, age_seconds: float) -> Motion:
        if age_seconds < WAVE_SECONDS:
            return Motion(overlay_seconds=age_seconds)
        traced = (age_seconds - WAVE_SECONDS) / RETRACE_SECONDS
        return Motion(path_share=min(traced, 1))

    def partway(self, scene: Scene, motion: Motion) -> Scene:
        seconds = motion.overlay_seconds
        if seconds is None or seconds >= WAVE_SECONDS or scene.numbers is None:
            return scene
        layer = int(seconds / WAVE_SECONDS * (scene.numbers.now + 1))
        numbers = replace(scene.numbers, now=layer)
        frontier = np.argwhere(numbers.numbered_at == layer)
        return replace(scene, numbers=numbers, frontier=frontier, path=NO_SQUARES)


def player_barrier_swatch(side: int, theme: Theme) -> Graphic:
    return _player_barrier(side + side // 8, theme)


def old_path_swatch(side: int, theme: Theme) -> Graphic:
    return arrow_swatch(side, theme.quiet, dashed=True)


@cached_graphic
def _player_barrier_tile(side: int, theme: Theme) -> Graphic:
    background = Graphic(side, side, [Box(Area(0, 0, side, side), theme.light_square)])
    return background.with_on_top(_player_barrier(side, theme))


@cached_graphic
def _player_barrier(side: int, theme: Theme) -> Graphic:
    """Draw a striped orange block that is a little smaller than its square."""
    square = Area(0, 0, side, side)
    block = square.grown(-round(side * 0.06))
    shapes: list[Shape] = [
        Box(block, mix(theme.placed, LIGHT.text, 0.35), side * 0.16),
        Box(block._replace(h=block.h - round(side * 0.06)), theme.placed, side * 0.16),
    ]
    for left in (0.18, 0.38, 0.58):
        corners = (left, 0.64), (left + 0.13, 0.3), (left + 0.24, 0.3), (left + 0.11, 0.64)
        shapes.append(Polygon([square.at(*corner) for corner in corners], LIGHT.panel))
    return Graphic(side, side, shapes)
