"""Forward and back, so that a presenter's two buttons get through a whole class.

A short run goes a step a press. A long one takes three kinds of press: the first few steps, then
one that plays it, and one that skips to its end. `page_up` undoes each of them.
"""

from game.state.lesson_words import SMALL_SIDE
from game.state.lessons import lesson_board
from game.state.modes.mode import Edit
from game.state.playback import END
from game.state.session import Session
from game.state.visit import Bookmark

MOST_PRESSES = 13  # a longer lesson plays by itself
OPENING_STEPS = 4  # but is stepped this far first, on a board small enough to follow


def page_down(session: Session) -> None:
    playback, opening = session.playback, _opening_steps(session)
    if session.opened.is_lesson and playback.at_end:
        turn_lesson(session, 1)
    elif session.opened.is_lesson and session.mode.why_not_step:
        _give_up(session)
    elif not _plays_itself(session):
        session.mode.step_forward()
    elif playback.playing:
        session.visit.skipped_from = playback.position
        playback.jump(END)
    elif playback.position == opening:
        session.visit.skipped_from = None
        playback.toggle()
    else:
        playback.by_hand = playback.position > opening  # only the teacher could have stopped there
        playback.step(1)


def page_up(session: Session) -> None:
    playback, visit = session.playback, session.visit
    if _plays_itself(session) and playback.at_end and visit.skipped_from is not None:
        playback.go_to(visit.skipped_from)
        playback.playing, visit.skipped_from = True, None
    elif _plays_itself(session) and (playback.playing or playback.at_end):
        opening = _opening_steps(session)
        playback.jump(opening if playback.at_end else min(opening, playback.position))
    elif not (session.mode.step_back() or _take_up_again(session)):
        _back_to_the_last_end(session)


def _give_up(session: Session) -> None:
    """A clicker can't move the knight, and must still get through."""
    session.visit.given_up = session.board, session.mode
    session.enter(Edit)


def _take_up_again(session: Session) -> bool:
    given_up, session.visit.given_up = session.visit.given_up, None
    if given_up is None or given_up[0] != session.board:
        return False
    session.enter(type(given_up[1]))
    session.mode = given_up[1]  # with the moves made so far
    return True


def _opening_steps(session: Session) -> int:
    return OPENING_STEPS if max(session.board.shape) <= SMALL_SIDE else 0


def _plays_itself(session: Session) -> bool:
    playback = session.playback
    if not session.opened.is_lesson or playback.by_hand or not session.mode.edits_board:
        return False
    return not playback.ready or session.run.last > MOST_PRESSES


def has_lesson(session: Session, direction: int) -> bool:
    course, number = session.opened.course, session.opened.lesson_number
    return bool(course and number and 1 <= number + direction <= len(course))


def turn_lesson(session: Session, direction: int) -> None:
    """To the question of the next lesson, or of the one before."""
    opened, playback = session.opened, session.playback
    if not (opened.lesson_number and has_lesson(session, direction)):
        return
    left = Bookmark(
        session.history,
        session.view,
        session.mode,
        session.answer.expanded,
        playback.by_hand,
        session.visit,
    )
    session.open(lesson_board(opened.lesson_number + direction, opened.course))
    if direction > 0:
        session.visit.came_from = left


def _back_to_the_last_end(session: Session) -> None:
    if not has_lesson(session, -1):
        return
    if bookmark := session.visit.came_from:
        session.resume(bookmark)
    else:
        turn_lesson(session, -1)
    if session.mode.why_not_step:
        _give_up(session)
    session.playback.go_to(END)
