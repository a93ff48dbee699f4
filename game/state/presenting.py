"""Forward and back, so that a presenter's two buttons get through a whole class."""

from game.state.lessons import lesson_board
from game.state.playback import END
from game.state.session import Session

MOST_PRESSES = 13  # a longer lesson plays by itself
OPENING_STEPS = 4  # but is stepped this far first, on a board small enough to follow
SMALL_SIDE = 32


def _in_lesson(session: Session) -> bool:
    return bool(session.opened.lesson or session.opened.course)


def page_down(session: Session) -> None:
    playback = session.playback
    opening = OPENING_STEPS if max(session.board.shape) <= SMALL_SIDE else 0
    if not _in_lesson(session) or session.mode.is_asking:
        session.mode.step_forward()
    elif playback.ready and playback.at_end:
        turn_lesson(session, 1)
    elif playback.playing:
        playback.jump(END)
    elif playback.position < opening or (playback.ready and session.run.last <= MOST_PRESSES):
        playback.step(1)
    else:
        playback.toggle()


def page_up(session: Session) -> None:
    if _in_lesson(session) and session.playback.position == 0:
        turn_lesson(session, -1)
    else:
        session.playback.step(-1)


def has_lesson(session: Session, direction: int) -> bool:
    course, number = session.opened.course, session.opened.lesson_number
    return bool(course and number and 1 <= number + direction <= len(course))


def turn_lesson(session: Session, direction: int) -> None:
    if session.opened.lesson_number and has_lesson(session, direction):
        session.open(lesson_board(session.opened.lesson_number + direction, session.opened.course))
