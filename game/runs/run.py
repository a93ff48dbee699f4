"""A run is one method on one board, played back a position at a time.

Each position has a scene, which the board shows, and a report, which the panel shows.
`answer` is the board's true result. A run's own `path` is empty if the method found none. An exact
method always finds a best path, an approximate one may not, and a mistaken one is wrong on purpose.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from math import inf
from typing import NamedTuple

from game.board import Square, counted
from game.methods import Kind, Method, QueueMethod
from game.methods.method import why_not_recorded
from game.runs.answer import Answer
from game.runs.queues import QueueKind
from game.runs.report import Block, Comparison, Progress, Report, Sentence, Tone
from game.runs.scene import NO_SQUARES, PIECES, LegendItem, Scene, typical_depth
from game.search import UNREACHED
from game.search.paths import cost_of_path
from game.search.work import Task, Work

CORRECT_ONLY_HERE = (
    "The result is correct here, but this method's bug gives a wrong result on some other boards."
)
ALREADY_THERE = "The source is the destination, so no move is needed."


class StepSize(Enum):
    LAYER = "layer"
    SQUARE = "square"
    LINE = "line"


class RunStatus(NamedTuple):
    """How a run is doing, for the heading of its board when two are on show."""

    dequeued: int
    result: str  # empty until the run is done
    tone: Tone


class TreeNode(NamedTuple):
    """A square's place in the tree that a search builds."""

    parent: Square | None  # None for the source
    depth: int


def why_not_by_layer(method: Method) -> str:
    if isinstance(method, QueueMethod) and not method.has_layers:
        return (
            f"{method.label} does not visit the squares layer by layer, so you can't step by layer."
        )
    return ""


class Run(ABC):
    """Positions go from 0 to `last_position`. As a rule, ask nothing until `preparation` ends."""

    method: Method | None = None
    label = ""
    summary = ""
    kind = Kind.EXACT
    shows_code = False
    queue_kind: QueueKind | None = None  # if it has any, its queue gets a lane beside the board
    top_speed = inf  # in steps a second, unless the user asks for more
    is_truncated = False  # went on beyond what was recorded, so `dequeued` falls short
    is_compared = False  # one of two sides

    def __init__(self, answer: Answer, step_size: StepSize) -> None:
        self.answer = answer
        self.board = answer.board
        self.step_size = step_size
        self.step_unit = step_size.value  # what one step adds
        self.last_position = 0
        self.path = NO_SQUARES  # the one that the method itself finds
        self.typical_time = typical_depth(self.board)
        self.preparation = Task(self._prepare())

    @property
    def sides(self) -> tuple["Run", ...]:
        """Return the runs that each get a board on screen."""
        return (self,)

    @property
    def why_no_steps(self) -> str:
        """Say why it can show only its end, or nothing if it can be stepped through."""
        return ""

    @property
    def by_layer(self) -> bool:
        return self.step_size is StepSize.LAYER

    def why_not_step_by(self, size: StepSize) -> str:
        if size is StepSize.LAYER:
            return self.why_no_steps
        return self.why_no_steps or why_not_recorded(self.board)

    def status(self, position: int) -> RunStatus:
        """Return how many squares are dequeued by now and, if the run has ended, its result."""
        dequeued = self.dequeued(min(position, self.last_position))
        if position < self.last_position:
            return RunStatus(dequeued, "", Tone.PLAIN)
        if self.returned is None:  # it ran for too long
            return RunStatus(dequeued, "stopped", Tone.MISTAKE)
        if self.board.has_mud and len(self.path):
            result = f"{counted(len(self.path) - 1, 'move')}, cost {self.cost:,}"
        elif self.is_correct:
            result = self.answer.headline
        elif self.kind is Kind.APPROXIMATE and len(self.path):
            result = f"{counted(self.returned, 'move')}, not shortest"
        else:
            result = f"returns {self.returned}, wrong"
        return RunStatus(dequeued, result, Tone.ANSWER if self.is_correct else Tone.MISTAKE)

    @abstractmethod
    def _prepare(self) -> Work[None]:
        """Run the method and set `last_position`. The answer has been found by then."""

    @abstractmethod
    def scene(self, position: int) -> Scene: ...

    @abstractmethod
    def report(self, position: int) -> Report: ...

    @abstractmethod
    def dequeued(self, position: int) -> int:
        """Count the squares that have been dequeued, or filled by a DP, so far."""

    @property
    @abstractmethod
    def returned(self) -> int | None:
        """Return the distance that the method returns, or None if it was stopped."""

    @property
    def cost(self) -> int | None:
        """The cost of the method's path. It is -1 if there is none, and None if it was stopped."""
        return cost_of_path(self.board, self.path) if len(self.path) else self.returned

    @property
    def is_correct(self) -> bool:
        """Whether the method's result is as good as the answer."""
        return self.cost == self.answer.distance

    def close(self) -> None:
        self.preparation.cancel()

    def extra_task(self) -> Task | None:
        """Return any work that adds to the picture once the run is ready."""
        return None

    def report_while_preparing(self, share: float) -> Report:
        return Report("Searching…", (Progress(share),), Tone.QUIET)

    def remark_on(self, position: int, square: Square) -> str:
        """Return what to add to the name of a square that is pointed at."""
        return ""

    def caveats(self) -> tuple[Block, ...]:
        """Return what must be added to its result when it is shown beside another."""
        return ()

    def can_show_while_preparing(self, position: int) -> bool:
        """Tell whether this position has a scene and a report before `preparation` ends."""
        return False

    def time(self, position: int) -> float:
        """Return the place on the timeline, which all sizes of step have in common."""
        return position

    def ticks(self, until: int, step: int) -> dict[int, str]:
        """Return the times to mark on the timeline, with their labels."""
        return {time: f"{time:,}" for time in range(0, until + 1, step)}

    def position_at(self, time: float) -> int:
        """Return the first position at or after this place on the timeline."""
        positions = range(self.last_position + 1)
        return min(bisect_left(positions, time, key=self.time), self.last_position)

    def path_to(self, position: int, square: Square) -> list[Square]:
        """Return the path by which the search reached a square, or [] if it has not yet."""
        return []

    def tree(self, position: int) -> dict[Square, TreeNode]:
        """Return the squares that are visited by now, in that order, if the run records them."""
        return {}


