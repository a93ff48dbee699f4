import math

from game.activities.lessons.lesson import teach
from game.core.open_board import OpenBoard
from game.core.playback import END
from game.core.session import Session
from game.formats import Document


def settled(session):
    session.work(math.inf)
    return session


def session_with(opened):
    """Lessons open as they do in the window."""
    session = Session(opened)
    session.on_open.append(teach)
    teach(session)
    return settled(session)


def session_on(board):
    return session_with(OpenBoard(Document(board)))


def at_answer(session):
    settled(session).playback.jump(END)
    return settled(session)


def squares(pairs):
    return [tuple(pair) for pair in pairs.tolist()]
