"""The judge hands out these plain values. Nothing in them could control a terminal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import Path

from game.board import Board, Square, counted, name_of
from game.judge.problems import Problem

_TINY = 12  # On this many squares, even trying every route takes no time.


def printable(text: str, most: int = 400) -> str:
    """Make one short line of it. Names and messages come from other people's code."""
    words = " ".join(text[: 4 * most].split())
    if not words.isprintable():
        words = "".join(char if char.isprintable() else "?" for char in words)
    return words if len(words) <= most else f"{words[: most - 3]}..."


class Verdict(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    CRASHED = "crashed"
    TOO_SLOW = "too-slow"
    UNREADABLE = "unreadable"
    NOT_RUN = "not-run"


class Ending(Enum):
    """A call of a solution ends in one of these ways."""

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
    """This is what a solution did on one board, or why it can't be run."""

    ending: Ending
    answer: int | None = None  # This counts moves, or is -1, whatever the problem asks for.
    message: str = ""  # There is a sentence wherever it did not return a number.
    line: int | None = None
    seconds: float = 0.0
    number: int | None = None  # This is the answer as it returned it.
    problem: Problem | None = None
    printed: str = ""  # Only a call in the mode "print" keeps this.

    @property
    def got(self) -> int | None:
        """Return its answer in the problem's own terms. For a path, that is its moves."""
        if self.number is not None:
            return self.number
        if self.answer is None or self.problem is None:
            return self.answer
        return self.problem.answer(self.answer)

    @property
    def was_run(self) -> bool:
        return self.ending not in (Ending.UNREADABLE, Ending.NOT_RUN)

    @property
    def ran_away(self) -> bool:
        return _VERDICTS[self.ending] is Verdict.TOO_SLOW

    @property
    def is_endless(self) -> bool:
        return self.ran_away or self.ending is Ending.TOO_DEEP

    @property
    def was_stopped(self) -> bool:
        """The line of stopped code is merely the one that happened to be running."""
        return self.ending in (Ending.OUT_OF_TIME, Ending.OUT_OF_MEMORY)

    def never_ends_on(self, board: Board) -> bool:
        return self.ending is Ending.OUT_OF_TIME and board.barriers.size <= _TINY

    def sentence_on(self, board: Board) -> str:
        if self.never_ends_on(board):
            return f"It never ends, even on this tiny board. {self.sentence}"
        return self.sentence

    @property
    def sentence(self) -> str:
        if not self.message:
            return f"It says {self.got}."
        if self.line and self.was_stopped:
            return f"{self.message} Line {self.line} is only where it was stopped."
        return f"Line {self.line}: {self.message}" if self.line else self.message

    def verdict(self, expected: int) -> Verdict:
        return Verdict.PASSED if self.answer == expected else _VERDICTS[self.ending]


class CannotRunError(Exception):
    """It doesn't compile, or this machine can't run it."""

    def __init__(self, ending: Ending, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.reply = Reply(ending, None, printable(message), line)


def refusal(message: str, line: int | None = None) -> Reply:
    return Reply(Ending.UNREADABLE, message=message, line=line)


@dataclass(frozen=True)
class Submission:
    """This is one solution in a file. A file with none gives one with a refusal and no language."""

    path: Path
    text: str = ""
    language: str | None = None
    code: str = ""  # This is `text` with all else blanked, so that line numbers agree.
    owners: tuple[str, ...] = ()  # These classes are around the function, outermost first.
    function: str = ""
    line: int = 0
    name: str | None = None
    notes: tuple[str, ...] = ()
    refusal: Reply | None = None
    student: str | None = None
    is_trusted: bool = False  # The user has agreed to run it with no sandbox.
    helpers: Mapping[str, str] = field(default_factory=dict, hash=False)  # Each file has its text.
    judged_by: Problem | None = None
    # The rest matters only where neither the user nor the function's name gives the problem.
    guesses: tuple[Problem, ...] = ()
    settled_by: tuple[str, ...] = ()  # Showing one of these would prove a guess. See `Program`.
    is_known_by_name: bool = True  # It has a judge's name, and not merely a solution's shape.
    choices: tuple[Problem, ...] = ()
    advice: str = ""

    @classmethod
    def refused(cls, path: Path, message: str) -> "Submission":
        return cls(path, refusal=refusal(message))


@dataclass(frozen=True)
class Failure:
    board: Board
    expected: int  # This counts moves, or is -1.
    reply: Reply
    printed: str = ""

    @property
    def verdict(self) -> Verdict:
        return self.reply.verdict(self.expected)

    @property
    def wanted(self) -> int | None:
        """Return the right answer in the problem's own terms. For a path, that is its moves."""
        return self.reply.problem.answer(self.expected) if self.reply.problem else self.expected

    @property
    def message(self) -> str:
        did, answer = self.reply.sentence_on(self.board), f"{self.wanted}"
        if self.reply.problem and self.reply.problem.returns == "path":
            shortest = f"A shortest path has {counted(self.expected, 'move')}."
            return f"{did} {shortest if self.expected >= 0 else 'There is no path.'}"
        if not self.board.is_open(self.board.destination):
            answer += f", since {name_of(self.board.destination)} is a barrier"
        if self.reply.message:
            return f"{did} The answer is {answer}."
        return f"It says {self.reply.got}; the answer is {answer}."


@dataclass(frozen=True)
class FirstWrong:
    """This is the first thing that the code did which a right search would not."""

    line: int
    message: str
    step: int  # This is an index into the replay's moments.
    square: Square | None = None
    lesson: str | None = None  # This names the bundled lesson on the mistake.


@dataclass(frozen=True)
class Result:
    submission: Submission
    verdict: Verdict
    boards: int = 0
    failure: Failure | None = None
    hint: str | None = None
    notes: tuple[str, ...] = ()  # For `unreadable` and `not-run`, the first one is the reason.
    line: int | None = None  # The crash, the hang or the compile error is here.
    groups: tuple[tuple[str, str], ...] = ()  # Each has its name, and its fault or "".
    skipped: int = 0  # So many boards were left out because it is slow or recurses too deep.
    is_stub: bool = False  # It does the same on every board, as starter code does.
    first_wrong: FirstWrong | None = None
    lesson: str | None = None
    choices: tuple[Problem, ...] = ()  # These are offered where its own problem is not known.

    @property
    def is_unstarted(self) -> bool:
        """Whether it is a starter in which nothing has been written yet."""
        return self.is_stub and self.verdict is Verdict.UNREADABLE

    @property
    def problem(self) -> str | None:
        """Return the name of the problem that it was judged by."""
        judged_by = self.submission.judged_by
        return judged_by.name if judged_by else None

    @property
    def score(self) -> int:
        """Return the share of the groups that it gets wholly right, from 0 to 100."""
        passed = sum(not fault for _, fault in self.groups)
        return round(100 * passed / max(len(self.groups), 1))
