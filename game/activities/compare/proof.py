"""The proof that no path is shorter, played like a search. Then the user tries to beat it.

The example is the square whose neighbours the proof looks at. The user's path begins as the source
alone. One of its moves is wasted if it does not lead to the next layer.
"""

from dataclasses import replace
from itertools import pairwise

from game.activities.compare.argument import Topic, example_of, proof_steps
from game.activities.compare.buttons import CompareButton
from game.activities.compare.graph import caption_of, panel_width_for
from game.activities.compare.graph_layout import bfs_layout, why_no_graph
from game.activities.compare.graph_picture import GraphDiagram
from game.board import Board, Square, counted, name_of
from game.core.activity import Activity, Level
from game.methods import BFS, Kind
from game.picture.choices import NO_DIGIT, Choices
from game.runs.answer import Answer
from game.runs.report import Block, Buttons, News, Report, Sentence, Tone, aside
from game.runs.run import Run, RunMaker, StepSize
from game.runs.scene import (
    LAYERS,
    Arrow,
    ArrowKind,
    Mark,
    MovedPiece,
    Numbers,
    Scene,
    Tag,
    arrows_between,
)
from game.search import UNREACHED
from game.search.work import Work

STEPS_A_SECOND = 0.5
MAX_LAYERS_LISTED = 11
MAX_MOVES_DRAWN = 500  # of one path; the rest are far out of sight
BUTTONS = CompareButton.NEXT_POINT, CompareButton.TAKE_MOVE_BACK, CompareButton.NEW_PATH
WASTED = Tag("wasted", Tone.MISTAKE)
HOW_TO_DRAW = "To draw a path of your own, click the squares that have rings."
NOT_WITH_MUD = (
    "The proof works only if every move has the same cost, but this board has mud. Remove the "
    "mud to see the proof."
)


class ProofRun(Run):
    """Each position is a step of the proof."""

    method = BFS
    label = "BFS"
    kind = Kind.APPROXIMATE  # so that its end is not taken for an answer to look into
    top_speed = STEPS_A_SECOND

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer, StepSize.LAYER)
        self.step_unit = "step"
        self.has_graph = not why_no_graph(self.board)

    def _prepare(self) -> Work[None]:
        search = self.answer.search
        yield from search.spread()
        self.layers = search.distances[:]  # a new view, since they have grown
        self._numbers = Numbers(self.layers, self.layers, search.depth, step_duration=0)
        self.example = example_of(self.board, search)
        self.steps = proof_steps(self.board, self.answer.distance, self.example, self.has_graph)
        self.last_position = len(self.steps) - 1
        self.typical_time = self.last_position

    def why_not_step_by(self, size: StepSize) -> str:
        return (
            ""
            if size is StepSize.LAYER
            else "You can't choose Layer, Square or Code line during the proof."
        )

    @property
    def returned(self) -> int:
        return self.answer.distance

    def dequeued(self, position: int) -> int:
        return self.answer.dequeued

    def ticks(self, until: int, step: int) -> dict[int, str]:
        return dict.fromkeys(range(until + 1), "")  # numbers would be read as layers

    def path_to(self, position: int, square: Square) -> list[Square]:
        if not self._numbers_at(position).shows(square):
            return []
        return self.answer.search.path_to(square)

    def focus(self, position: int) -> Square:
        """Return the square that a step is about, which a large board must zoom in on."""
        topic = self.steps[position].topic
        about_the_example = Topic.UNVISITED_NEIGHBOURS, Topic.VISITED_NEIGHBOURS, Topic.EVERY_MOVE
        if self.example and topic in about_the_example:
            return self.example.square
        if topic in (Topic.AT_LEAST, Topic.PARENTS, Topic.OUT_OF_REACH):
            return self.board.destination
        return self.board.source

    def _numbers_at(self, position: int) -> Numbers:
        """At the first step, BFS has not yet run on past the destination."""
        if position == 0 and self.returned >= 0:
            return replace(self._numbers, now=self.returned)
        return self._numbers

    def scene(self, position: int) -> Scene:
        """Return the board's layers, with a highlight on what this step of the proof is about."""
        scene = Scene(self.board, self._numbers_at(position), legend=LAYERS)
        topic = self.steps[position].topic
        if topic in (Topic.CLAIM, Topic.PARENTS):  # Show the path that BFS found.
            return replace(scene, path=self.answer.path)
        if topic in (Topic.AT_LEAST, Topic.OUT_OF_REACH):  # Put a ring on the destination.
            return replace(scene, marks={self.board.destination: Mark.CURRENT})
        if self.example and topic is Topic.UNVISITED_NEIGHBOURS:
            tag = Tag("enqueued", Tone.GOOD)
            return self._with_arrows_from_example(scene, self.example.unvisited, tag)
        if self.example and topic is Topic.VISITED_NEIGHBOURS:
            return self._with_arrows_from_example(scene, self.example.visited, Tag("visited"))
        return scene

    def _with_arrows_from_example(self, scene: Scene, ends: tuple[Square, ...], tag: Tag) -> Scene:
        assert self.example
        arrows = [Arrow(self.example.square, end) for end in ends]
        return replace(
            scene,
            arrows_in=lambda region: arrows,
            marks={self.example.square: Mark.CURRENT},
            tags=dict.fromkeys(ends, tag),
        )

    def report(self, position: int) -> Report:
        step = self.steps[position]
        report = Report(step.headline, (News(step.sentence, min_lines=2),))
        if position == self.last_position:  # a figure of the last step has the whole proof
            return replace(report, on_paper=tuple(each.sentence for each in self.steps[1:]))
        return report


