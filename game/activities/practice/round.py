"""A round: a few boards of one kind and level. Each counts once, by its first answer."""

from dataclasses import replace

from game.activities.practice.be_the_queue import BeTheQueue
from game.activities.practice.challenge import Challenge, GameCard, PracticeButton, Win
from game.activities.practice.codes import KINDS, GameKind, PuzzleCode, Series
from game.activities.practice.open_a_path import OpenAPath
from game.activities.practice.puzzles import OPENING_LEVELS, PATH_LEVELS, QUEUE_LEVELS, puzzle_for
from game.activities.practice.try_it import Try
from game.core.session import Session
from game.runs.report import Block, Buttons, Report, Sentence
from game.runs.scene import Mark

BOARDS = 5
PASS_MARK = 4


class Round(Series):
    """A round of `BOARDS` puzzles. `results` says, for each one answered, whether it was won."""

    def __init__(self, session: Session, code: PuzzleCode) -> None:
        self.puzzle = puzzle_for(code)
        super().__init__(session, code, self.puzzle.board)
        self.results: dict[PuzzleCode, bool] = {}  # In the order answered.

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
        return self.puzzle_code.level_key if self.is_passed else ""

    def open(self) -> None:
        super().open()
        level = self.puzzle_code.level
        challenge: Challenge
        if self.puzzle_code.letter == "R":
            challenge = Try(self.session)
        elif self.puzzle_code.letter == "W":
            challenge = OpenAPath(self.session, OPENING_LEVELS[level].sides_shown)
        else:
            challenge = BeTheQueue(self.session, self.puzzle.asked, QUEUE_LEVELS[level].guided)
        challenge.on_result = self._record
        self.session.start(challenge)

    def close(self) -> None:
        self.session.set_view()

    def _record(self, won: bool) -> bool:
        """Count a board's first answer, and return whether the round has been passed."""
        self.results.setdefault(self.puzzle_code, won)
        return self.is_passed

    def open_next_board(self) -> None:
        """Open the round's next board, or a new round if this is over."""
        following = Round(self.session, self.puzzle_code.successor())
        if not self.is_over:
            following.results = self.results
        following.open()

    def skip(self) -> None:
        """Count the board as wrong and open the next one. After the last, show the score."""
        self._record(won=False)
        if not self.is_over:
            self.open_next_board()

    def report(self, report: Report) -> Report:
        """Put the score above the board's own report, and add the buttons of the round."""
        blocks: list[Block]
        if self.is_over:
            blocks = [*self._summary(), *report.blocks]
        elif self.session.activity.is_asking:  # This board is waiting for an answer.
            is_retry = self.puzzle_code in self.results
            note = "Only your first answer counts" if is_retry else "Skip counts as wrong"
            blocks = [*report.blocks, Buttons(note, (PracticeButton.SKIP_BOARD,))]
        else:
            blocks = [_with_another_board_button(block) for block in report.blocks]
        return replace(report, blocks=(self._card(), *blocks))

    def _card(self) -> GameCard:
        """Return the round's heading, which has the score and an icon for each board."""
        code = self.puzzle_code
        icons = [Mark.RIGHT if won else Mark.WRONG for won in self.results.values()]
        if code not in self.results:
            icons.append(Mark.CURRENT)
        empty_circles = [None] * (BOARDS - len(icons))  # For the boards still to come.
        return GameCard(
            f"{code.kind.label} · level {code.level}",
            f"Board {len(icons)} of {BOARDS} · {self.score} correct · code {code}",
            (*icons, *empty_circles),
        )

    def _summary(self) -> tuple[Block, Buttons]:
        score = f"The round is over, and you got {self.score} of {BOARDS} correct."
        if not self.is_passed:
            shortfall = Sentence(f"{score} You need {PASS_MARK} to pass.")
            return shortfall, Buttons("", (PracticeButton.NEW_ROUND,))
        if self.is_top_level:
            win = Win(f"{score} You have passed the highest level.")
            return win, Buttons("", (PracticeButton.PRACTICE, PracticeButton.NEW_ROUND))
        win = Win(f"{score} You have passed level {self.puzzle_code.level}.")
        return win, Buttons("", (PracticeButton.NEXT_LEVEL, PracticeButton.NEW_ROUND))


def _with_another_board_button(block: Block) -> Block:
    if isinstance(block, Buttons):
        return replace(block, actions=(PracticeButton.ANOTHER_BOARD, *block.actions))
    return block


QUIZZES = {
    "R": GameKind("Find a shortest path", "route", 0, PATH_LEVELS, Round),
    "W": GameKind("Open a path", "way", 1, OPENING_LEVELS, Round),
    "Q": GameKind("Be the queue", "queue", 2, QUEUE_LEVELS, Round),
}
KINDS.update(QUIZZES)
