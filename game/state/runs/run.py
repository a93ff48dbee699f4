"""What all runs have in common."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from math import inf

from game.board import Square
from game.methods import Method
from game.search.work import Work
from game.state.answer import Answer
from game.state.report import Block, Comparison, Progress, Report, Sentence, Tone
from game.state.scene import Scene, typical_depth
from game.state.task import Task
from game.state.wording import answer_headline

LUCKY = "It is right here only by luck. The Lessons menu has a board where it fails."
ALREADY_THERE = "The knight already stands on the destination."


class Run(ABC):
    """Positions go from 0 to `last`. As a rule nothing may be asked before `preparing` is done."""

    unit = "layer"  # what one step adds
    top_speed = inf  # steps a second, unless the user asks for more
    is_cut = False  # it went on beyond what was recorded, so `taken` falls short
    is_compared = False  # it is one side of a race

    def __init__(self, answer: Answer, method: Method, by_square: bool) -> None:
        self.answer, self.board = answer, answer.board
        self.method, self.by_square = method, by_square
        self.last = 0
        self.typical_time = typical_depth(self.board)
        self.preparing = Task(self._prepare())

    @abstractmethod
    def _prepare(self) -> Work[None]:
        """Run the method and set `last`. The answer has been found by then."""

    @abstractmethod
    def scene(self, position: int) -> Scene: ...

    @abstractmethod
    def report(self, position: int) -> Report: ...

    @abstractmethod
    def taken(self, position: int) -> int:
        """How many squares have been dequeued, or cells filled, so far."""

    @property
    @abstractmethod
    def says(self) -> int | None:
        """What the method answers, or None if it was stopped."""

    def close(self) -> None:
        self.preparing.cancel()

    def extra_task(self) -> Task | None:
        """Work that adds to the picture once the run is ready."""
        return None

    @property
    def look(self) -> Hashable:
        """Changes whenever `scene` would, at the same position."""
        return None

    def report_while_preparing(self, share: float) -> Report:
        return Report("Searching…", (Progress(share),), Tone.QUIET)

    def remark_on(self, position: int, square: Square) -> str:
        """What to add to the name of a square that is pointed at."""
        return ""

    def caveats(self) -> tuple[Block, ...]:
        """What Compare must add to this side's result."""
        return ()

    def shows_early(self, position: int) -> bool:
        """Whether this position has a scene and a report before `preparing` is done."""
        return False

    def time(self, position: int) -> float:
        """The place on the timeline, which by layer and by square have in common."""
        return position

    def ticks(self, until: int, step: int) -> dict[int, str]:
        """The times to mark on the timeline, with their labels."""
        return {time: f"{time:,}" for time in range(0, until + 1, step)}

    def position_at(self, time: float) -> int:
        return min(bisect_left(range(self.last + 1), time, key=self.time), self.last)

    def lineage(self, position: int, square: Square) -> list[Square]:
        """The parents of a reached square back to the source, where the run knows them."""
        return []

    def _warning(self) -> tuple[Block, ...]:
        """A method that may be wrong says so at every step."""
        if self.method.exact:
            return ()
        fault = "Deliberate mistake" if self.method.mistaken else "Not always shortest"
        return (Sentence(f"{fault}. {self.method.summary}", Tone.MISTAKE),)

    def _verdict(self, says: int, *blocks: Block) -> Report:
        """The last report. Only an exact method gets to call its result the answer."""
        if not self.method.exact:
            return Report(f"{self.method.label} says {says}", blocks, Tone.MISTAKE)
        return Report(answer_headline(says), blocks, Tone.ANSWER)

    def _comparison(self, says: str, work: Sequence[tuple[int, int]] = ()) -> Comparison:
        """`work` is the squares taken and the pushes, of this method and then of BFS."""
        name = self.method.label + (" (a mistake)" if self.method.mistaken else "")
        rows = [["", "Answer"], [name, says], ["Correct BFS", str(self.answer.distance)]]
        if work:
            rows[0] += "Taken", "Pushes"
            for row, counts in zip(rows[1:], work, strict=True):
                row += (f"{count:,}" for count in counts)
        faulty = self.method.mistaken or self.says != self.answer.distance
        return Comparison(tuple(map(tuple, rows)), faulty)
