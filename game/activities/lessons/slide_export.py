"""Writes a course as slides, with a page for each press of the clicker (a remote control).

A long search gets pages for only some of its steps, which are called the samples. With no samples,
every step gets a page. `session.settle()` waits until the session is ready to be drawn.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from game.activities.lessons.figures import lesson_so_far
from game.activities.lessons.lesson import Teaching, page_down, session_of
from game.activities.lessons.slide import Slide
from game.activities.lessons.slide_layout import SMALLEST_SIZE
from game.core.course import Course
from game.core.open_board import lesson_board
from game.core.session import Session
from game.formats import Lesson
from game.picture.shapes import Area, Clipped, Picture, Shape, Text
from game.search.work import Work
from game.storage.settings import Settings
from game.window.drawing.export import write_pages
from game.window.drawing.screenshot import screenshot
from game.window.plugin import Plugin

MAX_STEPS = 100  # A longer run is shortened:
FIRST_STEPS = 10  # it keeps its first steps,
SAMPLES = 20  # and then this many, evenly spread.
MAX_PLAYED_STEPS = 20  # A longer run that plays by itself, which paper can't do,
PLAYED_SAMPLES = 8  # keeps only this many.


def write_slides(
    course: Course,
    plugins: Sequence[Plugin],
    settings: Settings,
    path: Path,
    numbers: Sequence[int] = (),
    name: str = "",
) -> Work[list[str]]:
    """Write the lessons with these numbers, or else all of them. Returns notes for the user.

    `name` is the PDF's title, if that is not the course's name.
    """
    numbers = numbers or range(1, len(course) + 1)
    pages: list[Picture] = []
    shortened_lessons = []
    for done, number in enumerate(numbers):
        session = session_of(lesson_board(number, course))
        yield from session.settle()
        samples = _choose_samples(session)
        if _leaves_out_steps(samples, session):
            place = done + 1  # among the exported lessons, which may be only part of the course
            kept = len(samples) - 1  # the first sample is the board before any step
            total = session.run.last_position
            shortened_lessons.append(f"lesson {place} shows {kept} of {total:,} steps")
        screenshots = _Screenshots(course, number, plugins, settings, progress=done / len(numbers))
        pages += yield from screenshots.of_lesson(session, samples)
    notes = yield from write_pages(pages, path, name or course.name)
    if shortened_lessons:
        listed = ", ".join(shortened_lessons)
        notes.insert(
            0,
            "These lessons have long searches, so their slides show only some of the steps: "
            f"{listed}.",
        )
    return notes


@dataclass(frozen=True)
class _Screenshots:
    """Takes full-screen pictures of one lesson of a course, and yields `progress` after each."""

    course: Course
    lesson_number: int
    plugins: Sequence[Plugin]
    settings: Settings
    progress: float

    def of_lesson(self, session: Session, samples: list[int]) -> Work[list[Picture]]:
        """Return the lesson's pages. Words that don't fit beside its board get their own slides."""
        screens = yield from self._of_each_press(session, samples)
        if not session.activity.has_board:
            return screens
        lesson = lesson_so_far(session)
        pages = [screens[0]]
        if not _shows_whole_question(screens[0], lesson):
            question = Lesson(lesson.title, lesson.question, code=lesson.code)
            pages += yield from self._of_text_slide(question)
        pages += screens[1:]
        if not _shows_legibly(screens[-1], lesson.explanation):
            explanation = Lesson(lesson.title, explanation=lesson.explanation)
            pages += yield from self._of_text_slide(explanation)
        return pages

    def _of_each_press(self, session: Session, samples: list[int]) -> Work[list[Picture]]:
        """Play a lesson to its end, with a screenshot of each step, or of only the `samples`."""
        is_sampled = _leaves_out_steps(samples, session)
        screens = []
        while True:
            position = session.playback.position
            remark = f"Step {position:,} (some steps are skipped)" if is_sampled else ""
            screens.append(screenshot(session, self.plugins, self.settings, remark))
            yield self.progress
            if session.playback.at_end:
                return screens
            is_blocked_by_game = session.activity.why_not_step != ""
            if samples and not is_blocked_by_game:
                session.playback.jump(next(step for step in samples if step > position))
            else:  # the clicker takes one step, or gets past the game
                page_down(session)
            yield from session.settle()

    def _of_text_slide(self, slide_text: Lesson) -> Work[list[Picture]]:
        """Return screenshots of a slide that has only this text."""
        # The slide must show the lesson's number. So open that lesson with its text replaced.
        opened = lesson_board(self.lesson_number, self.course)
        session = session_of(replace(opened, document=replace(opened.document, lesson=slide_text)))
        session.start(Slide(session))  # This hides the board.
        yield from session.settle()
        if slide_text.explanation:  # A slide hides its explanation until the first press.
            page_down(session)
        return (yield from self._of_each_press(session, samples=[]))


def _choose_samples(session: Session) -> list[int]:
    """Return the steps that get a slide, or nothing if they all do. The run must be ready."""
    last = session.run.last_position
    teaching = session.find(Teaching)
    if teaching and teaching.plays_itself:
        return _spread(0, last, PLAYED_SAMPLES if last > MAX_PLAYED_STEPS else last)
    if last > MAX_STEPS and session.activity.has_board:
        return [*range(FIRST_STEPS), *_spread(FIRST_STEPS, last, SAMPLES)]
    return []


def _spread(first: int, last: int, gaps: int) -> list[int]:
    """Return evenly spaced steps from `first` to `last`, with at most so many gaps."""
    return [round(step) for step in np.linspace(first, last, min(gaps, last) + 1)]


def _leaves_out_steps(samples: list[int], session: Session) -> bool:
    return 0 < len(samples) <= session.run.last_position


def _shows_whole_question(screen: Picture, lesson: Lesson) -> bool:
    has_title = _shows(screen, lesson.title, min_size=0)
    return has_title and all(_shows_legibly(screen, t) for t in (lesson.question, lesson.code))


def _shows_legibly(screen: Picture, words: str) -> bool:
    return _shows(screen, words, min_size=SMALLEST_SIZE * screen.h / 720)


def _shows(screen: Picture, words: str, min_size: float) -> bool:
    """Tell whether all the words are on the screen, in type of at least this size."""
    texts = _texts_in(screen.shapes, Area(0, 0, screen.w, screen.h))
    legible = "".join(text.text for text in texts if text.font.size >= min_size)
    return _without_layout(words) in _without_layout(legible)


def _texts_in(shapes: Iterable[Shape], clip: Area) -> Iterator[Text]:
    """Yield the lines of text that are not cut off above or below."""
    for shape in shapes:
        if isinstance(shape, Clipped):
            yield from _texts_in(shape.shapes, shape.area.cut_to(clip))
        elif isinstance(shape, Text):
            half = shape.font.size / 2
            if clip.y + half <= shape.at[1] <= clip.bottom - half:
                yield shape


def _without_layout(text: str) -> str:
    """Drop the spaces, bullets and wrap signs, which setting a text may change."""
    return "".join(c for c in text if not c.isspace() and c not in "-•–↪")
