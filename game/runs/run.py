"""A run is one method on one board, with a scene and a report for each position."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from math import inf
from typing import NamedTuple

from game.board import Square
from game.methods import Kind, Method, QueueMethod
from game.methods.method import why_not_recorded
from game.runs.answer import Answer
from game.runs.queues import Ends
from game.runs.report import Block, Comparison, Progress, Report, Sentence, Tone, answer_headline
from game.runs.scene import Scene, typical_depth
from game.search.work import Task, Work

LUCKY = "It is right here only by luck."
ALREADY_THERE = "The source is the destination, so no move is needed."


class StepSize(Enum):
    LAYER = "layer"
    SQUARE = "square"
    LINE = "line"


class Standing(NamedTuple):
    """How a run is doing, for the heading of its board when two are on show."""

    taken: int
    result: str  # empty until the run is done
    tone: Tone


def why_not_by_layer(method: Method) -> str:
    if isinstance(method, QueueMethod) and not method.has_layers:
        return f"{method.label} has no layers: it doesn't take squares in order of distance."
    return ""


class Run(ABC):
    """Positions go from 0 to `last`. As a rule nothing may be asked before `preparing` is done."""

    method: Method | None = None
    label = ""
    summary = ""
    kind = Kind.EXACT
    shows_code = False
    lane_ends: Ends | None = None  # if it has any, its queue gets a lane beside the board
    top_speed = inf  # in steps a second, unless the user asks for more
    is_cut = False  # went on beyond what was recorded, so `taken` falls short
    is_compared = False  # one of two sides

    def __init__(self, answer: Answer, step_size: StepSize) -> None:
        self.answer = answer
        self.board = answer.board
        self.step_size = step_size
        self.unit = step_size.value  # what one step adds
        self.last = 0
        self.typical_time = typical_depth(self.board)
        self.preparing = Task(self._prepare())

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

    def standing(self, position: int) -> Standing:
        taken = self.taken(min(position, self.last))
        if position < self.last:
            return Standing(taken, "", Tone.PLAIN)
        if self.says is None:
            return Standing(taken, "stopped", Tone.MISTAKE)
        if self.says != self.answer.distance:
            return Standing(taken, f"says {self.says}, wrong", Tone.MISTAKE)
        return Standing(taken, answer_headline(self.says), Tone.ANSWER)

    @abstractmethod
    def _prepare(self) -> Work[None]:
        """Run the method and set `last`. The answer has been found by then."""

    @abstractmethod
    def scene(self, position: int) -> Scene: ...

    @abstractmethod
    def report(self, position: int) -> Report: ...

    @abstractmethod
    def taken(self, position: int) -> int:
        """Count the squares that have been dequeued, or the cells filled, so far."""

    @property
    @abstractmethod
    def says(self) -> int | None:
        """Return what the method answers, or None if it was stopped."""

    def close(self) -> None:
        self.preparing.cancel()

    def extra_task(self) -> Task | None:
        """Return any work that adds to the picture once the run is ready."""
        return None

    @property
    def scene_key(self) -> Hashable:
        """Return a value that changes whenever `scene` would, at the same position."""
        return None

    def report_while_preparing(self, share: float) -> Report:
        return Report("Searching…", (Progress(share),), Tone.QUIET)

    def remark_on(self, position: int, square: Square) -> str:
        """Return what to add to the name of a square that is pointed at."""
        return ""

    def caveats(self) -> tuple[Block, ...]:
        """Return what must be added to its result when it is shown beside another."""
        return ()

    def shows_early(self, position: int) -> bool:
        """Tell whether this position has a scene and a report before `preparing` is done."""
        return False

    def time(self, position: int) -> float:
        """Return the place on the timeline, which all sizes of step have in common."""
        return position

    def ticks(self, until: int, step: int) -> dict[int, str]:
        """Return the times to mark on the timeline, with their labels."""
        return {time: f"{time:,}" for time in range(0, until + 1, step)}

    def position_at(self, time: float) -> int:
        """Return the first position at or after this place on the timeline."""
        positions = range(self.last + 1)
        return min(bisect_left(positions, time, key=self.time), self.last)

    def lineage(self, position: int, square: Square) -> list[Square]:
        """Return the path by which the search reached a square, or [] if it has not yet."""
        return []


RunMaker = Callable[[Answer, StepSize], Run]


class MethodRun(Run):
    """A run of one of the catalogue's methods."""

    method: Method

    def __init__(self, answer: Answer, method: Method, step_size: StepSize) -> None:
        super().__init__(answer, step_size)
        self.method = method.for_moves(answer.board.moves)
        self.label = self.method.label
        self.summary = self.method.summary
        self.kind = self.method.kind

    def why_not_step_by(self, size: StepSize) -> str:
        if size is StepSize.LAYER:
            return why_not_by_layer(self.method)
        return super().why_not_step_by(size)

    def _warning(self) -> tuple[Block, ...]:
        """Return the warning that a method which may be wrong shows at every step."""
        if self.method.exact:
            return ()
        fault = "Deliberate mistake" if self.method.mistaken else "Not always shortest"
        return (Sentence(f"{fault}. {self.method.summary}", Tone.MISTAKE),)

    def _verdict(self, says: int, *blocks: Block) -> Report:
        """Return the last report. Only an exact method gets to call its result the answer."""
        if not self.method.exact:
            return Report(f"{self.method.label} says {says}", blocks, Tone.MISTAKE)
        return Report(answer_headline(says), blocks, Tone.ANSWER)

    def _comparison(self, says: str, work: Sequence[tuple[int, int]] = ()) -> Comparison:
        """`work` is the squares taken and the pushes, of this method and then of BFS."""
        name = self.method.label
        if self.method.mistaken:
            name += " (a mistake)"
        headings = ["", "Answer"]
        own_row = [name, says]
        bfs_row = ["Correct BFS", str(self.answer.distance)]
        if work:
            own_work, bfs_work = work
            headings += ["Taken", "Pushes"]
            own_row += [f"{count:,}" for count in own_work]
            bfs_row += [f"{count:,}" for count in bfs_work]
        is_faulty = self.method.mistaken or self.says != self.answer.distance
        return Comparison((tuple(headings), tuple(own_row), tuple(bfs_row)), is_faulty)
