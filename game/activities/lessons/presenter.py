"""Handles the mouse, the keys and the clicker (a remote control) while a lesson is presented."""

import math
from dataclasses import dataclass

import pygame
from pygame.event import Event

from game.activities.lessons import pen
from game.activities.lessons.lesson_text import LessonButton
from game.runs.report import ActionName, CommonButton
from game.window.controls import BOARD
from game.window.input.pointer import is_editing_locked
from game.window.plugin import per_window
from game.window.window import Window

CONTROLS_STAY_SECONDS = 2.5  # after the pointer stops
LOCKED = (
    "Drag the mouse to draw on the screen. To edit the board, first pick a tool in the toolbar."
)
CLICKER_ARROWS = {"Down": LessonButton.PAGE_DOWN, "Up": LessonButton.PAGE_UP}
EDITING_GROUPS = ("editing keys", "size menu", "barriers menu", "quick edits", "pieces menu")


@dataclass
class Presenter:
    lesson: str = ""  # the key of the board that is being presented
    is_blank: bool = False  # the screen is black until the next key or click
    mouse_idle_seconds: float = math.inf


@per_window
def presenter_of(window: Window) -> Presenter:
    return Presenter()


def is_editor_open(window: Window) -> bool:
    """Whether the course editor is open. It is the activity that draws a panel of its own."""
    return any(activity.has_own_panel for activity in window.session.activities)


def _is_full_screen(window: Window) -> bool:
    return window.windowed_size is not None  # only then is there a size to go back to


def is_presenting(window: Window) -> bool:
    is_lesson = window.session.opened.is_lesson
    return _is_full_screen(window) and is_lesson and not is_editor_open(window)


def hides_controls(window: Window) -> bool:
    is_idle = presenter_of(window).mouse_idle_seconds >= CONTROLS_STAY_SECONDS
    is_dragging = window.gesture and not isinstance(window.gesture, pen.PenStroke)
    are_in_use = window.popup or is_dragging or window.file_job or window.controls.focus
    return is_presenting(window) and is_idle and not are_in_use


def hide_controls_now(window: Window) -> None:
    """Hide the controls and the pointer's hints at once, and put any tool down."""
    if is_presenting(window):
        window.controls.pointer = None
        pen.drawing_of(window).strokes = []
        presenter_of(window).mouse_idle_seconds = math.inf
        window.controls.focus = None
        window.tool = "pan"


def start_full_screen(window: Window) -> None:
    if not _is_full_screen(window):
        window.actions[CommonButton.FULL_SCREEN].perform(window)


def blank(window: Window) -> None:
    presenter_of(window).is_blank = True
    window.session.playback.is_playing = False


# The plugin's hooks.


def follow(window: Window) -> None:
    """Each lesson is presented with no tool chosen, so that a stray click edits nothing."""
    presenter = presenter_of(window)
    lesson = window.session.opened.key if is_presenting(window) else ""
    if lesson != presenter.lesson:
        presenter.lesson = lesson
        window.tool = "pan" if lesson else "barrier"
        window.why_not_edit = LOCKED if lesson else ""
    pen.wipe_if_screen_changed(window)


def tick(window: Window, seconds: float) -> bool:
    """Return whether the controls have just gone. They stay while one is pointed at."""
    presenter = presenter_of(window)
    target = window.controls.last_frame.at(window.controls.pointer)
    is_on_a_control = target is not None and target.key != BOARD
    if presenter.mouse_idle_seconds >= CONTROLS_STAY_SECONDS or is_on_a_control:
        return False
    presenter.mouse_idle_seconds += seconds
    return hides_controls(window)


def handle_event(window: Window, event: Event) -> bool:
    """Handle an event before the window does, and return True if the window must ignore it.

    A key or a click ends a blank screen. Otherwise the mouse brings the hidden controls back, and a
    left click may start a pen stroke.
    """
    presenter = presenter_of(window)
    if presenter.is_blank and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
        presenter.is_blank = False
        return True
    if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
        presenter.mouse_idle_seconds = 0
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        return pen.start_stroke(window, event.pos)
    return False


def press_key(window: Window, key: str) -> bool | None:
    """Return None to leave this key to the window. Otherwise act, and return whether it repeats."""
    if action_name := _full_screen_action(window, key):
        window.actions[action_name].perform(window)
        return False
    if is_presenting(window) and is_editing_locked(window) and _is_an_editing_key(window, key):
        window.say(LOCKED)
        return False
    return None


def _full_screen_action(window: Window, key: str) -> ActionName | None:
    """Return the special action that this key has in full screen, or None if it has none."""
    if not _is_full_screen(window) or is_editor_open(window):
        return None
    # Some clickers send Up and Down. But while the board has the focus, those move its cursor.
    if key in CLICKER_ARROWS and window.controls.focus != BOARD:
        return CLICKER_ARROWS[key]
    if not window.session.opened.is_lesson:
        return None
    if key == "B":  # some clickers send this to blank the screen
        return LessonButton.BLANK
    is_in_a_game = not window.session.activity.edits_board
    if key == "Esc" and not is_in_a_game:  # in a game, Esc leaves the game instead
        return CommonButton.FULL_SCREEN  # this leaves full screen
    return None


def _is_an_editing_key(window: Window, key: str) -> bool:
    actions = [action for group in EDITING_GROUPS for action in window.groups[group].values()]
    return any(key in action.keys for action in actions)
