"""Keys go to the open popup, then to what has the focus, and then to the table of actions.

While the board has the focus, the arrows move a square called the cursor. With Shift they also
draw, and Enter clicks there. An edit is a draft until `end_gesture` makes it one step of undo.
"""

from game.board import Square, edits
from game.window.controls import BOARD
from game.window.input.board_edits import (
    dismiss_notice,
    explain_if_unchanged,
    painted,
    press_square,
    select_endpoint,
    would_paint,
)
from game.window.input.pointer import is_editing_locked
from game.window.popups import Help, Menu, NumberField, Prompt, entry_key, field_key
from game.window.window import Window

FOCUS_KEYS = {"Tab": 1, "Shift+Tab": -1}
POPUP_FOCUS_KEYS = {"Down": 1, "Right": 1, "Up": -1, "Left": -1}
SCROLL_KEYS = {"Down": 1, "Up": -1}
ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
NUMBER_STEPS = {"Up": 1, "+": 1, "Down": -1, "-": -1}
ENTER_AND_SPACE = ("Enter", "Space")
SCROLL_PIXELS = 40
LARGE_STEPS_ACROSS_BOARD = 10  # With Ctrl and an arrow.


def press_key(window: Window, name: str) -> bool:
    """Handle the key with this `name`, such as "Ctrl+Z". Return whether it repeats when held."""
    if name == "Esc":
        _escape(window)
        return False
    if name in FOCUS_KEYS:  # Tab or Shift+Tab
        window.controls.move_focus(direction=FOCUS_KEYS[name])
        _bring_cursor_into_view(window)
        return True
    if window.popup:
        return _press_in_popup(window, name)
    repeats = _press_in_plugins(window, name)
    if repeats is None:  # No plugin took the key.
        repeats = _press_in_window(window, name)
    return repeats


def _press_in_window(window: Window, name: str) -> bool:
    """Handle a key that no popup or plugin took. Return whether it repeats when held."""
    controls = window.controls
    if controls.focus == BOARD and _press_on_board(window, name):  # an arrow or Enter
        return name != "Enter"
    if name == "Enter":
        _press_focused_control(window)
        return False
    if name in SCROLL_KEYS:
        direction = SCROLL_KEYS[name]  # 1 for Down, and -1 for Up
        controls.scroll_by(direction * round(SCROLL_PIXELS * window.layout.bar_scale))
        return True
    if action := window.action_by_key.get(name):
        action.perform(window)
        # While a game asks a question, a held key would skip it and the next ones.
        return action.repeats and not window.session.activity.is_asking
    return False


def _bring_cursor_into_view(window: Window) -> None:
    projection = window.projection
    if not projection.viewport.collidepoint(projection.centre(window.panes.cursor)):
        window.panes.cursor = projection.square_nearest(projection.board_rect.center)


def _press_in_plugins(window: Window, name: str) -> bool | None:
    """Return None if no plugin takes the key, or else whether it repeats."""
    for plugin in window.plugins:
        repeats = plugin.press_key(window, name)
        if repeats is not None:
            return repeats
    return None


def _escape(window: Window) -> None:
    """Close or cancel one thing, starting with the topmost. Esc never quits the program."""
    if window.popup:
        window.close_popup()
    elif window.gesture:  # a drag of the mouse
        window.cancel_gesture()
    elif window.selected_endpoint:
        window.selected_endpoint = None
        window.notice = None
    elif window.notice:  # a message that would go by itself
        window.notice = None
    elif window.file_job:  # a file that is being read or written
        window.actions["cancel"].perform(window)
    elif window.note or window.controls.focus:  # A note is a message that stays.
        window.note = None
        window.controls.focus = None
    elif _press_in_plugins(window, "Esc") is None:  # No plugin took the key.
        _leave_activity_or_full_screen(window)


def _leave_activity_or_full_screen(window: Window) -> None:
    if exits := list(window.exit_buttons().values()):
        exits[0].perform(window)
    elif not window.session.activity.edits_board:  # A game has taken over the board.
        window.session.stop_asking()
    elif window.is_full_screen:
        window.actions["full_screen"].perform(window)


def _press_focused_control(window: Window) -> None:
    drawn = window.controls.last_frame
    target = drawn.named(window.controls.focus)
    if target and target.on_press:
        target.on_press()
        if isinstance(window.popup, Menu):
            window.controls.focus = _first_entry_key(window.popup)
    elif drawn.on_enter and not window.popup:
        drawn.on_enter()


def _first_entry_key(menu: Menu) -> str | None:
    for number, entry in enumerate(menu.entries):
        if not isinstance(entry, str):
            return entry_key(number)
    return None


