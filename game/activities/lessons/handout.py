"""Writes a course as a handout on A4. Lessons follow one another down the pages.

A lesson is printed as parts, each of which is a `Passage` of text or a `Graphic`. Its figure is the
picture of its board and queue. A slide is a lesson with no board, and a title slide is little more
than a title. `room` is the height that is left on a page.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from game.activities.lessons.figures import lesson_so_far, with_own_text_toned_down
from game.activities.lessons.lesson import session_of
from game.activities.lessons.paging import PageCursor
from game.activities.lessons.slide_layout import is_title_slide, lay_out_title
from game.board import UserError
from game.core.course import Course
from game.core.open_board import OpenBoard
from game.core.session import Session
from game.formats import Document, Lesson
from game.methods import Listing
from game.picture.figure import MAX_LANE_ROWS, Figure, figure_of, graphic_of
from game.picture.fonts import Face, Font
from game.picture.prose import Passage, lay_out_code, lay_out_note, lay_out_words
from game.picture.ruler import ON_PAPER
from game.picture.shapes import RIGHT, Area, Box, Graphic, Graphics, Picture, Shape, Text
from game.picture.style import LIGHT, Style
from game.runs.queues import Queue
from game.runs.report import Code
from game.runs.run import Run, StepSize
from game.search.work import Work
from game.window.drawing.export import write_pages

# A page is shrunk to the margins of A4, where these words are 11 points.
WIDTH = 850
HEIGHT = 1250
BODY_HEIGHT = 1205  # The rest is for the footer.
WORDS = Font(Face.REGULAR, 18)
SUBTITLE = Font(Face.REGULAR, 22)
FOOTER = Font(Face.REGULAR, 14)
CODE_SIZE = 16
METHOD_CODE_SIZE = 15
CHANGED_SIGN = "▶"
HEADING_SIZE = 26
TITLE_SIZE = 42
PART_GAP = 10
LESSON_GAP = 48
GAP_BELOW_TITLE = LESSON_GAP * 0.7

BOARD_HEIGHTS = (440, 380, 320, 260, 200, 160)  # The first with which its lesson fits is used.
BOARDS_WIDTH = 700  # Without their axes
QUEUES_ON_PAPER = 4

STYLE = Style(LIGHT)

Part = Passage | Graphic


def _session_at_end(document: Document) -> Work[Session]:
    session = session_of(OpenBoard(document))
    if session.activity.is_asking:
        session.stop_asking()
    yield from session.run_to_end()
    return session


def write_handout(
    course: Course,
    path: Path,
    session_for: Callable[[Document], Work[Session]] = _session_at_end,
    bare: bool = False,
) -> Work[list[str]]:
    """Write the handout, and return notes for the user.

    `session_for` opens a lesson at the step to print. With `bare`, only the boards are printed.
    """
    handout = _Handout(boards_only=bare)
    for number, document in enumerate(course.lessons, 1):
        try:
            session = yield from session_for(document)
            # The handout prints the queue after each of the first steps. Most lines of code leave
            # the queue unchanged, so step by square instead.
            if session.run.step_size is StepSize.LINE:
                session.step_by(StepSize.SQUARE)
                yield from session.run_to_end()
            handout.add_lesson(session, number)
        except UserError as error:
            raise UserError(f"In lesson {number}: {error}") from error
        yield number / len(course)
    return (yield from write_pages(handout.pictures(course.name), path, course.name, "A4"))


class _Handout:
    """The pages so far, and the place on them that has been reached."""

    def __init__(self, boards_only: bool) -> None:
        self._boards_only = boards_only
        self._cursor = PageCursor(BODY_HEIGHT)
        self._pages: dict[int, list[Shape]] = defaultdict(list)
        self._follows_title_slide = False

    def add_lesson(self, session: Session, number: int) -> None:
        """Add a lesson's words and its board. A title slide becomes a large heading."""
        lesson = lesson_so_far(session)
        has_board = session.activity.has_board
        if not has_board and is_title_slide(session.opened.document.lesson_or_empty):
            self._add_title_slide(lesson)
            return

        if not has_board:
            parts = _parts_of_lesson(number, lesson)
        elif self._boards_only:
            self._cursor.turn_page()
            parts = [graphic_of(_figure(session, lesson), STYLE, WIDTH, bare=True)]
        else:
            parts = self._parts_with_board(session, number, lesson)
        self._move_to_start_of_lesson(_height_of(parts), has_board)
        for part in parts:
            self._add(part)
        self._follows_title_slide = False

    def _parts_with_board(self, session: Session, number: int, lesson: Lesson) -> list[Part]:
        """Return a lesson's parts, with the largest figure that lets them all fit on one page.

        If no size does, use the largest with which the most parts fit.
        """
        room: float = BODY_HEIGHT  # a whole page
        if self._follows_title_slide:  # the lesson must share its page with that large heading
            room = self._cursor.room - LESSON_GAP
        figure = _figure(session, lesson)
        lesson = replace(lesson, title=lesson.title or figure.title)
        method_code = [] if lesson.code else _method_code_of(session.run)
        too_tall_versions = []
        for board_height in BOARD_HEIGHTS:  # from the largest down
            for queue_rows in (MAX_LANE_ROWS, 1):  # a long queue wraps, or else is cut short
                sized = replace(figure, title="", max_height=board_height, max_lane_rows=queue_rows)
                parts = [*_parts_of_lesson(number, lesson, sized), *method_code]
                if _height_of(parts) <= room:
                    return parts
                too_tall_versions.append(parts)
        return max(too_tall_versions, key=lambda parts: _count_that_fit(parts, room))

    def _add_title_slide(self, lesson: Lesson) -> None:
        if self._cursor.room < BODY_HEIGHT * 0.75:
            self._cursor.turn_page()
        self._cursor.skip(LESSON_GAP)
        self._add(lay_out_title(lesson.title, TITLE_SIZE, WIDTH))
        if lesson.question:
            self._add(lay_out_words(ON_PAPER, lesson.question, SUBTITLE, WIDTH))
        position = self._cursor.place(4)
        self._pages[position.page].append(Box(Area(0, position.y + 6, WIDTH, 3), LIGHT.accent))
        self._follows_title_slide = True

    def _move_to_start_of_lesson(self, height: float, has_board: bool) -> None:
        """Move to where a lesson of this height starts: below a dividing line, or on a new page."""
        if self._follows_title_slide:  # that heading is never left alone on its page
            self._cursor.skip(GAP_BELOW_TITLE)
            return
        fits_here = LESSON_GAP + height <= self._cursor.room
        # A slide that no page can hold is split anyway, so it may start on a partly used page.
        is_long_slide = height > BODY_HEIGHT and not has_board
        may_start_here = is_long_slide and self._cursor.room > BODY_HEIGHT / 3
        if not fits_here and not may_start_here:
            self._cursor.turn_page()
        elif self._cursor.y > 0:  # there is a lesson above
            middle_of_gap = self._cursor.y + LESSON_GAP / 2 - PART_GAP / 2
            divider = Area(0, middle_of_gap, WIDTH, 1)
            self._pages[self._cursor.page].append(Box(divider, LIGHT.line))
            self._cursor.skip(LESSON_GAP)

    def _add(self, part: Part) -> None:
        if isinstance(part, Graphic):
            position = self._cursor.place(part.h)
            self._pages[position.page].append(Graphics([(part, (0, position.y))]))
        else:
            for position, piece in self._cursor.place_passage(part):
                self._pages[position.page] += piece.shapes(STYLE, (0, position.y))
        self._cursor.skip(PART_GAP)

    def pictures(self, name: str) -> list[Picture]:
        """Return the pages. The course's name goes in each one's footer."""
        pictures = []
        for number, shapes in enumerate(self._pages.values(), 1):
            width, height = _size_of_page(shapes)
            if not self._boards_only:
                shapes = [*shapes, *_footer(name, f"{number} of {len(self._pages)}", height)]
            pictures.append(Picture(width, height, shapes))
        return pictures


