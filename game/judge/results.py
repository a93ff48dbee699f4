"""What the judge hands out: plain values, with nothing in them that a terminal would obey."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import Path

from game.board import Board, MoveSet, Square
from game.judge import problems

MAX_MESSAGE = 400
TINY = 12  # squares, on which even trying every route takes no time


def printable(text: str, most: int = MAX_MESSAGE) -> str:
    """One short line. Names and messages come from other people's code."""
    words = " ".join(text[: 4 * most].split())
    shown = "".join(char if char.isprintable() else "?" for char in words)
    return shown if len(shown) <= most else f"{shown[: most - 3]}..."


@dataclass(frozen=True)
class Refusal:
    """Why there is nothing to run."""

    message: str
    line: int | None = None


Problem = Refusal


@dataclass(frozen=True)
class Submission:
    """One solution in a file. A file that has none gives one with only a `problem`."""

    path: Path
    text: str = ""  # the whole file
    language: str | None = None
    code: str = ""  # what is run: `text` with all else blanked, so that line numbers agree
    owners: tuple[str, ...] = ()  # the classes around the function, outermost first
    function: str = ""
    line: int = 0
    arguments: int = 0  # 1 for a grid, 3 with two squares, 5 with four numbers
    moves: MoveSet | None = None
    name: str | None = None
    notes: tuple[str, ...] = ()
    problem: Refusal | None = None
    judged_by: problems.Problem | None = None
    student: str | None = None
    is_trusted: bool = False  # the user has agreed to run it with no sandbox
    # The files that it may import, by the names that the student gave them, such as "moves.py".
    helpers: Mapping[str, Path] = field(default_factory=dict, hash=False)

    @classmethod
    def refused(cls, path: Path, message: str) -> "Submission":
        return cls(path, problem=Refusal(message))

    @property
    def refusal(self) -> Refusal | None:
        return self.problem

    @property
    def takes_endpoints(self) -> bool:
        return self.arguments > 1

    def source_line(self, number: int | None) -> str:
        lines = self.text.split("\n")
        return printable(lines[number - 1]) if number and number <= len(lines) else ""


class Verdict(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    CRASHED = "crashed"
    TOO_SLOW = "too-slow"
    UNREADABLE = "unreadable"
    NOT_RUN = "not-run"


class Ending(Enum):
    """How one call of a solution ended."""

    RETURNED = auto()
    CRASHED = auto()
    TOO_DEEP = auto()
    OUT_OF_TIME = auto()
    OUT_OF_MEMORY = auto()
    WAITING = auto()
    UNREADABLE = auto()
    NOT_RUN = auto()


_VERDICTS = {
    Ending.RETURNED: Verdict.WRONG,
    Ending.CRASHED: Verdict.CRASHED,
    Ending.TOO_DEEP: Verdict.CRASHED,
    Ending.OUT_OF_TIME: Verdict.TOO_SLOW,
    # A runaway search meets one limit or the other, depending only on its language.
    Ending.OUT_OF_MEMORY: Verdict.TOO_SLOW,
    Ending.WAITING: Verdict.TOO_SLOW,
    Ending.UNREADABLE: Verdict.UNREADABLE,
    Ending.NOT_RUN: Verdict.NOT_RUN,
}


@dataclass(frozen=True)
class Reply:
    """What a solution did on one board."""

    ending: Ending
    answer: int | None = None
    message: str = ""  # a sentence, wherever there is no answer
    line: int | None = None
    seconds: float = 0.0  # of CPU time
    printed: str = ""  # the start of what it printed; filled in only by `Program.run`

    @property
    def was_run(self) -> bool:
        return self.ending not in (Ending.UNREADABLE, Ending.NOT_RUN)

    @property
    def ran_away(self) -> bool:
        return _VERDICTS[self.ending] is Verdict.TOO_SLOW

    @property
    def was_stopped(self) -> bool:
        """Then its line is merely the one that happened to be running."""
        return self.ending in (Ending.OUT_OF_TIME, Ending.OUT_OF_MEMORY)

    def never_ends_on(self, board: Board) -> bool:
        return self.ending is Ending.OUT_OF_TIME and board.barriers.size <= TINY

    def sentence_on(self, board: Board) -> str:
        if self.never_ends_on(board):
            return f"It never ends, even on this tiny board. {self.sentence}"
        return self.sentence

    @property
    def sentence(self) -> str:
        if self.answer is not None:
            return f"It says {self.answer}."
        if self.line and self.was_stopped:
            return f"{self.message} Line {self.line} is only where it was stopped."
        return f"Line {self.line}: {self.message}" if self.line else self.message

    def verdict(self, expected: int) -> Verdict:
        return Verdict.PASSED if self.answer == expected else _VERDICTS[self.ending]


@dataclass(frozen=True)
class Failure:
    board: Board
    expected: int
    reply: Reply

    @property
    def printed(self) -> str:
        return self.reply.printed

    @property
    def verdict(self) -> Verdict:
        return self.reply.verdict(self.expected)

    @property
    def message(self) -> str:
        if self.reply.answer is not None:
            return f"It says {self.reply.answer}; the answer is {self.expected}."
        return f"{self.reply.sentence_on(self.board)} The answer is {self.expected}."


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"  # it failed on none of the group's boards, but was not tried on them all


@dataclass(frozen=True)
class Group:
    """How a solution did on boards of one kind."""

    name: str  # such as "Open boards"
    outcome: Outcome
    failure: Failure | None = None  # the first in this group


@dataclass(frozen=True)
class FirstWrong:
    """The first thing that the code did which a right search would not."""

    line: int | None
    message: str
    step: int = 0  # an index into the replay's moments
    square: Square | None = None


@dataclass(frozen=True)
class Result:
    submission: Submission
    verdict: Verdict
    boards: int = 0
    failure: Failure | None = None
    hint: str | None = None
    notes: tuple[str, ...] = ()  # for `unreadable` and `not-run`, the first one is the reason
    line: int | None = None  # of the crash, the hang or the compile error
    groups: tuple[Group, ...] = ()  # none for `unreadable` and `not-run`
    skipped: int = 0  # boards that were left out because it is slow or recurses too deep
    first_wrong: FirstWrong | None = None
    lesson: str | None = None  # the name of the lesson about the hint's bug
    choices: tuple[str, ...] = ()  # the bundled problems to offer, where its own is not known

    @property
    def problem(self) -> str | None:
        """The name of the problem that it was judged by."""
        judged_by = self.submission.judged_by
        return judged_by.name if judged_by else None

    @property
    def score(self) -> int:
        """The share of the groups that it gets wholly right, from 0 to 100."""
        passed = sum(group.outcome is Outcome.PASSED for group in self.groups)
        return round(100 * passed / max(len(self.groups), 1))


class CannotRunError(Exception):
    """It doesn't compile, or this machine can't run it."""

    def __init__(self, ending: Ending, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.reply = Reply(ending, None, printable(message), line)
