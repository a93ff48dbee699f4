"""What shows before a search has started: the goal, what to do, and other ways to begin."""

from dataclasses import dataclass, replace
from typing import cast

from pygame import Rect

from game.core.session import Session
from game.methods import DIJKSTRA, Kind
from game.picture.arrows import has_room_for_arrows
from game.picture.fonts import Face
from game.picture.stamps import icon
from game.runs.layer_run import LayerRun
from game.runs.report import ActionName, Block, Buttons, Report, Sentence, Tone, aside
from game.runs.scene import PIECES, Scene
from game.window.drawing.text import width_of
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets
from game.window.window import Window

OFFER_HEIGHT = 62
SHORT_OFFER_HEIGHT = 40  # where a card is too narrow for its second line
OFFER_GAP = 8
OFFER_PADDING = 16


def is_plain_wave(session: Session) -> bool:
    """Tell whether BFS or Dijkstra plays by layer and will be right, with nothing else going on."""
    is_exact = session.run.kind is Kind.EXACT
    return len(session.activities) == 1 and isinstance(session.run, LayerRun) and is_exact


def is_first_screen(session: Session) -> bool:
    playback = session.playback
    at_start = playback.position == 0 and not (playback.at_end or playback.playing)
    return is_plain_wave(session) and at_start and not session.opened.is_lent


def scene_on_show(window: Window, side: int) -> Scene:
    """Return the session's scene, or on a first visit the bare board."""
    if window.is_first_visit:
        return Scene(window.session.board, legend=PIECES)
    return window.panes.each[side].scene


def report_on_show(window: Window) -> Report:
    """Return the session's report, or before a search starts, the goal and what to do."""
    session = window.session
    if held := window.held_report:
        return held
    report = session.report()
    if session.shows_answer:
        return _with_buttons_for_the_answer(window, report)
    if not (is_plain_wave(session) and session.has_picture):
        return report
    if is_first_screen(session):
        return _with_goal(window, report)
    return _with_key_to_the_picture(window, report)


def _with_key_to_the_picture(window: Window, report: Report) -> Report:
    """Add what the arrows mean, and how to find out more, under the step's own sentence."""
    text = "Point at a visited square to see the path that reached it."
    if has_room_for_arrows(window.projection):
        text = f"Each arrow is the move that reached a square. {text}"
    news, *others = report.blocks
    if window.is_too_fast_to_read:
        return replace(report, blocks=tuple(others))
    return replace(report, blocks=(news, aside(text), *others))


def _with_goal(window: Window, report: Report) -> Report:
    session = window.session
    piece = session.board.moves.piece
    question = f"How many moves does the {piece} need to reach the flag?"
    play = "Press Play to watch breadth-first search (BFS) find the shortest path."
    if session.method is DIJKSTRA:
        question = f"What is the cheapest path from the {piece} to the flag?"
        play = "Press Play to watch Dijkstra's algorithm find it."
    editing = f"Click or drag to add and remove barriers. Drag the {piece} or the flag to move it."
    if window.tool == "mud":
        editing = editing.replace("barriers", "mud")
    if not window.projection.detailed:
        editing += " Scroll to zoom in."
    moves = session.board.moves
    rule = f"The {piece} moves {moves.rule}. It {moves.on_barriers}."
    if session.board.has_mud:
        rule = "A move costs 1, but a move that leaves mud costs more."
    offers = Offers(tuple(window.groups["first screen"]), optional=True)
    blocks = Sentence(play), Sentence(editing, Tone.QUIET), aside(rule), offers
    return replace(report, question=question, blocks=blocks)


def _with_buttons_for_the_answer(window: Window, report: Report) -> Report:
    """Add the plugins' buttons, such as the one for the proof, under the answer's sentences."""
    # These come from the table of actions itself, so they need no check.
    names = cast(tuple[ActionName, ...], tuple(window.groups["beside the answer"]))
    if not names or window.layout.hides_controls:
        return report
    blocks = list(report.blocks)
    later = (n for n, block in enumerate(blocks) if block.optional or isinstance(block, Buttons))
    place = next(later, len(blocks))
    # In a crowded panel, a lesson's explanation matters more than these buttons.
    is_crowded = window.session.opened.is_lesson and window.settings.text_size > 100
    blocks.insert(place, Buttons("", names, optional=is_crowded))
    return replace(report, blocks=tuple(blocks))


@dataclass(frozen=True)
class Offers(Block):
    """Each way to go on is a card with an action's label and tip."""

    actions: tuple[str, ...]


def offers(widgets: Widgets, block: Offers, width: int) -> BlockLayout:
    canvas = widgets.canvas
    actions = widgets.window.actions
    widest_tip = max(
        (width_of(actions[name].tip, canvas.font(16)) for name in block.actions), default=0
    )
    shows_tips = widest_tip + canvas.px(4 * OFFER_PADDING) <= width
    height = canvas.px(OFFER_HEIGHT if shows_tips else SHORT_OFFER_HEIGHT)
    pitch = height + canvas.px(OFFER_GAP)

    def draw(rect: Rect) -> None:
        for number, name in enumerate(block.actions):
            top = rect.bottom - (len(block.actions) - number) * pitch + canvas.px(OFFER_GAP)
            _draw_offer(widgets, Rect(rect.x, top, rect.w, height), name, shows_tips)

    # It takes all the spare height, so that the cards stand at the bottom of the panel.
    return BlockLayout(len(block.actions) * pitch, draw, stretch=canvas.surface.size[1])


def _draw_offer(widgets: Widgets, card: Rect, name: str, shows_tip: bool) -> None:
    canvas = widgets.canvas
    theme = canvas.theme
    action = widgets.window.actions[name]
    canvas.box(card, widgets.shade(name, card, theme.accent_wash), 10)
    arrow = icon("forward", canvas.px(22), theme.accent, 3)
    canvas.put(arrow, (card.right - canvas.px(OFFER_PADDING + 6), card.centery))
    left = card.x + canvas.px(OFFER_PADDING)
    label_middle = card.centery
    if shows_tip:
        label_middle -= canvas.px(11)
        canvas.text(action.tip, (left, card.centery + canvas.px(12)), canvas.font(16), theme.quiet)
    canvas.text(action.label, (left, label_middle), canvas.font(18, Face.SEMIBOLD), theme.accent)
    widgets.offer(name, card, replace(action, tip="", icon=""), 10)
