"""Keys go to the open popup, then to what has the focus, and then to the table of actions."""

from game.board import Square, edits
from game.window.controls import BOARD
from game.window.input.pointer import LOCKED, is_locked, press_square, would_paint
from game.window.popups import Help, Menu, Prompt, entry_key, field_key
from game.window.window import Window

FOCUS_KEYS = {"Tab": 1, "Shift+Tab": -1}
POPUP_FOCUS_KEYS = {"Down": 1, "Right": 1, "Up": -1, "Left": -1}
SCROLL_KEYS = {"Down": 1, "Up": -1}
ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
STRIDES = 10  # With Ctrl, so many presses cross the board.


def press_key(window: Window, name: str) -> bool:
    """Return whether holding the key should repeat it."""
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
    if (repeats := _press_in_plugins(window, name)) is not None:
        return repeats
    if controls.focus == BOARD and press_on_board(window, name):
        return name != "Enter"
    if name == "Enter":
        _press_focused(window)
    elif name in SCROLL_KEYS:
        controls.scroll_by(round(40 * window.layout.bar_scale) * SCROLL_KEYS[name])
        return True
    elif action := window.by_key.get(name):
        action.perform(window)
        return action.repeats and not window.session.activity.is_asking
    return False


def _press_in_plugins(window: Window, name: str) -> bool | None:
    answers = (plugin.press_key(window, name) for plugin in window.plugins)
    return next((answer for answer in answers if answer is not None), None)


def _escape(window: Window) -> None:
    """Close one thing, the nearest first. It never quits."""
    session = window.session
    if window.popup:
        window.show(None)
    elif window.gesture:
        if session.activity.edits_board:
            session.draft(session.history.present.board)
        window.end_gesture()
    elif window.notice:
        window.notice = None
    elif window.file_job:
        window.actions["cancel"].perform(window)
    elif window.note or window.controls.focus:
        window.note = window.controls.focus = None
    elif _press_in_plugins(window, "Esc") is None:
        _leave_activity(window)


def _leave_activity(window: Window) -> None:
    """While presenting, a lesson's view stays, and Esc leaves full screen."""
    if (way_out := window.way_out()) and not window.is_presenting:
        next(iter(way_out.values())).perform(window)
    elif not window.session.activity.edits_board:
        window.session.stop_asking()
    elif window.windowed_size:
        window.actions["full_screen"].perform(window)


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
    if isinstance(popup, Help) and (
        name in ("Enter", "Space") or name in window.actions["help"].keys
    ):
        window.show(None)
    elif name in ("Enter", "Space"):
        _press_focused(window)
    elif not isinstance(popup, Prompt) and name in window.by_key:
        window.by_key[name].perform(window)
    return False


def _press_in_field(window: Window, prompt: Prompt, name: str) -> bool:
    """Return whether a number field took the key."""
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


def press_on_board(window: Window, name: str) -> bool:
    """Return whether the key is one of the cursor's."""
    *modifiers, key = name.split("+")
    board, projection, start = window.session.board, window.projection, window.panes.cursor
    if key not in ARROWS or "Shift" not in modifiers:
        window.end_gesture()  # A run of Shift+arrows is one stroke, and any other key ends it.
    if name == "Enter":
        _use_tool(window)
        window.end_gesture()
    elif key in ARROWS:
        down, over = ARROWS[key]
        stride = projection.brush
        if "Ctrl" in modifiers:
            stride = max(2, (board.rows if down else board.cols) // STRIDES)
        window.panes.cursor = board.nearest((start[0] + down * stride, start[1] + over * stride))
        window.panes.camera.reveal(projection, window.panes.cursor)
        if "Shift" in modifiers:
            _use_tool(window, start)
    else:
        return False
    return True


def _use_tool(window: Window, drawn_from: Square | None = None) -> None:
    if window.gesture:
        window.end_gesture()
    session, square, brush = window.session, window.panes.cursor, window.projection.brush
    board = session.board
    if not session.activity.edits_board:
        press_square(window, square)
    elif is_locked(window):
        window.say(LOCKED)
    elif window.tool == "source" or window.tool == "destination":
        session.draft(edits.with_endpoint(board, window.tool, square))
    else:
        if drawn_from is None:
            window.panes.cursor_paints = would_paint(board, square, brush)
        line = drawn_from or square, square
        session.draft(edits.painted(board, [line], window.panes.cursor_paints, brush))
