"""What can be clicked or focused, and where the pointer and the focus are."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import Rect

from game.board import Square
from game.ui.text_box import TextBox

Pixel = tuple[int, int]

BOARD = "board"  # the key of the board's own target
LIT_LINE = "lit line"  # of a user's source, as `Controls.revealed`


class Target(NamedTuple):
    key: str
    rect: Rect
    press: Callable[[], object] | None = None  # on a click, or Enter
    drag: Callable[[Pixel], object] | None = None
    tip: str = ""
    focusable: bool = True
    text_box: TextBox | None = None  # in a text field
    square: Square | None = None  # that a node of the tree stands for


@dataclass
class Drawn:
    """What one frame put on the screen. What can be seen is what can be pressed."""

    headline: str = ""
    targets: list[Target] = field(default_factory=list)
    places: dict[str, Rect] = field(default_factory=dict)  # of targets that a popup has covered
    primary: Callable[[], object] | None = None  # presses the first button that stands out
    tree_area: Rect | None = None  # that the panel left free
    most_scroll: int = 0  # how much of the panel's contents doesn't fit
    scroll: int | None = None  # where a list went, to show `Controls.revealed`

    def at(self, pixel: Pixel | None) -> Target | None:
        hits = (t for t in reversed(self.targets) if pixel and t.rect.collidepoint(pixel))
        return next(hits, None)

    def named(self, key: str | None) -> Target | None:
        return next((target for target in self.targets if target.key == key), None)

    def cover(self) -> None:
        """A popup is about to be drawn, and nothing under it responds."""
        self.places = {target.key: target.rect for target in self.targets}
        self.targets, self.primary = [], None


@dataclass
class Controls:
    drawn: Drawn = field(default_factory=Drawn)  # by the last frame
    pointer: Pixel | None = None
    resting: float = 0.0  # seconds since the pointer moved
    button: int = 1  # the mouse button that began the gesture
    pressed: str | None = None
    focus: str | None = None
    focus_under_popup: str | None = None
    caret_lit: bool = True  # it blinks
    scroll: int = 0  # of a panel that holds more than fits
    revealed: str | None = None  # a row of a list that stays in view until the user scrolls
    held_span: float | None = None  # the timeline keeps its scale while it is dragged

    @property
    def text_box(self) -> TextBox | None:
        """The text field that has the focus, if one has."""
        target = self.drawn.named(self.focus)
        return target.text_box if target else None

    def scroll_by(self, pixels: int) -> None:
        self.reveal(None)
        most = self.drawn.most_scroll
        self.scroll = min(max(min(self.scroll, most) + pixels, 0), most)

    def reveal(self, key: str | None) -> None:
        if self.revealed and self.drawn.scroll is not None:
            self.scroll = self.drawn.scroll
        self.revealed = key

    def move_focus(self, direction: int) -> None:
        keys = [target.key for target in self.drawn.targets if target.focusable]
        if self.focus in keys:
            self.focus = keys[(keys.index(self.focus) + direction) % len(keys)]
        elif BOARD in keys and direction > 0:
            self.focus = BOARD
        elif keys:
            self.focus = keys[0 if direction > 0 else -1]
        self.reveal(self.focus)
        if (box := self.text_box) and not box.field.multiline:
            box.field.select_all()
