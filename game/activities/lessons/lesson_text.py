"""Adds a lesson's words to a report: its question first, and at the end its explanation.

A report is the list of blocks that the panel shows. The card is the block with the lesson's title
and text. The panel drops optional blocks when it is short of room. Commentary is what the panel
says about the search even without a lesson.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import auto

from game.activities.lessons.catalogue import place_in_course
from game.core.open_board import OpenBoard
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
    Tone,
)
from game.runs.run import CORRECT_ONLY_HERE

Blocks = tuple[Block, ...]
Methods = Sequence[Method | None]  # one for each board on show, or None if a board has no method

SMALL_SIDE = 32  # up to this, a class can follow single squares
WHERE_IT_FAILS = "The Lessons menu has a board on which this method fails."
NEVER_LEFT_OUT = (Comparison, Buttons, Reasons, Progress, Tally, Diagram)


class LessonButton(ActionName):
    """The actions of `plugin.py` that are asked for by name."""

    PREVIOUS_LESSON = auto()
    NEXT_LESSON = auto()
    NEXT_PAGE = auto()
    EXPLAIN_SLIDE = auto()
    BLANK = auto()
    PAGE_DOWN = auto()
    PAGE_UP = auto()


LESSON_ACTIONS = (LessonButton.PREVIOUS_LESSON, LessonButton.NEXT_LESSON, CommonButton.OWN_BOARD)


@dataclass(frozen=True)
class LessonCard(Block):
    place: str  # the small line above the title, such as "Lesson 2 of 5"
    title: str
    text: str
    actions: tuple[ActionName, ...]
    spare_text: str = ""  # takes the title's place, if the other blocks leave room
    has_priority: bool = True  # whether the text matters more than the search's step


@dataclass(frozen=True)
class LessonCode(Block):
    """A lesson's own listing, which is shown and never run."""

    text: str


@dataclass(frozen=True)
class LessonExplanation(Block):
    """A presented lesson's explanation, where it stands in the panel in place of the code."""

    text: str


def with_lesson(
    session: Session, blocks: Blocks, lesson_methods: Methods, is_lessons_game: bool
) -> Blocks:
    """Return a report's blocks with the lesson's card added, and with room made for it.

    `lesson_methods` are the methods that the lesson was written for. `is_lessons_game` is True if
    the lesson opened with a game, such as Predict, and that game is waiting for an answer.
    """
    opened = session.opened  # the open board, with its lesson and its place in a course
    lesson = opened.document.lesson_or_empty
    has_words = lesson.title or lesson.question or lesson.explanation or lesson.code
    if not (has_words or opened.lesson_number):
        return blocks
    if opened.is_edited:  # the lesson's text may no longer be true of this board
        return _advice_to_undo(opened), *blocks

    card = _card(opened, lesson)
    has_switched_method = any(method not in session.methods for method in lesson_methods)
    if has_switched_method:
        card = replace(card, text=_advice_to_switch_back(lesson_methods))
    # The card takes the place of the usual hints on what to do.
    blocks = tuple(block for block in blocks if not (isinstance(block, Sentence) and block.is_hint))
    blocks = _with_lesson_code(session, blocks, lesson.code)
    if session.playback.is_ready and session.playback.at_end:
        # Even an extra method on show, as in Compare, might make the explanation false.
        explanation = lesson.explanation if session.methods == lesson_methods else ""
        return _at_the_end(session, card, blocks, explanation)
    return _before_the_end(session, card, blocks, is_lessons_game)


def _advice_to_switch_back(lesson_methods: Methods) -> str:
    about = " and ".join(method.label for method in lesson_methods if method)
    return (
        f"This lesson is about {about}. To see it again, choose it in the menu of search methods."
    )


def _advice_to_undo(opened: OpenBoard) -> Buttons:
    actions: tuple[ActionName, ...] = (CommonButton.UNDO,)
    if opened.lesson_number:
        actions += (LessonButton.NEXT_LESSON, CommonButton.OWN_BOARD)
    return Buttons("Undo your edits to see the lesson's text", actions)


def _at_the_end(session: Session, card: LessonCard, blocks: Blocks, explanation: str) -> Blocks:
    """Put the explanation in the card, which gets the room first unless the step has news."""
    if explanation:
        card = replace(card, text=explanation)
        blocks = _without_verdict(blocks, session)
    if _has_any(blocks, News):  # such as a path being drawn
        return _title_only(card), *blocks
    return card, *map(_made_optional, blocks)


