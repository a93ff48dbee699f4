"""A lesson's words in a report: its question first, and at the end its explanation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import auto

from game.activities.lessons.catalogue import comes_before_the_queue, place_of
from game.core.session import Session
from game.formats import Lesson
from game.methods import Method
from game.picture.board import Diagram
from game.runs.queues import Queue
from game.runs.report import (
    ActionName,
    Block,
    Buttons,
    Chart,
    Code,
    CommonButton,
    Comparison,
    News,
    Progress,
    Reasons,
    Report,
    Sentence,
    Tally,
)
from game.runs.run import LUCKY

SMALL_SIDE = 32  # Up to this, a class can follow single squares.
WHERE_IT_FAILS = "The Lessons menu has a board where it fails."
NEVER_LEFT_OUT = (Comparison, Buttons, Reasons, Progress, Tally, Diagram)


class LessonButton(ActionName):
    """The actions of `plugin.py` that are asked for by name."""

    PREVIOUS_LESSON = auto()
    NEXT_LESSON = auto()
    NEXT_PAGE = auto()
    EXPLAIN_SLIDE = auto()
    BLANK = auto()


LESSON_ACTIONS = (LessonButton.PREVIOUS_LESSON, LessonButton.NEXT_LESSON, CommonButton.OWN_BOARD)


@dataclass(frozen=True)
class LessonCard(Block):
    kicker: str
    title: str
    text: str
    actions: tuple[ActionName, ...]
    spare_text: str = ""  # It takes the title's place if the other blocks leave room for it.
    comes_first: bool = True  # False while the search is under way


@dataclass(frozen=True)
class LessonCode(Block):
    """This is a lesson's own listing, which is shown and never run."""

    text: str


def with_lesson(
    session: Session, blocks: tuple[Block, ...], methods: Sequence[Method | None], asks: bool
) -> tuple[Block, ...]:
    """Add the lesson's card. The lesson is about these methods, and may ask for squares."""
    opened, playback = session.opened, session.playback
    lesson, number = opened.document.lesson or Lesson(), opened.lesson_number
    if not (number or lesson.title or lesson.question or lesson.explanation or lesson.code):
        return blocks
    if opened.edited:
        actions = (
            (CommonButton.UNDO, LessonButton.NEXT_LESSON, CommonButton.OWN_BOARD)
            if number
            else (CommonButton.UNDO,)
        )
        return Buttons("Edited: the lesson's text is hidden", actions), *blocks
    blocks = tuple(b for b in blocks if not (isinstance(b, Sentence) and b.is_hint))
    if comes_before_the_queue(opened) and not session.run.shows_code:
        blocks = tuple(block for block in blocks if not isinstance(block, Queue))
    card = _card(session, lesson)
    if not all(method in session.methods for method in methods):
        about = " and ".join(method.label for method in methods if method)
        card = replace(card, text=f"This lesson is about {about}: see the method menu.")
    has_code = any(isinstance(block, Code) for block in blocks)
    if lesson.code and not (has_code and 0 < playback.position < session.run.last):
        # Between its ends, a run shows the code whose lines it can light.
        blocks = *(b for b in blocks if not isinstance(b, Code | Chart)), LessonCode(lesson.code)
        has_code = False
    if playback.ready and playback.at_end:
        # With another method on show, the explanation might be false.
        if lesson.explanation and session.methods == methods:
            card = replace(card, text=lesson.explanation)
            blocks = _without_verdict(blocks, session)
        has_news = any(isinstance(block, News) for block in blocks)  # such as a route being drawn
        if has_news:
            return _stepped_back(card), *blocks
        return card, *map(_giving_way, blocks)
    if playback.position == 0 and has_code:
        return card, *_code_to_read(blocks)
    if playback.position == 0 or (asks and session.activity.is_asking):
        return card, *(_giving_way(b) for b in blocks if not isinstance(b, Chart))
    has_diagram = any(isinstance(block, Diagram) for block in blocks)
    if has_code or has_diagram or session.activity.is_asking:  # These need the room.
        return _stepped_back(card), *blocks
    return replace(card, comes_first=False), *blocks


def pointing_to_lessons(sentence: Sentence) -> Sentence:
    """Where a mistaken method is right by luck, say where to see it fail."""
    if sentence.text.endswith(LUCKY):
        return replace(sentence, text=f"{sentence.text} {WHERE_IT_FAILS}")
    return sentence


def with_pointer_to_lessons(report: Report) -> Report:
    blocks = list(report.blocks)
    for place, block in enumerate(blocks):
        if isinstance(block, Sentence):
            blocks[place] = pointing_to_lessons(block)
    return replace(report, blocks=tuple(blocks))


def _stepped_back(card: LessonCard) -> LessonCard:
    return replace(card, text="", actions=(), spare_text=card.text)


def _card(session: Session, lesson: Lesson) -> LessonCard:
    course, number = session.opened.course, session.opened.lesson_number
    if not (course and number):
        return LessonCard("Lesson", lesson.title, lesson.question, ())
    title = lesson.title if lesson.question else course.title(number)
    return LessonCard(place_of(session.opened), title, lesson.question, LESSON_ACTIONS)


def _giving_way(block: Block) -> Block:
    """Make a block optional, so that the question or the explanation comes first."""
    return (
        block if isinstance(block, (*NEVER_LEFT_OUT, LessonCode)) else replace(block, optional=True)
    )


def _without_verdict(blocks: tuple[Block, ...], session: Session) -> tuple[Block, ...]:
    """A run's first sentence says why it ended as it did, and so does the explanation.

    The later ones name squares, which nobody could find on a large board.
    """
    run = session.run
    sentences = [
        replace(b, optional=False) for b in run.report(run.last).blocks if isinstance(b, Sentence)
    ]
    dropped = sentences[:1] if max(run.board.shape) <= SMALL_SIDE else sentences
    return tuple(block for block in blocks if replace(block, optional=False) not in dropped)


def _code_to_read(blocks: tuple[Block, ...]) -> list[Block]:
    """The code is part of the question, but a word on what is wrong with it is the answer."""
    queues = [replace(block, optional=True) for block in blocks if isinstance(block, Queue)]
    codes = [Code(block.listing, lit=None) for block in blocks if isinstance(block, Code)]
    return [*queues, *codes]
