"""A few words beside the thing that they are about."""

from pygame import Rect

from game.ui.controls import Controls, Drawn
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.text import Face, width_of, wrapped

DELAY = 0.5  # seconds that the pointer must rest


def draw_tooltip(canvas: Canvas, controls: Controls, drawn: Drawn) -> None:
    target = drawn.named(controls.focus) or drawn.at(controls.pointer)
    if target and target.tip and controls.resting >= DELAY and controls.pressed is None:
        draw_tip(canvas, target.tip, target.rect)


def draw_tip(canvas: Canvas, text: str, beside: Rect, above: bool = False) -> None:
    px, screen = canvas.px, canvas.surface.get_rect()
    font = canvas.font(15, Face.MEDIUM)
    lines = wrapped(text, font, min(px(380), screen.w - px(30)))
    width = max(width_of(line, font) for line in lines) + px(18)
    box = Rect(0, 0, width, len(lines) * font.line_height + px(8))
    box.midtop = beside.centerx, beside.bottom + px(7)
    if above or box.bottom > screen.bottom:
        box.bottom = beside.top - px(7)
    box.clamp_ip(screen.inflate(-px(8), -px(8)))
    canvas.box(box, canvas.theme.text, 7)
    canvas.lines(lines, (box.x + px(9), box.y + px(4)), font, canvas.theme.panel)
