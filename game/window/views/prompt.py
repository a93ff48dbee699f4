"""A question in the middle of the window. Its numbers can be typed, stepped or slid.

A target is an area that answers the pointer. `canvas.px` scales a length to the window's size.
"""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.picture.fonts import Face
from game.picture.graphics import disc, icon
from game.picture.shapes import CENTRE
from game.window.action import Action
from game.window.controls import Pixel, Target
from game.window.drawing.text import width_of, wrapped
from game.window.popups import CANCEL, TEXT_FIELD, NumberField, Prompt, choice_key, field_key
from game.window.views.text_field import draw_text_field, field_height
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_centred_card

WIDTH = 560
PAD = 26
TITLE_HEIGHT = 44
FIELD_HEIGHT = 50

CANCEL_ACTION = Action("Cancel", lambda window: None)  # Any action closes a popup.


def draw_prompt(widgets: Widgets, prompt: Prompt) -> None:
    """Draw a prompt from the top down: its title, its text, its fields and its buttons."""
    widgets, card = draw_centred_card(widgets, partial(_card_size, prompt=prompt))
    canvas = widgets.canvas
    inner = card.inflate(-2 * canvas.px(PAD), -2 * canvas.px(PAD))

    title_font = canvas.font(26, Face.BOLD)
    canvas.text(prompt.title, (inner.x, inner.y + canvas.px(14)), title_font, canvas.theme.text)
    lines = _wrapped_text(widgets, prompt)  # An error message takes the place of the text.
    font = canvas.font(18)
    colour = canvas.theme.mistake if prompt.error_message else canvas.theme.text
    canvas.lines(lines, (inner.x, inner.y + canvas.px(TITLE_HEIGHT)), font, colour)

    y = inner.y + canvas.px(TITLE_HEIGHT + 10) + len(lines) * font.line_height
    if prompt.text_field:
        rect = Rect(inner.x, y + canvas.px(4), inner.w, field_height(widgets))
        draw_text_field(widgets, TEXT_FIELD, rect, prompt.text_field, prompt.placeholder)
        y += canvas.px(FIELD_HEIGHT)
    for number in range(len(prompt.fields)):
        row = Rect(inner.x, y + canvas.px(6), inner.w, canvas.px(BUTTON_HEIGHT))
        _draw_number_row(widgets, prompt, number, row)
        y += canvas.px(FIELD_HEIGHT)
    draw_choices(widgets, prompt, inner)


def draw_choices(widgets: Widgets, prompt: Prompt, inner: Rect) -> None:
    choices = {choice_key(number): action for number, action in enumerate(prompt.choices)}
    choices[CANCEL] = CANCEL_ACTION
    left = inner.right - widgets.row_width(choices)
    middle = inner.bottom - widgets.canvas.px(BUTTON_HEIGHT / 2)
    widgets.row(left, middle, choices, primary=not prompt.is_risky)


def _wrapped_text(widgets: Widgets, prompt: Prompt) -> tuple[str, ...]:
    text = prompt.error_message or prompt.text
    return wrapped(text, widgets.canvas.font(18), widgets.canvas.px(WIDTH - 2 * PAD))


def _card_size(widgets: Widgets, prompt: Prompt) -> tuple[int, int]:
    canvas = widgets.canvas
    text_height = len(_wrapped_text(widgets, prompt)) * canvas.font(18).line_height
    fields = len(prompt.fields)
    if prompt.text_field:
        fields += 1
    other_height = 2 * PAD + TITLE_HEIGHT + 22 + FIELD_HEIGHT * fields + BUTTON_HEIGHT
    return canvas.px(WIDTH), text_height + canvas.px(other_height)


def draw_number(widgets: Widgets, name: str, field: NumberField, box: Rect) -> None:
    """Draw a number field's value in `box`, and make it a target that takes the focus."""
    canvas = widgets.canvas
    theme = canvas.theme
    font = canvas.font(18, Face.SEMIBOLD)
    canvas.box(box, theme.code, radius=9, edge=theme.line)
    is_selected = widgets.window.controls.focus == name and not field.is_being_typed
    if is_selected:  # Highlight the value, since the next digit will replace it.
        selection = Rect(0, 0, width_of(str(field.value), font) + canvas.px(8), canvas.px(24))
        selection.center = box.center
        canvas.box(selection, theme.highlight, radius=3)
    canvas.text(str(field.value), box.center, font, theme.text, CENTRE)

    def take_focus() -> None:
        widgets.window.controls.focus = name

    widgets.add_target(Target(name, box, on_press=take_focus))


def _draw_number_row(widgets: Widgets, prompt: Prompt, number: int, row: Rect) -> None:
    """Draw one number field: its label, a minus button, its value, a plus button and a slider."""
    name = field_key(number)
    field = prompt.fields[number]
    canvas = widgets.canvas
    canvas.text(field.label, row.midleft, canvas.font(18, Face.MEDIUM), canvas.theme.text)
    box = Rect(row.x + canvas.px(144), row.y, canvas.px(92), row.h)
    draw_number(widgets, name, field, box)

    minus = Rect(box.x - canvas.px(BUTTON_HEIGHT + 6), row.y, canvas.px(BUTTON_HEIGHT), row.h)
    plus = Rect(box.right + canvas.px(6), row.y, canvas.px(BUTTON_HEIGHT), row.h)
    _draw_step_button(widgets, name, "minus", minus, partial(prompt.step, field, -1))
    _draw_step_button(widgets, name, "plus", plus, partial(prompt.step, field, 1))

    left = box.right + canvas.px(BUTTON_HEIGHT + 30)
    right = row.right - canvas.px(11)  # Leave room for half of the knob.
    track = Rect(left, row.centery - canvas.px(3), max(1, right - left), canvas.px(6))
    _draw_slider(widgets, f"{name} slider", field, track)


def _draw_step_button(
    widgets: Widgets, name: str, sign: str, rect: Rect, step: Callable[[], None]
) -> None:
    canvas = widgets.canvas
    theme = canvas.theme
    key = f"{name} {sign}"
    canvas.box(rect, widgets.hover_colour(key, rect, theme.panel), radius=9, edge=theme.line)
    canvas.put(icon(sign, canvas.px(22), theme.text), rect.center)
    widgets.add_target(Target(key, rect, step, focusable=False))


def _draw_slider(widgets: Widgets, key: str, field: NumberField, track: Rect) -> None:
    def slide(pixel: Pixel) -> None:
        field.slide((pixel[0] - track.x) / track.w)

    canvas = widgets.canvas
    canvas.box(track, canvas.theme.line, radius=3)
    knob_centre = track.x + track.w * field.share, track.centery
    canvas.put(disc(canvas.px(22), canvas.theme.accent), knob_centre)
    grab_area = track.inflate(canvas.px(22), canvas.px(28))
    widgets.add_target(Target(key, grab_area, on_drag=slide, focusable=False))