def _size_of_page(shapes: Sequence[Shape]) -> tuple[float, float]:
    """A page grows for a figure that is too large, which is then printed smaller."""
    figures = [shape.placed[0][0] for shape in shapes if isinstance(shape, Graphics)]
    widths = [figure.w for figure in figures]
    heights = [figure.h + HEIGHT - BODY_HEIGHT for figure in figures]
    return max([WIDTH, *widths]), max([HEIGHT, *heights])


def _footer(name: str, page_number: str, page_height: float) -> list[Shape]:
    middle = page_height - FOOTER.size
    name = ON_PAPER.shortened(name, FOOTER, WIDTH * 0.8)
    return [
        Text(name, (0, middle), FOOTER, LIGHT.quiet),
        Text(page_number, (WIDTH, middle), FOOTER, LIGHT.quiet, RIGHT),
    ]


def _parts_of_lesson(number: int, lesson: Lesson, figure: Figure | None = None) -> list[Part]:
    """Return a lesson's heading, question, code, figure and explanation, where it has them."""
    has_own_number = re.match(r"\d+[.)] ", lesson.title)  # such as "3. " or "3) "
    heading = lesson.title if has_own_number else f"{number}. {lesson.title}"
    parts: list[Part] = [
        lay_out_title(heading, HEADING_SIZE, WIDTH),
        lay_out_words(ON_PAPER, lesson.question, WORDS, WIDTH),
        lay_out_code(lesson.code, CODE_SIZE, WIDTH),
    ]
    if figure:
        parts.append(graphic_of(figure, STYLE, WIDTH))
    parts.append(lay_out_note(ON_PAPER, lesson.explanation, WORDS, WIDTH))
    return [part for part in parts if isinstance(part, Graphic) or part.lines]  # no empty text


