"""Keys go to the open popup, then to what has the focus, and then to the table of actions."""

from game.state.modes.mode import Edit
from game.ui.commands import course_editing
from game.ui.commands.table import ACTIONS, BY_KEY, way_out
from game.ui.controls import BOARD
from game.ui.input.cursor import press_on_board
from game.ui.input.editor_keys import press_in_editor
from game.ui.popups import Help, Menu, Prompt, entry_key, field_key
from game.ui.window import Window

FOCUS_KEYS = {"Tab": 1, "Shift+Tab": -1}
POPUP_FOCUS_KEYS = {"Down": 1, "Right": 1, "Up": -1, "Left": -1}
SCROLL_KEYS = {"Down": 1, "Up": -1}


def press_key(window: Window, name: str) -> bool:
    """Returns whether holding the key should repeat it."""
    controls = window.controls
    if name == "Esc":
        _escape(window)
        return False
    if name in FOCUS_KEYS:
        controls.move_focus(FOCUS_KEYS[name])
        projection = window.projection
        if not projection.viewport.collidepoint(projection.centre(window.panes.cursor)):
            window.panes.cursor = projection.square_nearest(projection.frame.center)
        return True
    if window.popup:
        return _press_in_popup(window, name)
    if window.editor.is_open and (repeats := press_in_editor(window, name)) is not None:
        return repeats
    if controls.focus == BOARD and press_on_board(window, name):
        return name != "Enter"
    if name == "Enter":
        _press_focused(window)
    elif name in SCROLL_KEYS:
        controls.scroll_by(round(40 * window.layout.bar_scale) * SCROLL_KEYS[name])
        return True
    elif action := BY_KEY.get(name):
        action.perform(window)
        return action.repeats and not window.session.mode.is_asking
    return False


def _escape(window: Window) -> None:
    """Close one thing, the nearest first. It never quits."""
    if window.popup:
        window.show(None)
    elif window.gesture:
        if window.session.mode.edits_board:
            window.session.draft(window.session.history.present.board)
        window.end_gesture()
    elif window.notice:
        window.notice = None
    elif window.file_job:
        ACTIONS["cancel"].perform(window)
    elif window.checker.is_checking:
        ACTIONS["cancel_check"].perform(window)
    elif window.note:
        window.note = None
    elif window.controls.focus:
        window.controls.focus = None
    elif window.editor.is_open:
        (course_editing.LIST if window.editor.is_writing else course_editing.DONE).perform(window)
    elif (closing := way_out(window.session)) and not window.is_presenting:  # or it spoils a lesson
        next(iter(closing.values())).perform(window)
    elif not window.session.mode.edits_board:
        window.session.enter(Edit)
    elif window.windowed_size:
        ACTIONS["full_screen"].perform(window)


def _press_focused(window: Window) -> None:
    target = window.controls.drawn.named(window.controls.focus)
    if target and target.press:
        target.press()
        if isinstance(window.popup, Menu):
            entries = enumerate(window.popup.entries)
            window.controls.focus = next(entry_key(n) for n, e in entries if not isinstance(e, str))
    elif (primary := window.controls.drawn.primary) and not window.popup:
        primary()


def _press_in_popup(window: Window, name: str) -> bool:
    popup = window.popup
    if isinstance(popup, Prompt) and _press_in_field(window, popup, name):
        return name != "Enter"
    if name in POPUP_FOCUS_KEYS:
        window.controls.move_focus(POPUP_FOCUS_KEYS[name])
        return True
    if isinstance(popup, Help) and (name in ("Enter", "Space") or name in ACTIONS["help"].keys):
        window.show(None)
    elif name in ("Enter", "Space"):
        _press_focused(window)
    elif not isinstance(popup, Prompt) and name in BY_KEY:
        BY_KEY[name].perform(window)
    return False


def _press_in_field(window: Window, prompt: Prompt, name: str) -> bool:
    """Returns whether a number field took the key."""
    fields = {field_key(number): field for number, field in enumerate(prompt.fields)}
    field = fields.get(window.controls.focus or "")
    if field is None:
        return False
    for other in prompt.fields:
        other.typing &= other is field
    if name.isdigit():
        field.type(int(name))
    elif name == "Backspace":
        field.erase()
    elif name in ("Up", "+", "Down", "-"):
        field.step(1 if name in ("Up", "+") else -1)
    elif name == "Enter":
        prompt.choices[0].perform(window)
    else:
        return False
    return True
