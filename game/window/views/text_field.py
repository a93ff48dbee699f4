"""A text field: its text, the selection, the caret, and what an input method is composing."""

from dataclasses import replace

from pygame import Rect

from game.core.text_field import TextField
from game.picture.fonts import Face
from game.picture.style import mix
from game.window.controls import Target, TextBox
from game.window.views.widgets import Widgets

FONT_SIZE, PAD_SIDE, PAD_TOP = 18, 11, 6


def field_height(widgets: Widgets, rows: int = 1) -> int:
    canvas = widgets.canvas
    return rows * canvas.font(FONT_SIZE).line_height + 2 * canvas.px(PAD_TOP)


def draw_text_field(
    widgets: Widgets, key: str, rect: Rect, field: TextField, placeholder: str = ""
) -> None:
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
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
        _draw_text(widgets, box, has_focus)
    if field.multiline and box.view.most_scroll:
        _draw_scroll_mark(widgets, box, rect.right - px(7))
    widgets.drawn.targets.append(Target(key, rect.clip(canvas.surface.get_clip()), text_box=box))


def _draw_text(widgets: Widgets, box: TextBox, has_focus: bool) -> None:
    canvas, theme, field, view = widgets.canvas, widgets.canvas.theme, box.field, box.view
    start, end = field.selection
    if field.composition:
        end = start + len(field.composition)
    lines = view.visible
    if not has_focus and not field.multiline:  # Its start says the most.
        lines = replace(view, field=TextField(field.text)).visible
    for row, line in enumerate(lines):
        if has_focus and start < end and start <= line.end and end > line.start:
            span = box.span(view.left_of(start, line), view.left_of(end, line), row)
            if field.composition:
                canvas.fill(
                    Rect(span.x, span.bottom - canvas.px(2), span.w, span.h // 12), theme.text
                )
            else:
                span.w += canvas.px(5) * (end > line.end and field.text[line.end] == "\n")
                canvas.fill(span, mix(theme.code, theme.accent, 0.3))
        text = field.shown[line.start : line.end].replace("\n", " ")
        canvas.lines([text], box.span(0, 0, row).topleft, box.font, theme.text)
    caret_shows = widgets.window.controls.caret_lit and (field.composition or not field.selected)
    if has_focus and caret_shows and 0 <= view.caret_point[1] < view.rows:
        canvas.fill(box.caret.inflate(0, -canvas.px(3)), theme.text)


def _draw_scroll_mark(widgets: Widgets, box: TextBox, left: int) -> None:
    canvas, view, area = widgets.canvas, box.view, box.area
    length = max(canvas.px(12), area.h * view.rows // len(view.lines))
    top = area.y + (area.h - length) * view.scroll // view.most_scroll
    canvas.box(Rect(left, top, canvas.px(4), length), canvas.theme.quiet, 2)
