"""One user's work: the board, its history, the activities, and the run on show.

Activities form a stack, with at most one at each level: from the bottom, BASE (plain editing),
LESSON, TASK (such as a round of puzzles) and VIEW (such as the graph). A remark tells the user of a
change that the program made by itself. Each `why_not` gives a reason, or "" if all is well.

Start with `_show`, which every change of board goes through, and then `scene` and `report`.
"""

from bisect import insort
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import TypeVar

from game.board import RIGHT, Board, Square, UserError
from game.core.activity import Activity, Level
from game.core.history import History
from game.core.open_board import OpenBoard
from game.core.playback import END, Playback
from game.methods import BFS, DIJKSTRA, METHODS, Kind, Method, TableMethod, default_method
from game.methods.method import why_not_recorded
from game.runs.answer import Answer
from game.runs.new_run import new_run
from game.runs.report import Buttons, CommonButton, Report
from game.runs.run import Run, RunMaker, StepSize
from game.runs.scene import Scene, typical_depth
from game.search.work import Task, Work

SomeActivity = TypeVar("SomeActivity", bound=Activity)
# The user's speed is forgotten when one board's search is this many times as deep as the other's.
SAME_SPEED_RATIO = 4


def _method_to_open(opened: OpenBoard, current: Method) -> Method:
    """Return the method that the board's file names, or else one that suits the board."""
    named = METHODS.get(opened.document.lesson_or_empty.method.lower())
    if named and not named.why_not(opened.board):
        return named
    if opened.board.has_mud or current is DIJKSTRA:
        return default_method(opened.board)
    return current


def _suit_the_same_speed(board: Board, other: Board) -> bool:
    """Tell whether searches on the two boards have roughly as many layers."""
    layer_counts = typical_depth(board), typical_depth(other)
    return max(layer_counts) <= SAME_SPEED_RATIO * min(layer_counts)


def _ends_with_a_new_method(activity: Activity) -> bool:
    """Tell whether the activity must end when the user chooses another method."""
    replaces_the_method = activity.level is Level.TASK and activity.changes_run
    return activity.needs_bfs or replaces_the_method


def _can_be_watched(activity: Activity) -> bool:
    """Tell whether the activity plays by itself, as the proof does and a game doesn't."""
    return activity.edits_board or (activity.changes_run and activity.level is Level.VIEW)


