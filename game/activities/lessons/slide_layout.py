"""Where a slide's words and code go, page by page, and what each press of the clicker shows.

A slide is laid out once, in the pixels of a 720p screen, and then zoomed. So it has the same
pages in every window and in a PDF.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from game.activities.lessons.paging import PageCursor
from game.formats import SLIDE, Lesson
from game.picture.fonts import Face, Font
from game.picture.prose import (
    Background,
    Passage,
    code_width,
    lay_out_code,
    lay_out_note,
    lay_out_words,
)
from game.picture.ruler import ON_PAPER

WIDTH = 1136
HEIGHT = 530
SMALLEST_SIZE = 24  # 18 points
WORD_SIZES = (32, 30, 28, 26, SMALLEST_SIZE)
HEADING_SIZES = (42, 38, 34)
MAX_HEADING_LINES = 2
HEADING_GAP = 22
PAGE_NUMBER_WIDTH = 130
COLUMN_GAP = 32
PASSAGE_GAP = 0.65  # In font sizes
NARROWEST_COLUMN = 300
MAX_TO_ENLARGE = 5000  # Characters. More take many pages at any size.

TITLE_WIDTH = 740  # A title slide leaves the rest to its picture.
TITLE_SIZES = (72, 62, 52, 44, 36)
SUBTITLE_FONT = Font(Face.REGULAR, 30)
TITLE_GAP = 52
TALLEST_TITLE_SLIDE = HEIGHT * 0.9
LONGEST_SUBTITLE = 160  # Characters
MAX_SUBTITLE_LINES = 4


class PlacedPassage(NamedTuple):
    passage: Passage
    x: float
    y: float  # From the top of the body
    is_explanation: bool = False


SlidePage = list[PlacedPassage]


class SlideStep(NamedTuple):
    """What is on show between two presses of the clicker."""

    page: int  # From 0
    shows_explanation: bool


class TitleSlide(NamedTuple):
    title: Passage
    subtitle: Passage

    @property
    def height(self) -> float:
        return self.title.height + TITLE_GAP + self.subtitle.height


@dataclass(frozen=True)
class SlideLayout:
    heading: Passage  # On every page
    body_top: float
    pages: list[SlidePage]
    steps: list[SlideStep]  # What is on show at first, and then after each press


@lru_cache(maxsize=16)
def lay_out_title_slide(lesson: Lesson) -> TitleSlide | None:
    """Lay a lesson out as a title slide, or return None if it has too much to be one.

    A title slide has only a title and perhaps a short question, which becomes its subtitle.
    """
    has_more = lesson.code.strip() or lesson.explanation.strip()
    is_titled_slide = lesson.view.lower() == SLIDE and lesson.title.strip()
    if has_more or not is_titled_slide or len(lesson.question) > LONGEST_SUBTITLE:
        return None
    subtitle = lay_out_words(ON_PAPER, lesson.question, SUBTITLE_FONT, TITLE_WIDTH)
    has_list = any(line.marker for line in subtitle.lines)  # a marker is a bullet or a number
    if has_list or len(subtitle.lines) > MAX_SUBTITLE_LINES:
        return None
    for size in TITLE_SIZES:  # from the largest down
        slide = TitleSlide(lay_out_title(lesson.title, size, TITLE_WIDTH), subtitle)
        if slide.height <= TALLEST_TITLE_SLIDE:
            return slide
    return None


def is_title_slide(lesson: Lesson) -> bool:
    return lay_out_title_slide(lesson) is not None


def lay_out_title(title: str, size: int, width: float) -> Passage:
    """Wrap a title. A number at its start is part of it, and makes no list."""
    return lay_out_words(ON_PAPER, title, Font(Face.BOLD, size), width, has_lists=False)


@lru_cache(maxsize=16)
def lay_out_slide(lesson: Lesson) -> SlideLayout:
    """Lay a slide out in the largest type that needs no more pages than the smallest would."""
    heading = _heading(lesson.title)
    long_title = ""
    if len(heading.lines) > MAX_HEADING_LINES:
        heading = heading.cut_short(1)
        long_title = lesson.title  # The heading is cut, so the body gives the title in full.
    # Even a slide with no title keeps a line for its page number.
    body_top = max(heading.height, 1.5 * SMALLEST_SIZE) + HEADING_GAP
    arrangements = _arrangements(lesson, long_title, HEIGHT - body_top)
    pages = min(arrangements, key=_page_count_and_code_pieces)
    return SlideLayout(heading, body_top, pages, list(_steps(pages)))


def _page_count_and_code_pieces(pages: list[SlidePage]) -> tuple[int, int]:
    """Return a key by which the best arrangement is the smallest."""
    listings = [
        placed for page in pages for placed in page if placed.passage.background is Background.CODE
    ]
    return len(pages), len(listings)


def _heading(title: str) -> Passage:
    """Set the title at the largest size that keeps it on one line, or else at the smallest."""
    for size in HEADING_SIZES:
        heading = lay_out_title(title, size, WIDTH - PAGE_NUMBER_WIDTH)
        if len(heading.lines) <= 1:
            break
    return heading


def _arrangements(lesson: Lesson, long_title: str, height: float) -> Iterator[list[SlidePage]]:
    """Yield the ways to set a slide's body, the best-looking first."""
    sizes: tuple[int, ...] = WORD_SIZES
    if len(lesson.question + lesson.code + lesson.explanation) > MAX_TO_ENLARGE:
        sizes = (SMALLEST_SIZE,)
    for size in sizes:
        yield _stacked(lesson, long_title, size, WIDTH, height)
    if lesson.code.strip() and not long_title:
        for size in sizes:
            if page := _side_by_side(lesson, size, height):
                yield [page]


