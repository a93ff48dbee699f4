"""How the board is being looked at: which methods run, in what steps, and in which mode."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from game.board import Board
from game.methods import BFS, Method
from game.state.answer import Answer
from game.state.modes.mode import Edit, Mode
from game.state.own_code.method import OwnMethod
from game.state.race import Race
from game.state.runs.choice import new_run, why_not_by_square
from game.state.runs.run import Run
from game.state.tree import why_no_tree

if TYPE_CHECKING:
    from game.state.own_code.code import OwnCode


@dataclass(frozen=True)
class ViewOptions:
    method: Method = BFS
    rival: Method | None = None  # runs beside `method`, in Compare
    by_square: bool = False
    mode: type[Mode] = Edit
    all_paths: bool = False
    tree: bool = False  # BFS's, beside the board

    @property
    def methods(self) -> tuple[Method, ...]:
        return (self.method, self.rival) if self.rival else (self.method,)

    @property
    def own_code(self) -> "OwnCode | None":
        """A user's solution is only ever the first method."""
        return self.method.code if isinstance(self.method, OwnMethod) else None

    def without_own_code(self) -> "ViewOptions":
        return ViewOptions() if self.own_code else self

    def new_run(self, answer: Answer) -> Run:
        if self.rival:
            return Race(answer, self.method, self.rival)
        return new_run(answer, self.method, self.by_square)

    def fitted_to(self, board: Board) -> tuple["ViewOptions", list[str]]:
        """Without whatever this board can't take, and a sentence on each thing given up."""
        view, remarks = self, []
        if view.rival and (
            reason := why_not_by_square(board)
            or view.rival.why_not(board)
            or view.method.why_not(board)
        ):
            remarks.append(f"No longer comparing with {view.rival.label}. {reason}")
            view = replace(view, rival=None)
        if reason := view.method.why_not(board):
            remarks.append(f"Showing BFS in place of {view.method.label}. {reason}")
            view = replace(view, method=BFS)
        if view.by_square and (reason := why_not_by_square(board)):
            remarks.append("Stepping by layer." if remarks else f"Stepping by layer. {reason}")
            view = replace(view, by_square=False)
        if view.tree and (reason := why_no_tree(board)):
            remarks.append(reason)
            view = replace(view, tree=False)
        return view, remarks