class Session:
    """The state of the program that doesn't depend on a window."""

    def __init__(self, opened: OpenBoard) -> None:
        self.opened = opened  # the board on show
        self.history = History(opened)
        # The history of the user's own boards is kept here while a temporary board is on show.
        self._users_history = None if opened.is_temporary else self.history
        self.method = _method_to_open(opened, current=BFS)
        # If Dijkstra is in use only because of mud, BFS comes back when the mud is erased.
        self._mud_replaced_bfs = self.method is DIJKSTRA and opened.board.has_mud
        self.step_size = StepSize.LAYER
        self.activities = [Activity(self)]  # at the bottom is plain editing and watching
        self.on_open: list[Callable[[Session], None]] = []  # called for every opened board
        self.answer = Answer(opened.board)
        self.playback = Playback(self._new_run())
        self.remarks: list[str] = []

    @property
    def board(self) -> Board:
        return self.opened.board

    @property
    def run(self) -> Run:
        return self.playback.run

    # The board and its history.

    @property
    def own_board(self) -> OpenBoard | None:
        """The last board that was the user's own, and not supplied by an activity."""
        return self._users_history.present if self._users_history else None

    @property
    def is_drafting(self) -> bool:
        """Whether the board on show is not yet in the history, as during a drag."""
        return self.opened is not self.history.present

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or self.is_drafting

    def open(self, opened: OpenBoard) -> None:
        """Show another board. A temporary one gets its own history, which Undo can't leave."""
        self.commit()  # finish any edit of the old board
        if opened.is_temporary:
            self.history = History(opened)
        else:
            self._users_history = self._users_history or History(opened)
            self.history = self._users_history
            if opened is not self.history.present:  # just returning to it leaves nothing to undo
                self.history.push(opened)
        self._show(opened, newly_opened=True)

    def open_history(self, history: History) -> None:
        """Show a temporary board as it was left, with the edits that can still be undone."""
        self.commit()
        self.history = history
        self._show(history.present, newly_opened=True)

    def go_to_own_board(self) -> None:
        if self.own_board:
            self.open(self.own_board)

    def draft(self, board: Board, generated: bool = False) -> None:
        """Show an edited board at once. It joins the history, as one step, on `commit`.

        `generated` means that the program made the board, so it holds no work of the user's.
        To cancel the edit, pass the very board object that was on show before it.
        """
        self._refuse_if_locked()
        if not self.is_drafting:  # a new edit starts
            self.playback.hold_end()  # if the run is at its end, keep it there through the edit
        if board == self.board:  # nothing new to show
            return
        before_edit = self.history.present
        is_cancelled = board is before_edit.board
        self._show(before_edit if is_cancelled else before_edit.edited_to(board, generated))

    def commit(self) -> None:
        """Add the draft, if there is one, to the history."""
        if not self.is_drafting:
            return
        before_edit = self.history.present
        if self.board == before_edit.board:  # the draft changed nothing
            self._show(before_edit)
        else:
            self.history.push(self.opened)

    def edit(self, board: Board, generated: bool = False) -> None:
        self.draft(board, generated)
        self.commit()

    def play_on(self, board: Board) -> None:
        """Show a board that an activity has changed, as one step of undo. It is not an edit."""
        self.history.push(self.opened.holding(board))
        self._follow_history()

    def undo(self) -> None:
        self.history.undo()
        self._follow_history()

    def redo(self) -> None:
        self.history.redo()
        self._follow_history()

    def _follow_history(self) -> None:
        opened = self.history.present
        self.playback.hold_end()
        is_another_board = opened.key != self.opened.key
        involves_a_lesson = opened.is_lesson or self.opened.is_lesson
        self._show(opened, newly_opened=is_another_board and involves_a_lesson)

    def _show(self, opened: OpenBoard, newly_opened: bool = False) -> None:
        """Show and search a board that is `newly_opened`, or else is an edit of the one on show."""
        if newly_opened:
            self._stop_each(lambda activity: not activity.survives_board_change)
            if opened.is_lesson or opened.is_temporary:  # it must not inherit the old board's view
                self.set_view(BFS)  # plain BFS, by layer
            self.method = _method_to_open(opened, current=self.method)  # its file may name one
        elif opened.board.has_mud != self.board.has_mud:
            self._switch_method_for_mud(opened.board.has_mud)  # between BFS and Dijkstra
        self._drop_unsupported(opened.board)  # any activity, method or step size that can't cope
        if not _suit_the_same_speed(self.board, opened.board):
            self.playback.chosen_speed = None  # go back to the automatic speed

        self.opened = opened
        self._search_again(newly_opened)  # replaces the answer and the run
        for activity in self.activities:
            activity.begin()  # each starts again on this board
        if newly_opened:
            for listener in self.on_open:
                listener(self)

    def _switch_method_for_mud(self, has_mud: bool) -> None:
        """Change from BFS to Dijkstra when mud is first painted, and back when it has all gone."""
        if has_mud and self.methods == (BFS,):
            self.method = DIJKSTRA
            self._mud_replaced_bfs = True
            self.remarks.append(
                "BFS ignores the cost of mud, so the method is now Dijkstra's algorithm."
            )
        elif not has_mud and self._mud_replaced_bfs and self.method is DIJKSTRA:
            self.method = BFS
            self._mud_replaced_bfs = False

    def _search_again(self, newly_opened: bool) -> None:
        """Replace the answer and the run together. After an edit, a run stays at its layer."""
        self.answer.close()  # stop any work on the old board
        self.answer = Answer(self.board) if newly_opened else self.answer.after_edit(self.board)
        run = self._new_run()
        # A position means the same in both runs only if they are of one kind and step by layer.
        stays_by_layer = run.by_layer and type(run) is type(self.run)
        if stays_by_layer and not newly_opened:
            self.playback.carry_over(run)  # keeps the position
        else:
            self.playback.restart(run)

    def _drop_unsupported(self, board: Board) -> None:
        """Give up each activity, method or step size that can't handle `board`, and say why."""
        old_remark_count = len(self.remarks)
        for activity in reversed(self.activities):
            if reason := activity.why_not(board):
                self.remarks.append(reason)
                self.stop(activity)
        if reason := self.method.why_not(board):
            usual = default_method(board)
            self.remarks.append(
                f"The method is now {usual.label} instead of {self.method.label}. {reason}"
            )
            self.method = usual
        # Steps smaller than a layer need a recording of the search, which a huge board can't have.
        if self.step_size is not StepSize.LAYER and (reason := why_not_recorded(board)):
            remark = "Each step now shows a whole layer."
            is_explained_above = len(self.remarks) > old_remark_count
            self.remarks.append(remark if is_explained_above else f"{remark} {reason}")
            self.step_size = StepSize.LAYER

    # The stack of activities.

    @property
    def activity(self) -> Activity:
        """The topmost activity, which answers for the board."""
        return self.activities[-1]

    def find(self, kind: type[SomeActivity]) -> SomeActivity | None:
        return next((each for each in self.activities if isinstance(each, kind)), None)

    @property
    def why_locked(self) -> str:
        """Why the board, the method and the view are locked, or nothing if they are not."""
        return next((each.why_locked for each in self.activities if each.why_locked), "")

    def _refuse_if_locked(self) -> None:
        if reason := self.why_locked:
            raise UserError(reason)

    def start(self, activity: Activity, afresh: bool = True) -> None:
        """Put an activity on the stack, in place of any other at its level.

        With `afresh` false, the activity keeps its state and its `begin` is not called.
        """
        if activity.needs_bfs and self.methods != (BFS,):
            self._switch_to_bfs_alone()
        self._stop_each(lambda other: other.level is activity.level)
        if not activity.edits_board:  # then it asks questions, and a click on the board is a reply
            self._pause_for_questions()
        insort(self.activities, activity, key=lambda each: each.level)
        if activity.changes_run:  # the new run starts plainly, without "all shortest paths" on show
            self.answer.shows_details = False
            self.restart()
        if afresh:
            activity.begin()

    def _switch_to_bfs_alone(self) -> None:
        self.remarks.append(
            "This feature works only with BFS, so the search method has changed from "
            f"{self.run.label} to BFS."
        )
        self._stop_each(lambda other: other.changes_run)  # such as a comparison of two methods
        self.set_view(BFS)

    def _pause_for_questions(self) -> None:
        """Pause at a layer. If the run is at its end, which shows the replies, go to its start."""
        self._switch_steps(StepSize.LAYER)
        self.playback.is_playing = False
        if self.playback.at_end:
            self.playback.jump(0)

    def stop(self, activity: Activity) -> None:
        if activity in self.activities:
            self.activities = [each for each in self.activities if each is not activity]
            activity.close()
            if activity.changes_run:
                self.restart()

    def _stop_each(self, should_stop: Callable[[Activity], bool]) -> None:
        """Stop the activities that pass this test, from the top down, but never the base one."""
        for activity in reversed(self.activities[1:]):
            if should_stop(activity):
                self.stop(activity)

    def toggle(self, kind: type[Activity]) -> None:
        self._refuse_if_locked()
        if activity := self.find(kind):
            self.stop(activity)
        else:
            self.start(kind(self))

    def stop_asking(self) -> None:
        """Go back to editing and watching, if an activity has taken over the board."""
        self._refuse_if_locked()
        if not self.activity.edits_board:
            self.stop(self.activity)

    def try_again(self) -> None:
        self.restart()
        self.activity.begin()

    # The method and its run.

    @property
    def methods(self) -> tuple[Method | None, ...]:
        """The method on each side of the run on show, or None for a side that has none."""
        return tuple(side.method and METHODS[side.method.name] for side in self.run.sides)

    @property
    def rival(self) -> Method | None:
        """The method on the second board, while two are on show."""
        methods = self.methods
        return methods[1] if len(methods) > 1 else None

    def _new_run(self) -> Run:
        """Make a run of the chosen method, which each activity may change or replace."""
        make: RunMaker = partial(new_run, self.method)
        for activity in self.activities:
            make = activity.runs(make)
        return make(self.answer, self.step_size)

    def restart(self) -> None:
        self.playback.restart(self._new_run())

    def set_view(
        self,
        method: Method | None = None,
        step_size: StepSize = StepSize.LAYER,
        view: Activity | None = None,
    ) -> None:
        """Set the method, the step size and the view together, as far as the board allows.

        `view` is an activity such as the graph. With no `method`, the board's default is used.
        """
        self._stop_each(lambda activity: activity.level is Level.VIEW)
        self.method = method or default_method(self.board)
        self.step_size = step_size
        if view:
            self.activities = [*self.activities, view]
        self._drop_unsupported(self.board)
        self.restart()
        if view is self.activity:  # it is still on top, so it was not dropped as unsupported
            self.activity.begin()

    def choose_method(self, method: Method) -> None:
        self.make_board_suit(method)
        self.method = method
        self._stop_each(_ends_with_a_new_method)
        self.restart()

    def make_board_suit(self, method: Method) -> None:
        """Switch the board to right-only moves if `method` is a DP, which needs them."""
        self._refuse_if_locked()
        if self.board.moves != RIGHT and isinstance(method, TableMethod):
            self.edit(replace(self.board, moves=RIGHT))
            self.remarks.append(
                "Dynamic programming (DP) works only if every move goes to the right. "
                "So the moves have been changed to “Right only”."
            )

    def step_by(self, step_size: StepSize) -> None:
        self._refuse_if_locked()
        if step_size is not self.run.step_size:
            self.stop_asking()
        self._switch_steps(step_size)

    def _switch_steps(self, step_size: StepSize) -> None:
        if step_size is not self.run.step_size:
            self.step_size = step_size
            self.playback.switch(self._new_run())

    # The work that the picture waits for.

    def task(self) -> Task | None:
        """Return the next unfinished piece of work that the picture needs, or None.

        First the answer is found, then the run is prepared, and then come any extras, such as the
        count of paths. Once the answer is found, an activity may put its own work in their place.
        """
        if not self.answer.search_task.done:
            return self.answer.search_task
        task: Task | None
        if not self.run.preparation.done:
            task = self.run.preparation
        elif self.shows_answer:  # the answer's extras matter only while it is on show
            task = self.answer.extra_task()
        else:
            task = self.run.extra_task()
        for activity in self.activities:
            task = activity.task(task)  # it passes the task on, or gives one of its own
        return task

    def work(self, deadline: float) -> None:
        """Work until `deadline`, a time by `time.perf_counter`, or until nothing is left."""
        while task := self.task():
            task.advance(deadline)
            self.playback.update()
            if not task.done:
                return

    def settle(self) -> Work[None]:
        """Do all the work that the picture is waiting for."""
        while self.task():
            self.work(deadline=0)
            yield 0.0

    def run_to_end(self) -> Work[None]:
        """Go to the answer, and do all the work that its picture needs."""
        self.playback.jump(END)
        try:
            yield from self.settle()
        finally:
            self.answer.close()
            self.run.close()

    # What is on show.

    @property
    def shows_answer(self) -> bool:
        return self.playback.is_ready and self.playback.at_end and self.run.kind is Kind.EXACT

    @property
    def is_ready_to_draw(self) -> bool:
        """Whether there is more to show than the bare board. A question needs the whole answer."""
        if self.activity.edits_board:
            return self.playback.is_ready_to_draw
        return self.playback.is_ready

    def scene(self, side: int = 0) -> Scene:
        """Return what is on the board now. `side` is 1 for the second of two compared methods."""
        if not self.is_ready_to_draw:
            return Scene(self.board)
        run = self.run.sides[side]
        position = self.playback.position
        if self.playback.is_ready:
            position = min(position, run.last_position)  # one side may end before the other
        return self.activity.scene(run.scene(position))

    def path_to(self, square: Square, side: int) -> list[Square]:
        """Return the path by which the search reached a square, or nothing if it has not."""
        run = self.run.sides[side]
        if not self.playback.is_ready:
            return []
        return run.path_to(min(self.playback.position, run.last_position), square)

    def report(self, down_to: Level = Level.BASE) -> Report:
        """Return the run's report, changed by each activity from the top level to `down_to`."""
        if self.is_ready_to_draw:
            report = self.run.report(self.playback.position)
        else:  # the search is still going on
            task = self.task()
            report = self.run.report_while_preparing(task.progress if task else 0)
        for activity in reversed(self.activities):
            # Only a lesson has something to say before the search is ready.
            can_speak = self.is_ready_to_draw or activity.level is Level.LESSON
            if can_speak and activity.level >= down_to:
                report = activity.report(report)
        return self._with_own_board_button_if_needed(report)

    def _with_own_board_button_if_needed(self, report: Report) -> Report:
        """Offer the user's own board, once the activity that supplied this board has ended."""
        is_board_in_use = any(not each.survives_board_change for each in self.activities)
        if is_board_in_use or not self.opened.is_temporary:
            return report
        go_back = Buttons(self.opened.temporary_label, (CommonButton.OWN_BOARD,))
        return replace(report, blocks=(go_back, *report.blocks))

    def detached_copy(self) -> "Session":
        """Return a session with the same board and view, which nothing done here can change."""
        other = Session(self.opened)
        other.method = self.method
        other.step_size = self.step_size
        other.activities = [copy(each) for each in self.activities if _can_be_watched(each)]
        for activity in other.activities:
            activity.session = other
        other.answer.shows_details = self.answer.shows_details
        other.restart()
        return other
