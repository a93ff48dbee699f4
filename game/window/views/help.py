"""The help: every key, read from the table of actions."""

from functools import partial
from itertools import chain, combinations, groupby, pairwise

from pygame import Rect

from game.picture.fonts import Face
from game.window.action import Action, key_label
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shrunk_to_fit, width_of
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_centred_card
from game.window.window import Window

TITLE = "How to use Knight Path"
INTRODUCTION = (
    "BFS visits every square that is 1 move away, then 2 moves away, and so on. "
    "So it reaches the destination by a shortest path."
)
PAD = 26
GUTTER = 26
HEADER_HEIGHT = 78
LINE_HEIGHT = 25
HEADING_HEIGHT = 37
FONT_SIZE = 16

HelpLine = tuple[str, str]  # Keys and what they do, or else a heading and nothing.
# These are not in the table of actions, because they depend on the pointer or on the focus.
OTHER_SECTIONS: dict[str, list[HelpLine]] = {
    "Pointer": [
        ("Click, drag", "Use the chosen tool"),
        ("Drag a piece", "Move the source or destination"),
        ("Point", "See a square's path or its moves"),
        ("Wheel", "Zoom at the pointer"),
        ("Right-drag", "Move a zoomed board"),
    ],
    "Without a mouse": [
        ("Tab, Shift+Tab", "Go to a button or the board"),
        ("Enter", "Press the button, or use the tool"),
        ("Arrows", "Move the board's cursor"),
        ("Shift+arrows", "Draw as the cursor moves"),
        (key_label("Ctrl+arrows"), "Move the cursor in large steps"),
        ("Up, Down", "Scroll the panel"),
        ("Esc", "Close a menu, view or game"),
    ],
}
CLOSE = Action("Close", lambda window: None)  # Any action closes a popup.


def help_lines(window: Window) -> list[list[HelpLine]]:
    """Return the lines of each section of the help, starting with its heading."""
    sections = {"Pointer": OTHER_SECTIONS["Pointer"]}
    for heading, groups in window.sections.items():
        actions = [action for group in groups.values() for action in group.values() if action.keys]
        sections[heading] = []
        for meaning, same_meaning in groupby(actions, _meaning):
            sections[heading].append((_keys(list(same_meaning)), meaning))
    sections |= OTHER_SECTIONS
    return [[(heading, ""), *lines] for heading, lines in sections.items()]


def _keys(actions: list[Action]) -> str:
    """Return the keys of one action, or a range such as "1 to 8" for several actions."""
    if len(actions) > 1:
        return f"{actions[0].keys[0]} to {actions[-1].keys[0]}"
    return ", ".join(map(key_label, actions[0].keys))


def _meaning(action: Action) -> str:
    return action.in_help or action.tip or action.label.rstrip("…")


def _columns(window: Window, count: int) -> list[list[HelpLine]]:
    """Split the sections into `count` columns, in order, so that the longest is shortest."""
    sections = help_lines(window)
    splits = []
    for cuts in combinations(range(1, len(sections)), count - 1):
        bounds = pairwise([0, *cuts, len(sections)])
        splits.append([list(chain(*sections[start:end])) for start, end in bounds])
    return min(splits, key=lambda columns: max(map(len, columns)))


def _keys_width(canvas: Canvas, column: list[HelpLine]) -> int:
    font = canvas.font(FONT_SIZE, Face.SEMIBOLD)
    return max(width_of(keys, font) for keys, _ in column) + canvas.px(12)


def _column_width(canvas: Canvas, column: list[HelpLine]) -> int:
    font = canvas.font(FONT_SIZE)
    return _keys_width(canvas, column) + max(width_of(meaning, font) for _, meaning in column)


def _line_height(canvas: Canvas, meaning: str) -> int:
    return canvas.px(LINE_HEIGHT if meaning else HEADING_HEIGHT)


def _size(widgets: Widgets, columns: list[list[HelpLine]]) -> tuple[int, int]:
    canvas = widgets.canvas
    width = sum(_column_width(canvas, column) for column in columns)
    width += canvas.px(GUTTER) * (len(columns) - 1)
    height = max(sum(_line_height(canvas, meaning) for _, meaning in column) for column in columns)
    return width + 2 * canvas.px(PAD), height + canvas.px(HEADER_HEIGHT + PAD)


def draw_help(widgets: Widgets) -> None:
    screen = widgets.canvas.surface.get_rect()
    column_count = 3 if screen.w > screen.h else 2
    columns = _columns(widgets.window, column_count)
    widgets, card = draw_centred_card(widgets, partial(_size, columns=columns), margin=6)
    canvas = widgets.canvas
    _draw_header(widgets, card)
    left = card.x + canvas.px(PAD)
    for column in columns:
        _draw_column(canvas, column, left, card.y + canvas.px(HEADER_HEIGHT - 6))
        left += _column_width(canvas, column) + canvas.px(GUTTER)


def _draw_header(widgets: Widgets, card: Rect) -> None:
    canvas = widgets.canvas
    left = card.x + canvas.px(PAD)
    middle = card.y + canvas.px(12 + BUTTON_HEIGHT / 2)
    canvas.text(TITLE, (left, middle), canvas.font(24, Face.BOLD), canvas.theme.text)
    widgets.row(card.right - canvas.px(12) - widgets.width(CLOSE), middle, {"close": CLOSE})
    font = shrunk_to_fit(INTRODUCTION, canvas.font(17), card.w - 2 * canvas.px(PAD))
    canvas.text(INTRODUCTION, (left, middle + canvas.px(34)), font, canvas.theme.text)


def _draw_column(canvas: Canvas, column: list[HelpLine], left: int, top: int) -> None:
    theme = canvas.theme
    indent = _keys_width(canvas, column)
    y = top
    for keys, meaning in column:
        y += _line_height(canvas, meaning)
        colour = theme.text if meaning else theme.accent
        canvas.text(keys, (left, y), canvas.font(FONT_SIZE, Face.SEMIBOLD), colour)
        canvas.text(meaning, (left + indent, y), canvas.font(FONT_SIZE), theme.quiet)
