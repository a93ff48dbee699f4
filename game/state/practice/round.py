"""A round: a few boards of one kind and level. Each counts once, by its first answer."""

from dataclasses import replace

from game.state.modes.be_the_queue import BeTheQueue
from game.state.modes.challenge import Challenge
from game.state.modes.open_the_way import OpenTheWay
from game.state.modes.try_it import Try
from game.state.playback import Playback
from game.state.practice.codes import LEVELS, Code, Kind
from game.state.practice.puzzles import QUEUE_LEVELS, WAY_LEVELS, puzzle_for
from game.state.report import Block, Buttons, Report, ScoreCard, Sentence, Tone

BOARDS, PASS_MARK = 5, 4


class Round:
    def __init__(self, code: Code) -> None:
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
        """With the next board."""
        following = Round(self.code.successor())
        following.results = {} if self.is_over else dict(self.results)
        return following

    def next_level(self) -> "Round":
        return Round(self.code.successor()._replace(level=self.code.level + 1))

    def new_mode(self, playback: Playback) -> Challenge:
        kind, level, _ = self.code
        if kind is Kind.ROUTE:
            return Try(playback, self._record)
        if kind is Kind.WAY:
            return OpenTheWay(playback, self._record, WAY_LEVELS[level].sides_shown)
        return BeTheQueue(playback, self._record, self.puzzle.asked, QUEUE_LEVELS[level].guided)

    def _record(self, won: bool) -> None:
        self.results.setdefault(self.code, won)

    def around(self, report: Report, is_asking: bool) -> Report:
        """A board's own report, with the score above it and the ways on among its buttons."""
        kind, level, _ = self.code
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
