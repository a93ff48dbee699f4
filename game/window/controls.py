"""What can be clicked or focused, and where the pointer and the focus are.

A `Target` is one such control, and its `key` is its name. The board's key is BOARD.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from pygame import Rect

from game.board import Square
from game.core.text_field import TextField
from game.picture.fonts import Font
from game.picture.wrapping import Measure
from game.runs.report import Report
from game.window.drawing.recording import Call
from game.window.drawing.text import width_of
from game.window.text.lines import TextView

BOARD = "board"  # The key of the board's own target

Pixel = tuple[int, int]


@cache
def _measure_with(font: Font) -> Measure:
    """Return a function that measures text. Wrapped lines are cached by it, so a font has one."""
    return partial(width_of, font=font)


@dataclass(frozen=True)
class TextBox:
    """A text field at its place on the screen."""

    field: TextField
    area: Rect  # of the text itself, inside the padding
    font: Font

    @property
    def view(self) -> TextView:
        rows = max(1, self.area.h // self.font.line_height)
        return TextView(self.field, _measure_with(self.font), max(1, self.area.w), rows)

    @property
    def caret(self) -> Rect:
        left, row = self.view.caret_point
        return self.span(left, left + max(1, round(self.font.size / 11)), row)

    def span(self, left: int, right: int, row: int) -> Rect:
        """Return the rectangle of a row of text, between two distances from the box's left."""
        height = self.font.line_height
        return Rect(self.area.x + left, self.area.y + row * height, right - left, height)

    def point_of(self, pixel: Pixel) -> tuple[int, int]:
        """Return a pixel's distance from the box's left edge, and the row that it is on."""
        return pixel[0] - self.area.x, (pixel[1] - self.area.y) // self.font.line_height


class Target(NamedTuple):
    """Something on the screen that answers the pointer or takes the focus."""

    key: str
    rect: Rect
    on_press: Callable[[], object] | None = None  # for a click or Enter
    on_drag: Callable[[Pixel], object] | None = None
    tip: str = ""
    focusable: bool = True
    text_box: TextBox | None = None
    square: Square | None = None  # the one that a part of a diagram stands for


class DrawnPart(NamedTuple):
    """All that drawing one part of the window did, so that it can be done again."""

    calls: list[Call]
    targets: list[Target]


@dataclass
class StillParts:
    """What stays the same while one step is animated. The step's first frame fills it in."""

    report: Report
    parts: dict[str, DrawnPart] = field(default_factory=dict)  # such as the toolbar, by name


@dataclass
class DrawnFrame:
    """The controls that one frame drew. Only these can be pressed until the next frame."""

    headline: str = ""
    still_parts: StillParts | None = None
    targets: list[Target] = field(default_factory=list)
    rects_under_popup: dict[str, Rect] = field(default_factory=dict)  # of the targets under a popup
    on_enter: Callable[[], object] | None = None  # presses the button that Enter presses
    on_top: list[Callable[[], None]] = field(default_factory=list)  # drawn after the panel
    max_scroll: int = 0  # how much of the panel's contents doesn't fit
    scroll_to_kept_row: int | None = None  # the scroll that shows `Controls.row_kept_in_view`

    def at(self, pixel: Pixel | None) -> Target | None:
        if pixel is None:
            return None
        hits = (target for target in reversed(self.targets) if target.rect.collidepoint(pixel))
        return next(hits, None)

    def named(self, key: str | None) -> Target | None:
        return next((target for target in self.targets if target.key == key), None)

    def cover(self) -> None:
        """Stop every target from responding, since a popup is about to be drawn."""
        self.rects_under_popup = {target.key: target.rect for target in self.targets}
        self.targets = []
        self.on_enter = None


@dataclass
class Controls:
    """The state of the pointer and of the keyboard's focus, which lasts from frame to frame."""

    last_frame: DrawnFrame = field(default_factory=DrawnFrame)
    pointer: Pixel | None = None
    seconds_waited_for_tooltip: float = 0.0  # since the pointer or the focus moved
    gesture_button: int = 1  # the mouse button that began the gesture
    pressed_control: str | None = None
    focus: str | None = None
    focus_under_popup: str | None = None
    shows_caret: bool = True  # False while the blinking caret is hidden
    scroll: int = 0  # of a panel that holds more than fits
    row_kept_in_view: str | None = None  # a row of a list that stays in view until the user scrolls
    timeline_end_during_drag: float | None = None  # set while the timeline's knob is dragged

    @property
    def text_box(self) -> TextBox | None:
        target = self.last_frame.named(self.focus)
        return target.text_box if target else None

    def scroll_by(self, pixels: int) -> None:
        self.keep_in_view(None)
        most = self.last_frame.max_scroll
        wanted = min(self.scroll, most) + pixels
        self.scroll = min(max(wanted, 0), most)

    def keep_in_view(self, key: str | None) -> None:
        """Keep the row with this key in view. None lets the user scroll freely again."""
        if self.row_kept_in_view and self.last_frame.scroll_to_kept_row is not None:
            self.scroll = self.last_frame.scroll_to_kept_row
        self.row_kept_in_view = key

    def move_focus(self, direction: int) -> None:
        """Move the focus to the next control (`direction` 1) or to the previous one (-1)."""
        names = [target.key for target in self.last_frame.targets if target.focusable]
        if self.focus in names:
            self.focus = names[(names.index(self.focus) + direction) % len(names)]
        elif BOARD in names and direction > 0:  # The first Tab goes straight to the board.
            self.focus = BOARD
        elif names:
            self.focus = names[0 if direction > 0 else -1]
        self.keep_in_view(self.focus)  # Scroll to the control.
        box = self.text_box  # It is None unless the focus is now on a text field.
        if box and not box.field.multiline:
            box.field.select_all()  # Typing then replaces the old text.
