"""A surface with a theme and a scale. Sizes are given as for a window of 1280 by 720."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from pygame import Rect, Surface

from game.picture.theme import Colour, Theme
from game.ui.drawing.pieces import put_centred
from game.ui.drawing.sprites import Point, edged, rounded
from game.ui.drawing.text import Face, Font, rendered

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
BUTTON_SIZED = 52  # up to this height, a box is worth keeping as one sprite


@dataclass(frozen=True)
class Canvas:
    surface: Surface
    theme: Theme
    scale: float

    def px(self, length: float) -> int:
        return round(length * self.scale) or 1

    def font(self, size: float, face: Face = Face.REGULAR) -> Font:
        return Font(face, self.px(size))

    def text(self, text: str, at: Point, font: Font, colour: Colour, align: float = LEFT) -> Rect:
        """Write one line, with its middle at the height of `at`."""
        line = rendered(text, font, colour)
        rect = line.get_rect(x=round(at[0] - align * line.get_width()), centery=round(at[1]))
        self.surface.blit(line, rect)
        return rect

    def lines(self, lines: Sequence[str], top_left: Point, font: Font, colour: Colour) -> None:
        left, top = top_left
        for number, line in enumerate(lines):
            self.text(line, (left, top + (number + 0.5) * font.line_height), font, colour)

    def put(self, sprite: Surface, centre: Point) -> None:
        put_centred(self.surface, sprite, centre)

    def fill(self, rect: Rect, colour: Colour) -> None:
        # Surface.fill moves a rectangle that starts off the surface, so clip it first.
        self.surface.fill(colour, rect.clip(self.surface.get_clip()))

    def box(
        self, rect: Rect, colour: Colour, radius: float = 9, edge: Colour | None = None
    ) -> None:
        if rect.w <= 0 or rect.h <= 0:
            return
        corner = min(self.px(radius), rect.w // 2, rect.h // 2)
        line = self.px(1) if edge else 0
        if rect.h <= self.px(BUTTON_SIZED) >= rect.w / 4:
            self.surface.blit(edged(rect.size, corner, colour, edge, line), rect)
            return
        # A large box is the quarters of a small one, with plain rectangles in between.
        quarters = edged((2 * corner, 2 * corner), corner, colour, edge, line)
        for x, from_x in ((rect.left, 0), (rect.right - corner, corner)):
            for y, from_y in ((rect.top, 0), (rect.bottom - corner, corner)):
                self.surface.blit(quarters, (x, y), (from_x, from_y, corner, corner))
        upright, level = rect.inflate(-2 * corner, 0), rect.inflate(0, -2 * corner)
        self.fill(upright, colour)
        for x in (rect.left, rect.right - corner):
            self.fill(Rect(x, level.y, corner, level.h), colour)
        if edge:
            for x, y in (rect.topleft, (rect.right - line, rect.bottom - line)):
                self.fill(Rect(upright.x, y, upright.w, line), edge)
                self.fill(Rect(x, level.y, line, level.h), edge)

    def ring(self, rect: Rect, colour: Colour, radius: float = 9, stroke: float = 2.5) -> None:
        self.surface.blit(rounded(rect.size, self.px(radius), colour, stroke * self.scale), rect)

    def outline(self, rect: Rect, colour: Colour, stroke: int) -> None:
        """A square frame just outside `rect`."""
        outer = rect.inflate(2 * stroke, 2 * stroke)
        for y in (outer.top, rect.bottom):
            self.fill(Rect(outer.x, y, outer.w, stroke), colour)
        for x in (outer.left, rect.right):
            self.fill(Rect(x, outer.y, stroke, outer.h), colour)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)