def _press_in_popup(window: Window, name: str) -> bool:
    """Handle a key while a popup is open. Return whether the key repeats when held."""
    popup = window.popup
    if isinstance(popup, Prompt) and _press_in_number_field(window, popup, name):
        return name != "Enter"  # Digits and arrows repeat.
    if name in POPUP_FOCUS_KEYS:  # the arrows
        window.controls.move_focus(direction=POPUP_FOCUS_KEYS[name])
        return True
    shortcut = window.action_by_key.get(name)
    keys_that_close_help = (*ENTER_AND_SPACE, *window.actions["help"].keys)
    if isinstance(popup, Help) and name in keys_that_close_help:
        window.close_popup()
    elif name in ENTER_AND_SPACE:
        _press_focused_control(window)
    elif shortcut and not isinstance(popup, Prompt):  # A prompt blocks shortcuts.
        shortcut.perform(window)
    return False


def _focused_field(window: Window, prompt: Prompt) -> NumberField | None:
    for number, field in enumerate(prompt.fields):
        if window.controls.focus == field_key(number):
            return field
    return None


def _press_in_number_field(window: Window, prompt: Prompt, name: str) -> bool:
    """Send a key to the number field that has the focus. Return whether one took the key."""
    field = _focused_field(window, prompt)
    if field is None:
        return False
    for other in prompt.fields:
        if other is not field:
            other.is_being_typed = False  # Its next digit will start a new number.
    if name.isdigit():
        field.type(int(name))
    elif name == "Backspace":
        field.erase()
    elif name in NUMBER_STEPS:  # These keys add or subtract 1.
        prompt.step(field, NUMBER_STEPS[name])
    elif name == "Enter":
        prompt.choices[0].perform(window)  # The first choice is the default.
    else:
        return False
    return True


def _press_on_board(window: Window, name: str) -> bool:
    """Handle a key while the board has the focus, and return whether the board used it."""
    *modifiers, key = name.split("+")
    if key in ARROWS:
        start = window.panes.cursor
        _move_cursor(window, key, is_large_step="Ctrl" in modifiers)
        if "Shift" in modifiers:
            _use_tool(window, drawn_from=start)
        else:
            window.end_gesture()  # Shift has been let go, so any line that it drew is finished.
        return True
    window.end_gesture()  # Any other key finishes the line too.
    if name == "Enter":
        _use_tool(window)
        window.end_gesture()
        return True
    return False


def _move_cursor(window: Window, arrow: str, is_large_step: bool) -> None:
    """Move the cursor by one brush width, or in a large step by a tenth of the board."""
    board = window.session.board
    projection = window.projection
    down, right = ARROWS[arrow]
    squares = projection.brush
    if is_large_step:
        side = board.rows if down else board.cols
        squares = max(2, side // LARGE_STEPS_ACROSS_BOARD)
    row, col = window.panes.cursor
    window.panes.cursor = board.nearest((row + down * squares, col + right * squares))
    window.panes.camera.reveal(projection, window.panes.cursor)


def _use_tool(window: Window, drawn_from: Square | None = None) -> None:
    """Act as a click at the cursor would. With `drawn_from`, act as a drag from that square."""
    if window.gesture:  # Finish any drag of the mouse first.
        window.end_gesture()
    session = window.session
    square = window.panes.cursor
    dismiss_notice(window)
    if not session.activity.edits_board:  # A game takes the clicks.
        press_square(window, square)
    elif is_editing_locked(window):  # as it is during a presentation
        window.say(window.why_not_edit)
    elif endpoint := window.selected_endpoint:  # The last click selected it, so move it here.
        window.selected_endpoint = None
        session.draft(edits.with_endpoint(session.board, endpoint, square))
    elif drawn_from is None:
        _click_with_tool(window, square)
    else:
        _drag_with_tool(window, drawn_from, square)


def _click_with_tool(window: Window, square: Square) -> None:
    """Pick up the endpoint on `square`, or else use the tool there and say if nothing changed."""
    board = window.session.board
    if square in (board.source, board.destination) and window.tool in ("barrier", "mud"):
        select_endpoint(window, "destination" if square == board.destination else "source")
        return
    if window.tool not in ("source", "destination"):
        window.panes.cursor_paints = would_paint(window, square)  # False if it erases
    _drag_with_tool(window, square, square)
    explain_if_unchanged(window, square)


def _drag_with_tool(window: Window, start: Square, end: Square) -> None:
    session = window.session
    if window.tool == "source" or window.tool == "destination":
        session.draft(edits.with_endpoint(session.board, window.tool, end))
    else:
        session.draft(painted(window, [(start, end)], window.panes.cursor_paints))
