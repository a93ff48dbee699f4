"""A round: a few boards of one kind and level. Each counts once, by its first answer."""

from dataclasses import replace

from game.activities.practice.be_the_queue import BeTheQueue
from game.activities.practice.challenge import Card, Challenge, PracticeButton, Win
from game.activities.practice.codes import KINDS, Code, Kind, Series
from game.activities.practice.open_the_way import OpenTheWay
from game.activities.practice.puzzles import QUEUE_LEVELS, ROUTE_LEVELS, WAY_LEVELS, puzzle_for
from game.activities.practice.try_it import Try
from game.core.session import Session
from game.runs.report import Block, Buttons, Report, Sentence
from game.runs.scene import Mark

BOARDS = 5
PASS_MARK = 4


class Round(Series):
    def __init__(self, session: Session, code: Code) -> None:
        self.puzzle = puzzle_for(code)
        super().__init__(session, code, self.puzzle.board)
        self.results: dict[Code, bool] = {}  # In the order answered.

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
        level = self.code.level
        if self.code.letter == "R":
            return Try(self.session)
        if self.code.letter == "W":
            return OpenTheWay(self.session, WAY_LEVELS[level].sides_shown)
        return BeTheQueue(self.session, self.puzzle.asked, QUEUE_LEVELS[level].guided)

    def close(self) -> None:
        self.session.set_view()

    def _record(self, won: bool) -> bool:
        """Count a board's first answer, and return whether the round has been passed."""
        self.results.setdefault(self.code, won)
        return self.is_passed

    def go_on(self) -> None:
        """Open the round's next board, or a new round if this is over."""
        following = Round(self.session, self.code.successor())
        if not self.is_over:
            following.results = self.results
        following.open()

    def skip(self) -> None:
        """A skipped board counts as wrong. If it was the last, it stays, with the round's score."""
        self._record(False)
        if not self.is_over:
            self.go_on()

    def report(self, report: Report) -> Report:
        """Put the score above a board's own report, and the ways on among its buttons."""
        blocks: list[Block]
        if self.is_over:
            blocks = [*self._summary(), *report.blocks]
        elif self.session.activity.is_asking:
            blocks = [*report.blocks, self._skip_button()]
        else:
            blocks = [_with_way_on(block) for block in report.blocks]
        return replace(report, blocks=(self._card(), *blocks))

    @property
    def _is_answered(self) -> bool:
        """Whether the board on show has had its first answer."""
        return self.code in self.results

    def _card(self) -> Card:
        code = self.code
        pips: list[Mark | None] = []
        for won in self.results.values():
            pips.append(Mark.RIGHT if won else Mark.WRONG)
        if not self._is_answered:
            pips.append(Mark.CURRENT)
        number = len(pips)
        pips += [None] * (BOARDS - number)
        return Card(
            f"{code.kind.label} · level {code.level}",
            f"Board {number} of {BOARDS} · {self.score} right · code {code}",
            tuple(pips),
        )

    def _skip_button(self) -> Buttons:
        note = "Only the first answer counts" if self._is_answered else "A skip counts as wrong"
        return Buttons(note, (PracticeButton.SKIP_BOARD,))

    def _summary(self) -> tuple[Block, Buttons]:
        score = f"Round over: {self.score} of {BOARDS}."
        if not self.is_passed:
            shortfall = Sentence(f"{score} It takes {PASS_MARK} to pass.")
            return shortfall, Buttons("", (PracticeButton.NEW_ROUND,))
        if self.is_top_level:
            win = Win(f"{score} You have passed the top level.")
            return win, Buttons("", (PracticeButton.PRACTICE, PracticeButton.NEW_ROUND))
        win = Win(f"{score} You have passed level {self.code.level}.")
        return win, Buttons("", (PracticeButton.NEXT_LEVEL, PracticeButton.NEW_ROUND))


def _with_way_on(block: Block) -> Block:
    if isinstance(block, Buttons):
        return replace(block, actions=(PracticeButton.ANOTHER_BOARD, *block.actions))
    return block


QUIZZES = {
    "R": Kind("Find a shortest route", "route", 0, ROUTE_LEVELS, Round),
    "W": Kind("Open the way", "way", 1, WAY_LEVELS, Round),
    "Q": Kind("Be the queue", "queue", 2, QUEUE_LEVELS, Round),
}
KINDS.update(QUIZZES)