def _height_of(parts: Sequence[Part]) -> float:
    heights = [part.h if isinstance(part, Graphic) else part.height for part in parts]
    return sum(heights) + PART_GAP * (len(parts) - 1)


def _count_that_fit(parts: Sequence[Part], room: float) -> int:
    count = len(parts)
    while count and _height_of(parts[:count]) > room:
        count -= 1
    return count


def _figure(session: Session, lesson: Lesson) -> Figure:
    """Show the step that the session is at, with the first states of its queue."""
    figure = with_own_text_toned_down(session, figure_of(session), lesson)
    run = session.run
    panels = [
        replace(panel, queues=[queue for queue in panel.queues if queue.is_search_running])
        for panel in figure.panels
    ]
    if len(run.sides) == 1:
        earlier = _first_queues(run, session.playback.position)
        panels[0] = replace(panels[0], queues=[*earlier, *panels[0].queues])
    return replace(figure, panels=panels, max_width=BOARDS_WIDTH)


def _first_queues(run: Run, position: int) -> list[Queue]:
    """Return the queue after each of the first steps before this position."""
    first_step = 1 if position > 1 else 0
    queues = []
    for step in range(first_step, position)[:QUEUES_ON_PAPER]:
        for block in run.report(step).blocks:
            if isinstance(block, Queue):
                name = block.caption.partition(",")[0]
                queues.append(replace(block, caption=f"{name} after step {step}"))
    return queues[:QUEUES_ON_PAPER]


def _method_code_of(run: Run) -> list[Passage]:
    """Return the code that the run shows, if it is of one method and shows any."""
    if len(run.sides) > 1:
        return []
    return [_marked(block.listing) for block in run.report(0).blocks if isinstance(block, Code)]


def _marked(listing: Listing) -> Passage:
    """Lay a method's code out, with a sign beside each line that differs from plain BFS."""
    passage = lay_out_code("\n".join(listing.lines), METHOD_CODE_SIZE, WIDTH)
    lines = list(passage.lines)
    for number in listing.changed:
        lines[number] = lines[number]._replace(marker=CHANGED_SIGN, marker_indent=3)
    return replace(passage, lines=tuple(lines))
