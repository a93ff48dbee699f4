"""Writes a course as slides or as a handout. The window starts without this."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from game.activities.lessons.lesson import Teaching, page_down, session_of
from game.board import UserError
from game.core.course import Course
from game.core.open_board import OpenBoard, lesson_board
from game.core.session import Session
from game.formats import Document
from game.picture.figure import NARROWEST, figure_of, picture_of
from game.picture.shapes import Picture
from game.picture.style import Style
from game.runs.report import Code, Queue
from game.search.work import Work
from game.storage.settings import Settings
from game.window.drawing.export import write_pages
from game.window.drawing.screenshot import screenshot
from game.window.plugin import Plugin

MOST_STEPS = 100  # A longer run is sampled.
FIRST_STEPS, SAMPLES = 10, 20  # It keeps its first steps, and then this many, evenly spread.
PLAYED_SAMPLES = 8  # These stand for a run that plays by itself, which paper can't do.
QUEUES_ON_PAPER = 4
TALLEST_ON_PAPER = 440  # A board leaves room for the queues and the code.


def write_slides(
    course: Course, plugins: Sequence[Plugin], settings: Settings, path: Path
) -> Work[list[str]]:
    """Give the course by clicker, with a page for each screen. Returns notes for the user."""
    pages, sampled = [], []
    for number in range(1, len(course) + 1):
        session = session_of(lesson_board(number, course))
        yield from session.settle()
        samples = _samples_of(session)
        if is_sampled := 0 < len(samples) <= session.run.last:
            sampled.append(f"lesson {number} has {len(samples) - 1} of {session.run.last:,} steps")
        while True:
            remark = f"Sampled: step {session.playback.position:,}" * is_sampled
            pages.append(screenshot(session, plugins, settings, remark))
            yield (number - 1) / len(course)
            if session.playback.at_end:
                break
            if samples and not session.activity.why_not_step:
                session.playback.jump(next(n for n in samples if n > session.playback.position))
            else:
                page_down(session)
            yield from session.settle()
    notes = yield from write_pages(pages, path, course.name)
    return [f"Long runs are sampled: {', '.join(sampled)}.", *notes] if sampled else notes


def _samples_of(session: Session) -> list[int]:
    """Return the steps that get a slide, or nothing if they all do. The run must be ready."""
    last, teaching = session.run.last, session.find(Teaching)
    if teaching and teaching.plays_itself:
        first, count = 0, PLAYED_SAMPLES
    elif last > MOST_STEPS:
        first, count = FIRST_STEPS, SAMPLES
    else:
        return []
    spread = np.linspace(first, last, min(count, last) + 1).round().astype(int)
    return [*range(first), *spread.tolist()]


def _last_moment(document: Document) -> Work[Session]:
    session = session_of(OpenBoard(document))
    if session.activity.has_board:
        session.stop_asking()
    yield from session.run_to_end()
    return session


def write_handout(
    course: Course,
    path: Path,
    moment: Callable[[Document], Work[Session]] = _last_moment,
    bare: bool = False,
) -> Work[list[str]]:
    """Write a page for each lesson, at the moment that is given. Returns notes for the user."""
    pages = []
    for number, document in enumerate(course.lessons, 1):
        try:
            pages.append(_handout_page((yield from moment(document)), number, bare))
        except UserError as error:
            raise UserError(f"In lesson {number}: {error}") from error
        yield number / len(course)
    return (yield from write_pages(pages, path, course.name, "A4"))


def _handout_page(session: Session, number: int, bare: bool) -> Picture:
    """Show the moment that the session is at, with the code and the queue's first steps."""
    figure, run, position = figure_of(session), session.run, session.playback.position
    panels = [replace(p, queues=[q for q in p.queues if q.needed]) for p in figure.panels]
    if len(run.sides) == 1 and panels:
        earlier = [
            replace(block, caption=f"{block.caption.partition(',')[0]} after step {step}")
            for step in range(position > 1, position)[:QUEUES_ON_PAPER]
            for block in run.report(step).blocks
            if isinstance(block, Queue)
        ]
        panels[0] = replace(panels[0], queues=[*earlier[:QUEUES_ON_PAPER], *panels[0].queues])
        listings = (b.listing.lines for b in run.report(0).blocks if isinstance(b, Code))
        figure = replace(figure, code=figure.code or "\n".join(next(listings, ())))
    figure = replace(figure, title=f"{number}. {figure.title}", panels=panels)
    return picture_of(replace(figure, tallest=TALLEST_ON_PAPER, widest=NARROWEST), Style(), bare)
