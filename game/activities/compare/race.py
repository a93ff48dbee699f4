"""Compare runs two methods on one board. At each step, both explore one square."""

from game.activities.compare.buttons import CompareButton
from game.board import Board, counted
from game.core.activity import Activity, Level
from game.core.session import Session
from game.methods import Kind, Method
from game.methods.method import why_not_recorded
from game.runs.answer import Answer
from game.runs.new_run import new_run
from game.runs.report import Bar, Report, Sentence, Tally, Tone, aside
from game.runs.run import Run, RunMaker, StepSize
from game.runs.scene import Scene
from game.search.work import Work

WARNINGS = {
    Kind.MISTAKE: "has a bug on purpose",
    Kind.APPROXIMATE: "can be wrong on other boards",
}


class Race(Run):
    """Two runs, called the sides, on one timeline. The one that ends first waits for the other."""

    def __init__(self, first: Run, second: Run) -> None:
        super().__init__(first.answer, StepSize.SQUARE)
        self._sides = first, second
        self.label = "Compare"
        for side in self.sides:
            side.is_compared = True
        self.typical_time = self.board.barriers.size

    @property
    def sides(self) -> tuple[Run, ...]:
        return self._sides

    def why_not_step_by(self, size: StepSize) -> str:
        return (
            ""
            if size is StepSize.SQUARE
            else "While two methods are compared, you can only step one square at a time."
        )

    def _prepare(self) -> Work[None]:
        try:
            for number, side in enumerate(self.sides):
                while not side.preparation.done:
                    side.preparation.advance(deadline=0)
                    yield (number + side.preparation.progress) / len(self.sides)
        finally:
            for side in self.sides:
                side.preparation.cancel()
        self.last_position = max(side.last_position for side in self.sides)

    def report_while_preparing(self, share: float) -> Report:
        return self.sides[0].report_while_preparing(share)

    def scene(self, position: int) -> Scene:
        return self.sides[0].scene(min(position, self.sides[0].last_position))

    def dequeued(self, position: int) -> int:
        return sum(side.status(position).dequeued for side in self.sides)

    @property
    def returned(self) -> int:
        return self.answer.distance

    def report(self, position: int) -> Report:
        """Return the panel: a bar for the squares that each side has explored, and some text.

        The text describes the two methods until the last position, where it says which did better.
        """
        larger_total = max(side.dequeued(side.last_position) for side in self.sides)
        bars = []
        for side in self.sides:
            status = side.status(position)
            suffix = ", done" if status.result else ""  # A side has a result once it has ended.
            bars.append(Bar(side.label, status.dequeued, larger_total, suffix))
        tally = Tally("Squares explored", tuple(bars))
        if position == self.last_position:
            caveats = self.sides[0].caveats()  # any warnings about the answer
            blocks = self._outcome(), *caveats, tally
            return Report(self.answer.headline, blocks, Tone.ANSWER)
        summaries = (aside(_summary_of(side)) for side in self.sides)
        return Report(f"Step {position:,}", (tally, *summaries))

    def _outcome(self) -> Sentence:
        """Less work is no merit in a wrong answer, so then the counts come last, with no praise."""
        if all(side.is_correct for side in self.sides):
            counts = self._who_did_less(with_percentage=True)
            return Sentence(f"{counts} {self._both_are_correct()}")
        return Sentence(f"{self._who_is_wrong()} {self._who_did_less(with_percentage=False)}")

    def _who_did_less(self, with_percentage: bool) -> str:
        """Return a sentence on how many squares each side explored."""
        for side in self.sides:
            if side.is_truncated:  # It took so many steps that it was stopped early.
                reason = f"{side.label} took too many steps to record"
                return f"{reason}, so the counts can't be compared."
        counts = sorted((side.dequeued(side.last_position), side.label) for side in self.sides)
        fewer, winner = counts[0]
        more, loser = counts[1]
        squares = counted(fewer, "square")  # such as "12 squares"
        if fewer == more:
            return f"Both explored {squares}."
        if not with_percentage:
            return f"{winner} explored {squares}, and {loser} explored {more:,}."
        percent = round(100 * (more - fewer) / more)
        percent = min(max(percent, 1), 99)  # rounding must not make it 0% or 100%
        return f"{winner} explored {squares}, {percent}% fewer than {loser} ({more:,})."

    def _who_is_wrong(self) -> str:
        results = " and ".join(_result_of(side) for side in self.sides if not side.is_correct)
        right = next((side for side in self.sides if side.is_correct), None)
        if right is None:
            return f"Neither is correct: {results}."
        if self.board.has_mud and len(right.path):
            cheapest = f"Only {right.label} finds a cheapest path."
            return f"{cheapest} That path costs {right.cost:,}, but {results}."
        return f"Only {right.label} is correct: {results}."

    def _both_are_correct(self) -> str:
        doubtful = [side for side in self.sides if side.kind in WARNINGS]
        if not doubtful:
            return "Both are correct."
        warnings = " and ".join(f"{side.label} {WARNINGS[side.kind]}" for side in doubtful)
        return f"Both are correct here, but {warnings}."


def _summary_of(run: Run) -> str:
    return run.summary if run.summary.startswith(run.label) else f"{run.label}: {run.summary}"


def _result_of(run: Run) -> str:
    if run.returned is None:
        return f"{run.label} was stopped with no answer"
    if run.board.has_mud and len(run.path):
        return f"the path of {run.label} costs {run.cost:,}"
    return f"{run.label} returns {run.returned}"


class Compare(Activity):
    """Runs a rival beside whatever is on show."""

    level = Level.VIEW
    changes_run = True
    exit_action = CompareButton.STOP_COMPARING

    def __init__(self, session: Session, rival: Method) -> None:
        super().__init__(session)
        self.rival = rival

    def why_not(self, board: Board) -> str:
        first = self.session.method
        reason = why_not_recorded(board) or self.rival.why_not(board) or first.why_not(board)
        if not reason:
            return ""
        return f"The comparison with {self.rival.label} has stopped. {reason}"

    def runs(self, below: RunMaker) -> RunMaker:
        def race(answer: Answer, _: StepSize) -> Race:
            rival = new_run(self.rival, answer, StepSize.SQUARE)
            return Race(below(answer, StepSize.SQUARE), rival)

        return race


def compare_with(session: Session, rival: Method) -> None:
    session.make_board_suit(rival)
    session.start(Compare(session, rival))
