"""Keys go to the open popup, then to what has the focus, and then to the table of actions.

The cursor is the square that the arrow keys move while the board has the focus. An edit is a
draft (`session.draft`) until `end_gesture` makes it one step of undo.
"""

from game.board import Square, edits
from game.window.controls import BOARD
from game.window.input.board_edits import (
    dismiss_last_reason,
    explain_if_unchanged,
    painted,
    press_square,
    select_piece,
    would_paint,
)
from game.window.input.pointer import is_locked
from game.window.popups import Help, Menu, NumberField, Prompt, entry_key, field_key
from game.window.window import Window

FOCUS_KEYS = {"Tab": 1, "Shift+Tab": -1}
POPUP_FOCUS_KEYS = {"Down": 1, "Right": 1, "Up": -1, "Left": -1}
SCROLL_KEYS = {"Down": 1, "Up": -1}
ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
NUMBER_STEPS = {"Up": 1, "+": 1, "Down": -1, "-": -1}
PRESSING_KEYS = ("Enter", "Space")
SCROLL_PIXELS = 40
STRIDES_ACROSS_BOARD = 10  # With Ctrl and an arrow.


def press_key(window: Window, name: str) -> bool:
    """Handle the key with this `name`, such as "Ctrl+Z". Return whether it repeats when held."""
    controls = window.controls
    if name == "Esc":
        _escape(window)
        return False
    if name in FOCUS_KEYS:
        controls.move_focus(FOCUS_KEYS[name])
        _bring_cursor_into_view(window)
        return True
    if window.popup:
        return _press_in_popup(window, name)
    repeats = _press_in_plugins(window, name)
    if repeats is not None:  # a plugin took the key
        return repeats
    if controls.focus == BOARD and press_on_board(window, name):
        return name != "Enter"  # The arrows repeat.
    if name == "Enter":
        _press_focused(window)
        return False
    if name in SCROLL_KEYS:
        controls.scroll_by(round(SCROLL_PIXELS * window.layout.bar_scale) * SCROLL_KEYS[name])
        return True
    if action := window.by_key.get(name):
        action.perform(window)
        # A held key must not run on through a game's questions.
        return action.repeats and not window.session.activity.is_asking
    return False


def _bring_cursor_into_view(window: Window) -> None:
    projection = window.projection
    if not projection.viewport.collidepoint(projection.centre(window.panes.cursor)):
        window.panes.cursor = projection.square_nearest(projection.frame.center)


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
    elif window.gesture:
        window.cancel_gesture()
    elif window.selected_piece:
        window.selected_piece = None
        window.notice = None
    elif window.notice:  # a passing message
        window.notice = None
    elif window.file_job:
        window.actions["cancel"].perform(window)
    elif window.note or window.controls.focus:  # A note is a message that stays.
        window.note = None
        window.controls.focus = None
    elif _press_in_plugins(window, "Esc") is not None:  # A plugin took the key.
        return
    elif exits := list(window.exit_action().values()):  # An activity has a button that ends it.
        exits[0].perform(window)
    elif not window.session.activity.edits_board:  # A game has taken over the board.
        window.session.stop_asking()
    elif window.windowed_size:  # This is set only in full screen.
        window.actions["full_screen"].perform(window)


def _press_focused(window: Window) -> None:
    """Press the control that has the focus, or else the highlighted button."""
    drawn = window.controls.drawn
    target = drawn.named(window.controls.focus)
    if target and target.press:
        target.press()
        if isinstance(window.popup, Menu):
            window.controls.focus = _first_entry_key(window.popup)
    elif drawn.primary and not window.popup:
        drawn.primary()


def _first_entry_key(menu: Menu) -> str | None:
    for number, entry in enumerate(menu.entries):
        if not isinstance(entry, str):
            return entry_key(number)
    return None


