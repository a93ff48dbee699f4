"""The argument that no path is shorter, played like a search. Then the user tries to beat it."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from game.activities.compare.argument import Point, argument, example_of
from game.activities.compare.buttons import CompareButton
from game.activities.compare.graph import key_to, panel_width_for
from game.activities.compare.hanging import hanging_of, why_not_hang
from game.activities.compare.hanging_picture import HungBoard
from game.board import Square, counted, name_of
from game.core.activity import Activity, Level
from game.methods import BFS, Kind
from game.picture.choices import NO_DIGIT, Choices
from game.runs.answer import Answer
from game.runs.report import Block, Buttons, News, Report, Tone, aside
from game.runs.run import Run, RunMaker, StepSize
from game.runs.scene import (
    LAYERS,
    Arrow,
    Ink,
    Mark,
    MovedPiece,
    Numbers,
    Scene,
    Tag,
    arrows_between,
)
from game.search.work import Work

STEPS_A_SECOND = 0.5
MOST_LAYERS_LISTED = 11
MOST_MOVES_TO_BEAT = 500  # drawn as arrows; the rest are far out of sight
BUTTONS = CompareButton.NEXT_POINT, CompareButton.TAKE_ROUTE_BACK, CompareButton.NEW_ROUTE
WASTED = Tag("wasted", Tone.MISTAKE)


class ProofRun(Run):
    """Each position is a step of the argument."""

    method = BFS
    label = "BFS"
    kind = Kind.APPROXIMATE  # its end is no answer to look into
    top_speed = STEPS_A_SECOND

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer, StepSize.LAYER)
        self.unit = "step"
        self.hangs = not why_not_hang(self.board)

    def _prepare(self) -> Work[None]:
        search = self.answer.search
        yield from search.spread()
        self.layers = search.distances[:]  # a new view, since they have grown
        self._numbers = Numbers(self.layers, self.layers, search.depth, new=0)
        self.example = example_of(self.board, search)
        self.steps = argument(self.board, self.answer.distance, self.example, self.hangs)
        self.last = len(self.steps) - 1
        self.typical_time = self.last

    def why_not_step_by(self, size: StepSize) -> str:
        return "" if size is StepSize.LAYER else "The proof has steps of its own."

    @property
    def says(self) -> int:
        return self.answer.distance

    def taken(self, position: int) -> int:
        return self.answer.taken

    def ticks(self, until: int, step: int) -> dict[int, str]:
        return dict.fromkeys(range(until + 1), "")  # numbers would be read as layers

    def focus(self, position: int) -> Square:
        """Return the square that a step is about, which a large board must zoom in on."""
        point = self.steps[position].point
        if self.example and point in (Point.NEW_NEIGHBOURS, Point.OLD_NEIGHBOURS, Point.EVERY_MOVE):
            return self.example.square
        if point in (Point.AT_LEAST, Point.PARENTS, Point.OUT_OF_REACH):
            return self.board.destination
        return self.board.source

    def scene(self, position: int) -> Scene:
        scene = Scene(self.board, self._numbers, legend=LAYERS)
        point = self.steps[position].point
        if point is Point.CLAIM and self.says >= 0:  # BFS has not yet run on past the flag
            return replace(scene, numbers=Numbers(self.layers, self.layers, self.says, new=0))
        if point is Point.PARENTS:
            return replace(scene, path=self.answer.path)
        if point in (Point.AT_LEAST, Point.OUT_OF_REACH):
            return replace(scene, marks={self.board.destination: Mark.CURRENT})
        if self.example and point is Point.NEW_NEIGHBOURS:
            return self._with_moves(scene, self.example.new, Ink.MOVE, Tag("new", Tone.GOOD))
        if self.example and point is Point.OLD_NEIGHBOURS:
            return self._with_moves(scene, self.example.old, Ink.PARENT, Tag("old"))
        return scene

    def _with_moves(self, scene: Scene, targets: tuple[Square, ...], ink: Ink, tag: Tag) -> Scene:
        assert self.example
        arrows = [Arrow(self.example.square, target, ink) for target in targets]
        return replace(
            scene,
            arrows=lambda region: arrows,
            marks={self.example.square: Mark.CURRENT},
            tags=dict.fromkeys(targets, tag),
        )

    def report(self, position: int) -> Report:
        step = self.steps[position]
        report = Report(step.headline, (News(step.sentence, least_lines=2),))
        if step.point is Point.CHALLENGE:  # nobody can click on paper, so it has the whole argument
            return replace(report, on_paper=tuple(each.sentence for each in self.steps[1:-1]))
        return report


@lru_cache(maxsize=1)
def _hung(run: ProofRun, position: int, scene: Scene) -> HungBoard:
    """Return the same object for the same scene, so that views can cache by it."""
    hanging = hanging_of(run.answer)
    point = run.steps[position].point
    counts_drops = point in (Point.AT_LEAST, Point.PARENTS)
    return HungBoard(
        hanging,
        scene,
        hanging.rows,
        is_lifted=point is not Point.CLAIM,
        stresses_strings=point is Point.EVERY_MOVE,
        shows_an_example=point in (Point.NEW_NEIGHBOURS, Point.OLD_NEIGHBOURS),
        counted_drops=run.answer.distance if counts_drops else 0,
    )


class Proof(Activity):
    """At the argument's end, clicks draw a route, and Undo takes its moves back."""

    level = Level.VIEW
    needs_bfs = True
    changes_run = True
    edits_board = False
    way_out = CompareButton.CLOSE_PROOF

    @property
    def panel_width(self) -> int:
        return panel_width_for(self.session.board)

    def runs(self, below: RunMaker) -> RunMaker:
        return lambda answer, step_size: ProofRun(answer)

    def begin(self) -> None:
        self.route: tuple[Square, ...] = (self.session.board.source,)
        self._came_from: Square | None = None

    @property
    def run(self) -> ProofRun:
        assert isinstance(self.session.run, ProofRun)
        return self.session.run

    @property
    def _is_drawing(self) -> bool:
        return self.playback.ready and self.playback.at_end

    @property
    def _has_arrived(self) -> bool:
        return len(self.route) > 1 and self.route[-1] == self.session.board.destination

    @property
    def piece(self) -> Square | None:
        if not self.playback.ready:
            return None
        return self.route[-1] if self._is_drawing else self.run.focus(self.playback.position)

    @property
    def scene_key(self) -> Hashable:
        return self.route, self._came_from

    # Drawing a route.

    def _choices(self) -> list[Square]:
        board = self.session.board
        if self._has_arrived:
            return []
        return list(filter(board.is_open, board.moves.targets(self.route[-1])))

    def press(self, square: Square) -> str:
        here = self.route[-1]
        if not self._is_drawing:
            return "Step to the end of the proof, and then you can draw a route."
        if self._has_arrived:
            return "This route has reached the flag. Take a move back, or start again."
        if square not in self._choices():
            return f"No move goes from {name_of(here)} to {name_of(square)}. Click a ring."
        self._go((*self.route, square))
        return ""

    def _go(self, route: tuple[Square, ...]) -> None:
        self._came_from = self.route[-1]
        self.route = route
        self.playback.animate()

    @property
    def why_not_undo(self) -> str:
        return "" if self._is_drawing and len(self.route) > 1 else "No move to take back."

    def undo(self) -> None:
        self._go(self.route[:-1])

    why_not_redo = "Click a ring to make the move again."

    def is_wasted(self, start: Square, end: Square) -> bool:
        return bool(self.run.layers[end] <= self.run.layers[start])

    # What is on show.

    def scene(self, scene: Scene) -> Scene:
        if not self._is_drawing:
            return scene
        arrows = self._arrows()
        return replace(
            scene,
            arrows=lambda region: arrows,
            arrows_are_new=False,
            tags={arrow.end: WASTED for arrow in arrows if arrow.ink is Ink.MISTAKE},
            piece=MovedPiece(self.route[-1], self._came_from),
            overlays=(Choices(dict.fromkeys(self._choices(), NO_DIGIT)),),
        )

    def _arrows(self) -> list[Arrow]:
        """Return the route's moves, the wasted on top. Until it starts, show the one to beat."""
        if len(self.route) == 1:
            path = self.session.answer.path[:MOST_MOVES_TO_BEAT]
            return arrows_between(path[:-1], path[1:], Ink.TRUE_PATH)
        useful = []
        wasted = []
        for start, end in pairwise(self.route):
            if self.is_wasted(start, end):
                wasted.append(Arrow(start, end, Ink.MISTAKE))
            else:
                useful.append(Arrow(start, end, Ink.PATH))
        return useful + wasted

    def report(self, report: Report) -> Report:
        if self._is_drawing and len(self.route) > 1:
            news = News(self._on_the_route(), least_lines=2)
            report = Report(f"Your route: {counted(len(self.route) - 1, 'move')}", (news,))
        blocks: list[Block] = [*report.blocks]
        key = ""
        if self.run.hangs:
            hung = _hung(self.run, self.playback.position, self.session.scene())
            blocks.append(hung)
            key = key_to(hung) if hung.is_lifted else ""
        blocks.append(Buttons(key, BUTTONS))
        if not self.run.hangs:  # then there is room for the argument so far, the latest first
            earlier = self.run.steps[1 : self.playback.position]
            blocks += [aside(step.sentence) for step in reversed(earlier)]
        return replace(report, blocks=tuple(blocks))

    def _on_the_route(self) -> str:
        layers = [f"{self.run.layers[square]:,}" for square in self.route]
        if len(layers) > MOST_LAYERS_LISTED:
            layers = ["…", *layers[-MOST_LAYERS_LISTED:]]
        through = f"Layers {' → '.join(layers)}."
        distance = self.run.says
        if distance < 0:
            return (
                f"{through} Every move lands on a square that has a layer, and the flag has none."
            )
        wasted = sum(self.is_wasted(start, end) for start, end in pairwise(self.route))
        if wasted:
            verdict = f"Wasted: {counted(wasted, 'move')} that did not reach the next layer."
            return f"{through} {verdict} The flag still takes {distance:,} that do."
        if self._has_arrived:
            return f"{through} Every move gained a layer, so it ties with BFS. None can do more."
        return f"{through} So far each move has gained a layer. The flag is in layer {distance:,}."