RunMaker = Callable[[Answer, StepSize], Run]


class MethodRun(Run):
    """A run of one of the methods in `game/methods`."""

    method: Method

    def __init__(self, answer: Answer, method: Method, step_size: StepSize) -> None:
        super().__init__(answer, step_size)
        self.method = method.for_board(answer.board)
        self.label = self.method.label
        self.summary = self.method.summary
        self.kind = self.method.kind

    def why_not_step_by(self, size: StepSize) -> str:
        if size is StepSize.LAYER:
            return why_not_by_layer(self.method)
        return super().why_not_step_by(size)

    @property
    def cost(self) -> int | None:
        """A method that uses costs returns one itself, and is judged by that."""
        return self.returned if self.method.uses_costs else super().cost

    def _warning_blocks(self) -> tuple[Block, ...]:
        """Return the warning that a method which may miss the answer shows at every step."""
        if self.method.mistaken:
            return (Sentence(f"This method has a bug on purpose. {self.summary}", Tone.MISTAKE),)
        if self.method.ignores_mud_on(self.board):
            text = (
                "This method only counts the moves. "
                "It ignores the extra cost of moving through mud."
            )
            return (Sentence(text),)
        if not self.method.exact:
            return (Sentence(f"{self.summary} Its path is not always a shortest path."),)
        return ()

    # How a run ends.

    @property
    def _is_sure_to_match_answer(self) -> bool:
        """Whether it ends on the answer's own path, or on -1, by design and not by luck."""
        is_the_same = self.method.same_as_bfs or self.returned == UNREACHED
        return self.method.exact and self.is_correct and is_the_same

    @property
    def _shows_own_and_better_path(self) -> bool:
        return len(self.path) > 0 and not self.is_correct and not self.is_compared

    def _with_result(self, scene: Scene) -> Scene:
        """Add the method's path to its last scene. If there is a better path, show the two."""
        if self._is_sure_to_match_answer:  # then the answer draws the path, or all shortest paths
            return self.answer.added_to(scene)
        if not self._shows_own_and_better_path:
            return replace(scene, path=self.path)
        # Start from an empty scene, since this method's distances would contradict the better path.
        own = LegendItem.MISTAKEN_PATH, "This method's path"
        better = LegendItem.TRUE_PATH, f"{self.answer.path_adjective.capitalize()} path"
        return Scene(
            self.board,
            mistaken_path=self.path,
            true_path=self.answer.path,
            legend=(*PIECES, own, better),
        )

    def _worse_result_warning(self) -> str:
        """Return a warning that the result is, or could be, worse than the answer, or no text."""
        best_distance = self.answer.distance
        if best_distance in (0, UNREACHED):  # no method gets these wrong
            return ""
        if self.returned == UNREACHED:
            return "This method finds no path, but there is one."
        if self.method.ignores_mud_on(self.board):
            if self.is_correct:
                return (
                    "This method ignores the cost of mud. On this board it finds a cheapest "
                    "path, but only by luck."
                )
            return (
                "This method ignores the cost of mud. "
                f"Its path costs {self.cost:,}, but a cheapest path costs {best_distance:,}."
            )
        if self.is_correct:
            return ""
        its_size = f"costs {self.cost:,}" if self.board.has_mud else f"has {self.cost:,} moves"
        best_size = f"costs {best_distance:,}" if self.board.has_mud else f"has {best_distance:,}"
        return (
            f"This method's path {its_size}, but a {self.answer.path_adjective} path {best_size}."
        )

    def _with_result_headline(self, *blocks: Block) -> Report:
        """Return the last report: these blocks, under a headline that gives the method's result.

        An exact method's result is shown as the answer. If it is wrong, the report says only that.
        """
        was_stopped = self.returned is None  # because it ran for too long
        if self.method.exact:
            # An exact method that was stopped is only slow, and would have found the answer.
            if was_stopped or self.returned == self.answer.distance:
                return Report(self.answer.headline, blocks, Tone.ANSWER)
            bug = f"This method has a bug. The correct answer is {self.answer.distance:,}."
            headline = f"{self.label} returns {self.returned}, which is wrong"
            return Report(headline, (Sentence(bug, Tone.MISTAKE),), Tone.MISTAKE)
        if was_stopped:
            headline = f"{self.label} was stopped"
        elif self.board.has_mud and len(self.path):
            headline = f"{self.label}: cost {self.cost:,}"
        else:
            headline = f"{self.label} returns {self.returned}"
        return Report(headline, blocks, Tone.MISTAKE if self.method.mistaken else Tone.PLAIN)

    def _comparison(self, counts: tuple[int, int] | None = None) -> Comparison:
        """Return a table of this method's result beside that of BFS, or on mud of Dijkstra.

        `counts` is how many squares this method dequeued and enqueued, if that is to be compared.
        """
        answer = self.answer
        name = f"{self.label} (a mistake)" if self.method.mistaken else self.label
        was_stopped = self.cost is None  # because it ran for too long
        result = "none" if was_stopped else str(self.cost)
        # Each column is (its heading, this method's value, the correct value).
        if self.board.has_mud:
            moves = str(len(self.path) - 1) if len(self.path) else result  # "-1" or "none"
            columns = [
                ("", name, "Dijkstra"),
                ("Moves", moves, str(len(answer.path) - 1)),
                ("Cost", result, str(answer.distance)),
            ]
        else:
            columns = [("", name, "Correct BFS"), ("Result", result, str(answer.distance))]
        if counts:
            dequeued, enqueued = counts
            columns.append(("Dequeued", f"{dequeued:,}", f"{answer.dequeued:,}"))
            if not self.board.has_mud:
                by_bfs = answer.search.enqueued_before(self.board.destination)
                columns.append(("Enqueued", f"{enqueued:,}", f"{by_bfs:,}"))
        rows = tuple(zip(*columns, strict=True))
        return Comparison(rows, mistaken=self.method.mistaken or self._shows_own_and_better_path)
