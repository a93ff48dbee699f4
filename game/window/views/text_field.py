"""A text field: its text, the selection, the caret, and what an input method is composing.

An input method builds a character from several keys, as for Chinese. Its unfinished text is the
composition. `field.shown` is the text with that in place, and a `TextBox` puts it on the screen.
"""

from dataclasses import replace

from pygame import Rect

from game.core.text_field import TextField
from game.picture.fonts import Face
from game.picture.style import mix
from game.window.controls import Target, TextBox
from game.window.drawing.canvas import Canvas
from game.window.text.lines import LineSpan
from game.window.views.widgets import Widgets

FONT_SIZE = 18
PAD_SIDE = 11
PAD_TOP = 6


def field_height(widgets: Widgets, rows: int = 1) -> int:
    return rows * widgets.canvas.font(FONT_SIZE).line_height + 2 * widgets.canvas.px(PAD_TOP)


def draw_text_field(
    widgets: Widgets, key: str, rect: Rect, field: TextField, placeholder: str = ""
) -> None:
    """Draw a field that can be clicked, under the name `key`. An empty one shows `placeholder`."""
    canvas = widgets.canvas
    theme = canvas.theme
    has_focus = widgets.window.controls.focus == key and not widgets.is_covered  # by a popup
    font = canvas.font(15, Face.CODE) if field.is_code else canvas.font(FONT_SIZE)
    box = TextBox(field, rect.inflate(-2 * canvas.px(PAD_SIDE), -2 * canvas.px(PAD_TOP)), font)

    edge = theme.quiet if widgets.is_hovered(key, rect) else mix(theme.line, theme.quiet, 0.35)
    canvas.box(rect, theme.code, radius=8, edge=edge)
    if has_focus:
        canvas.ring(rect, theme.accent, radius=8, stroke=2)

    with canvas.clipped(box.area.inflate(canvas.px(6), 0)):
        if not field.shown:
            canvas.lines([placeholder], box.area.topleft, box.font, theme.faded)
        _draw_text(canvas, box, has_focus)
        if has_focus and widgets.window.controls.shows_caret:
            _draw_caret(canvas, box)

    if field.multiline and box.view.max_scroll:
        _draw_scroll_bar(canvas, box, rect.right - canvas.px(7))
    widgets.drawn.targets.append(Target(key, rect.clip(canvas.surface.get_clip()), text_box=box))


def _draw_caret(canvas: Canvas, box: TextBox) -> None:
    has_caret = box.field.composition or not box.field.selected
    _, row = box.view.caret_point
    if has_caret and 0 <= row < box.view.rows:
        canvas.fill(box.caret.inflate(0, -canvas.px(3)), canvas.theme.text)


def _draw_text(canvas: Canvas, box: TextBox, has_focus: bool) -> None:
    field = box.field
    view = box.view
    if not has_focus and not field.multiline:  # Show its start, wherever it was scrolled to.
        view = replace(view, field=TextField(field.text))
    for row, line in enumerate(view.visible):
        if has_focus:
            _mark_selection(canvas, box, line, row)
        text = field.shown[line.start : line.end].replace("\n", " ")
        top_left = box.span(left=0, right=0, row=row).topleft
        canvas.lines([text], top_left, box.font, canvas.theme.text)


def _mark_selection(canvas: Canvas, box: TextBox, line: LineSpan, row: int) -> None:
    """Shade this line's part of the selection, or underline its part of a composition."""
    field = box.field
    theme = canvas.theme
    start, end = field.selection
    if field.composition:  # It is shown where the selection starts.
        end = start + len(field.composition)
    touches_line = start <= line.end and end > line.start
    if start == end or not touches_line:
        return
    left = box.view.left_of(start, line)  # in pixels from the box's left edge
    right = box.view.left_of(end, line)
    span = box.span(left, right, row)
    if field.composition:
        underline = Rect(span.x, span.bottom - canvas.px(2), span.w, span.h // 12)
        canvas.fill(underline, theme.text)
        return
    holds_line_break = end > line.end and field.text[line.end] == "\n"
    if holds_line_break:  # It has no width, so add a little to show that it is selected.
        span.w += canvas.px(5)
    canvas.fill(span, mix(theme.code, theme.accent, 0.3))


def _draw_scroll_bar(canvas: Canvas, box: TextBox, left: int) -> None:
    view = box.view
    area = box.area
    length = max(canvas.px(12), area.h * view.rows // len(view.lines))
    top = area.y + (area.h - length) * view.scroll // view.max_scroll
    canvas.box(Rect(left, top, canvas.px(4), length), canvas.theme.quiet, radius=2)
