"""A lesson's card, and a lesson in full screen, where its words are the largest thing.

The bars keep their places while they are away, so nothing moves when they come back. The title
and the legend use those places in the meantime.
"""

from dataclasses import replace

from pygame import Rect

from game.activities.lessons.slide_view import draw_whole_slide
from game.activities.lessons.words import LessonCard, LessonCode
from game.picture.board import Diagram
from game.picture.fonts import Face, Font
from game.picture.legend import legend_height, legend_shapes
from game.picture.prose import Column
from game.picture.shapes import Area
from game.picture.style import ink_of
from game.runs.report import Block, Buttons, Code, Report
from game.runs.scene import Legend
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shortened, shrunk_to_fit, wrapped
from game.window.views.blocks import BlockLayout, buttons
from game.window.views.panel import draw_column, draw_message, head_actions
from game.window.views.widgets import HEIGHT, Widgets

LARGEST, SMALLEST = 36, 14  # A lesson's words stay between these sizes.
LEADING = 1.24
TITLE = 38  # A title that stands in for the words has this height.
BESIDE_CODE = 25  # Words are no larger beside code or a diagram.
LEAST_QUESTION = 19  # Once the search is under way, a smaller one gives way to the title.
LARGEST_BLOCKS = 1.1  # The blocks grow by no more than this.
HEADLINE = 22
TALLEST_IN_BLOCKS = 23  # The words stay larger than any font that a block uses.
TURNING = ("previous_lesson", "next_lesson")


def draw_presentation(widgets: Widgets, report: Report, legend: Legend) -> bool:
    window, session, layout = widgets.window, widgets.window.session, widgets.window.layout
    if not (session.activity.has_board or any(a.has_own_panel for a in session.activities)):
        draw_whole_slide(widgets.scaled(layout.bar_scale))
        return True
    if window.is_presenting:
        _draw_large(widgets, report, legend)
    return window.is_presenting


def _draw_large(widgets: Widgets, report: Report, legend: Legend) -> None:
    layout, canvas = widgets.window.layout, widgets.canvas
    bars = widgets.scaled(layout.bar_scale)
    px = bars.canvas.px
    card = next((block for block in report.blocks if isinstance(block, LessonCard)), None)
    blocks = [block for block in report.blocks if block is not card]
    if widgets.put_away:
        _draw_legend(bars.canvas, layout.transport, legend)

    canvas.box(layout.panel, canvas.theme.panel, 14, canvas.theme.line)
    room = layout.panel.inflate(-px(48), -px(24))
    if room.w < px(60) or room.h < px(2 * HEIGHT):
        return
    with canvas.clipped(layout.panel):
        _draw_head(bars, Rect(room.topleft, (room.w, px(HEIGHT))), report, card)
        room = _below(room, room.y + px(HEIGHT + 6))
        room.h = (draw_message(bars, room) or room.bottom) - room.y
    if card:
        share, largest = _room_for_words(blocks)
        place = layout.banner or Rect(room.topleft, (room.w, room.h * share))
        text = card.text or card.spare_text
        font = _largest_font(canvas, place, text, largest)
        if not text or (not card.text and font.size < px(LEAST_QUESTION)):
            text, place = card.title, Rect(place.topleft, (place.w, min(place.h, canvas.px(TITLE))))
            font = _largest_font(canvas, place, text, largest)
        if widgets.put_away:
            _draw_title(bars.canvas, layout.toolbar, card.kicker, card.title * (text != card.title))
        bottom = _draw_words(canvas, place, text, font)
        room = room if layout.banner else _below(room, bottom + px(12))
        most = max(canvas.scale, layout.bar_scale * (1 if layout.banner else LARGEST_BLOCKS))
        widgets = widgets.scaled(min(most, font.size / TALLEST_IN_BLOCKS))
    if room.h > 0:
        with canvas.clipped(layout.panel):
            draw_column(widgets, blocks, room)


def _below(rect: Rect, top: int) -> Rect:
    return Rect(rect.x, top, rect.w, rect.bottom - top)


