"""The courses that a window's menus offer to list, export or edit."""

from collections.abc import Callable
from dataclasses import dataclass

from game.core.course import Course
from game.core.session import Session
from game.window.plugin import per_window
from game.window.window import Window


@dataclass
class Shelf:
    last: Course | None = None  # the last on show
    users: Course | None = None  # the last on show that is not bundled
    read_bundled: Callable[[], Course | None] = lambda: None  # slow, so not called until wanted

    def notice(self, session: Session) -> None:
        if course := session.opened.course:
            self.last = course
            if not course.is_bundled:
                self.users = course


@per_window
def shelf_of(window: Window) -> Shelf:
    """The shelf follows the courses that are opened after the first call."""
    shelf = Shelf()
    window.session.on_open.append(shelf.notice)
    return shelf