def _before_the_end(
    session: Session, card: LessonCard, blocks: Blocks, is_lessons_game: bool
) -> Blocks:
    """Return the card and the blocks. The question has priority at the start, and in its game."""
    at_start = session.playback.position == 0
    if at_start and _has_any(blocks, Code):  # the question is probably about this code
        return card, *_only_queue_and_code(blocks)
    if at_start or is_lessons_game:  # the lesson opened a game, which is waiting for an answer
        blocks = tuple(block for block in blocks if not _is_commentary(block, session))
        return card, *map(_made_optional, _without(blocks, Chart))
    return _with_search_first(session, card, blocks)


def _with_search_first(session: Session, card: LessonCard, blocks: Blocks) -> Blocks:
    """Return the card and the blocks. The card shrinks to its title if they need much room."""
    if _has_any(blocks, Code):
        blocks = tuple(_made_optional(b) if _is_commentary(b, session) else b for b in blocks)
    if session.activity.is_asking or _has_any(blocks, Code, Diagram):
        return _title_only(card), *blocks
    return replace(card, has_priority=False), *blocks


def _is_commentary(block: Block, session: Session) -> bool:
    """Whether the block is a plain sentence about the search, which a lesson's text can replace."""
    is_plain_sentence = type(block) is Sentence and block.tone is Tone.PLAIN
    return is_plain_sentence and not session.activity.is_asking


def _has_any(blocks: Blocks, *kinds: type[Block]) -> bool:
    return any(isinstance(block, kinds) for block in blocks)


def _without(blocks: Blocks, *kinds: type[Block]) -> Blocks:
    return tuple(block for block in blocks if not isinstance(block, kinds))


def _with_lesson_code(session: Session, blocks: Blocks, code: str) -> Blocks:
    """Show the lesson's listing, except while a run is lighting the lines of its own."""
    if not code:
        return blocks
    is_under_way = 0 < session.playback.position < session.run.last_position
    if is_under_way and _has_any(blocks, Code):
        return blocks
    return *_without(blocks, Code, Chart), LessonCode(code)


def _title_only(card: LessonCard) -> LessonCard:
    return replace(card, text="", actions=(), spare_text=card.text)


def _card(opened: OpenBoard, lesson: Lesson) -> LessonCard:
    course = opened.course
    number = opened.lesson_number
    if not (course and number):
        return LessonCard("Lesson", lesson.title, lesson.question, ())
    title = lesson.title if lesson.question else course.title(number)
    return LessonCard(place_in_course(opened), title, lesson.question, LESSON_ACTIONS)


def _made_optional(block: Block) -> Block:
    """Make a block optional, so that the question or the explanation comes first."""
    if isinstance(block, (*NEVER_LEFT_OUT, LessonCode)):
        return block
    return replace(block, is_optional=True)


def _without_verdict(blocks: Blocks, session: Session) -> Blocks:
    """Drop those of the run's closing sentences that the lesson's explanation makes needless."""
    run = session.run
    closing = [b for b in run.report(run.last_position).blocks if isinstance(b, Sentence)]
    if max(run.board.shape) > SMALL_SIDE:  # nobody could find the squares that they name
        needless = closing
    else:  # only the first sentence, which says why the run ended, and the quiet side remarks
        needless = closing[:1] + [each for each in closing[1:] if each.tone is Tone.QUIET]
    # Both sides are made optional, so that the comparison ignores `is_optional`.
    to_drop = [_made_optional(sentence) for sentence in needless]
    return tuple(block for block in blocks if _made_optional(block) not in to_drop)


def _only_queue_and_code(blocks: Blocks) -> list[Block]:
    """Keep only the queue and the code. A remark on the code might give the answer away."""
    queues = [replace(block, is_optional=True) for block in blocks if isinstance(block, Queue)]
    codes = [Code(block.listing, current_line=None) for block in blocks if isinstance(block, Code)]
    return [*queues, *codes]


def with_counterexample_hint(sentence: Sentence) -> Sentence:
    """Where a mistaken method is right by luck, say where to see it fail."""
    if sentence.text.endswith(CORRECT_ONLY_HERE):
        return replace(sentence, text=f"{sentence.text} {WHERE_IT_FAILS}")
    return sentence


def with_counterexample_hints(report: Report) -> Report:
    blocks = (with_counterexample_hint(b) if isinstance(b, Sentence) else b for b in report.blocks)
    return replace(report, blocks=tuple(blocks))
