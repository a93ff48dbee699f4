"""The Lessons menu, the clicker's keys, and a course's handout."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from game.activities.lessons.catalogue import (
    faults_in,
    lesson_named,
    our_course,
    progress_key,
    view_of,
)
from game.activities.lessons.lesson import Teaching, page_down, page_up, session_of, teach
from game.activities.lessons.panel import draw_presentation, lesson_card
from game.activities.lessons.words import LessonCard
from game.board.board import counted
from game.core.course import Course
from game.core.open_board import OpenBoard, lesson_board
from game.core.session import Session
from game.search.work import Work
from game.storage.assets import lesson_files
from game.window.action import Action, file_action
from game.window.actions.opening import choose_and_open
from game.window.actions.saving import export_to
from game.window.plugin import Plugin, per_window
from game.window.popups import Entries, Menu, menu_action
from game.window.window import Window

MENU = "lessons_menu"
PAGE = 20  # A longer course is listed in several menus.


@dataclass
class Shelf:
    """The courses that the menu offers."""

    last: Course | None = None  # This one was last on show. Ours is not read until it is wanted.
    users: Course | None = None  # This was the last that is not ours.
    up_to_date: Callable[[Course], Course] = lambda course: course  # An editor may know better.

    @property
    def course(self) -> Course:
        return self.up_to_date(self.last or our_course())

    def notice(self, session: Session) -> None:
        if course := session.opened.course:
            self.last, self.users = course, self.users if course.is_bundled else course


@per_window
def shelf_of(window: Window) -> Shelf:
    return Shelf()


def _start(window: Window, flags: Namespace) -> None:
    window.session.on_open += teach, shelf_of(window).notice
    teach(window.session)
    if (name := getattr(flags, "lesson", None)) is not None:
        window.session.open(lesson_named(name))


def _notes_on(opened: OpenBoard) -> list[str]:
    if opened.course:
        return faults_in(opened.course)
    return view_of(opened.document)[1] if opened.lesson else []


def _lessons_menu(window: Window) -> Entries:
    """List the course that was last on show, at the page of the lesson that is."""
    page = ((window.session.opened.lesson_number or 1) - 1) // PAGE
    return _entries(window, shelf_of(window).course, page)


def _entries(window: Window, course: Course, page: int) -> Entries:
    shelf = shelf_of(window)
    course = shelf.up_to_date(course)
    numbers = range(1, len(course) + 1)
    entries: Entries = [] if course.is_bundled else [course.name]
    if page:
        entries.append(_listing("Earlier lessons…", course, page - 1))
    entries += [_lesson(window, course, number) for number in numbers[page * PAGE :][:PAGE]]
    if later := numbers[(page + 1) * PAGE :]:
        entries.append(_listing(f"{counted(len(later), 'more lesson')}…", course, page + 1))
    ways_on: Entries = []
    if other := shelf.users if course.is_bundled else our_course():
        ways_on.append(_listing(f"{other.name}…", other, 0))
    if window.session.opened.lent_by:
        ways_on.append(window.actions["own_board"])
    return [*entries, "", *ways_on] if ways_on else entries


def _lesson(window: Window, course: Course, number: int) -> Action:
    def is_on_show(window: Window) -> bool:
        opened = window.session.opened
        return opened.course is course and opened.lesson_number == number

    is_done = course.is_bundled and progress_key(number) in window.progress.earned
    return Action(
        f"{number}.  {course.title(number)}",
        lambda window: window.session.open(lesson_board(number, course)),
        is_on=is_on_show,
        detail="done" if is_done else "",
    )


def _listing(label: str, course: Course, page: int) -> Action:
    return Action(label, lambda window: window.show(Menu(_entries(window, course, page), MENU)))


def _start_lessons(window: Window) -> None:
    """Open the first bundled lesson that is not finished or, when all are, the very first."""
    numbers = range(1, len(our_course()) + 1)
    to_do = (number for number in numbers if progress_key(number) not in window.progress.earned)
    window.session.open(lesson_board(next(to_do, 1), our_course()))


def _open_lesson(name: str) -> Action:
    return Action("Open the lesson", lambda window: window.session.open(lesson_named(name)))


def _turn_lesson(label: str, direction: int, icon: str = "") -> Action:
    def turn(window: Window) -> None:
        if teaching := window.session.find(Teaching):
            teaching.turn(direction)

    def why_not(window: Window) -> str:
        teaching = window.session.find(Teaching)
        return "" if teaching and teaching.neighbour(direction) else f"There is no {label.lower()}."

    return Action(label, turn, why_not=why_not, icon=icon)


def _clicker(label: str, press: Callable[[Session], None], key: str) -> Action:
    def run(window: Window) -> None:
        press(window.session)
        if window.is_presenting:
            window.presenter.rest()
            window.controls.focus = None

    return Action(label, run, (key,))


def _export_handout(window: Window) -> None:
    from game.picture.figure import handout_page  # The window starts without these.
    from game.picture.run_figure import figure_of
    from game.window.drawing.export import write_handout

    course = shelf_of(window).course

    def write(path: Path) -> Work[list[str]]:
        pages = []
        for number, document in enumerate(course.lessons, 1):
            session = session_of(document)
            session.stop_asking()
            session.step_by_square(False)
            yield from session.run_to_end()
            pages.append(handout_page(figure_of(session), number))
            yield number / len(course)
        return (yield from write_handout(pages, path, course.name))

    export_to(
        window, (".pdf",), write, "handout" if course.is_bundled else f"{course.name}-handout"
    )


def _teach_menu(window: Window) -> Entries:
    handout = file_action(f"Handout of “{shelf_of(window).course.name}”…", _export_handout)
    return [
        file_action("Open a course…", choose_and_open),
        file_action("Open a folder of lessons…", partial(choose_and_open, whole=True)),
        replace(handout, tip="A PDF with a page for each lesson, answers included"),
    ]


PLUGIN = Plugin(
    groups={
        "menu bar": menu_action(MENU, "Lessons", "Ready-made boards, each with a question"),
        "first screen": {
            "start_lessons": Action(
                "Start the lessons",
                _start_lessons,
                tip="Short questions that show why BFS works",
                icon="forward",
            )
        },
        "offered": {
            "previous_lesson": _turn_lesson("Previous lesson", -1, "back"),
            "next_lesson": _turn_lesson("Next lesson", 1),
        }
        | {f"lesson {name}": _open_lesson(name) for name in lesson_files()},
        "clicker keys": {
            "page_down": _clicker("Step, then the next lesson", page_down, "PageDown"),
            "page_up": _clicker("Step back, then a lesson back", page_up, "PageUp"),
        },
    },
    menus={MENU: _lessons_menu, "teach_menu": _teach_menu},
    blocks={LessonCard: lesson_card},
    start=_start,
    notes_on=_notes_on,
    draw_panel=draw_presentation,
)
