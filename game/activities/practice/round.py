"""A round: a few boards of one kind and level. Each counts once, by its first answer."""

from dataclasses import dataclass, replace

from game.activities.practice.be_the_queue import BeTheQueue
from game.activities.practice.codes import LEVELS, Code, Kind
from game.activities.practice.open_the_way import OpenTheWay
from game.activities.practice.puzzles import QUEUE_LEVELS, WAY_LEVELS, puzzle_for
from game.activities.practice.try_it import Try
from game.core.activity import Activity, Level
from game.core.open_board import OpenBoard
from game.core.report import Block, Buttons, Report, Sentence, Tone
from game.core.session import Session
from game.formats import Document

BOARDS, PASS_MARK = 5, 4


@dataclass(frozen=True)
class ScoreCard(Block):
    title: str
    detail: str
    results: tuple[bool | None, ...]  # for each board of the round; None until it is answered
    current: int


def level_key(kind: Kind, level: int) -> str:
    """Return the name under which the student's progress records a passed level."""
    return f"{kind.name.lower()} level {level}"


class Round(Activity):
    level = Level.JOB
    outlasts_board = edits_board = False
    why_not_change = (
        "Practice sets the board and the method. Press Back to my board, or Esc, to leave it."
    )
    way_out = "own_board"

    def __init__(self, session: Session, code: Code) -> None:
        super().__init__(session)
        self.code, self.puzzle = code, puzzle_for(code)
        self.results: dict[Code, bool] = {}  # in the order answered

    @property
    def score(self) -> int:
        return sum(self.results.values())

    @property
    def is_answered(self) -> bool:
        return self.code in self.results

    @property
    def is_over(self) -> bool:
        return len(self.results) == BOARDS

    @property
    def is_passed(self) -> bool:
        return self.is_over and self.score >= PASS_MARK

    def skipping(self) -> "Round":
        """A skipped board counts as wrong. If it was the last, it stays, with the round's score."""
        was_over = self.is_over
        self._record(False)
        return self if self.is_over and not was_over else self.following()

    def following(self) -> "Round":
        """Return the same round at its next board, or a new one if this is over."""
        following = Round(self.session, self.code.successor())
        following.results = {} if self.is_over else dict(self.results)
        return following

    def next_level(self) -> "Round":
        return Round(self.session, self.code.successor()._replace(level=self.code.level + 1))

    def open(self) -> None:
        """Put its board on show, with the game that its kind asks for."""
        session, (kind, level, _) = self.session, self.code
        session.open(OpenBoard(Document(self.puzzle.board), lent_by="A practice board"))
        session.start(self)
        if kind is Kind.ROUTE:
            session.start(Try(session, self._record))
        elif kind is Kind.WAY:
            session.start(OpenTheWay(session, self._record, WAY_LEVELS[level].sides_shown))
        else:
            asked, guided = self.puzzle.asked, QUEUE_LEVELS[level].guided
            session.start(BeTheQueue(session, self._record, asked, guided))

    def close(self) -> None:
        self.session.set_view()

    @property
    def achievement(self) -> str:
        return level_key(*self.code[:2]) if self.is_passed else ""

    def _record(self, won: bool) -> None:
        self.results.setdefault(self.code, won)

    def report(self, report: Report) -> Report:
        """Put the score above a board's own report, and the ways on among its buttons."""
        (kind, level, _), is_asking = self.code, self.session.activity.is_asking
        number = len(self.results) - self.is_answered
        card = ScoreCard(
            f"{kind.label} · level {level}",
            f"Board {number + 1} of {BOARDS} · {self.score} right · code {self.code}",
            (*self.results.values(), *[None] * (BOARDS - len(self.results))),
            number,
        )
        if is_asking and self.is_over:
            return replace(report, blocks=(card, *self._summary(), *report.blocks))
        if is_asking:
            note = "Only the first answer counts" if self.is_answered else "A skip counts as wrong"
            return replace(report, blocks=(card, *report.blocks, Buttons(note, ("skip_board",))))
        blocks: list[Block] = [card]
        for block in report.blocks:
            if isinstance(block, Buttons):
                first = "try_again" if self.is_over else "another_board"
                block = replace(block, actions=tuple(dict.fromkeys((first, *block.actions))))
            blocks.append(block)
        if self.is_over:  # ahead of any long list of reasons
            place = 1 + next(n for n, block in enumerate(blocks) if isinstance(block, Buttons))
            blocks[place:place] = self._summary()
        return replace(report, blocks=tuple(blocks))

    def _summary(self) -> tuple[Block, ...]:
        score, level = f"Round over: {self.score} of {BOARDS}.", self.code.level
        if not self.is_passed:
            return Sentence(f"{score} It takes {PASS_MARK} to pass."), Buttons("", ("new_round",))
        if level == LEVELS[-1]:
            words, actions = "You have passed the top level.", ("practice", "new_round")
        else:
            words, actions = f"You have passed level {level}.", ("next_level", "new_round")
        return Sentence(f"{score} {words}", Tone.GOOD), Buttons("", actions)
