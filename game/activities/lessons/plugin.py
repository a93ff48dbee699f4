"""The Lessons menu, the keys of a clicker (a remote control), and a course's slides and handout.

The bundled course comes with the program. Its lessons are in groups, such as "The core".
"""

import re
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.activities.lessons import presentation, presenter
from game.activities.lessons.catalogue import (
    NAMES,
    group_of,
    lesson_named,
    our_course,
    progress_key,
)
from game.activities.lessons.figures import with_lesson_text
from game.activities.lessons.lesson import Teaching, page_down, page_up, teach
from game.activities.lessons.lesson_text import (
    LessonButton,
    LessonCard,
    LessonCode,
    LessonExplanation,
    with_counterexample_hints,
)
from game.activities.lessons.panel import lesson_card, lesson_code, lesson_explanation
from game.activities.lessons.slide import Slide
from game.activities.lessons.slide_view import draw_preview
from game.board.board import counted
from game.core.course import Course
from game.core.lesson_views import faults_in, register_view, view_of
from game.core.open_board import OpenBoard, lesson_board
from game.core.session import Session
from game.formats import SLIDE
from game.runs.report import CommonButton
from game.search.work import Work
from game.window.action import Action, file_action
from game.window.actions.menus import recent_board_entry
from game.window.actions.opening import choose_and_open
from game.window.actions.saving import export_to
from game.window.plugin import Plugin
from game.window.popups import SEPARATOR, Entries, Menu, menu_action
from game.window.recent_courses import recent_courses_of
from game.window.window import Window

MENU = "lessons_menu"
LESSONS_A_PAGE = 40  # a longer course is listed in several menus


def _current_course(window: Window) -> Course:
    """Return the course that the menus are about, which is the last one that was on show."""
    return recent_courses_of(window).last or our_course()


def _start(window: Window, flags: Namespace) -> None:
    recent_courses_of(window).read_bundled = our_course
    window.session.on_open.append(teach)
    teach(window.session)
    name = getattr(flags, "lesson", None)
    if name is not None:
        window.session.open(lesson_named(name))


def _follow(window: Window) -> None:
    if teaching := window.session.find(Teaching):
        teaching.restore_view_after_undo()
    presenter.follow(window)


def _notes_on(opened: OpenBoard) -> list[str]:
    if opened.course:
        return faults_in(opened.course)
    if opened.document.lesson:
        _, faults = view_of(opened.document)
        return faults
    return []


def _lessons_menu(window: Window) -> Entries:
    """List the course that was last on show, at the page of the lesson that is."""
    number = window.session.opened.lesson_number or 1
    page = (number - 1) // LESSONS_A_PAGE
    return _menu_page(window, _current_course(window), page)


def _menu_page(window: Window, course: Course, page: int) -> Entries:
    """Return the menu for one page of a course's lessons, with links to other pages and courses.

    `page` counts from 0. An entry that is a string is a heading, and SEPARATOR is a dividing line.
    """
    numbers = range(1, len(course) + 1)
    on_this_page = numbers[page * LESSONS_A_PAGE : (page + 1) * LESSONS_A_PAGE]
    later = numbers[(page + 1) * LESSONS_A_PAGE :]
    entries: Entries = []
    if not course.is_bundled:
        entries.append(course.name)
    if page > 0:
        entries.append(_page_link("Earlier lessons…", course, page - 1))
    for number in on_this_page:
        if course.is_bundled and group_of(number) not in entries:  # a new group gets a heading
            entries.append(group_of(number))
        entries.append(_lesson_entry(window, course, number))
    if later:
        entries.append(_page_link(f"{counted(len(later), 'more lesson')}…", course, page + 1))
    if others := _links_out_of_course(window, course):
        entries += [SEPARATOR, *others]
    return entries


def _links_out_of_course(window: Window, course: Course) -> Entries:
    """Offer the other course, ours or the user's, and the user's own board."""
    entries: Entries = []
    other = recent_courses_of(window).users if course.is_bundled else our_course()
    if other:
        entries.append(_page_link(f"{other.name}…", other, 0))
    if window.session.opened.is_temporary:
        entries.append(window.actions[CommonButton.OWN_BOARD])
    return entries


