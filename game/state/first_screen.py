"""What the panel says before a search has started: the goal, and three ways on."""

from dataclasses import replace

from game.methods import BFS
from game.state.report import Offers, Report, Sentence, Tone
from game.state.session import Session

QUESTION = "How few moves take the knight to the flag?"
OFFERS = Offers(
    (
        ("watch_bfs", "Breadth-first search spreads out, a move at a time"),
        ("try_yourself", "Move the knight, then see whether BFS beats you"),
        ("start_lessons", "Short questions that show why BFS works"),
    )
)


def is_first_screen(session: Session) -> bool:
    playback, view = session.playback, session.view
    is_plain = view.methods == (BFS,) and not (view.by_square or view.tree)
    at_start = playback.position == 0 and not (playback.at_end or playback.playing)
    return is_plain and at_start and session.mode.edits_board and not session.opened.is_lesson


def first_screen(report: Report) -> Report:
    hints = (block for block in report.blocks if isinstance(block, Sentence) and block.is_hint)
    quiet_hints = (replace(hint, tone=Tone.QUIET) for hint in hints)
    return replace(report, question=QUESTION, blocks=(OFFERS, *quiet_hints))
