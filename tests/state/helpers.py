import math

from game.formats import Document
from game.state.page import Page
from game.state.playback import END
from game.state.session import Session


def settled(session):
    session.work(math.inf)
    return session


def session_on(board):
    return settled(Session(Page(Document(board))))


def at_answer(session):
    settled(session).playback.jump(END)
    return settled(session)


def squares(pairs):
    return [tuple(pair) for pair in pairs.tolist()]
