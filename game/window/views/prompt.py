"""A question in the middle of the window. Its numbers can be typed, stepped or slid."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.picture.fonts import Face
from game.picture.shapes import CENTRE
from game.picture.stamps import disc, icon
from game.window.action import Action
from game.window.controls import Pixel, Target
from game.window.drawing.text import width_of, wrapped
from game.window.popups import CANCEL, TEXT_FIELD, NumberField, Prompt, choice_key, field_key
from game.window.views.text_field import draw_text_field, field_height
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_card, fitted

WIDTH = 560
PAD = 26
TITLE_HEIGHT = 44
FIELD_HEIGHT = 50

CANCELLING = Action("Cancel", lambda window: None)  # Any action closes a popup.


def draw_prompt(widgets: Widgets, prompt: Prompt) -> None:
    screen = widgets.canvas.surface.get_rect()
    widgets = fitted(widgets, screen.inflate(-8, -8), lambda smaller: _size(smaller, prompt))
    px = widgets.canvas.px
    card = Rect((0, 0), _size(widgets, prompt))
    card.center = screen.center
    draw_card(widgets, card, dim=True)
    inner = card.inflate(-2 * px(PAD), -2 * px(PAD))
    y = _draw_words(widgets, prompt, inner)
    if prompt.text_field:
        rect = Rect(inner.x, y + px(4), inner.w, field_height(widgets))
        draw_text_field(widgets, TEXT_FIELD, rect, prompt.text_field, prompt.placeholder)
        y += px(FIELD_HEIGHT)
    for number in range(len(prompt.fields)):
        row = Rect(inner.x, y + px(6), inner.w, px(BUTTON_HEIGHT))
        _draw_field(widgets, prompt, number, row)
        y += px(FIELD_HEIGHT)
    draw_choices(widgets, prompt, inner)


def _draw_words(widgets: Widgets, prompt: Prompt, inner: Rect) -> int:
    """Draw the title and the text, or the problem in its place. Return where the fields start."""
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    canvas.text(prompt.title, (inner.x, inner.y + px(14)), canvas.font(26, Face.BOLD), theme.text)
    lines = _lines(widgets, prompt)
    font = canvas.font(18)
    ink = theme.mistake if prompt.problem else theme.text
    canvas.lines(lines, (inner.x, inner.y + px(TITLE_HEIGHT)), font, ink)
    return inner.y + px(TITLE_HEIGHT + 10) + len(lines) * font.line_height


def draw_choices(widgets: Widgets, prompt: Prompt, inner: Rect) -> None:
    """Draw the buttons in the bottom right corner."""
    choices = {choice_key(number): action for number, action in enumerate(prompt.choices)}
    choices[CANCEL] = CANCELLING
    left = inner.right - widgets.row_width(choices)
    middle = inner.bottom - widgets.canvas.px(BUTTON_HEIGHT / 2)
    widgets.row(left, middle, choices, primary=not prompt.is_risky)  # Blue is what Enter presses.


def _lines(widgets: Widgets, prompt: Prompt) -> tuple[str, ...]:
    canvas = widgets.canvas
    return wrapped(prompt.problem or prompt.text, canvas.font(18), canvas.px(WIDTH - 2 * PAD))


def _size(widgets: Widgets, prompt: Prompt) -> tuple[int, int]:
    canvas = widgets.canvas
    text_height = len(_lines(widgets, prompt)) * canvas.font(18).line_height
    fields = len(prompt.fields)
    if prompt.text_field:
        fields += 1
    other_height = 2 * PAD + TITLE_HEIGHT + 22 + FIELD_HEIGHT * fields + BUTTON_HEIGHT
    return canvas.px(WIDTH), text_height + canvas.px(other_height)


def draw_number(widgets: Widgets, name: str, field: NumberField, box: Rect) -> None:
    canvas = widgets.canvas
    controls = widgets.window.controls
    theme = canvas.theme
    px = canvas.px
    font = canvas.font(18, Face.SEMIBOLD)
    canvas.box(box, theme.code, 9, theme.line)
    if controls.focus == name and not field.typing:  # Selected, so a digit will replace it.
        selection = Rect(0, 0, width_of(str(field.value), font) + px(8), px(24))
        selection.center = box.center
        canvas.box(selection, theme.lit, 3)
    canvas.text(str(field.value), box.center, font, theme.text, CENTRE)
    widgets.add(Target(name, box, lambda: setattr(controls, "focus", name)))


def _draw_field(widgets: Widgets, prompt: Prompt, number: int, row: Rect) -> None:
    """Draw a row of a label, a minus button, the number, a plus button and a slider."""
    name = field_key(number)
    field = prompt.fields[number]
    canvas = widgets.canvas
    px = canvas.px
    canvas.text(field.label, row.midleft, canvas.font(18, Face.MEDIUM), canvas.theme.text)
    box = Rect(row.x + px(144), row.y, px(92), row.h)
    draw_number(widgets, name, field, box)
    minus = Rect(box.x - px(BUTTON_HEIGHT + 6), row.y, px(BUTTON_HEIGHT), row.h)
    plus = Rect(box.right + px(6), row.y, px(BUTTON_HEIGHT), row.h)
    _draw_stepper(widgets, name, "minus", minus, partial(prompt.step, field, -1))
    _draw_stepper(widgets, name, "plus", plus, partial(prompt.step, field, 1))
    left = box.right + px(BUTTON_HEIGHT + 30)
    track = Rect(left, row.centery - px(3), max(1, row.right - px(11) - left), px(6))
    _draw_slider(widgets, f"{name} slider", field, track)


def _draw_stepper(
    widgets: Widgets, name: str, sign: str, rect: Rect, step: Callable[[], None]
) -> None:
    canvas = widgets.canvas
    theme = canvas.theme
    key = f"{name} {sign}"
    canvas.box(rect, widgets.shade(key, rect, theme.panel), 9, theme.line)
    canvas.put(icon(sign, canvas.px(22), theme.text), rect.center)
    widgets.add(Target(key, rect, step, focusable=False))


def _draw_slider(widgets: Widgets, key: str, field: NumberField, track: Rect) -> None:
    def slide(pixel: Pixel) -> None:
        field.slide((pixel[0] - track.x) / track.w)

    canvas = widgets.canvas
    px = canvas.px
    canvas.box(track, canvas.theme.line, 3)
    canvas.put(disc(px(22), canvas.theme.accent), (track.x + track.w * field.share, track.centery))
    widgets.add(Target(key, track.inflate(px(22), px(28)), drag=slide, focusable=False))
