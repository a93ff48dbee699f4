"""Writes a course as slides or as a handout. The window starts without this."""

from collections.abc import Sequence
from pathlib import Path

from game.activities.lessons.lesson import session_of
from game.activities.lessons.pages import handout_page, presses, samples_of
from game.core.course import Course
from game.core.open_board import lesson_board
from game.core.session import Session
from game.search.work import Work
from game.storage.settings import Settings
from game.window.drawing.export import write_pages
from game.window.drawing.screenshot import screenshot
from game.window.plugin import Plugin


def write_slides(
    course: Course, plugins: Sequence[Plugin], settings: Settings, path: Path
) -> Work[list[str]]:
    """Give the course by clicker, with a page for each screen. Returns notes for the user."""
    pages, sampled = [], []
    for number in range(1, len(course) + 1):
        session = session_of(lesson_board(number, course))
        yield from _settle(session)
        samples = samples_of(session)
        if is_sampled := 0 < len(samples) <= session.run.last:
            sampled.append(f"lesson {number} has {len(samples) - 1} of {session.run.last:,} steps")
        for _ in presses(session, samples):
            yield from _settle(session)
            remark = f"Sampled: step {session.playback.position:,}" * is_sampled
            pages.append(screenshot(session, plugins, settings, remark))
            yield (number - 1) / len(course)
    notes = yield from write_pages(pages, path, course.name)
    return [f"Long runs are sampled: {', '.join(sampled)}.", *notes] if sampled else notes


def _settle(session: Session) -> Work[None]:
    while session.task():
        session.work(deadline=0)
        yield 0.0


def write_handout(course: Course, path: Path) -> Work[list[str]]:
    pages = []
    for number in range(1, len(course) + 1):
        session = session_of(lesson_board(number, course))
        if session.activity.has_board:
            session.stop_asking()
        yield from session.run_to_end()
        pages.append(handout_page(session, number))
        yield number / len(course)
    return (yield from write_pages(pages, path, course.name, "A4"))
