"""Compare runs two methods on one board. At each step both take one square."""

from game.activities.compare.buttons import CompareButton
from game.board import Board, counted
from game.core.activity import Activity, Level
from game.core.session import Session, new_run
from game.methods import Kind, Method
from game.methods.method import why_not_recorded
from game.runs.answer import Answer
from game.runs.report import Bar, Report, Sentence, Tally, Tone, answer_headline, aside
from game.runs.run import Run, RunMaker, StepSize
from game.runs.scene import Scene
from game.search.work import Work

DOUBTS = {Kind.MISTAKE: "is a deliberate mistake", Kind.APPROXIMATE: "may not be on other boards"}


class Race(Run):
    """Two runs on one timeline. The one that ends first waits for the other."""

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
        return "" if size is StepSize.SQUARE else "Compare goes a square at a time."

    def _prepare(self) -> Work[None]:
        try:
            for number, side in enumerate(self.sides):
                while not side.preparing.done:
                    side.preparing.advance(deadline=0)
                    yield (number + side.preparing.progress) / len(self.sides)
        finally:
            for side in self.sides:
                side.preparing.cancel()
        self.last = max(side.last for side in self.sides)

    def report_while_preparing(self, share: float) -> Report:
        return self.sides[0].report_while_preparing(share)

    def scene(self, position: int) -> Scene:
        return self.sides[0].scene(min(position, self.sides[0].last))

    def taken(self, position: int) -> int:
        return sum(side.standing(position).taken for side in self.sides)

    @property
    def says(self) -> int:
        return self.answer.distance

    def report(self, position: int) -> Report:
        # The longer bar grows until it fills its track, whatever the board's size.
        full = max(side.taken(side.last) for side in self.sides)
        bars = []
        for side in self.sides:
            taken, result, _ = side.standing(position)
            bars.append(Bar(side.label, taken, full, ", done" if result else ""))
        tally = Tally("Squares taken", tuple(bars))
        if position == self.last:
            blocks = self._outcome(), *self.sides[0].caveats(), tally
            return Report(answer_headline(self.answer.distance), blocks, Tone.ANSWER)
        summaries = (aside(f"{side.label}: {side.summary}") for side in self.sides)
        return Report(f"Step {position:,}", (tally, *summaries))

    def _outcome(self) -> Sentence:
        """Less work is no merit in a wrong answer, so then the counts come last, with no praise."""
        if all(side.says == self.answer.distance for side in self.sides):
            return Sentence(f"{self._who_did_less(as_saving=True)} {self._who_was_right()}")
        return Sentence(f"{self._who_was_right()} {self._who_did_less(as_saving=False)}")

    def _who_did_less(self, as_saving: bool) -> str:
        if cut := [side.label for side in self.sides if side.is_cut]:
            return f"{cut[0]} was not recorded to its end, so the counts don't compare."
        counts = sorted((side.taken(side.last), side.label) for side in self.sides)
        few, quick = counts[0]
        many, slow = counts[1]
        if few == many:
            return f"Both took {counted(few, 'square')}."
        if not as_saving:
            return f"{quick} took {counted(few, 'square')}, and {slow} took {many:,}."
        saved = round(100 * (many - few) / many)
        saved = min(max(saved, 1), 99)  # rounding must not make it none or all
        return f"{quick} took {counted(few, 'square')}, {saved}% fewer than {slow} ({many:,})."

    def _who_was_right(self) -> str:
        truth = self.answer.distance
        right = [side for side in self.sides if side.says == truth]
        wrong = [side for side in self.sides if side.says != truth]
        if not wrong:
            return self._both_are_right()
        faults = " and ".join(map(_what_it_said, wrong))
        if right:
            return f"Only {right[0].label} is right: {faults}."
        return f"Neither is right: {faults}."

    def _both_are_right(self) -> str:
        doubts = [f"{side.label} {DOUBTS[side.kind]}" for side in self.sides if side.kind in DOUBTS]
        if doubts:
            return f"Both are right here, but {' and '.join(doubts)}."
        return "Both are right."


def _what_it_said(run: Run) -> str:
    if run.says is None:
        return f"{run.label} was stopped with no answer"
    return f"{run.label} says {run.says}"


class Compare(Activity):
    """Runs a rival beside whatever is on show."""

    level = Level.VIEW
    changes_run = True
    way_out = CompareButton.STOP_COMPARING

    def __init__(self, session: Session, rival: Method) -> None:
        super().__init__(session)
        self.rival = rival

    def why_not(self, board: Board) -> str:
        first = self.session.method
        reason = why_not_recorded(board) or self.rival.why_not(board) or first.why_not(board)
        if not reason:
            return ""
        return f"No longer comparing with {self.rival.label}. {reason}"

    def runs(self, below: RunMaker) -> RunMaker:
        def race(answer: Answer, _: StepSize) -> Race:
            rival = new_run(self.rival, answer, StepSize.SQUARE)
            return Race(below(answer, StepSize.SQUARE), rival)

        return race


def compare_with(session: Session, rival: Method) -> None:
    session.make_board_suit(rival)
    session.start(Compare(session, rival))
