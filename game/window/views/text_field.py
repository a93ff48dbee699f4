"""A text field: its text, the selection, the caret, and what an input method is composing."""

from dataclasses import replace

from pygame import Rect

from game.core.text_field import TextField
from game.picture.fonts import Face
from game.picture.style import mix
from game.window.controls import Target, TextBox
from game.window.drawing.canvas import Canvas
from game.window.text.lines import Line
from game.window.views.widgets import Widgets

FONT_SIZE = 18
PAD_SIDE = 11
PAD_TOP = 6


def field_height(widgets: Widgets, rows: int = 1) -> int:
    canvas = widgets.canvas
    return rows * canvas.font(FONT_SIZE).line_height + 2 * canvas.px(PAD_TOP)


def draw_text_field(
    widgets: Widgets, key: str, rect: Rect, field: TextField, placeholder: str = ""
) -> None:
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    has_focus = widgets.window.controls.focus == key and not widgets.covered
    font = canvas.font(15, Face.CODE) if field.is_code else canvas.font(FONT_SIZE)
    box = TextBox(field, rect.inflate(-2 * px(PAD_SIDE), -2 * px(PAD_TOP)), font)
    edge = theme.quiet if widgets.is_hovered(key, rect) else mix(theme.line, theme.quiet, 0.35)
    canvas.box(rect, theme.code, 8, edge)
    if has_focus:
        canvas.ring(rect, theme.accent, 8, 2)
    with canvas.clipped(box.area.inflate(px(6), 0)):
        if not field.shown:
            canvas.lines([placeholder], box.area.topleft, box.font, theme.faded)
        if has_focus:
            _draw_with_focus(widgets, box)
        else:
            _draw_without_focus(canvas, box)
    if field.multiline and box.view.most_scroll:
        _draw_scroll_mark(canvas, box, rect.right - px(7))
    widgets.drawn.targets.append(Target(key, rect.clip(canvas.surface.get_clip()), text_box=box))


def _draw_without_focus(canvas: Canvas, box: TextBox) -> None:
    view = box.view
    if not box.field.multiline:  # Its start says the most, wherever it was scrolled to.
        view = replace(view, field=TextField(box.field.text))
    for row, line in enumerate(view.visible):
        _draw_line(canvas, box, line, row)


def _draw_with_focus(widgets: Widgets, box: TextBox) -> None:
    canvas = widgets.canvas
    for row, line in enumerate(box.view.visible):
        _mark_selection(canvas, box, line, row)
        _draw_line(canvas, box, line, row)
    has_caret = box.field.composition or not box.field.selected
    if has_caret and widgets.window.controls.caret_lit:
        _, caret_row = box.view.caret_point
        if 0 <= caret_row < box.view.rows:
            canvas.fill(box.caret.inflate(0, -canvas.px(3)), canvas.theme.text)


def _draw_line(canvas: Canvas, box: TextBox, line: Line, row: int) -> None:
    text = box.field.shown[line.start : line.end].replace("\n", " ")
    canvas.lines([text], box.span(0, 0, row).topleft, box.font, canvas.theme.text)


def _mark_selection(canvas: Canvas, box: TextBox, line: Line, row: int) -> None:
    """Shade this line's part of the selection, or underline its part of a composition."""
    field = box.field
    theme = canvas.theme
    start, end = field.selection
    if field.composition:
        end = start + len(field.composition)
    touches_line = start <= line.end and end > line.start
    if start == end or not touches_line:
        return
    span = box.span(box.view.left_of(start, line), box.view.left_of(end, line), row)
    if field.composition:
        underline = Rect(span.x, span.bottom - canvas.px(2), span.w, span.h // 12)
        canvas.fill(underline, theme.text)
        return
    holds_line_break = end > line.end and field.text[line.end] == "\n"
    if holds_line_break:
        span.w += canvas.px(5)
    canvas.fill(span, mix(theme.code, theme.accent, 0.3))


def _draw_scroll_mark(canvas: Canvas, box: TextBox, left: int) -> None:
    view = box.view
    area = box.area
    length = max(canvas.px(12), area.h * view.rows // len(view.lines))
    top = area.y + (area.h - length) * view.scroll // view.most_scroll
    canvas.box(Rect(left, top, canvas.px(4), length), canvas.theme.quiet, 2)