def _code_size(word_size: int) -> int:
    return max(SMALLEST_SIZE, word_size - 4)


def _stacked(
    lesson: Lesson, long_title: str, size: int, width: float, height: float
) -> list[SlidePage]:
    """Return pages with the question, the code and the explanation one below another.

    `long_title` goes first. It is "" unless the title was too long for the heading. `size` is the
    font size, and `width` and `height` are those of a page's body.
    """
    explanation = lay_out_note(ON_PAPER, lesson.explanation, Font(Face.MEDIUM, size), width)
    passages = [
        lay_out_title(long_title, size, width),
        lay_out_words(ON_PAPER, lesson.question, Font(Face.REGULAR, size), width),
        lay_out_code(lesson.code, _code_size(size), width),
        explanation,
    ]
    cursor = PageCursor(height)
    pages: list[SlidePage] = [[]]
    for passage in passages:
        for position, piece in cursor.place_passage(passage):
            if position.page == len(pages):  # the cursor has turned to a new page
                pages.append([])
            placed = PlacedPassage(piece, x=0, y=position.y, is_explanation=passage is explanation)
            pages[-1].append(placed)
        if passage.lines:
            cursor.skip(size * PASSAGE_GAP)
    return pages


def _side_by_side(lesson: Lesson, size: int, height: float) -> SlidePage | None:
    """Set the words beside the code, if that puts them all on one page."""
    listing_width = max(code_width(lesson.code, _code_size(size)), WIDTH / 2)
    words_width = WIDTH - COLUMN_GAP - listing_width
    if words_width < NARROWEST_COLUMN:
        return None
    listing = lay_out_code(lesson.code, _code_size(size), listing_width)
    words_alone = Lesson(question=lesson.question, explanation=lesson.explanation)
    words = _stacked(words_alone, "", size, words_width, height)
    if listing.height > height or len(words) > 1:
        return None
    return [*words[0], PlacedPassage(listing, WIDTH - listing_width, 0)]


def _steps(pages: list[SlidePage]) -> Iterator[SlideStep]:
    """Yield a slide's steps. An explanation never comes in the same step as what it explains."""
    for number, page in enumerate(pages):
        if number == 0 or not all(placed.is_explanation for placed in page):
            yield SlideStep(number, shows_explanation=False)
        if any(placed.is_explanation for placed in page):
            yield SlideStep(number, shows_explanation=True)
