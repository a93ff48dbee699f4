"""The graph view: the board hangs by its source, and grows as the search goes."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache

from game.activities.compare.buttons import CompareButton
from game.activities.compare.hanging import hanging_of, why_not_hang
from game.activities.compare.hanging_picture import HungBoard
from game.board import Board
from game.core.activity import Activity, Level
from game.core.session import Session
from game.methods import BFS
from game.runs.report import Buttons, News, Report, Sentence
from game.runs.run import Run
from game.runs.scene import LegendItem, Scene

WIDE_PANEL = 812
NARROW_PANEL = 680
FEW_SQUARES = 20
USUAL_ROWS = 6  # room is left for so many from the start, whatever the depth
NOT_NEEDED = LegendItem.UNNEEDED, "Not needed"


def graph_on_show(session: Session) -> HungBoard | None:
    """Return the graph of the search as it stands, if that is a BFS which can be drawn so."""
    playback = session.playback
    is_bfs = session.methods == (BFS,) and session.activity.edits_board
    if not (playback.ready and is_bfs) or why_not_hang(session.board):
        return None
    return _graph_at(session.run, playback.position, session.answer.scene_key)


@lru_cache(maxsize=1)
def _graph_at(run: Run, position: int, scene_key: Hashable) -> HungBoard:
    """Return the same object until `scene_key` changes, so that views can cache by it."""
    hanging = hanging_of(run.answer)
    scene = run.scene(position)
    if position == run.last:  # the rest of the graph joins what the search needed
        return HungBoard(hanging, scene, hanging.rows)
    so_far = HungBoard(hanging, scene, rows=1, is_whole=False)
    usual_rows = min(USUAL_ROWS, len(hanging.places))
    rows_reached = 1 + max(map(hanging.row_of, so_far.squares), default=0)
    return replace(so_far, rows=max(usual_rows, rows_reached))


def panel_width_for(board: Board) -> int:
    """The graph is the large thing, and the board the small one."""
    if why_not_hang(board):
        return 0
    return NARROW_PANEL if board.barriers.size <= FEW_SQUARES else WIDE_PANEL


def key_to(graph: HungBoard) -> str:
    """Say what the strings are, and what is left out."""
    pointing = ", the way that it points" if graph.hanging.is_one_way else ""
    if not graph.is_whole:
        return f"A line is a move{pointing}. Unfound squares are left out."
    if graph.shows_an_example:
        return f"A line is a move{pointing}. Arrows leave the ringed square."
    if graph.stresses_strings:
        return f"A line is a move{pointing}. None skips a layer going down."
    return f"A line is a move{pointing}. The darker ones found a square."


class Graph(Activity):
    level = Level.VIEW
    needs_bfs = True
    way_out = CompareButton.HIDE_TREE

    @property
    def panel_width(self) -> int:
        return panel_width_for(self.session.board)

    def why_not(self, board: Board) -> str:
        return why_not_hang(board)

    def scene(self, scene: Scene) -> Scene:
        graph = graph_on_show(self.session)
        if graph is None or all(map(graph.is_reached, graph.squares)):
            return scene
        return replace(scene, legend=tuple(dict([*scene.legend, NOT_NEEDED]).items()))

    def report(self, report: Report) -> Report:
        graph = graph_on_show(self.session)
        if graph is None:
            return report
        sentences = [b.text for b in report.blocks if isinstance(b, Sentence) and not b.is_hint]
        # The last sentence is the verdict, which a lesson's explanation may replace.
        opening = Sentence(sentences[0]) if graph.is_whole else News(sentences[0])
        return replace(report, blocks=(opening, graph, Buttons(key_to(graph), ())))
