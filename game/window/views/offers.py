"""The cards on the first screen, which offer other things to do.

A `BlockLayout` is a least height, a function that draws, and how much more height can be used.
An action's tip is its one-line description.
"""

from dataclasses import dataclass, replace

from pygame import Rect

from game.picture.fonts import Face
from game.picture.graphics import icon
from game.runs.report import Block
from game.window.drawing.text import width_of
from game.window.views.blocks import ALL_SPARE_HEIGHT, BlockLayout
from game.window.views.widgets import Widgets

OFFER_HEIGHT = 62
SHORT_OFFER_HEIGHT = 40  # where a card is too narrow for its second line
OFFER_GAP = 8
OFFER_PADDING = 16
PADDING_AND_ARROW_WIDTH = 64


@dataclass(frozen=True)
class Offers(Block):
    """A card for each named action, with its label and its tip."""

    actions: tuple[str, ...]


def offers(widgets: Widgets, block: Offers, width: int) -> BlockLayout:
    """Lay out the cards at the bottom of the panel. They show their tips only if those fit."""
    canvas = widgets.canvas
    actions = widgets.window.actions
    room_for_tip = width - canvas.px(PADDING_AND_ARROW_WIDTH)
    tips = [actions[name].tip for name in block.actions]
    shows_tips = all(width_of(tip, canvas.font(16)) <= room_for_tip for tip in tips)
    height = canvas.px(OFFER_HEIGHT if shows_tips else SHORT_OFFER_HEIGHT)
    pitch = height + canvas.px(OFFER_GAP)  # from one card to the next

    def draw(rect: Rect) -> None:
        first_top = rect.bottom - len(block.actions) * pitch + canvas.px(OFFER_GAP)
        for number, name in enumerate(block.actions):
            top = first_top + number * pitch
            _draw_offer(widgets, Rect(rect.x, top, rect.w, height), name, shows_tips)

    # Taking all the spare height is what puts the cards at the bottom of the panel.
    return BlockLayout(len(block.actions) * pitch, draw, extra_height=ALL_SPARE_HEIGHT)


def _draw_offer(widgets: Widgets, card: Rect, name: str, shows_tip: bool) -> None:
    """Draw the card of the action with this `name`, and make it clickable."""
    canvas = widgets.canvas
    theme = canvas.theme
    action = widgets.window.actions[name]
    canvas.box(card, widgets.hover_colour(name, card, theme.accent_wash), radius=10)
    arrow = icon("forward", canvas.px(22), theme.accent, weight=3)
    canvas.put(arrow, (card.right - canvas.px(OFFER_PADDING + 6), card.centery))
    left = card.x + canvas.px(OFFER_PADDING)
    label_middle = card.centery
    if shows_tip:
        label_middle -= canvas.px(11)
        canvas.text(action.tip, (left, card.centery + canvas.px(12)), canvas.font(16), theme.quiet)
    canvas.text(action.label, (left, label_middle), canvas.font(18, Face.SEMIBOLD), theme.accent)
    without_tooltip = replace(action, tip="", icon="")  # Either of these would give it a tooltip.
    widgets.make_clickable(name, card, without_tooltip, radius=10)
