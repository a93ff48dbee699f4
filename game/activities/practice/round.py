"""A round: a few boards of one kind and level. Each counts once, by its first answer."""

from dataclasses import replace

from game.activities.practice.be_the_queue import BeTheQueue
from game.activities.practice.challenge import Card, Challenge, Win
from game.activities.practice.codes import KINDS, Code, Kind, Series
from game.activities.practice.open_the_way import OpenTheWay
from game.activities.practice.puzzles import QUEUE_LEVELS, ROUTE_LEVELS, WAY_LEVELS, puzzle_for
from game.activities.practice.try_it import Try
from game.core.session import Session
from game.runs.report import Block, Buttons, Report, Sentence
from game.runs.scene import Mark

BOARDS, PASS_MARK = 5, 4


class Round(Series):
    def __init__(self, session: Session, code: Code) -> None:
        self.puzzle = puzzle_for(code)
        super().__init__(session, code, self.puzzle.board)
        self.results: dict[Code, bool] = {}  # They are in the order answered.

    @property
    def score(self) -> int:
        return sum(self.results.values())

    @property
    def is_over(self) -> bool:
        return len(self.results) == BOARDS

    @property
    def is_passed(self) -> bool:
        return self.is_over and self.score >= PASS_MARK

    @property
    def achievement(self) -> str:
        return self.code.level_key if self.is_passed else ""

    def open(self) -> None:
        super().open()
        challenge = self._challenge()
        challenge.on_result = self._record
        self.session.start(challenge)

    def _challenge(self) -> Challenge:
        session, (letter, level, _) = self.session, self.code
        if letter == "R":
            return Try(session)
        if letter == "W":
            return OpenTheWay(session, WAY_LEVELS[level].sides_shown)
        return BeTheQueue(session, self.puzzle.asked, QUEUE_LEVELS[level].guided)

    def close(self) -> None:
        self.session.set_view()

    def _record(self, won: bool) -> bool:
        """Count a board's first answer, and return whether the round has been passed."""
        self.results.setdefault(self.code, won)
        return self.is_passed

    def go_on(self) -> None:
        """Open the round's next board, or a new round if this is over."""
        following = Round(self.session, self.code.successor())
        following.results = {} if self.is_over else self.results
        following.open()

    def skip(self) -> None:
        """A skipped board counts as wrong. If it was the last, it stays, with the round's score."""
        self._record(False)
        if not self.is_over:
            self.go_on()

    def report(self, report: Report) -> Report:
        """Put the score above a board's own report, and the ways on among its buttons."""
        code, blocks = self.code, list(report.blocks)
        number = len(self.results) - (code in self.results)
        marks = [Mark.RIGHT if won else Mark.WRONG for won in self.results.values()]
        marks += [Mark.CURRENT] * (code not in self.results)
        card = Card(
            f"{code.kind.label} · level {code.level}",
            f"Board {number + 1} of {BOARDS} · {self.score} right · code {code}",
            (*marks, *[None] * (BOARDS - len(marks))),
        )
        if self.is_over:
            blocks[:0] = self._summary()
        elif self.session.activity.is_asking:
            is_again = code in self.results
            note = "Only the first answer counts" if is_again else "A skip counts as wrong"
            blocks.append(Buttons(note, ("skip_board",)))
        else:
            blocks = [
                replace(b, actions=("another_board", *b.actions)) if isinstance(b, Buttons) else b
                for b in blocks
            ]
        return replace(report, blocks=(card, *blocks))

    def _summary(self) -> tuple[Block, ...]:
        score = f"Round over: {self.score} of {BOARDS}."
        if not self.achievement:
            return Sentence(f"{score} It takes {PASS_MARK} to pass."), Buttons("", ("new_round",))
        passed = "the top level" if self.is_top_level else f"level {self.code.level}"
        onward = "practice" if self.is_top_level else "next_level"
        return Win(f"{score} You have passed {passed}."), Buttons("", (onward, "new_round"))


QUIZZES = {
    "R": Kind("Find a shortest route", "route", 0, ROUTE_LEVELS, Round),
    "W": Kind("Open the way", "way", 1, WAY_LEVELS, Round),
    "Q": Kind("Be the queue", "queue", 2, QUEUE_LEVELS, Round),
}
KINDS.update(QUIZZES)
