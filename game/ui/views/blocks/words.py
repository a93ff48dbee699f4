"""Blocks of words and buttons."""

from pygame import Rect

from game.picture.rows import rows_of
from game.picture.theme import Colour
from game.picture.tones import ink_of
from game.state.report import Buttons, LessonCard, Progress, Sentence, Tone
from game.ui.commands.table import ACTIONS
from game.ui.drawing.text import Face, shrunk_to_fit, width_of, wrapped
from game.ui.views.blocks.block_layout import BlockLayout
from game.ui.views.widgets import GAP, HEIGHT, Widgets

# The one thing to do next.
PRIMARY = (
    "check",
    "next_layer",
    "see_answer",
    "another_board",
    "next_level",
    "new_round",
    "watch_bfs",
)


def sentence(widgets: Widgets, block: Sentence, width: int) -> BlockLayout:
    canvas = widgets.canvas
    font = canvas.font({Tone.QUIET: 18, Tone.MISTAKE: 17}.get(block.tone, 20))
    lines, ink = wrapped(block.text, font, width), ink_of(canvas.theme, block.tone)
    return BlockLayout(
        len(lines) * font.line_height, lambda rect: canvas.lines(lines, rect.topleft, font, ink)
    )


def progress(widgets: Widgets, block: Progress, width: int) -> BlockLayout:
    canvas = widgets.canvas

    def draw(rect: Rect) -> None:
        canvas.box(rect, canvas.theme.well, 4)
        canvas.box(Rect(rect.topleft, (rect.w * block.share, rect.h)), canvas.theme.accent, 4)

    return BlockLayout(canvas.px(8), draw)


def buttons(widgets: Widgets, block: Buttons, width: int, ink: Colour | None = None) -> BlockLayout:
    """A caption with buttons at its right, or under it where they don't fit."""
    canvas, actions = widgets.canvas, {name: ACTIONS[name] for name in block.actions}
    font = shrunk_to_fit(block.caption, canvas.font(16, Face.SEMIBOLD), width)
    # Larger text is for the words. Buttons stay the size of those in the bars, and in their place.
    widgets = widgets.scaled(min(canvas.scale, widgets.window.layout.bar_scale))
    row_width = widgets.row_width(actions)
    row_height = widgets.canvas.px(HEIGHT) if actions else canvas.px(22)
    beside = width_of(block.caption, font) + canvas.px(10) + row_width <= width
    above = 0 if beside or not actions else canvas.px(26)
    items, gap = list(actions.items()), widgets.canvas.px(GAP)
    rows = rows_of([widgets.width(action) for action in actions.values()], width, gap)

    def draw(rect: Rect) -> None:
        middle = rect.y + (above or row_height) // 2
        canvas.text(block.caption, (rect.x, middle), font, ink or canvas.theme.quiet)
        left = rect.right - row_width if beside and block.caption else rect.x
        primary = any(name in PRIMARY for name in block.actions[:1])
        for number, row in enumerate(rows):
            middle = rect.y + above + number * (row_height + gap) + row_height // 2
            widgets.row(left, middle, dict(items[n] for n in row), primary and number == 0)

    return BlockLayout(above + max(1, len(rows)) * (row_height + gap) - gap, draw)


def lesson_card(widgets: Widgets, block: LessonCard, width: int) -> BlockLayout:
    canvas, theme = widgets.canvas, widgets.canvas.theme
    is_full = bool(block.text or block.actions)  # or else it is just a line with the title
    side, top = canvas.px(18), canvas.px(12 if is_full else 7)
    room = width - 2 * side
    head = buttons(widgets, Buttons(block.kicker, block.actions), room, theme.accent)
    title_font, text_font = canvas.font(26 if is_full else 19, Face.BOLD), canvas.font(21)
    title, text = wrapped(block.title, title_font, room), wrapped(block.text, text_font, room)
    head_height = head.least + canvas.px(4) if is_full else 0
    title_height = len(title) * title_font.line_height

    def draw(rect: Rect) -> None:
        canvas.box(rect, theme.accent_wash, 12)
        x, y = rect.x + side, rect.y + top
        if is_full:
            head.draw(Rect(x, y, room, head.least))
        canvas.lines(title, (x, y + head_height), title_font, theme.text)
        canvas.lines(
            text, (x, y + head_height + title_height + canvas.px(2)), text_font, theme.text
        )

    text_height = len(text) * text_font.line_height + canvas.px(4) * bool(text)
    return BlockLayout(2 * top + head_height + title_height + text_height, draw)