def _lesson_entry(window: Window, course: Course, number: int) -> Action:
    """Return the menu item that opens a lesson. The bundled course's items say if they are done."""

    def is_on_show(window: Window) -> bool:
        opened = window.session.opened
        return opened.course is course and opened.lesson_number == number

    is_done = course.is_bundled and progress_key(number) in window.progress.earned
    label = course.title(number)
    if not course.is_bundled:
        label = f"{number}.  {label}"
    return Action(
        label,
        lambda window: window.session.open(lesson_board(number, course)),
        is_on=is_on_show,
        detail="done" if is_done else "",
    )


def _page_link(label: str, course: Course, page: int) -> Action:
    """Return an entry that opens another page of the menu."""
    return Action(label, lambda window: window.show(Menu(_menu_page(window, course, page), MENU)))


def _list_edited_lessons(window: Window) -> None:
    entries = map(recent_board_entry, window.autosave.temporary_store.recent())
    window.show(Menu(["Lessons you edited", *entries], "board_menu"))


def _start_lessons(window: Window) -> None:
    """Open the first bundled lesson that is not finished or, when all are, the very first."""
    numbers = range(1, len(our_course()) + 1)
    to_do = (number for number in numbers if progress_key(number) not in window.progress.earned)
    window.session.open(lesson_board(next(to_do, 1), our_course()))


def _open_lesson(name: str) -> Action:
    return Action("Open the lesson", lambda window: window.session.open(lesson_named(name)))


def _adjacent_lesson_action(label: str, direction: int, icon: str = "") -> Action:
    """Return the action that opens the next lesson if `direction` is 1, or the previous if -1."""

    def turn(window: Window) -> None:
        if teaching := window.session.find(Teaching):  # this activity runs while a lesson is open
            teaching.open_adjacent(direction)

    def why_not(window: Window) -> str:  # why the action is disabled, or ""
        teaching = window.session.find(Teaching)
        if teaching and teaching.adjacent_lesson(direction):
            return ""
        return f"There is no {label.lower()}."

    return Action(label, turn, why_not=why_not, icon=icon)


def _clicker(label: str, press: Callable[[Session], None], key: str) -> Action:
    """Return the action of a clicker's button, which also hides the controls."""

    def run(window: Window) -> None:
        teaching = window.session.find(Teaching)
        is_last_lesson = teaching and not teaching.adjacent_lesson(1)
        if press is page_down and is_last_lesson and window.session.playback.at_end:
            window.say("That was the last lesson.")
        press(window.session)
        presenter.hide_controls_now(window)

    return Action(label, run, (key,))


def _present(window: Window) -> None:
    window.session.open(lesson_board(1, _current_course(window)))
    presenter.start_full_screen(window)


def _why_not_present(window: Window) -> str:
    if presenter.is_editor_open(window):
        return "Press Done to leave the course editor first."
    return ""


class Selection(NamedTuple):
    """Some or all of a course's lessons, to export."""

    name: str
    numbers: Sequence[int]
    file_prefix: str


def _selections_to_export(window: Window) -> list[Selection]:
    """Our course offers the group on show, and then all. A teacher's own is exported whole."""
    course = _current_course(window)
    numbers = range(1, len(course) + 1)
    if not course.is_bundled:
        return [Selection(course.name, numbers, f"{course.name}-")]
    opened = window.session.opened
    on_show = opened.lesson_number if opened.course is course else None
    group = group_of(on_show or 1)
    in_group = [number for number in numbers if group_of(number) == group]
    prefix = re.sub(r"\W+", "-", group.lower())
    return [Selection(group, in_group, f"{prefix}-"), Selection(course.name, numbers, "")]


def _export_slides(window: Window, selection: Selection) -> None:
    from game.activities.lessons.slide_export import write_slides

    course = _current_course(window)

    def write(path: Path) -> Work[list[str]]:
        numbers = selection.numbers
        return write_slides(course, window.plugins, window.settings, path, numbers, selection.name)

    export_to(window, (".pdf",), write, f"{selection.file_prefix}slides")


