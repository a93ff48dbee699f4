"""A question in the middle of the window. Its numbers can be typed, stepped or slid."""

from functools import partial

from pygame import Rect

from game.picture.fonts import Face
from game.picture.shapes import CENTRE
from game.window.action import Action
from game.window.controls import Pixel, Target
from game.window.drawing.sprites import disc, icon
from game.window.drawing.text import width_of, wrapped
from game.window.popups import CANCEL, TEXT_FIELD, NumberField, Prompt, choice_key, field_key
from game.window.views.text_field import draw_text_field, field_height
from game.window.views.widgets import HEIGHT, Widgets, draw_card, fitted

WIDTH, PAD, TITLE, FIELD = 560, 26, 44, 50

CANCELLING = Action("Cancel", lambda window: None)  # Any action closes a popup.


def draw_prompt(widgets: Widgets, prompt: Prompt) -> None:
    screen = widgets.canvas.surface.get_rect()
    widgets = fitted(widgets, screen.inflate(-8, -8), lambda smaller: _size(smaller, prompt))
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    card = Rect((0, 0), _size(widgets, prompt))
    card.center = screen.center
    draw_card(widgets, card, dim=True)
    inner, font = card.inflate(-2 * px(PAD), -2 * px(PAD)), canvas.font(18)
    canvas.text(prompt.title, (inner.x, inner.y + px(14)), canvas.font(26, Face.BOLD), theme.text)
    lines = _lines(widgets, prompt)
    canvas.lines(
        lines, (inner.x, inner.y + px(TITLE)), font, theme.mistake if prompt.problem else theme.text
    )
    y = inner.y + px(TITLE + 10) + len(lines) * font.line_height
    if prompt.text_field:
        rect = Rect(inner.x, y + px(4), inner.w, field_height(widgets))
        draw_text_field(widgets, TEXT_FIELD, rect, prompt.text_field, prompt.placeholder)
        y += px(FIELD)
    for number, field in enumerate(prompt.fields):
        _draw_field(
            widgets, field_key(number), field, Rect(inner.x, y + px(6), inner.w, px(HEIGHT))
        )
        y += px(FIELD)
    draw_choices(widgets, prompt, inner)


def draw_choices(widgets: Widgets, prompt: Prompt, inner: Rect) -> None:
    """Draw the buttons in the bottom right corner."""
    choices = {choice_key(number): action for number, action in enumerate(prompt.choices)}
    choices[CANCEL] = CANCELLING
    left, middle = (
        inner.right - widgets.row_width(choices),
        inner.bottom - widgets.canvas.px(HEIGHT / 2),
    )
    widgets.row(left, middle, choices, primary=not prompt.is_risky)  # Blue is what Enter presses.


def _lines(widgets: Widgets, prompt: Prompt) -> tuple[str, ...]:
    canvas = widgets.canvas
    return wrapped(prompt.problem or prompt.text, canvas.font(18), canvas.px(WIDTH - 2 * PAD))


def _size(widgets: Widgets, prompt: Prompt) -> tuple[int, int]:
    canvas = widgets.canvas
    text = len(_lines(widgets, prompt)) * canvas.font(18).line_height
    fields = len(prompt.fields) + bool(prompt.text_field)
    return canvas.px(WIDTH), text + canvas.px(2 * PAD + TITLE + 22 + FIELD * fields + HEIGHT)


def draw_number(widgets: Widgets, name: str, field: NumberField, box: Rect) -> None:
    canvas, controls = widgets.canvas, widgets.window.controls
    theme, px, font = canvas.theme, canvas.px, canvas.font(18, Face.SEMIBOLD)
    canvas.box(box, theme.code, 9, theme.line)
    if controls.focus == name and not field.typing:  # It is selected, so a digit will replace it.
        selection = Rect(0, 0, width_of(str(field.value), font) + px(8), px(24))
        selection.center = box.center
        canvas.box(selection, theme.lit, 3)
    canvas.text(str(field.value), box.center, font, theme.text, CENTRE)
    widgets.add(Target(name, box, lambda: setattr(controls, "focus", name)))


def _draw_field(widgets: Widgets, name: str, field: NumberField, row: Rect) -> None:
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    canvas.text(field.label, row.midleft, canvas.font(18, Face.MEDIUM), theme.text)
    box = Rect(row.x + px(144), row.y, px(92), row.h)
    draw_number(widgets, name, field, box)
    for sign, step, x in (("minus", -1, box.x - px(HEIGHT + 6)), ("plus", 1, box.right + px(6))):
        key, rect = f"{name} {sign}", Rect(x, row.y, px(HEIGHT), row.h)
        canvas.box(rect, widgets.shade(key, rect, theme.panel), 9, theme.line)
        canvas.put(icon(sign, px(22), theme.text), rect.center)
        widgets.add(Target(key, rect, partial(field.step, step), focusable=False))
    track = Rect(box.right + px(HEIGHT + 30), row.centery - px(3), 0, px(6))
    track.w = max(1, row.right - px(11) - track.x)

    def slide(pixel: Pixel) -> None:
        field.slide((pixel[0] - track.x) / track.w)

    canvas.box(track, theme.line, 3)
    canvas.put(disc(px(22), theme.accent), (track.x + track.w * field.share, track.centery))
    widgets.add(
        Target(f"{name} slider", track.inflate(px(22), px(28)), drag=slide, focusable=False)
    )