class Proof(Activity):
    """Shows the proof. At its last step, clicks draw a path, and Undo takes the moves back."""

    level = Level.VIEW
    needs_bfs = True
    changes_run = True
    edits_board = False  # until a tool is picked, and then until the next step or Undo
    exit_action = CompareButton.CLOSE_PROOF

    @property
    def panel_width(self) -> int:
        return panel_width_for(self.session.board)

    def why_not(self, board: Board) -> str:
        return NOT_WITH_MUD if board.has_mud else ""

    def runs(self, below: RunMaker) -> RunMaker:
        return lambda answer, step_size: ProofRun(answer)

    def begin(self) -> None:
        self.path: tuple[Square, ...] = (self.session.board.source,)
        self._came_from: Square | None = None

    @property
    def run(self) -> ProofRun:
        assert isinstance(self.session.run, ProofRun)
        return self.session.run

    @property
    def _user_may_draw(self) -> bool:
        return self.playback.is_ready and self.playback.at_end and not self.edits_board

    @property
    def _is_at_destination(self) -> bool:
        return self.path[-1] == self.session.board.destination

    @property
    def piece(self) -> Square | None:
        if self.edits_board or not self.playback.is_ready:
            return None
        return self.path[-1] if self._user_may_draw else self.run.focus(self.playback.position)

    # Editing the board without leaving the proof.

    def give_way_to_tool(self) -> None:
        self.edits_board = True

    def step_forward(self) -> None:
        self.edits_board = False
        super().step_forward()

    def step_back(self) -> bool:
        self.edits_board = False
        return super().step_back()

    @property
    def why_not_undo(self) -> str:
        return "" if self.user_has_moved else super().why_not_undo

    def undo(self) -> None:
        if self.user_has_moved:
            self._go(self.path[:-1])
        else:
            self.edits_board = False
            super().undo()

    # Drawing a path.

    @property
    def user_has_moved(self) -> bool:
        return self._user_may_draw and len(self.path) > 1

    def _legal_moves(self) -> list[Square]:
        board = self.session.board
        if self._is_at_destination:
            return []
        return list(filter(board.is_open, board.moves.targets(self.path[-1])))

    def press(self, square: Square) -> str:
        if not self._user_may_draw:
            return "You can draw a path after the last step of the proof. Press Next to continue."
        if self._is_at_destination:
            return "This path has reached the destination."
        if square not in self._legal_moves():
            return f"No legal move goes from {name_of(self.path[-1])} to {name_of(square)}."
        self._go((*self.path, square))
        return ""

    def _go(self, path: tuple[Square, ...]) -> None:
        self._came_from = self.path[-1]
        self.path = path
        self.playback.animate()

    def _is_wasted(self, start: Square, end: Square) -> bool:
        return bool(self.run.layers[end] <= self.run.layers[start])

    # What is on show.

    def scene(self, scene: Scene) -> Scene:
        if not self._user_may_draw:
            return scene
        arrows = self._arrows()
        return replace(
            scene,
            arrows_in=lambda region: arrows,
            arrows_are_new=False,
            tags={arrow.end: WASTED for arrow in arrows if arrow.kind is ArrowKind.MISTAKE},
            piece=MovedPiece(self.path[-1], self._came_from),
            overlays=(Choices(dict.fromkeys(self._legal_moves(), NO_DIGIT)),),
        )

    def _arrows(self) -> list[Arrow]:
        """Return an arrow for each of the user's moves, or BFS's path if the user has made none."""
        if len(self.path) == 1:  # only the source
            path = self.session.answer.path[:MAX_MOVES_DRAWN]
            return arrows_between(path[:-1], path[1:], ArrowKind.TRUE_PATH)
        useful = []
        wasted = []
        for start, end in pairwise(self.path):
            if self._is_wasted(start, end):
                wasted.append(Arrow(start, end, ArrowKind.MISTAKE))
            else:
                useful.append(Arrow(start, end, ArrowKind.PATH))
        return useful + wasted  # the wasted moves come last, so that they are drawn on top

    def report(self, report: Report) -> Report:
        """Add the graph and the buttons to the panel's report on this step of the proof.

        Once the user has made a move, a comment on their path replaces the step's text.
        """
        position = self.playback.position
        if self.user_has_moved:
            news = News(self._comment_on_path(), min_lines=2)
            report = Report(f"Your path: {counted(len(self.path) - 1, 'move')}", (news,))
        elif self._user_may_draw and self._legal_moves():
            report = replace(report, blocks=(*report.blocks, Sentence(HOW_TO_DRAW, is_hint=True)))

        blocks: list[Block] = [*report.blocks]
        if self.run.has_graph:
            graph = self._graph()
            caption = caption_of(graph) if graph.shows_nodes else ""
            blocks += [graph, Buttons(caption, BUTTONS)]
        else:  # use the graph's room for the proof so far, with the latest step first
            earlier_steps = self.run.steps[1:position]  # step 0 only asks the question
            blocks.append(Buttons("", BUTTONS))  # "" means no caption
            blocks += [aside(step.sentence) for step in reversed(earlier_steps)]
        return replace(report, blocks=tuple(blocks))

    def _graph(self) -> GraphDiagram:
        topic = self.run.steps[self.playback.position].topic
        return GraphDiagram(
            bfs_layout(self.session.answer),
            self.session.scene(),
            shows_nodes=topic is not Topic.CLAIM,
            highlights_shortcuts=True,
            counted_moves=self.run.returned if topic in (Topic.AT_LEAST, Topic.PARENTS) else 0,
        )

    def _comment_on_path(self) -> str:
        """Return sentences that list the layers of the user's path and say how good it is."""
        layers = [f"{self.run.layers[square]:,}" for square in self.path]
        if len(layers) > MAX_LAYERS_LISTED:
            layers = ["…", *layers[-MAX_LAYERS_LISTED:]]
        wasted = sum(self._is_wasted(start, end) for start, end in pairwise(self.path))
        distance = self.session.answer.distance
        if distance == UNREACHED:
            comment = (
                "You can move only to squares that BFS visited. BFS never visited the "
                "destination, so you can't reach it."
            )
        elif wasted:
            comment = f"In your path, {counted(wasted, 'move')} did not advance to the next layer."
        elif self._is_at_destination:
            comment = "Every move advanced one layer, so this is a shortest path."
        else:
            comment = f"The destination is in layer {distance:,}."
        return f"Your path goes through the layers {' → '.join(layers)}. {comment}"
