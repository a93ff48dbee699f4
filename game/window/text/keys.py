"""What the keys do in a text field. A name is such as "Ctrl+Alt+Shift+Left".

A key moves or erases by one unit: a character, a word, a line and so on.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.core.text_field import TextField, next_character, next_word, paragraph_around
from game.window.text.lines import TextView

INDENT = 4
_MOVES = [
    ("character", "Left", "Right"),
    ("row", "Up", "Down"),
    ("page", "PageUp", "PageDown"),
    ("line", "Home", "End"),
]
_COMMANDS = {
    "A": "select all",
    "C": "copy",
    "X": "cut",
    "V": "paste",
    "Z": "undo",
    "Shift+V": "paste",
    "Shift+Z": "redo",
}


class Keymap(NamedTuple):
    """`moves` and `erasures` give, for each unit, its key for back and its key for forward."""

    moves: list[tuple[str, str, str]]  # With Shift, these select.
    erasures: list[tuple[str, str, str]]
    commands: dict[str, str]


PC = Keymap(
    [
        *_MOVES,
        ("word", "Ctrl+Left", "Ctrl+Right"),
        ("paragraph", "Ctrl+Up", "Ctrl+Down"),
        ("text", "Ctrl+Home", "Ctrl+End"),
    ],
    [("character", "Backspace", "Delete"), ("word", "Ctrl+Backspace", "Ctrl+Delete")],
    {f"Ctrl+{key}": command for key, command in _COMMANDS.items()}
    | {"Ctrl+Y": "redo", "Ctrl+Insert": "copy", "Shift+Delete": "cut", "Shift+Insert": "paste"},
)
MAC = Keymap(
    [
        *_MOVES,
        ("word", "Alt+Left", "Alt+Right"),
        ("line", "Cmd+Left", "Cmd+Right"),
        ("paragraph", "Alt+Up", "Alt+Down"),
        ("text", "Cmd+Up", "Cmd+Down"),
        ("character", "Ctrl+B", "Ctrl+F"),
        ("row", "Ctrl+P", "Ctrl+N"),
        ("paragraph", "Ctrl+A", "Ctrl+E"),
    ],
    [
        ("character", "Backspace", "Delete"),
        ("word", "Alt+Backspace", "Alt+Delete"),
        ("line", "Cmd+Backspace", "Cmd+Delete"),
        ("character", "Ctrl+H", "Ctrl+D"),
        ("paragraph", "", "Ctrl+K"),
    ],
    {f"Cmd+{key}": command for key, command in _COMMANDS.items()},
)


class Clipboard(NamedTuple):
    put: Callable[[str], None]
    get: Callable[[], str]


def press(view: TextView, name: str, keymap: Keymap, clipboard: Clipboard) -> bool:
    """Do what a key such as Backspace does in a field. Return False if it does nothing there."""
    field = view.field
    unshifted = name.replace("Shift+", "")
    if command := keymap.commands.get(name):
        _run_command(view, command, clipboard)
    elif move := _unit_and_direction(unshifted, keymap.moves):
        unit, direction = move
        _move(view, unit, direction, extend="Shift+" in name)  # Shift extends the selection.
    elif name == "Backspace" and _is_after_indent(field):
        # Erase back to a multiple of INDENT spaces. With 4, both 6 and 8 spaces become 4.
        spaces_to_erase = len(_indent(field)) % INDENT or INDENT
        field.erase_to(field.caret - spaces_to_erase)
    elif name == "Tab" and _tab_indents(field):
        field.type(" " * INDENT)
    elif erasure := _unit_and_direction(unshifted, keymap.erasures):
        unit, direction = erasure
        field.erase_to(_place_reached(view, unit, direction))
    elif unshifted == "Enter" and field.multiline:
        field.type("\n" + _indent(field))  # The new line starts with the same spaces.
    else:
        return False
    view.reveal_caret()
    return True


def _line_so_far(field: TextField) -> str:
    start, _ = field.selection
    return field.text[:start].rpartition("\n")[2]


def _indent(field: TextField) -> str:
    """Return the spaces that start the caret's line. Only code keeps an indent."""
    if not field.is_code:
        return ""
    line = _line_so_far(field)
    return line.removesuffix(line.lstrip())


def _is_after_indent(field: TextField) -> bool:
    return field.is_code and _line_so_far(field).isspace()


def _tab_indents(field: TextField) -> bool:
    """Return whether Tab indents, as at the start of a line of code, or moves the focus."""
    if not field.is_code or not field.text or field.selected:
        return False
    return not _line_so_far(field).strip()


def _unit_and_direction(name: str, table: list[tuple[str, str, str]]) -> tuple[str, int] | None:
    if not name:  # A table has "" where a direction has no key.
        return None
    for unit, back_key, forward_key in table:
        if name == back_key:
            return unit, -1
        if name == forward_key:
            return unit, 1
    return None


def _place_reached(view: TextView, unit: str, direction: int) -> int:
    """Return the index one `unit` before the caret (`direction` -1) or after it (1)."""
    text = view.field.text
    caret = view.field.caret
    match unit:
        case "character":
            return next_character(text, caret, direction)
        case "word":
            return next_word(text, caret, direction)
        case "line":
            return _end_of(view.lines[view.caret_line], direction)
        case "paragraph":
            return _end_of(paragraph_around(text, caret), direction)
    return _end_of((0, len(text)), direction)  # The unit is the whole text.


def _end_of(span: tuple[int, int], direction: int) -> int:
    start, end = span
    return end if direction > 0 else start


def _move(view: TextView, unit: str, direction: int, extend: bool) -> None:
    """Move the caret by one `unit`. With `extend`, select the text that it passes."""
    field = view.field
    if unit == "row":
        view.move_by_lines(direction, extend)
    elif unit == "page":
        view.move_by_lines(direction * view.rows, extend)
    elif unit == "character" and field.selected and not extend:
        field.move_to(_end_of(field.selection, direction))
    else:
        field.move_to(_place_reached(view, unit, direction), extend)
        field.at_line_end = unit == "line" and direction > 0


def _run_command(view: TextView, command: str, clipboard: Clipboard) -> None:
    """Carry out an editing command, such as "undo" or "paste", in the view's field."""
    field = view.field
    match command:
        case "select all":
            field.select_all()
        case "undo":
            field.undo()
        case "redo":
            field.redo()
        case "paste":
            field.paste(clipboard.get())
        case "copy" | "cut" if field.selected:
            clipboard.put(field.selected)  # If this fails, nothing is cut.
            if command == "cut":
                field.erase_to(field.caret)  # With a selection, this erases just that.
