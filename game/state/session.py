"""One user's work: the board, its history, and the run that follows every change to it."""

from dataclasses import replace

from game.board import RIGHT, Board, BoardError
from game.formats import Document
from game.methods import BFS, Method, TableMethod
from game.state.answer import Answer
from game.state.course import Course, our_course
from game.state.history import History
from game.state.lessons import view_of
from game.state.modes.mode import Edit, Mode
from game.state.open_board import OpenBoard
from game.state.own_code.method import OwnMethod
from game.state.playback import END, Playback
from game.state.practice.round import Round
from game.state.runs.layer_run import LayerRun
from game.state.runs.run import Run
from game.state.scene import typical_depth
from game.state.task import Task
from game.state.view_options import ViewOptions
from game.state.visit import Bookmark, Visit

IN_PRACTICE = "Practice sets the board and the method. Press Back to my board, or Esc, to leave it."


class Session:
    def __init__(self, opened: OpenBoard) -> None:
        self.history = History(opened)
        self._own_history = None if opened.course else self.history  # waits during a course
        self.opened = opened  # ahead of the history while a stroke is under way
        self._course: Course | None = None
        self.users_course: Course | None = None  # the last one that was not ours
        self.view = ViewOptions()
        self.answer = Answer(opened.board)
        self.playback = Playback(self.view.new_run(self.answer))
        self.mode: Mode = Edit(self.playback)
        self.visit = Visit()
        self.practice: Round | None = None
        self.remarks: list[str] = []  # on what had to change by itself, until the user is told
        self._show(opened, newly_opened=True)

    @property
    def board(self) -> Board:
        return self.opened.board

    @property
    def run(self) -> Run:
        return self.playback.run

    @property
    def course(self) -> Course:
        """The one that was last on show. Ours is not read until it is wanted."""
        return self._course or our_course()

    @property
    def own_board(self) -> OpenBoard | None:
        """The last board that was neither a lesson of a course nor a puzzle."""
        return self._own_history.present if self._own_history else None

    @property
    def why_not_change(self) -> str:
        """The board, the method or the mode."""
        return IN_PRACTICE if self.practice else ""

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or self.opened is not self.history.present

    def open(self, opened: OpenBoard) -> None:
        """A lesson of a course starts a history of its own, so Undo never turns the page."""
        self.commit()
        if opened.course or opened.is_practice or opened.from_check:
            self.history = History(opened)
        else:
            self.history = self._own_history = self._own_history or History(opened)
            if opened is not self.history.present:
                self.history.push(opened)
        self._show(opened, newly_opened=True)

    def practise(self, practice: Round) -> None:
        self.open(OpenBoard(Document(practice.puzzle.board), is_practice=True))
        self.practice = practice
        self.try_again()

    def try_again(self) -> None:
        """Start the mode afresh, on the same board."""
        self.playback.restart(self.view.new_run(self.answer))
        self.mode = (self.practice.new_mode if self.practice else self.view.mode)(self.playback)

    def go_to_own_board(self) -> None:
        if self.own_board:
            self.open(self.own_board)

    def _refuse_in_practice(self) -> None:
        if reason := self.why_not_change:
            raise BoardError(reason)

    def resume(self, bookmark: Bookmark) -> None:
        """Go back to a lesson as it was left: with its edits, its view and its guesses."""
        self.commit()
        self.history = bookmark.history
        self._show(self.history.present, newly_opened=True)
        self.view = bookmark.view.without_own_code()
        self.mode, self.visit = bookmark.mode, bookmark.visit
        self.answer.expanded = bookmark.expanded
        self.playback.restart(self.view.new_run(self.answer))
        self.playback.by_hand = bookmark.by_hand

    def draft(self, board: Board, generated: bool = False) -> None:
        """Show a board at once. It joins the history, as one step, on `commit`."""
        self._refuse_in_practice()
        base = self.history.present
        if self.opened is base:
            self.playback.hold_end()
        if board != self.board:
            self._show(base if board is base.board else base.edited_to(board, generated))

    def commit(self) -> None:
        base = self.history.present
        if self.opened is not base and self.board == base.board:
            self._show(base)
        elif self.opened is not base:
            self.history.push(self.opened)

    def edit(self, board: Board, generated: bool = False) -> None:
        self.draft(board, generated)
        self.commit()

    def undo(self) -> None:
        self.history.undo()
        self._follow_history()

    def redo(self) -> None:
        self.history.redo()
        self._follow_history()

    def _follow_history(self) -> None:
        opened = self.history.present
        self.playback.hold_end()
        other_lesson = opened.key != self.opened.key and bool(opened.lesson or self.opened.lesson)
        self._show(opened, newly_opened=other_lesson)

    def _show(self, opened: OpenBoard, newly_opened: bool = False) -> None:
        """The one way that the board changes, so no picture of the old one can stay."""
        if newly_opened and (opened.is_lesson or opened.is_practice or self._view_was_given()):
            self.view = view_of(opened)[0]
        elif newly_opened:  # opening a board never runs code
            self.view = self.view.without_own_code()
        depths = typical_depth(self.board), typical_depth(opened.board)
        if max(depths) > 4 * min(depths):  # a speed picked for the one would not suit the other
            self.playback.chosen_speed = None
        self.opened, self.practice = opened, None
        self._course = opened.course or self._course
        if opened.course and not opened.course.is_ours:
            self.users_course = opened.course
        self.view, remarks = self.view.fitted_to(opened.board)
        self.remarks += remarks
        self.answer.close()
        if newly_opened:
            self.answer = Answer(opened.board)
            self.answer.expanded = self.view.all_paths
            self.visit, self.playback.by_hand = Visit(), False
        else:
            self.answer = self.answer.successor(opened.board)
        run = self.view.new_run(self.answer)
        if isinstance(self.run, LayerRun) and isinstance(run, LayerRun) and not newly_opened:
            self.playback.carry_over(run)
        else:
            self.playback.restart(run)
        if self.view.own_code:  # an edit asks what it says now
            self.playback.jump(END)
        self.mode = self.view.mode(self.playback)

    def _view_was_given(self) -> bool:
        """By a lesson or a puzzle, and so ends with it. A method that the user picked stays."""
        opened = replace(self.opened, edited=False)
        is_lessons = opened.is_lesson and self.view.methods == view_of(opened)[0].methods
        return is_lessons or opened.is_practice

    def _restart(self, view: ViewOptions) -> None:
        """Run other methods on the same board, which turns right-only if a DP is among them."""
        self._refuse_in_practice()
        self.view, self.mode = replace(view, mode=Edit, tree=False), Edit(self.playback)
        self.playback.by_hand = True
        if self.board.moves != RIGHT and any(isinstance(m, TableMethod) for m in view.methods):
            self.edit(replace(self.board, moves=RIGHT))
            self.remarks.append("Switched to right-only moves, which a DP needs.")
        self.playback.restart(self.view.new_run(self.answer))

    def choose_method(self, method: Method) -> None:
        self._restart(replace(self.view, method=method))

    def run_own_code(self, method: OwnMethod, opened: OpenBoard | None = None) -> None:
        """Show its verdict on `opened`, or else on the board on show."""
        self._refuse_in_practice()
        before = self.view if self.view.own_code else ViewOptions()
        if opened:
            self.open(opened)
        rival = None if method.code.why_no_steps else before.rival
        view, remarks = ViewOptions(method, rival, before.by_square).fitted_to(self.board)
        self.remarks += remarks
        self.answer.expanded = False
        self._restart(view)
        self.playback.jump(END)

    def compare_with(self, rival: Method | None) -> None:
        self.answer.expanded = False
        self._restart(replace(self.view, rival=rival))
        if self.view.own_code and not rival:
            self.playback.jump(END)

    def show_tree(self, tree: bool) -> None:
        if tree:
            self.enter(Edit)
            self._switch_to_bfs()
        self.view = replace(self.view, tree=tree)

    def _switch_to_bfs(self) -> None:
        if self.view.methods != (BFS,):
            before = "Compare" if self.view.rival else self.view.method.label
            self._restart(ViewOptions())
            self.remarks.append(f"Switched from {before} to BFS, which this view is about.")

    def step_by_square(self, by_square: bool) -> None:
        self._refuse_in_practice()
        self.playback.by_hand = True
        if by_square != self.run.by_square:
            self.view = replace(self.view, by_square=by_square, mode=Edit)
            self.mode = Edit(self.playback)
            self.playback.switch(self.view.new_run(self.answer))

    def enter(self, mode: type[Mode]) -> None:
        """Every mode but Edit asks about BFS by layer, from a pause that is short of the answer."""
        self._refuse_in_practice()
        if isinstance(self.mode, mode):
            return
        self.mode.leave()
        if mode is not Edit:
            self._switch_to_bfs()
            self.step_by_square(False)
            self.playback.playing = False
            if self.playback.at_end:
                self.playback.jump(0)
        self.view, self.mode = replace(self.view, mode=mode, tree=False), mode(self.playback)

    def toggle(self, mode: type[Mode]) -> None:
        self.enter(Edit if isinstance(self.mode, mode) else mode)

    @property
    def shows_answer(self) -> bool:
        trusted = self.view.rival is not None or self.view.method.exact
        return self.playback.ready and self.playback.at_end and trusted

    def task(self) -> Task | None:
        """The work that the picture is waiting for, if any."""
        if not self.answer.finding.done:
            return self.answer.finding
        if code := self.view.own_code:
            if not code.checking.done:
                return code.checking
            if not code.is_presented or self.opened is not self.history.present:
                return None  # the board is about to change, or a drag is changing it
        if not self.run.preparing.done:
            return self.run.preparing
        return self.answer.extra_task() if self.shows_answer else self.run.extra_task()

    def work(self, deadline: float) -> None:
        while task := self.task():
            task.advance(deadline)
            self.playback.update()
            if not task.done:
                return
