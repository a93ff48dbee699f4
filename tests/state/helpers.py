import math

from game.formats import Document
from game.state.open_board import OpenBoard
from game.state.playback import END
from game.state.session import Session


def settled(session):
    session.work(math.inf)
    return session


def session_on(board):
    return settled(Session(OpenBoard(Document(board))))


def at_answer(session):
    settled(session).playback.jump(END)
    return settled(session)


def squares(pairs):
    return [tuple(pair) for pair in pairs.tolist()]
