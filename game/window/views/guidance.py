"""Adds guidance for a newcomer to the session's report: the goal, and what to do next."""

from dataclasses import replace
from itertools import takewhile
from typing import cast

from game.core.session import Session
from game.methods import DIJKSTRA, Kind
from game.picture.arrows import has_room_for_arrows
from game.runs.layer_run import LayerRun
from game.runs.report import ActionName, Block, Buttons, Report, Sentence, Tone, aside
from game.runs.scene import PIECES, Scene
from game.window.views.offers import Offers
from game.window.window import Window


def is_plain_search(session: Session) -> bool:
    """Tell whether an exact method is stepping by layer, with no activity open."""
    is_exact = session.run.kind is Kind.EXACT
    return len(session.activities) == 1 and isinstance(session.run, LayerRun) and is_exact


def is_first_screen(session: Session) -> bool:
    """Tell whether the user's own board is on show, and its search has not started."""
    playback = session.playback
    at_start = playback.position == 0 and not (playback.at_end or playback.is_playing)
    return is_plain_search(session) and at_start and not session.opened.is_temporary


def scene_on_show(window: Window, side: int) -> Scene:
    if window.is_first_visit:
        return Scene(window.session.board, legend=PIECES)
    return window.panes.each[side].scene


def report_on_show(window: Window) -> Report:
    """Return the session's report, with the guidance that suits this point of the search."""
    session = window.session
    if held := window.held_report:  # In fast play, one report stays long enough to be read.
        return held
    report = session.report()
    if session.shows_answer:
        return _with_buttons_for_the_answer(window, report)
    needs_guidance = is_plain_search(session) and session.is_ready_to_draw
    if not needs_guidance:  # For example, a lesson or a game gives its own.
        return report
    if is_first_screen(session):
        return _with_goal(window, report)
    return _with_help_on_arrows(window, report)


def _with_help_on_arrows(window: Window, report: Report) -> Report:
    """Add what the arrows mean, and how to find out more, under the step's own sentence."""
    text = "Point at a visited square to see the path that reached it."
    if has_room_for_arrows(window.projection):
        text = f"Each arrow shows the move that the search used to reach a square. {text}"
    step_sentence, *others = report.blocks
    if window.is_too_fast_to_read:
        return replace(report, blocks=tuple(others))
    return replace(report, blocks=(step_sentence, aside(text), *others))


def _with_goal(window: Window, report: Report) -> Report:
    """Replace the report with the first screen: the question, how to edit, and the rules."""
    session = window.session
    piece = session.board.moves.piece
    question = f"How many moves does the {piece} need to reach the destination?"
    play = "Press Play to watch breadth-first search (BFS) find the shortest path."
    if session.method is DIJKSTRA:
        question = f"What is the cheapest path from the {piece} to the destination?"
        play = "Press Play to watch Dijkstra's algorithm find it."
    material = "mud" if window.tool == "mud" else "barriers"
    editing = (
        f"Click or drag to add and remove {material}. "
        f"You can also drag the {piece}, or the flag that marks the destination."
    )
    if not window.projection.has_large_squares:  # The squares are too small to have numbers.
        editing += " Scroll to zoom in."
    moves = session.board.moves
    rule = f"The {piece} moves {moves.rule}. It {moves.on_barriers}."
    if session.board.has_mud:
        rule = "A move normally costs 1, but a move that starts on mud costs more."
    offers = Offers(tuple(window.groups["first screen"]), is_optional=True)  # other things to try
    blocks = Sentence(play), Sentence(editing, Tone.QUIET), aside(rule), offers
    return replace(report, question=question, blocks=blocks)


def _with_buttons_for_the_answer(window: Window, report: Report) -> Report:
    """Add the plugins' buttons, such as the one for the proof, under the answer's sentences."""
    # These are the names of actions. The cast only tells mypy so.
    names = cast(tuple[ActionName, ...], tuple(window.groups["beside the answer"]))
    if not names or window.layout.hides_controls:
        return report
    # In a crowded panel the buttons may be left out, since a lesson's explanation matters more.
    has_large_text = window.settings.text_size > 100  # per cent
    is_crowded = window.session.opened.is_lesson and has_large_text
    blocks = list(report.blocks)
    opening_sentences = list(takewhile(_is_essential_text, blocks))
    buttons = Buttons(caption="", actions=names, is_optional=is_crowded)
    blocks.insert(len(opening_sentences), buttons)
    return replace(report, blocks=tuple(blocks))


def _is_essential_text(block: Block) -> bool:
    return not (block.is_optional or isinstance(block, Buttons))
