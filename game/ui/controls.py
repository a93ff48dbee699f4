"""What can be clicked or focused. Views list it afresh each time that they draw."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import Rect

Pixel = tuple[int, int]

BOARD = "board"  # the key of the board's own target


class Target(NamedTuple):
    key: str
    rect: Rect
    press: Callable[[], object] | None = None  # on a click, or Enter
    drag: Callable[[Pixel], object] | None = None
    tip: str = ""
    focusable: bool = True


@dataclass
class Controls:
    targets: list[Target] = field(default_factory=list)
    pointer: Pixel | None = None
    resting: float = 0.0  # seconds since the pointer moved
    button: int = 1  # the mouse button that began the gesture
    pressed: str | None = None
    focus: str | None = None
    places: dict[str, Rect] = field(default_factory=dict)  # of targets that a popup has covered

    def at(self, pixel: Pixel | None) -> Target | None:
        hits = (t for t in reversed(self.targets) if pixel and t.rect.collidepoint(pixel))
        return next(hits, None)

    def named(self, key: str | None) -> Target | None:
        return next((target for target in self.targets if target.key == key), None)

    def cover(self) -> None:
        """A popup is about to be drawn, and nothing under it responds."""
        self.places = {target.key: target.rect for target in self.targets}
        self.targets = []

    def move_focus(self, direction: int) -> None:
        keys = [target.key for target in self.targets if target.focusable]
        if self.focus in keys:
            self.focus = keys[(keys.index(self.focus) + direction) % len(keys)]
        elif BOARD in keys and direction > 0:
            self.focus = BOARD
        elif keys:
            self.focus = keys[0 if direction > 0 else -1]
