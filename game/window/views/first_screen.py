"""What the panel says before a search has started: the goal, and three ways on."""

from dataclasses import dataclass, replace
from typing import cast

from pygame import Rect

from game.core.session import Session
from game.methods import BFS
from game.picture.fonts import Face
from game.picture.stamps import disc, icon, piece
from game.runs.report import ActionName, Block, Buttons, Report, Sentence, Tone
from game.window.drawing.text import shrunk_to_fit
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets
from game.window.window import Window

OFFER_HEIGHT = 66
OFFER_GAP = 8


def is_first_screen(session: Session) -> bool:
    playback = session.playback
    is_plain = len(session.activities) == 1 and session.method is BFS and session.run.by_layer
    at_start = playback.position == 0 and not (playback.at_end or playback.playing)
    return is_plain and at_start and session.has_picture and not session.opened.is_lent


def report_on_show(window: Window) -> Report:
    """Return the session's report, or before a search starts, the goal and the ways on."""
    session = window.session
    if held := window.held_report:
        if session.run.by_layer:  # a count of layers can be followed at any speed
            return replace(held, headline=session.report().headline)
        return held
    report = session.report()
    if session.shows_answer:
        return _with_ways_into_the_answer(window, report)
    if not is_first_screen(session):
        return report
    hints = (block for block in report.blocks if isinstance(block, Sentence) and block.is_hint)
    quiet_hints = (replace(hint, tone=Tone.QUIET) for hint in hints)
    question = f"How few moves take the {session.board.moves.piece} to the flag?"
    ways_on = Offers(tuple(window.groups["first screen"]))
    return replace(report, question=question, blocks=(ways_on, *quiet_hints))


def _with_ways_into_the_answer(window: Window, report: Report) -> Report:
    """Put the plugins' buttons beside an exact answer, before those that look at its paths."""
    # These come from the table of actions itself, so they need no check.
    names = cast(tuple[ActionName, ...], tuple(window.groups["beside the answer"]))
    if not names or window.layout.hides_controls:
        return report
    blocks = list(report.blocks)
    rows = {place: block for place, block in enumerate(blocks) if isinstance(block, Buttons)}
    place = max(rows, default=len(blocks))
    last_row = rows.get(place)
    is_crowded = window.session.opened.is_lesson and window.settings.text_size > 100
    if last_row and not (last_row.caption and last_row.actions):  # so it has room to spare
        blocks[place] = replace(last_row, actions=(*names, *last_row.actions))
    elif is_crowded:  # the lesson's explanation comes first
        place = next((place for place, block in enumerate(blocks) if block.optional), place)
        blocks.insert(place, Buttons("", names, optional=True))
    else:
        blocks.insert(place, Buttons("", names))
    return replace(report, blocks=tuple(blocks))


@dataclass(frozen=True)
class Offers(Block):
    """Each way to go on is a card with an action's label and tip."""

    actions: tuple[str, ...]


def offers(widgets: Widgets, block: Offers, width: int) -> BlockLayout:
    px = widgets.canvas.px
    count = len(block.actions)

    def draw(rect: Rect) -> None:
        pitch = (rect.h + px(OFFER_GAP)) // count
        for number, name in enumerate(block.actions):
            card = Rect(rect.x, rect.y + number * pitch, rect.w, pitch - px(OFFER_GAP))
            _draw_offer(widgets, card, name)

    least = count * px(OFFER_HEIGHT + OFFER_GAP) - px(OFFER_GAP)
    return BlockLayout(least, draw, stretch=count * px(12))


def _draw_offer(widgets: Widgets, card: Rect, name: str) -> None:
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    action = widgets.window.actions[name]
    centre = card.x + px(36), card.centery
    canvas.box(card, widgets.shade(name, card, theme.accent_wash), 12)
    if action.icon:
        sign = icon(action.icon, px(20 if action.icon == "play" else 26), theme.accent, 3)
    else:
        sign = piece(widgets.window.session.board.moves.piece, px(38), theme)
    canvas.draw([disc(px(44), theme.panel).at(centre), sign.at(centre)])
    left = card.x + px(72)
    canvas.text(action.label, (left, card.centery - px(12)), canvas.font(21, Face.BOLD), theme.text)
    font = shrunk_to_fit(action.tip, canvas.font(16), card.right - left - px(12))
    canvas.text(action.tip, (left, card.centery + px(14)), font, theme.quiet)
    widgets.offer(name, card, replace(action, tip="", icon=""), 12)
