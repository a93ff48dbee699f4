"""A lesson as it was at one moment, for PageUp or Undo to go back to."""

from game.core.activity import Level
from game.core.session import Session


class Bookmark:
    """Remembers the board's edits, the method, the view and the step."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._history = session.history
        self._method = session.method
        self._step_size = session.step_size
        self._shows_details = session.answer.shows_details
        self._position = session.playback.position
        self._activities = [each for each in session.activities if each.level is not Level.TASK]

    def reopen(self) -> None:
        """Go back to this lesson from another one."""
        self._session.open_history(self._history)
        self.restore_view()

    def restore_view(self) -> None:
        """Show the board as it was shown. A task, such as editing the course, stays as it is."""
        session = self._session
        tasks = [each for each in session.activities if each.level is Level.TASK]
        session.activities = sorted([*self._activities, *tasks], key=lambda each: each.level)
        session.method = self._method
        session.step_size = self._step_size
        session.restart()
        session.answer.shows_details = self._shows_details
        session.playback.go_to(self._position)
