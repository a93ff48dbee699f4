"""The help: every key, read from the table of actions."""

from itertools import chain, combinations, groupby, pairwise

from pygame import Rect

from game.picture.fonts import Face
from game.window.action import Action, key_label
from game.window.drawing.text import shrunk_to_fit, width_of
from game.window.views.widgets import HEIGHT, Widgets, draw_card, fitted
from game.window.window import Window

TITLE = "How to use Knight Path"
INTRODUCTION = (
    "BFS visits every square 1 move away, then every square 2 away, and so on. "
    "So it first meets the flag by a shortest path."
)
PAD, HEAD, LINE, GUTTER, SIZE = 26, 78, 25, 26, 16


Line = tuple[str, str]  # A line has keys and what they do. A heading does nothing.
# What is not an action, because it depends on where the pointer or the focus is, or has no key.
OTHER_SECTIONS: dict[str, list[Line]] = {
    "Pointer": [
        ("Click, drag", "Use the tool"),
        ("Drag a piece", "Move the source or the flag"),
        ("Point", "Rings show a square's moves"),
        ("Wheel", "Zoom at the pointer"),
        ("Right-drag", "Pan (middle-drag too)"),
    ],
    "Without a mouse": [
        ("Tab, Shift+Tab", "Go to a button or the board"),
        ("Enter", "Press it, or use the tool"),
        ("Arrows", "Move the board's cursor"),
        ("Shift+arrows", "Draw as the cursor moves"),
        (key_label("Ctrl+arrows"), "Move it in long strides"),
        ("Up, Down", "Scroll the panel"),
        ("Esc", "Close what is open"),
    ],
}
CLOSE = Action("Close", lambda window: None)  # Any action closes a popup.


def help_lines(window: Window) -> list[list[Line]]:
    sections = {"Pointer": OTHER_SECTIONS["Pointer"]}
    for heading, groups in window.sections.items():
        actions = [action for group in groups.values() for action in group.values() if action.keys]
        sections[heading] = [
            (_keys(list(alike)), does) for does, alike in groupby(actions, _meaning)
        ]
    return [[(heading, ""), *lines] for heading, lines in (sections | OTHER_SECTIONS).items()]


def _keys(actions: list[Action]) -> str:
    """A run of actions that mean the same shares a line, such as "1 to 8"."""
    if len(actions) > 1:
        return f"{actions[0].keys[0]} to {actions[-1].keys[0]}"
    return ", ".join(map(key_label, actions[0].keys))


def _meaning(action: Action) -> str:
    return action.in_help or action.tip or action.label.rstrip("…")


def _columns(window: Window, count: int) -> list[list[Line]]:
    """Deal whole sections out in order, so that the longest column is as short as can be."""
    sections = help_lines(window)
    cuts = (
        (0, *inner, len(sections)) for inner in combinations(range(1, len(sections)), count - 1)
    )
    ways = ([[*chain(*sections[start:end])] for start, end in pairwise(cut)] for cut in cuts)
    return min(ways, key=lambda columns: max(map(len, columns)))


def _widths(widgets: Widgets, column: list[Line]) -> tuple[int, int]:
    canvas = widgets.canvas
    keys = max(width_of(keys, canvas.font(SIZE, Face.SEMIBOLD)) for keys, _ in column) + canvas.px(
        12
    )
    return keys, keys + max(width_of(meaning, canvas.font(SIZE)) for _, meaning in column)


def _size(widgets: Widgets, columns: list[list[Line]]) -> tuple[int, int]:
    px = widgets.canvas.px
    width = sum(_widths(widgets, column)[1] + px(GUTTER) for column in columns) - px(GUTTER)
    height = max(
        sum(px(LINE if meaning else LINE + 12) for _, meaning in column) for column in columns
    )
    return width + 2 * px(PAD), height + px(HEAD + PAD)


def draw_help(widgets: Widgets) -> None:
    screen = widgets.canvas.surface.get_rect()
    columns = _columns(widgets.window, 3 if screen.w > screen.h else 2)
    widgets = fitted(widgets, screen.inflate(-12, -12), lambda smaller: _size(smaller, columns))
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    card = Rect((0, 0), _size(widgets, columns))
    card.center = screen.center
    draw_card(widgets, card, dim=True)
    x, top = card.x + px(PAD), card.y + px(12 + HEIGHT / 2)
    canvas.text(TITLE, (x, top), canvas.font(24, Face.BOLD), theme.text)
    widgets.row(card.right - px(12) - widgets.width(CLOSE), top, {"close": CLOSE})
    font = shrunk_to_fit(INTRODUCTION, canvas.font(17), card.w - 2 * px(PAD))
    canvas.text(INTRODUCTION, (x, top + px(34)), font, theme.text)
    for column in columns:
        y, (indent, width) = card.y + px(HEAD - 6), _widths(widgets, column)
        for keys, meaning in column:
            y += px(LINE if meaning else LINE + 12)
            canvas.text(
                keys,
                (x, y),
                canvas.font(SIZE, Face.SEMIBOLD),
                theme.text if meaning else theme.accent,
            )
            canvas.text(meaning, (x + indent, y), canvas.font(SIZE), theme.quiet)
        x += width + px(GUTTER)
