"""Puts a lesson's words on an exported figure."""

from dataclasses import replace
from typing import TYPE_CHECKING

from game.activities.lessons.lesson import Teaching
from game.activities.lessons.lesson_text import with_counterexample_hint
from game.core.session import Session
from game.formats import Lesson
from game.runs.report import Sentence, Tone

if TYPE_CHECKING:
    from game.picture.figure import Figure  # The window starts without it.


def words_on_show(session: Session) -> Lesson:
    """Return the lesson's words, with its explanation only once that is due and is true."""
    teaching = session.find(Teaching)
    lesson = session.opened.lesson
    if not (teaching and lesson):
        return Lesson()
    at_end = session.playback.position == session.run.last_position
    if at_end and teaching.shows_lesson_methods and not session.activity.is_asking:
        return lesson
    return replace(lesson, explanation="")


def with_words(session: Session, figure: "Figure") -> "Figure":
    """Return the figure with the lesson's title, question, explanation and code."""
    lesson = words_on_show(session)
    if session.activity.has_board:
        figure = with_room_for_lesson(session, figure, lesson)
    else:  # a slide has nothing but the lesson's words
        figure = replace(figure, panels=[], title="", facts="", headline="", captions=[])
    captions = [with_counterexample_hint(caption) for caption in figure.captions]
    if lesson.explanation:
        captions = [Sentence(lesson.explanation), *captions]
    title = lesson.title or figure.title
    return replace(
        figure, title=title, introduction=lesson.question, captions=captions, code=lesson.code
    )


def with_room_for_lesson(session: Session, figure: "Figure", lesson: Lesson) -> "Figure":
    """Make the figure's own title and captions less prominent, where the lesson has its own."""
    if lesson.title:
        figure = replace(figure, title="", facts=f"{figure.title} · {figure.facts}")
    if lesson.explanation:
        quieter = [replace(caption, tone=Tone.QUIET) for caption in figure.captions]
        return replace(figure, captions=quieter)
    if lesson.question and session.playback.position == 0:
        return replace(figure, captions=[])  # A caption might give the answer away.
    return figure
