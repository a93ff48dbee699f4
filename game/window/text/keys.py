"""What the keys do in a text field. A name is such as "Ctrl+Alt+Shift+Left"."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.text_field import next_character, next_word, paragraph_around
from game.window.text.lines import TextView

INDENT = 4
_MOVES = [
    ("character", "Left", "Right"),
    ("row", "Up", "Down"),
    ("page", "PageUp", "PageDown"),
    ("line", "Home", "End"),
]
_COMMANDS = {"A": "select all", "C": "copy", "X": "cut", "V": "paste", "Z": "undo"}


# Each of these finds a place, given a direction.
_REACHES: dict[str, Callable[[TextView, int], int]] = {
    "character": lambda view, way: next_character(view.field.text, view.field.caret, way),
    "word": lambda view, way: next_word(view.field.text, view.field.caret, way),
    "line": lambda view, way: view.lines[view.caret_line][way > 0],
    "paragraph": lambda view, way: paragraph_around(view.field.text, view.field.caret)[way > 0],
    "text": lambda view, way: len(view.field.text) * (way > 0),
}


class Keymap(NamedTuple):
    """`moves` and `erasures` give, for each reach, its key for back and its key for forward."""

    moves: list[tuple[str, str, str]]  # With Shift, these select.
    erasures: list[tuple[str, str, str]]
    commands: dict[str, str]


_COMMANDS |= {"Shift+V": "paste", "Shift+Z": "redo"}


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
    """Return whether the key means something here. Letters come as text, not as keys."""
    field, plain = view.field, name.replace("Shift+", "")
    before = field.text[: field.selection[0]].rpartition("\n")[2]  # This is the line so far.
    indent = before[: len(before) - len(before.lstrip())] if field.is_code else ""
    if command := keymap.commands.get(name):
        _run(view, command, clipboard)
    elif move := _look_up(plain, keymap.moves):
        _move(view, *move, extend=plain != name)
    elif name == "Backspace" and indent and indent == before:
        field.erase_to(field.caret - (len(indent) % INDENT or INDENT))
    elif name == "Tab" and field.is_code and field.text and not (field.selected or before.strip()):
        field.type(" " * INDENT)  # Anywhere else, Tab goes to the next field.
    elif erasure := _look_up(plain, keymap.erasures):
        field.erase_to(_REACHES[erasure[0]](view, erasure[1]))
    elif plain == "Enter" and field.multiline:
        field.type("\n" + indent)
    else:
        return False
    view.reveal_caret()
    return True


def _look_up(name: str, table: list[tuple[str, str, str]]) -> tuple[str, int] | None:
    hits = ((reach, 1 if name == keys[1] else -1) for reach, *keys in table if name in keys)
    return next(hits, None) if name else None


def _move(view: TextView, reach: str, direction: int, extend: bool) -> None:
    field = view.field
    if reach in ("row", "page"):
        view.move_by_lines(direction * (view.rows if reach == "page" else 1), extend)
    elif reach == "character" and field.selected and not extend:
        field.move_to(field.selection[direction > 0])
    else:
        field.move_to(_REACHES[reach](view, direction), extend)
        field.at_line_end = reach == "line" and direction > 0


def _run(view: TextView, command: str, clipboard: Clipboard) -> None:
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
                field.erase_to(field.caret)
