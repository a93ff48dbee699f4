"""The scene and the report for a session as it stands."""

from dataclasses import replace
from functools import partial

from game.state.lessons import view_of
from game.state.race import Race
from game.state.report import (
    Block,
    Buttons,
    Code,
    Comparison,
    LessonCard,
    Progress,
    Reasons,
    Report,
    Sentence,
    Tally,
    Tone,
)
from game.state.scene import Scene
from game.state.session import Session

LESSON_ACTIONS = ("previous_lesson", "next_lesson", "own_board")


class SceneCache:
    """Hands out the same scene until something in it changes, so that views can cache by it."""

    def __init__(self) -> None:
        self._cached: tuple[object, Scene] | None = None

    def scene(self, session: Session, side: int = 0) -> Scene:
        """Of the first side or, in Compare, of the second."""
        run, mode, playback = session.run, session.mode, session.playback
        position, draw = playback.position, mode.scene
        if isinstance(run, Race):
            run = run.sides[side]
            position = min(position, run.last)
            draw = partial(run.scene, position)
        key = run, playback.ready, position, session.answer.look, mode, mode.look
        if self._cached is None or self._cached[0] != key:
            self._cached = key, draw() if playback.ready else Scene(session.board)
        return self._cached[1]


def report_of(session: Session) -> Report:
    playback = session.playback
    if not playback.ready:
        task = session.task()
        report = Report("Searching…", (Progress(task.progress if task else 0),), Tone.QUIET)
    else:
        report = session.mode.report()
    return replace(report, blocks=_with_lesson(session, report.blocks))


def _with_lesson(session: Session, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    opened, playback = session.opened, session.playback
    lesson, number = opened.document.lesson, opened.lesson_number
    if lesson is None or not (lesson.title or lesson.question or lesson.explanation):
        return blocks
    if opened.edited:
        actions = ("undo", "next_lesson", "own_board") if number else ("undo",)
        return Buttons("Edited: the lesson's text is hidden", actions), *blocks
    kicker = f"Lesson {number} of {len(opened.course)}" if opened.course else "Lesson"
    at_end = playback.ready and playback.at_end
    explained = (
        at_end and session.view.methods == view_of(opened)[0].methods
    )  # or it might be false
    text = " ".join(((explained and lesson.explanation) or lesson.question).split())
    card = LessonCard(kicker, lesson.title, text, LESSON_ACTIONS if number else ())
    blocks = tuple(b for b in blocks if not (isinstance(b, Sentence) and b.is_hint))
    has_code = any(isinstance(block, Code) for block in blocks)
    if has_code and playback.position == 0 and not at_end:
        # The code is part of the question, but a word on what is wrong with it is the answer.
        codes = (block for block in blocks if isinstance(block, Code))
        return card, *(replace(code, lit=code.listing.tagged("!") or code.lit) for code in codes)
    if at_end or playback.position == 0:  # the question or the explanation comes first
        kept = (Comparison, Buttons, Reasons, Progress, Tally)
        return card, *(b if isinstance(b, kept) else replace(b, optional=True) for b in blocks)
    if has_code or session.mode.is_asking:  # these need the room
        return replace(card, text="", optional=True), *blocks
    return card, *blocks
