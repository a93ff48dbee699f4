"""A text field at its place on the screen."""

from dataclasses import dataclass

from pygame import Rect

from game.state.text.field import TextField
from game.state.text.view import TextView
from game.ui.drawing.text import Font, width_of


@dataclass(frozen=True)
class _Ruler:
    font: Font

    def __call__(self, text: str) -> int:
        return width_of(text, self.font)


@dataclass(frozen=True)
class TextBox:
    field: TextField
    area: Rect  # of the text itself, inside the padding
    font: Font

    @property
    def view(self) -> TextView:
        rows = max(1, self.area.h // self.font.line_height)
        return TextView(self.field, _Ruler(self.font), max(1, self.area.w), rows)

    @property
    def caret(self) -> Rect:
        left, row = self.view.caret_point
        return self.span(left, left + max(1, round(self.font.size / 11)), row)

    def span(self, left: int, right: int, row: int) -> Rect:
        height = self.font.line_height
        return Rect(self.area.x + left, self.area.y + row * height, right - left, height)

    def point_of(self, pixel: tuple[int, int]) -> tuple[int, int]:
        return pixel[0] - self.area.x, (pixel[1] - self.area.y) // self.font.line_height
