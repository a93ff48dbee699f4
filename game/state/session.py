"""One user's work: the board, its history, and the run that follows every change to it."""

from dataclasses import replace

from game.board import RIGHT, Board
from game.search.methods import BFS, Method, TableMethod
from game.state.answer import Answer
from game.state.history import History
from game.state.lessons import View, view_of
from game.state.page import Page
from game.state.playback import Playback
from game.state.prediction import Prediction
from game.state.runs.choice import new_run, why_not_method
from game.state.runs.layer_run import LayerRun
from game.state.runs.run import Run
from game.state.scene import typical_depth
from game.state.spares import Spares
from game.state.task import Task


class Session:
    def __init__(self, page: Page) -> None:
        self.history = History(page)
        self.page = page  # ahead of the history while a stroke is under way
        self.own_page: Page | None = None  # the last one that was not a bundled lesson
        self.view = View()
        self.spares = Spares(page.board.barriers.size)
        self.answer = Answer(page.board)
        self.playback = Playback(new_run(self.answer, BFS, by_square=False))
        self._prediction: Prediction | None = None
        self._show(page, opened=True)

    @property
    def board(self) -> Board:
        return self.page.board

    @property
    def run(self) -> Run:
        return self.playback.run

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or self.page is not self.history.present

    def open(self, page: Page) -> None:
        self.commit()
        self.history.push(page)
        self._show(page, opened=True)

    def draft(self, board: Board) -> None:
        """Show a board at once. It joins the history, as one step, on `commit`."""
        base = self.history.present
        if self.page is base:
            self.playback.settle()
        if board != self.board:
            self._show(base if board is base.board else base.edited_to(board))

    def commit(self) -> None:
        base = self.history.present
        if self.page is not base and self.board == base.board:
            self._show(base)
        elif self.page is not base:
            self.history.push(self.page)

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
        page = self.history.present
        self.playback.settle()
        other_lesson = page.key != self.page.key and bool(page.lesson or self.page.lesson)
        self._show(page, opened=other_lesson)

    def _show(self, page: Page, opened: bool = False) -> None:
        """The one way that the board changes, so no picture of the old one can stay."""
        if opened and (page.lesson or self.page.document.lesson):
            self.view = view_of(page)
        depths = typical_depth(self.board), typical_depth(page.board)
        if max(depths) > 4 * min(depths):  # a speed picked for the one would not suit the other
            self.playback.chosen_speed = None
        self.page = page
        if self.spares.squares != page.board.barriers.size:
            self.spares = Spares(page.board.barriers.size)
        if page.lesson_number is None:
            self.own_page = page
        method = self.view.method
        wrong_moves = isinstance(method, TableMethod) and page.board.moves != RIGHT
        if wrong_moves or why_not_method(page.board, method):
            self.view = replace(self.view, method=BFS)
        self.answer.close()
        if opened:
            self.answer = Answer(page.board)
            self.answer.expanded = self.view.all_paths
        else:
            self.answer = self.answer.successor(page.board)
        run, self._prediction = self._new_run(), None
        if isinstance(self.run, LayerRun) and isinstance(run, LayerRun) and not opened:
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
