"""Blocks that are cards: the ways on from the first screen, and the score of a round."""

from pygame import Rect

from game.picture.markers import sign_of
from game.picture.stamps import disc, icon, piece
from game.state.report import Offers, ScoreCard
from game.state.scene import Mark
from game.ui.commands.table import ACTIONS
from game.ui.drawing.text import Face, shrunk_to_fit
from game.ui.views.blocks.block_layout import BlockLayout
from game.ui.views.widgets import Widgets

OFFER, GAP = 66, 8
SCORE, PIP = 66, 24


def offers(widgets: Widgets, block: Offers, width: int) -> BlockLayout:
    px, count = widgets.canvas.px, len(block.actions)

    def draw(rect: Rect) -> None:
        pitch = (rect.h + px(GAP)) // count
        for number, (name, line) in enumerate(block.actions):
            card = Rect(rect.x, rect.y + number * pitch, rect.w, pitch - px(GAP))
            _draw_offer(widgets, card, name, line)

    return BlockLayout(count * px(OFFER + GAP) - px(GAP), draw, stretch=count * px(12))


def _draw_offer(widgets: Widgets, card: Rect, name: str, line: str) -> None:
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    action, centre = ACTIONS[name], (card.x + px(36), card.centery)
    canvas.box(card, widgets.shade(name, card, theme.accent_wash), 12)
    sign = {
        "watch_bfs": icon("play", px(20), theme.accent),
        "try_yourself": piece("source", px(38), theme),
    }.get(name) or icon("forward", px(26), theme.accent, 3)
    canvas.draw([disc(px(44), theme.panel).at(centre), sign.at(centre)])
    left = card.x + px(72)
    canvas.text(action.label, (left, card.centery - px(12)), canvas.font(21, Face.BOLD), theme.text)
    font = shrunk_to_fit(line, canvas.font(16), card.right - left - px(12))
    canvas.text(line, (left, card.centery + px(14)), font, theme.quiet)
    widgets.offer(name, card, action, 12)


def score_card(widgets: Widgets, block: ScoreCard, width: int) -> BlockLayout:
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px

    def draw(rect: Rect) -> None:
        canvas.box(rect, theme.accent_wash, 12)
        left, pips = rect.x + px(16), rect.right - px(12) - len(block.results) * px(PIP + 5)
        for text, y, font, ink in (
            (block.title, -12, canvas.font(19, Face.BOLD), theme.text),
            (block.detail, 14, canvas.font(16, Face.MEDIUM), theme.quiet),
        ):
            fitted = shrunk_to_fit(text, font, pips - left - px(8))
            canvas.text(text, (left, rect.centery + y * canvas.scale), fitted, ink)
        for number, result in enumerate(block.results):
            if result is not None:
                pip = sign_of(Mark.RIGHT if result else Mark.WRONG, px(PIP), theme)
            elif number == block.current:
                pip = disc(px(PIP), theme.panel, theme.accent, px(3))
            else:
                pip = disc(px(PIP), theme.panel, theme.line, px(1.5))
            canvas.draw([pip.at((pips + (number + 0.5) * px(PIP + 5), rect.centery))])

    return BlockLayout(px(SCORE), draw)
