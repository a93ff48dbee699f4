"""What every part of a picture needs to know: its colours and its sizes."""

from typing import NamedTuple

from game.picture.fonts import Face, Font
from game.picture.ruler import ON_PAPER, Ruler
from game.picture.theme import LIGHT, Theme


class Style(NamedTuple):
    """Sizes are given as for a window of 1280 by 720, and multiplied by `scale`."""

    theme: Theme = LIGHT
    scale: float = 1.0
    text_scale: float = 1.0  # enlarges the numbers and tags on the board, but not the board
    ruler: Ruler = ON_PAPER

    def px(self, length: float) -> int:
        return round(length * self.scale) or 1

    def font(self, size: float, face: Face = Face.REGULAR) -> Font:
        return Font(face, self.px(size))
