"""Puts a lesson's text on a figure, which is a picture of the board that is exported to a file."""

from dataclasses import replace
from typing import TYPE_CHECKING

from game.activities.lessons.lesson import Teaching
from game.activities.lessons.lesson_text import with_counterexample_hint
from game.core.session import Session
from game.formats import Lesson
from game.runs.report import Sentence, Tone

if TYPE_CHECKING:
    from game.picture.figure import Figure  # The window starts without it.


def lesson_so_far(session: Session) -> Lesson:
    """Return the lesson's text. Its explanation is left out until the search has ended."""
    teaching = session.find(Teaching)
    lesson = session.opened.lesson
    if not (teaching and lesson):
        return Lesson()
    at_end = session.playback.position == session.run.last_position
    if at_end and teaching.shows_lesson_methods and not session.activity.is_asking:
        return lesson
    return replace(lesson, explanation="")


def with_lesson_text(session: Session, figure: "Figure") -> "Figure":
    """Return the figure with the lesson's title, question, explanation and code."""
    lesson = lesson_so_far(session)  # it has no explanation until the search has ended
    if session.activity.has_board:
        figure = with_own_text_toned_down(session, figure, lesson)
    else:  # a slide has nothing but the lesson's words
        figure = replace(figure, panels=[], title="", facts="", headline="", captions=[])
    # If a faulty method is correct here by luck, its caption also says where to see it fail.
    captions = [with_counterexample_hint(caption) for caption in figure.captions]
    if lesson.explanation:
        captions = [Sentence(lesson.explanation), *captions]
    title = lesson.title or figure.title
    return replace(
        figure, title=title, introduction=lesson.question, captions=captions, code=lesson.code
    )


def with_own_text_toned_down(session: Session, figure: "Figure", lesson: Lesson) -> "Figure":
    """Make the figure's own title and captions less prominent, where the lesson has its own."""
    if lesson.title:
        figure = replace(figure, title="", facts=f"{figure.title} · {figure.facts}")
    if lesson.explanation:
        quieter = [replace(caption, tone=Tone.QUIET) for caption in figure.captions]
        return replace(figure, captions=quieter)
    if lesson.question and session.playback.position == 0:
        return replace(figure, captions=[])  # A caption might give the answer away.
    return figure