def _export_handout(window: Window, selection: Selection) -> None:
    from game.activities.lessons.handout import write_handout

    course = _current_course(window)
    lessons = tuple(course.lessons[number - 1] for number in selection.numbers)
    write = partial(write_handout, Course(lessons, selection.name))
    export_to(window, (".pdf",), write, f"{selection.file_prefix}handout")


def _export_actions(selection: Selection) -> list[Action]:
    name = f"“{selection.name}”…"
    slides = file_action(f"Slides of {name}", partial(_export_slides, selection=selection))
    handout = file_action(f"Handout of {name}", partial(_export_handout, selection=selection))
    return [
        replace(slides, tip="Save a 16:9 PDF, with a page for each step of the lessons"),
        replace(handout, tip="Save an A4 PDF to print, including the answers"),
    ]


def _teach_menu(window: Window) -> Entries:
    """Return the menu items that open a course, present it, and export it."""
    present = Action(
        f"Present “{_current_course(window).name}”",
        _present,
        tip=(
            "Open the first lesson of this course in full screen. "
            "Press PageDown for the next step, and PageUp for the previous step"
        ),
        why_not=_why_not_present,
    )
    entries: Entries = [
        file_action("Open a course…", choose_and_open),
        file_action("Open a folder of lessons…", partial(choose_and_open, is_folder=True)),
        present,
    ]
    for selection in _selections_to_export(window):  # the course, and perhaps one group of it
        entries += _export_actions(selection)
    return entries


register_view(SLIDE, Slide)

PLUGIN = Plugin(
    action_names=LessonButton,
    groups={
        "menu bar": menu_action(
            MENU, "Lessons", "Choose a lesson. Each has a board and a question"
        ),
        "first screen": {
            "start_lessons": Action(
                "Start the lessons",
                _start_lessons,
                tip="Short questions that show why BFS works",
                icon="forward",
            )
        },
        "offered": {
            "previous_lesson": _adjacent_lesson_action("Previous lesson", -1, "back"),
            "next_lesson": _adjacent_lesson_action("Next lesson", 1),
            "next_page": Action("Next page", lambda window: window.session.activity.step_forward()),
            "explain_slide": Action(
                "Show the explanation",
                lambda window: window.session.activity.step_forward(),
                why_not=lambda window: (
                    "The explanation is already shown." if window.session.playback.at_end else ""
                ),
            ),
        }
        | {f"lesson {name}": _open_lesson(name) for name in NAMES},
        "view menu": {
            "blank": Action(
                "Blank the screen",
                presenter.blank,
                (".",),
                "Make the screen blank until you press a key. "
                "During a lesson in full screen, the B key does this too",
                lambda window: "" if window.windowed_size else "Go to full screen first, with F11.",
                in_help="Blank the screen",
            )
        },
        "recent menu": {
            "edited_lessons": Action(
                "Lessons you edited…",
                _list_edited_lessons,
                is_shown=lambda window: bool(window.autosave.temporary_store.recent()),
            )
        },
        "clicker keys": {
            "page_down": _clicker("Next step or lesson", page_down, "PageDown"),
            "page_up": _clicker("Previous step or lesson", page_up, "PageUp"),
            "start_full_screen": Action(
                "Start full screen", presenter.start_full_screen, ("F5", "Shift+F5")
            ),
        },
    },
    menus={MENU: _lessons_menu, "teach_menu": _teach_menu},
    blocks={
        LessonCard: lesson_card,
        LessonCode: lesson_code,
        LessonExplanation: lesson_explanation,
    },
    start=_start,
    on_change=_follow,
    tick=presenter.tick,
    handle_event=presenter.handle_event,
    press_key=presenter.press_key,
    arrange=presentation.arrange,
    on_report=with_counterexample_hints,
    on_figure=with_lesson_text,
    draw_slide=draw_preview,
    notes_on=_notes_on,
    draw_panel=presentation.draw_presentation,
    draw_over=presentation.draw_pen_and_hints,
    draw_last=presentation.draw_blank,
)
