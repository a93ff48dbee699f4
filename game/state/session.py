"""One user's work: the board, its history, and the run that follows every change to it."""

from dataclasses import replace

from game.board import RIGHT, Board
from game.search.methods import BFS, Method, TableMethod
from game.state.answer import Answer
from game.state.history import History
from game.state.lessons import ViewOptions, view_of
from game.state.open_board import OpenBoard
from game.state.playback import Playback
from game.state.prediction import Prediction
from game.state.runs.choice import new_run, why_not_method
from game.state.runs.layer_run import LayerRun
from game.state.runs.run import Run
from game.state.scene import typical_depth
from game.state.task import Task


class Session:
    def __init__(self, opened: OpenBoard) -> None:
        self.history = History(opened)
        self.opened = opened  # ahead of the history while a stroke is under way
        self.own_board: OpenBoard | None = None  # the last one that was not a bundled lesson
        self.view = ViewOptions()
        self.answer = Answer(opened.board)
        self.playback = Playback(new_run(self.answer, BFS, by_square=False))
        self._prediction: Prediction | None = None
        self._show(opened, newly_opened=True)

    @property
    def board(self) -> Board:
        return self.opened.board

    @property
    def run(self) -> Run:
        return self.playback.run

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or self.opened is not self.history.present

    def open(self, opened: OpenBoard) -> None:
        self.commit()
        self.history.push(opened)
        self._show(opened, newly_opened=True)

    def draft(self, board: Board) -> None:
        """Show a board at once. It joins the history, as one step, on `commit`."""
        base = self.history.present
        if self.opened is base:
            self.playback.hold_end()
        if board != self.board:
            self._show(base if board is base.board else base.edited_to(board))

    def commit(self) -> None:
        base = self.history.present
        if self.opened is not base and self.board == base.board:
            self._show(base)
        elif self.opened is not base:
            self.history.push(self.opened)

    def edit(self, board: Board) -> None:
        self.draft(board)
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
        if newly_opened and (opened.lesson or self.opened.document.lesson):
            self.view = view_of(opened)
        depths = typical_depth(self.board), typical_depth(opened.board)
        if max(depths) > 4 * min(depths):  # a speed picked for the one would not suit the other
            self.playback.chosen_speed = None
        self.opened = opened
        if opened.lesson_number is None:
            self.own_board = opened
        method = self.view.method
        wrong_moves = isinstance(method, TableMethod) and opened.board.moves != RIGHT
        if wrong_moves or why_not_method(opened.board, method):
            self.view = replace(self.view, method=BFS)
        self.answer.close()
        if newly_opened:
            self.answer = Answer(opened.board)
            self.answer.expanded = self.view.all_paths
        else:
            self.answer = self.answer.successor(opened.board)
        run, self._prediction = self._new_run(), None
        if isinstance(self.run, LayerRun) and isinstance(run, LayerRun) and not newly_opened:
            self.playback.carry_over(run)
        else:
            self.playback.restart(run)

    def _new_run(self) -> Run:
        return new_run(self.answer, self.view.method, self.view.by_square)

    def choose_method(self, method: Method) -> None:
        self.view = replace(self.view, method=method, predicting=False)
        if isinstance(method, TableMethod):
            self.edit(replace(self.board, moves=RIGHT))
        self.playback.restart(self._new_run())

    def step_by_square(self, by_square: bool) -> None:
        if by_square != self.run.by_square:
            self.view = replace(self.view, by_square=by_square, predicting=False)
            self.playback.switch(self._new_run())

    def toggle_predicting(self) -> None:
        predicting = not self.view.predicting
        if predicting:
            if self.view.method is not BFS:
                self.view = replace(self.view, by_square=False)
                self.choose_method(BFS)
            self.step_by_square(False)
            self.playback.playing = False
            if self.playback.at_end:
                self.playback.jump(0)
        elif self.prediction and self.prediction.checked:  # that layer has been seen by now
            self.playback.step(1)
        self.view, self._prediction = replace(self.view, predicting=predicting), None

    @property
    def prediction(self) -> Prediction | None:
        """The guess at the layer after the one on show. Moving to another layer drops it."""
        playback = self.playback
        if not self.view.predicting or not playback.ready or playback.at_end:
            self._prediction = None
        elif self._prediction is None or self._prediction.depth != playback.position:
            self._prediction = Prediction(self.answer, playback.position)
        return self._prediction

    @property
    def shows_answer(self) -> bool:
        return self.playback.ready and self.playback.at_end and not self.view.method.mistaken

    def task(self) -> Task | None:
        """The work that the picture is waiting for, if any."""
        for task in (self.answer.finding, self.run.preparing):
            if not task.done:
                return task
        return self.answer.extra_task() if self.shows_answer else None

    def work(self, deadline: float) -> None:
        while task := self.task():
            task.advance(deadline)
            self.playback.update()
            if not task.done:
                return
