"""A lesson as it was left, with its edits, its view and its guesses, for PageUp to go back to."""

from game.core.activity import Level
from game.core.session import Session


class Bookmark:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._history = session.history
        self._method = session.method
        self._step_size = session.step_size
        self._expanded = session.answer.expanded
        self._activities = [each for each in session.activities if each.level is not Level.JOB]

    def go_back(self) -> None:
        """Put it all back. A job, such as editing the course, spans lessons and stays as it is."""
        session = self._session
        session.turn_to(self._history)
        jobs = [each for each in session.activities if each.level is Level.JOB]
        session.activities = sorted([*self._activities, *jobs], key=lambda each: each.level)
        session.method = self._method
        session.step_size = self._step_size
        session.restart()
        session.answer.expanded = self._expanded
