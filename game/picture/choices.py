"""Rings on the moves that the user may make next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from game.board import Square
from game.picture.fonts import Face, Font
from game.picture.graphics import cached_graphic, disc
from game.picture.motion import Motion
from game.picture.overlay import Depth, Overlay
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Graphic, Shape, Text
from game.picture.style import Style, Theme, mix
from game.picture.tiles import MIN_FONT_SIZE
from game.runs.scene import Scene

NO_DIGIT = 0

# The sizes of the rings, as shares of a square.
HOLLOW_RING = 0.82
RING_WITH_DIGIT = 0.62
CORNER_RING = 0.4


@cached_graphic
def choice_ring(side: int, theme: Theme, label: str = "", filled: bool = True) -> Graphic:
    """Return a ring `side` pixels across. If it is `filled`, it shows `label` as a key."""
    stroke = max(1.5, side / 16)
    ring = disc(side, None, theme.correct, stroke)
    if not filled:
        return disc(side + 2, None, theme.panel, stroke + 2).with_on_top(ring)
    face = disc(side, mix(theme.panel, theme.correct, 0.1)).with_on_top(ring)
    font = Font(Face.BOLD, round(side * 0.4))
    if not label or font.size < MIN_FONT_SIZE:
        return face
    return face.with_on_top(_key_cap(round(side * 0.56), theme, label, font))


def _key_cap(side: int, theme: Theme, label: str, font: Font) -> Graphic:
    """Draw a number as a key, since a bare one would be read as a distance."""
    top = Area(0, 0, side, side - max(1, side // 9))
    shapes: list[Shape] = [
        Box(Area(0, 0, side, side), theme.quiet, side / 5),
        Box(top, theme.panel, side / 5, theme.quiet, max(1, side / 28)),
        Text(label, top.centre, font, theme.quiet, CENTRE),
    ]
    return Graphic(side, side, shapes)


@dataclass(frozen=True)
class Choices(Overlay):
    """A ring on each square that may be chosen, with the digit on the keyboard that chooses it."""

    digits: Mapping[Square, int]  # NO_DIGIT where only a click will do

    depth = Depth.OVER_ARROWS

    def shapes(
        self, style: Style, placement: Placement, scene: Scene, motion: Motion
    ) -> Iterator[Shape]:
        """Yield the rings, once the piece has finished its move."""
        has_landed = motion.move_share is None  # No move is being animated.
        if not (placement.has_large_squares and has_landed):
            return
        side = placement.square_px
        theme = style.theme
        for square, digit in self.digits.items():
            centre = placement.centre(square)
            if digit == NO_DIGIT:  # Use a hollow ring, so that the square's distance stays in view.
                yield choice_ring(round(side * HOLLOW_RING), theme, filled=False).at(centre)
            elif square == scene.board.destination:  # The flag is in the middle, so move the digit.
                corner = placement.area(square).at(0.76, 0.76)  # the bottom right
                yield choice_ring(round(side * HOLLOW_RING), theme, filled=False).at(centre)
                yield choice_ring(round(side * CORNER_RING), theme, str(digit)).at(corner)
            else:
                yield choice_ring(round(side * RING_WITH_DIGIT), theme, str(digit)).at(centre)
