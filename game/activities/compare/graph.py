"""The graph view, in which BFS's tree takes the place of the chart, the queue and the code."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from game.activities.compare.tree import Tree, tree_of, why_no_tree
from game.activities.compare.tree_picture import TreePicture
from game.board import Board, Square
from game.core.activity import Activity, Level
from game.core.report import Buttons, Report, Sentence
from game.core.run import Run
from game.core.session import Session
from game.methods import BFS
from game.picture.board import Diagram
from game.picture.shapes import Area, Shape
from game.picture.style import Style


@dataclass(frozen=True)
class TreeBlock(Diagram):
    tree: Tree

    def shapes(self, style: Style, area: Area) -> Iterable[Shape]:
        return TreePicture(style, area, self.tree).shapes()


def tree_on_show(session: Session) -> Tree | None:
    """Return BFS's tree as it stands, if that is what is running and the board is small enough."""
    playback = session.playback
    is_bfs = session.methods == (BFS,) and session.activity.edits_board
    if not (playback.ready and is_bfs) or why_no_tree(session.board):
        return None
    return _tree_at(session.run, playback.position, session.answer.look)


@lru_cache(maxsize=1)
def _tree_at(run: Run, position: int, look: Hashable) -> Tree:
    """Return the same object until `look` changes, so that views can cache by it."""
    return tree_of(run.answer, run.scene(position), at_end=position == run.last)


class Graph(Activity):
    level = Level.VIEW
    needs_bfs = True
    way_out = "hide_tree"
    panel_width = 812  # The graph is the large thing, and the board the small one.

    def why_not(self, board: Board) -> str:
        return why_no_tree(board)

    def way_to(self, square: Square, side: int) -> list[Square]:
        tree = tree_on_show(self.session)
        return tree.way_to(square) if tree else []

    def report(self, report: Report) -> Report:
        if not (tree := tree_on_show(self.session)):
            return report
        news = [b for b in report.blocks if isinstance(b, Sentence) and not b.is_hint][:1]
        caption = Buttons("A node is a square, and a line is a move", (), optional=True)
        blocks = *(replace(b, optional=True) for b in news), TreeBlock(tree), caption
        return replace(report, blocks=blocks)
