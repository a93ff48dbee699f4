"""The graph view: the board is also drawn as a graph, which grows as the search goes on."""

from dataclasses import replace

from game.activities.compare.buttons import CompareButton
from game.activities.compare.graph_layout import bfs_layout, dfs_layout, why_no_graph
from game.activities.compare.graph_picture import GraphDiagram
from game.board import Board
from game.core.activity import Activity, Level
from game.core.session import Session
from game.methods import BFS, DFS
from game.runs.report import Buttons, News, Report, Sentence
from game.runs.scene import LegendItem, Scene

GRAPH_METHODS = BFS.name, DFS.name
PANEL_WIDTH = 812
USUAL_ROWS = 6  # room is left for so many from the start, whatever the depth
NOT_NEEDED = LegendItem.UNNEEDED, "Never dequeued"
NOT_WITH_MUD = (
    "The graph can't show the costs of moves, and this board has mud. Remove the mud to see the "
    "graph."
)


def graph_of(session: Session, scene: Scene) -> GraphDiagram | None:
    """Return the graph that goes with this scene, or None until the search is ready."""
    if not session.playback.is_ready:
        return None
    layout = dfs_layout(session.run) if _shows_dfs(session) else bfs_layout(session.answer)
    if session.playback.at_end:  # the rest of the graph is added to what the search needed
        return GraphDiagram(layout, scene)
    min_rows = min(USUAL_ROWS, session.board.vertices)
    return GraphDiagram(layout, scene, is_whole=False, min_rows=min_rows)


def _shows_dfs(session: Session) -> bool:
    return session.method is DFS and session.run.method is not None


def panel_width_for(board: Board) -> int:
    """Return a width at which the graph is larger than the board."""
    return 0 if why_no_graph(board) else PANEL_WIDTH


def caption_of(graph: GraphDiagram) -> str:
    """Say what the lines mean, and what is left out."""
    if not graph.layout.has_layers:
        return "This is the DFS tree. The moves that DFS did not use are not drawn."
    if not graph.is_whole:
        return "Each line is a move. Unvisited squares are not drawn."
    layout = graph.layout
    if graph.highlights_shortcuts and any(map(layout.could_be_a_shortcut, layout.edges)):
        return "Orange lines are moves that BFS did not use."
    return "Each bold line joins a square to its parent."


class Graph(Activity):
    level = Level.VIEW
    exit_action = CompareButton.HIDE_TREE

    @property
    def needs_bfs(self) -> bool:  # type: ignore[override]
        return not _shows_dfs(self.session)

    @property
    def panel_width(self) -> int:
        return panel_width_for(self.session.board)

    def why_not(self, board: Board) -> str:
        return NOT_WITH_MUD if board.has_mud and self.needs_bfs else why_no_graph(board)

    def scene(self, scene: Scene) -> Scene:
        graph = graph_of(self.session, scene)
        if graph is None or graph.visited.issuperset(graph.squares):
            return scene
        return replace(scene, legend=tuple(dict([*scene.legend, NOT_NEEDED]).items()))

    def report(self, report: Report) -> Report:
        """Keep the run's first sentence, and give the rest of the panel to the graph."""
        graph = graph_of(self.session, self.session.scene())
        if graph is None:
            return report
        sentences = [block for block in report.blocks if isinstance(block, Sentence)]
        text = next((sentence.text for sentence in sentences if not sentence.is_hint), "")
        # At the end it is the verdict, which a lesson's explanation may replace.
        opening = Sentence(text) if graph.is_whole else News(text)
        return replace(report, blocks=(opening, graph, Buttons(caption_of(graph), ())))