def _press_in_popup(window: Window, name: str) -> bool:
    """Handle a key while a popup is open. Return whether the key repeats when held."""
    popup = window.popup
    if isinstance(popup, Prompt) and _press_in_field(window, popup, name):
        return name != "Enter"  # Digits and arrows repeat.
    if name in POPUP_FOCUS_KEYS:
        window.controls.move_focus(POPUP_FOCUS_KEYS[name])
        return True
    closes_help = name in PRESSING_KEYS or name in window.actions["help"].keys
    if isinstance(popup, Help) and closes_help:
        window.close_popup()
    elif name in PRESSING_KEYS:
        _press_focused(window)
    elif not isinstance(popup, Prompt) and name in window.by_key:  # A prompt blocks shortcuts.
        window.by_key[name].perform(window)
    return False


def _focused_field(window: Window, prompt: Prompt) -> NumberField | None:
    for number, field in enumerate(prompt.fields):
        if window.controls.focus == field_key(number):
            return field
    return None


def _press_in_field(window: Window, prompt: Prompt, name: str) -> bool:
    """Send a key to the number field that has the focus. Return whether one took the key."""
    field = _focused_field(window, prompt)
    if field is None:
        return False
    for other in prompt.fields:
        if other is not field:
            other.typing = False  # Its next digit will start a new number.
    if name.isdigit():
        field.type(int(name))
    elif name == "Backspace":
        field.erase()
    elif name in NUMBER_STEPS:
        prompt.step(field, NUMBER_STEPS[name])
    elif name == "Enter":
        prompt.choices[0].perform(window)  # The first choice is the default.
    else:
        return False
    return True


def press_on_board(window: Window, name: str) -> bool:
    """Handle a key while the board has the focus, and return whether the board used it.

    An arrow moves the cursor, and with Shift it also draws. Enter is a click at the cursor.
    """
    *modifiers, key = name.split("+")
    is_drawing = key in ARROWS and "Shift" in modifiers
    if not is_drawing:
        window.end_gesture()  # A run of Shift+arrows is one stroke, and any other key ends it.
    if name == "Enter":
        _use_tool(window)
        window.end_gesture()
        return True
    if key in ARROWS:
        start = window.panes.cursor
        _move_cursor(window, key, in_strides="Ctrl" in modifiers)
        if is_drawing:
            _use_tool(window, drawn_from=start)
        return True
    return False


def _move_cursor(window: Window, arrow: str, in_strides: bool) -> None:
    """Move the cursor by one brush width, or with `in_strides` by a tenth of the board."""
    board = window.session.board
    projection = window.projection
    down, over = ARROWS[arrow]
    squares = projection.brush
    if in_strides:
        side = board.rows if down else board.cols
        squares = max(2, side // STRIDES_ACROSS_BOARD)
    row, col = window.panes.cursor
    window.panes.cursor = board.nearest((row + down * squares, col + over * squares))
    window.panes.camera.reveal(projection, window.panes.cursor)


def _use_tool(window: Window, drawn_from: Square | None = None) -> None:
    """Act as a click at the cursor would. With `drawn_from`, act as a drag from that square."""
    if window.gesture:
        window.end_gesture()
    session = window.session
    square = window.panes.cursor
    dismiss_last_reason(window)
    if not session.activity.edits_board:  # A game takes the clicks.
        press_square(window, square)
    elif is_locked(window):
        window.say(window.why_not_edit)
    elif selected := window.selected_piece:  # The last click picked it up, and this one drops it.
        window.selected_piece = None
        session.draft(edits.with_endpoint(session.board, selected, square))
    elif drawn_from is None:
        _click_with_tool(window, square)
    elif window.tool == "source" or window.tool == "destination":
        session.draft(edits.with_endpoint(session.board, window.tool, square))
    else:
        session.draft(painted(window, [(drawn_from, square)], window.panes.cursor_paints))


def _click_with_tool(window: Window, square: Square) -> None:
    """Pick up the piece on `square`, or else use the tool there and say if nothing changed."""
    session = window.session
    board = session.board
    if square in (board.source, board.destination) and window.tool in ("barrier", "mud"):
        select_piece(window, "destination" if square == board.destination else "source")
        return
    if window.tool == "source" or window.tool == "destination":
        session.draft(edits.with_endpoint(board, window.tool, square))
    else:
        window.panes.cursor_paints = would_paint(window, square)  # False if it erases
        session.draft(painted(window, [(square, square)], window.panes.cursor_paints))
    explain_if_unchanged(window, square)