def _room_for_words(blocks: list[Block]) -> tuple[float, int]:
    """Return the share of the panel's height that the words may take, and their largest size."""
    needed = [block for block in blocks if not block.optional]
    if any(isinstance(block, Code | LessonCode | Diagram) for block in needed):
        return 0.36, BESIDE_CODE
    return 0.52, LARGEST


def _largest_font(canvas: Canvas, place: Rect, text: str, largest: int) -> Font:
    least = canvas.px(SMALLEST * 0.75)
    font = canvas.font(largest, Face.SEMIBOLD)
    while font.size > least and len(wrapped(text, font, place.w)) * _pitch(font) > place.h:
        font = Font(font.face, font.size - 1 - font.size // 40)
    return font


def _draw_words(canvas: Canvas, place: Rect, text: str, font: Font) -> int:
    """Draw as much of the text as fits, and return its lower edge."""
    lines, most = wrapped(text, font, place.w), max(1, place.h // _pitch(font))
    if len(lines) > most:
        lines = (*lines[: most - 1], "…")
    for number, line in enumerate(lines):
        middle = place.y + (number + 0.5) * _pitch(font)
        canvas.text(line, (place.x, middle), font, canvas.theme.text)
    return place.y + len(lines) * _pitch(font)


def _pitch(font: Font) -> int:
    return round(font.size * LEADING)


def _draw_head(widgets: Widgets, row: Rect, report: Report, card: LessonCard | None) -> None:
    """Draw the headline, which gives way to the buttons where both don't fit."""
    canvas, window = widgets.canvas, widgets.window
    turning = {name: window.actions[name] for name in TURNING if card}
    turning = {name: action for name, action in turning.items() if not action.why_not(window)}
    actions = {} if widgets.put_away else head_actions(window) | turning
    if (width := widgets.row_width(actions)) > row.w:
        widgets, width = widgets.scaled(canvas.scale * row.w / width * 0.96), row.w
    widgets.row(row.right - widgets.row_width(actions), row.centery, actions)
    room = max(1, row.w - width - canvas.px(10))
    font = shrunk_to_fit(report.headline, canvas.font(HEADLINE, Face.BOLD), room)
    if font.size >= canvas.px(SMALLEST):
        canvas.text(report.headline, row.midleft, font, ink_of(canvas.theme, report.tone))


def _draw_title(canvas: Canvas, bar: Rect, kicker: str, title: str) -> None:
    font, theme = canvas.font(20, Face.SEMIBOLD), canvas.theme
    left = canvas.text(kicker, bar.midleft, font, theme.accent).right + canvas.px(18)
    title = shortened(" ".join(title.split()), font, bar.right - left)
    canvas.text(title, (left, bar.centery), font, theme.quiet)


def _draw_legend(canvas: Canvas, bar: Rect, legend: Legend) -> None:
    canvas = replace(canvas, scale=canvas.scale * 1.15)
    place = Rect(bar.topleft, (bar.w, legend_height(canvas.style, legend, bar.w)))
    place.centery = bar.centery
    canvas.draw(legend_shapes(canvas.style, legend, Area(*place), canvas.theme.window))


def lesson_code(widgets: Widgets, block: LessonCode, width: int) -> BlockLayout:
    def set_at(left: int, top: int) -> Column:
        column = Column(widgets.canvas.style, left, top, width)
        column.listing(block.text, 19)
        return column

    def draw(rect: Rect) -> None:
        widgets.canvas.draw(set_at(rect.x, rect.y).shapes)

    return BlockLayout(round(set_at(0, 0).y), draw)


def lesson_card(widgets: Widgets, block: LessonCard, width: int) -> BlockLayout:
    canvas, theme = widgets.canvas, widgets.canvas.theme
    is_full = bool(block.text or block.actions)  # Otherwise it is one line, with the title.
    side, top = canvas.px(18), canvas.px(12 if is_full else 7)
    room = width - 2 * side
    bars = widgets.scaled(min(canvas.scale, widgets.window.layout.bar_scale))
    head = buttons(bars, Buttons(block.kicker, block.actions), room, theme.accent)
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
