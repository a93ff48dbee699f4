"""The Lessons menu: one course, a page at a time, and the ways to the others."""

from dataclasses import replace
from functools import partial

from game.state.course import Course, our_course
from game.state.lessons import lesson_board
from game.state.wording import counted
from game.ui.action import Action
from game.ui.commands.course_editing import editing_entries
from game.ui.commands.table import ACTIONS, GROUPS
from game.ui.popups import Menu
from game.ui.window import Window

KEY = "lessons_menu"
PAGE = 20


def lessons_menu(window: Window) -> list[Action | str]:
    """Of the course that was last on show, and open at the lesson that is."""
    session = window.session
    return _entries(window, session.course, ((session.opened.lesson_number or 1) - 1) // PAGE)


def _entries(window: Window, course: Course, page: int) -> list[Action | str]:
    course = window.editor.up_to_date(course)
    session, numbers = window.session, range(1, len(course) + 1)
    entries: list[Action | str] = [replace(ACTIONS["practice"], detail=window.progress.summary), ""]
    if not course.is_ours:
        entries.append(course.name)
    if page:
        entries.append(_listing("Earlier lessons…", course, page - 1))
    entries += [_lesson(window, course, number) for number in numbers[page * PAGE :][:PAGE]]
    if later := numbers[(page + 1) * PAGE :]:
        entries.append(_listing(f"{counted(len(later), 'more lesson')}…", course, page + 1))
    entries.append("")
    other = session.users_course if course.is_ours else our_course()
    if other:
        entries.append(_listing(f"{other.name}…", other, 0))
    if session.opened.course or session.practice:
        entries.append(ACTIONS["own_board"])
    return [*entries, Action("My own courses…", partial(_own_courses, listed=course))]


def _own_courses(window: Window, listed: Course) -> None:
    opening = GROUPS["courses menu"].values()
    window.show(Menu([*opening, "", *editing_entries(window, listed)], KEY))


def _lesson(window: Window, course: Course, number: int) -> Action:
    def is_on_show(window: Window) -> bool:
        opened = window.session.opened
        return opened.course is course and opened.lesson_number == number

    return Action(
        f"{number}.  {course.title(number)}",
        lambda window: window.session.open(lesson_board(number, course)),
        is_on=is_on_show,
        detail="done" if course.is_ours and window.progress.has_finished(number) else "",
    )


def _listing(label: str, course: Course, page: int) -> Action:
    return Action(label, lambda window: window.show(Menu(_entries(window, course, page), KEY)))
