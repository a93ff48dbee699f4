"""The courses that a window's menus offer to list, export or edit."""

from collections.abc import Callable
from dataclasses import dataclass

from game.core.course import Course
from game.core.session import Session
from game.window.plugin import per_window
from game.window.window import Window


@dataclass
class RecentCourses:
    last: Course | None = None  # the course that was opened last
    users: Course | None = None  # the user's own course that was opened last
    read_bundled: Callable[[], Course | None] = lambda: None  # slow, so not called until wanted

    def notice(self, session: Session) -> None:
        if course := session.opened.course:
            self.last = course
            if not course.is_bundled:
                self.users = course


@per_window
def recent_courses_of(window: Window) -> RecentCourses:
    """Return the window's record of courses. It follows those opened after the first call."""
    recent_courses = RecentCourses()
    window.session.on_open.append(recent_courses.notice)
    return recent_courses
