"""Compare: two methods on one board. At each step both take one square, until they are done."""

from typing import NamedTuple

from game.methods import Method
from game.search.work import Work
from game.state.answer import Answer
from game.state.report import Report, Sentence, Tally, TallyRow, Tone, aside
from game.state.runs.choice import new_run
from game.state.runs.run import Run
from game.state.scene import Scene
from game.state.wording import answer_headline, counted


class Standing(NamedTuple):
    """How one side is doing."""

    taken: int
    result: str  # empty until it is done
    tone: Tone


class Race(Run):
    unit = "square"

    def __init__(self, answer: Answer, method: Method, rival: Method) -> None:
        super().__init__(answer, method, by_square=True)
        self.sides = new_run(answer, method, True), new_run(answer, rival, True)
        for side in self.sides:
            side.is_compared = True
        self.typical_time = self.board.barriers.size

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
        return sum(self.standing(side, position).taken for side in self.sides)

    @property
    def says(self) -> int:
        return self.answer.distance

    def standing(self, side: Run, position: int) -> Standing:
        taken = side.taken(min(position, side.last))
        if position < side.last:
            return Standing(taken, "", Tone.PLAIN)
        if side.says is None:
            return Standing(taken, "stopped", Tone.MISTAKE)
        if side.says != self.answer.distance:
            return Standing(taken, f"says {side.says}, wrong", Tone.MISTAKE)
        return Standing(taken, answer_headline(side.says), Tone.ANSWER)

    def report(self, position: int) -> Report:
        standings = [self.standing(side, position) for side in self.sides]
        rows = tuple(
            TallyRow(side.method.label, standing.taken, done=bool(standing.result))
            for side, standing in zip(self.sides, standings, strict=True)
        )
        # The longer bar grows until it fills its track, whatever the board's size.
        tally = Tally("Squares taken", rows, max(1, *(s.taken(s.last) for s in self.sides)))
        if position == self.last:
            blocks = self._outcome(), *self.sides[0].caveats(), tally
            return Report(answer_headline(self.answer.distance), blocks, Tone.ANSWER)
        summaries = (aside(f"{side.method.label}: {side.method.summary}") for side in self.sides)
        return Report(f"Step {position:,}", (tally, *summaries))

    def _outcome(self) -> Sentence:
        """Less work is no merit in a wrong answer, so then the counts come last, with no praise."""
        if all(side.says == self.answer.distance for side in self.sides):
            return Sentence(f"{self._who_did_less(as_saving=True)} {self._who_was_right()}")
        return Sentence(f"{self._who_was_right()} {self._who_did_less(as_saving=False)}")

    def _who_did_less(self, as_saving: bool) -> str:
        if cut := [side.method.label for side in self.sides if side.is_cut]:
            return f"{cut[0]} was not recorded to its end, so the counts don't compare."
        (few, quick), (many, slow) = sorted(
            (side.taken(side.last), side.method.label) for side in self.sides
        )
        if few == many:
            return f"Both took {counted(few, 'square')}."
        if not as_saving:
            return f"{quick} took {counted(few, 'square')}, and {slow} took {many:,}."
        saved = min(99, max(1, round(100 * (many - few) / many)))
        return f"{quick} took {counted(few, 'square')}, {saved}% fewer than {slow} ({many:,})."

    def _who_was_right(self) -> str:
        truth = self.answer.distance
        faults = [
            f"{side.method.label} "
            + ("was stopped with no answer" if side.says is None else f"says {side.says}")
            for side in self.sides
            if side.says != truth
        ]
        if not faults:
            doubts = [
                f"{method.label} "
                + ("is a deliberate mistake" if method.mistaken else "may not be on other boards")
                for method in (side.method for side in self.sides)
                if not method.exact
            ]
            return "Both are right" + (f" here, but {' and '.join(doubts)}." if doubts else ".")
        right = [side.method.label for side in self.sides if side.says == truth]
        verdict = f"Only {right[0]} is right" if right else "Neither is right"
        return f"{verdict}: {' and '.join(faults)}."
