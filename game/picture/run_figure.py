"""Turns what a session has on show into a figure: its panels, and its words."""

from dataclasses import replace

from game.board import name_of
from game.core.activity import Level
from game.core.report import Queue, Report, Sentence, Tally, Tone
from game.core.run import Run
from game.core.scene import Scene
from game.core.session import Session
from game.core.wording import size_of
from game.formats import Lesson
from game.picture.board import Diagram
from game.picture.figure import Figure, Panel

DIAGRAM_ASPECT = 1.25


def figure_of(session: Session) -> Figure:
    run, position, board = session.run, session.playback.position, session.board
    report = session.report(down_to=Level.VIEW)
    lesson = next(filter(None, (each.words for each in session.activities)), Lesson())
    if not session.activity.has_board:
        said = [Sentence(lesson.explanation)] * (position == run.last)
        return Figure([], lesson.title, lesson.question, captions=said, code=lesson.code)
    panels = [Panel(session.scene(), queues=_queues(report))]
    if len(run.sides) > 1:
        panels = [_side_panel(side, position, session.scene(n)) for n, side in enumerate(run.sides)]
    for block in report.blocks:
        if isinstance(block, Diagram):
            panels.append(Panel(session.scene(), aspect=DIAGRAM_ASPECT, draw=block.shapes))

    methods = " and ".join(side.label for side in run.sides)
    way = f"from {name_of(board.source)} to {name_of(board.destination)}"
    facts = [f"{methods} {way}"] if lesson.title else []
    facts += size_of(board), board.moves.phrase
    headline = report.headline
    if (
        _queues(report)
        and run.by_square
        and 0 < position == run.taken(position)
        and position < run.last
    ):
        headline = f"Dequeue {position:,} · {headline}"

    captions = [b for b in report.blocks if isinstance(b, Sentence) and not b.is_hint]
    for tally in (b for b in report.blocks if isinstance(b, Tally) and not b.caption):
        counts = (f"{bar.label}: {bar.amount:,}{bar.suffix}" for bar in tally.bars)
        captions.append(Sentence(" · ".join(counts), Tone.QUIET))
    if position == run.last and lesson.explanation:
        captions = [Sentence(lesson.explanation), *(replace(c, tone=Tone.QUIET) for c in captions)]
    elif position == 0 and lesson.question:
        captions = []  # A word on the method might be the answer.
    title = lesson.title or f"{methods} {way}"
    about = " · ".join(facts)
    return Figure(
        panels, title, lesson.question, about, headline, report.tone, captions, lesson.code
    )


def _queues(report: Report) -> list[Queue]:
    return [block for block in report.blocks if isinstance(block, Queue)]


def _side_panel(side: Run, position: int, scene: Scene) -> Panel:
    taken, result, tone = side.standing(position)
    title = " · ".join(filter(None, (side.label, f"{taken:,} taken", result)))
    return Panel(scene, title, tone, [] if result else _queues(side.report(position)))
