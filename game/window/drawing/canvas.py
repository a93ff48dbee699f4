"""The canvas that views draw on. `px` scales a length given for a window of 1280 by 720."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pygame import Rect

from game.picture.fonts import Face, Font
from game.picture.shapes import LEFT, Area, Box, Graphic, Point, Shape
from game.picture.style import Colour, Style, Theme
from game.window.drawing.recording import Recording
from game.window.drawing.render import clipped, render
from game.window.drawing.text import ON_SCREEN, write


@dataclass(frozen=True)
class Canvas:
    surface: Recording
    theme: Theme
    scale: float
    text_scale: float = 1.0  # enlarges the numbers and tags on the board, but not the board

    @cached_property
    def style(self) -> Style:
        return Style(self.theme, self.scale, self.text_scale, ON_SCREEN)

    def scaled(self, scale: float) -> Self:
        return type(self)(self.surface, self.theme, scale, self.text_scale)

    def px(self, length: float) -> int:
        return round(length * self.scale) or 1

    def font(self, size: float, face: Face = Face.REGULAR) -> Font:
        return Font(face, self.px(size))

    def draw(self, shapes: Iterable[Shape]) -> None:
        render(self.surface, shapes, self.text)

    def text(self, text: str, at: Point, font: Font, colour: Colour, align: float = LEFT) -> Rect:
        """Write one line of text, vertically centred on `at`, and return where it went."""
        return write(self.surface, text, (at[0], round(at[1])), font, colour, align)

    def lines(self, lines: Sequence[str], top_left: Point, font: Font, colour: Colour) -> None:
        left, top = top_left
        for number, line in enumerate(lines):
            self.text(line, (left, top + (number + 0.5) * font.line_height), font, colour)

    def put(self, graphic: Graphic, centre: Point) -> None:
        self.draw([graphic.at(centre)])

    def fill(self, rect: Rect, colour: Colour) -> None:
        self.surface.fill(colour, rect)

    def box(
        self, rect: Rect, colour: Colour, radius: float = 9, edge: Colour | None = None
    ) -> None:
        if rect.w > 0 and rect.h > 0:
            corner = min(self.px(radius), rect.w // 2, rect.h // 2)
            self.draw([Box(Area(*rect), colour, corner, edge, self.px(1))])

    def ring(self, rect: Rect, colour: Colour, radius: float = 9, stroke: float = 2.5) -> None:
        self.draw([Box(Area(*rect), None, self.px(radius), colour, stroke * self.scale)])

    def outline(self, rect: Rect, colour: Colour, stroke: int) -> None:
        """Draw a frame with square corners just outside `rect`."""
        self.draw([Box(Area(*rect).grown(stroke), edge=colour, stroke=stroke)])

    def clipped(self, rect: Rect) -> AbstractContextManager[None]:
        return clipped(self.surface, rect)
