"""A lesson on show, and the two buttons of a clicker (a presenter's remote control).

One press is one step, and `page_up` undoes it. In a lesson with `play: yes`, the first press plays
the search, and a second one skips to its end.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.activities.lessons.bookmark import Bookmark
from game.activities.lessons.catalogue import SHORTER_KING_PATH, bundled_name, progress_key
from game.activities.lessons.lesson_text import with_lesson
from game.board import Board
from game.core.activity import Activity, Level
from game.core.lesson_views import open_as_asked
from game.core.open_board import OpenBoard, lesson_board
from game.core.playback import END
from game.core.session import Session
from game.runs.report import Report
from game.runs.scene import PIECES, QUEUED, LegendItem, Scene

LEGEND_WITHOUT_QUEUE = (
    *PIECES,
    (LegendItem.FRONTIER, "Newest layer"),
    (LegendItem.VISITED, "Earlier layers"),
)
LEGEND_OF_TWO_PATHS = (*PIECES, (LegendItem.TRUE_PATH, "More moves, but shorter"))


class GivenUp(NamedTuple):
    """A challenge that a press of the clicker went past."""

    board: Board
    challenge: Activity


def teach(session: Session) -> None:
    """If the board on show is a lesson, set its view and add its words."""
    opened = session.opened
    if not opened.is_lesson:
        return
    faults = open_as_asked(session)
    if faults and bundled_name(opened):  # a file's faults are told as it is read
        session.remarks += [
            "This lesson needs a feature that is missing from your installation of Knight Path. "
            "To get that feature, install Knight Path again.",
            *faults,
        ]
    session.start(Teaching(session))


class Teaching(Activity):
    """Adds a lesson's words to whatever is on show, for as long as its board is."""

    level = Level.LESSON
    survives_board_change = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lesson_methods = session.methods
        self._lesson_view = type(session.activity)
        self._given_up: GivenUp | None = None
        self._came_from: Bookmark | None = None  # the lesson before, as it was left
        self._before_edits: Bookmark | None = None  # this lesson, as it last was with no edits
        self._was_edited = False

    def restore_view_after_undo(self) -> None:
        """Once every edit has been undone, go back to the step and the view from before them."""
        is_edited = self.session.opened.is_edited
        if not is_edited and self._was_edited and self._before_edits:
            self._before_edits.restore_view()
        elif not is_edited and self.playback.is_ready:
            self._before_edits = Bookmark(self.session)
        self._was_edited = is_edited

    def close(self) -> None:
        """End the lesson's view with it. A method that the user picked stays."""
        if self.shows_lesson_methods:
            self.session.set_view()

    def scene(self, scene: Scene) -> Scene:
        """Return the scene unchanged, except in two of the lessons that come with the program."""
        name = bundled_name(self.session.opened)
        # This lesson comes before the queue is taught, so its legend must not mention the queue.
        if name == "maze" and QUEUED in scene.legend and not self.session.run.shows_code:
            return replace(scene, legend=LEGEND_WITHOUT_QUEUE)
        # This lesson's explanation speaks of a second path, so that path is drawn with it.
        is_explained = self.playback.at_end and self.shows_lesson_methods
        if name == "same-cost" and is_explained and not self.session.opened.is_edited:
            return Scene(
                scene.board,
                path=scene.path,
                true_path=np.array(SHORTER_KING_PATH),
                legend=LEGEND_OF_TWO_PATHS,
            )
        return scene

    def report(self, report: Report) -> Report:
        activity = self.session.activity
        is_lessons_game = activity.is_asking and type(activity) is self._lesson_view
        blocks = with_lesson(self.session, report.blocks, self._lesson_methods, is_lessons_game)
        return replace(report, blocks=blocks)

    @property
    def shows_lesson_methods(self) -> bool:
        """With other methods on show, the explanation might be false."""
        return self.session.methods == self._lesson_methods

    @property
    def achievement(self) -> str:
        opened = self.session.opened
        if opened.lesson_number and bundled_name(opened) and self._is_done and not opened.is_edited:
            return progress_key(opened.lesson_number)
        return ""

    @property
    def _is_done(self) -> bool:
        """A game on the lesson's search is done once answered, and anything else at its end."""
        top = self.session.activity
        if not self.playback.is_ready:
            return False
        is_a_game = not top.edits_board and not top.changes_run
        if is_a_game:
            return not top.is_asking
        return self.playback.at_end

    @property
    def plays_itself(self) -> bool:
        lesson = self.session.opened.lesson
        can_play = self.session.activity.can_play and self.session.activity.has_board
        return bool(lesson and lesson.play and can_play)

    def page_down(self) -> None:
        """Take one step, or play the search, or at the end go to the next lesson."""
        if self.playback.at_end:
            self.open_adjacent(1)
        elif self.session.activity.why_not_step:
            self._give_up()
        elif self.plays_itself and self.playback.is_playing:
            self.playback.jump(END)
        elif self.plays_itself and self.playback.position == 0:
            self.playback.toggle()
        else:
            self.session.activity.step_forward()

    def page_up(self) -> None:
        """Undo what `page_down` did."""
        has_steps = self.playback.position > 0 or not self.playback.is_ready
        has_played = self.playback.at_end and has_steps
        if self.plays_itself and (self.playback.is_playing or has_played):
            self.playback.jump(0)
            return
        if self.session.activity.step_back():
            return
        if not self._resume_challenge():
            self._go_to_end_of_previous()

    def _give_up(self) -> None:
        """Go past a challenge, since a clicker can't move the piece."""
        self._given_up = GivenUp(self.session.board, self.session.activity)
        self.session.stop_asking()

    def _resume_challenge(self) -> bool:
        """Go back into a challenge that was given up on this board. Returns whether there was."""
        given_up = self._given_up
        self._given_up = None
        if given_up is None or given_up.board != self.session.board:
            return False
        self.session.start(given_up.challenge, afresh=False)
        return True

    def adjacent_lesson(self, direction: int) -> OpenBoard | None:
        """Return the next lesson of the course, or the one before, if there is one."""
        course = self.session.opened.course
        number = self.session.opened.lesson_number
        if course and number and 1 <= number + direction <= len(course):
            return lesson_board(number + direction, course)
        return None

    def open_adjacent(self, direction: int) -> None:
        """Go to the question of the next lesson, or of the one before."""
        if lesson := self.adjacent_lesson(direction):
            bookmark = Bookmark(self.session)
            self.session.open(lesson)
            if direction > 0 and (teaching := self.session.find(Teaching)):
                teaching._came_from = bookmark

    def _go_to_end_of_previous(self) -> None:
        """Go to the end of the lesson before, as it was left if we came from there."""
        if not self.adjacent_lesson(-1):
            return
        if self._came_from:
            self._came_from.reopen()
        else:
            self.open_adjacent(-1)
        if self.session.activity.why_not_step and (teaching := self.session.find(Teaching)):
            teaching._give_up()
        self.playback.go_to(END)


def page_down(session: Session) -> None:
    if teaching := session.find(Teaching):
        teaching.page_down()
    else:
        session.activity.step_forward()


def page_up(session: Session) -> None:
    if teaching := session.find(Teaching):
        teaching.page_up()
    else:
        session.activity.step_back()


def session_of(opened: OpenBoard) -> Session:
    """Return a session with no window on one lesson, for an export."""
    session = Session(opened)
    teach(session)
    return session
