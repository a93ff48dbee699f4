"""What goes on each page of a course's slides, and of its handout."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.activities.lessons.lesson import Teaching, page_down
from game.core.report import Code, Queue
from game.core.session import Session
from game.picture.figure import NARROWEST, picture_of
from game.picture.run_figure import figure_of
from game.picture.shapes import Picture
from game.picture.style import Style

MOST_STEPS = 100  # A longer run is sampled.
FIRST_STEPS, SAMPLES = 10, 20  # It keeps its first steps, and then this many, evenly spread.
PLAYED_SAMPLES = 8  # These stand for a run that plays by itself, which paper can't do.
QUEUES_ON_PAPER = 4
TALLEST_ON_PAPER = 440  # A board leaves room for the queues and the code.


def samples_of(session: Session) -> list[int]:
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


def presses(session: Session, samples: list[int]) -> Iterator[None]:
    """Work the clicker to the lesson's end, and stop before each press and after the last."""
    playback = session.playback
    yield
    while not playback.at_end:
        if samples and not session.activity.why_not_step:
            playback.jump(next(step for step in samples if step > playback.position))
        else:
            page_down(session)
        yield


def handout_page(session: Session, number: int, bare: bool = False) -> Picture:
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
