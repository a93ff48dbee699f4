"""What the judge hands out: plain values, with nothing in them that a terminal would obey."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import Path

from game.board import Board, MoveSet, Square, counted, name_of
from game.judge import problems

MAX_MESSAGE = 400
TINY = 12  # squares, on which even trying every route takes no time


def printable(text: str, most: int = MAX_MESSAGE) -> str:
    """Make one short line of it. Names and messages come from other people's code."""
    words = " ".join(text[: 4 * most].split())
    shown = "".join(char if char.isprintable() else "?" for char in words)
    return shown if len(shown) <= most else f"{shown[: most - 3]}..."


@dataclass(frozen=True)
class Refusal:
    """Why there is nothing to run."""

    message: str
    line: int | None = None


Problem = Refusal


class Sign(Enum):
    """Something in the source that points to LintCode's problem."""

    NAME = auto()  # shortestPath, with a grid first
    TEMPLATE = auto()  # its squares are Points, or are called source and destination
    KNIGHT = auto()  # it has a knight's moves, or that word
    CITED = auto()  # it names the problem by its number


@dataclass(frozen=True)
class Submission:
    """One solution in a file. A file that has none gives one with a refusal and no language."""

    path: Path
    text: str = ""  # the whole file
    language: str | None = None
    code: str = ""  # what is run: `text` with all else blanked, so that line numbers agree
    owners: tuple[str, ...] = ()  # the classes around the function, outermost first
    function: str = ""
    line: int = 0
    name: str | None = None
    notes: tuple[str, ...] = ()
    problem: Refusal | None = None
    student: str | None = None
    is_trusted: bool = False  # the user has agreed to run it with no sandbox
    # The text of each file that it uses, by the name that the student gave it, as in "moves.py".
    helpers: Mapping[str, str] = field(default_factory=dict, hash=False)
    judged_by: problems.Problem | None = None
    # The rest matters only where neither the user nor the function's name gives the problem.
    guesses: tuple[problems.Problem, ...] = ()
    signs: frozenset[Sign] = frozenset()
    choices: tuple[problems.Problem, ...] = ()
    advice: str = ""

    @classmethod
    def refused(cls, path: Path, message: str) -> "Submission":
        return cls(path, problem=Refusal(message))

    @property
    def refusal(self) -> Refusal | None:
        return self.problem

    @property
    def moves(self) -> MoveSet | None:
        return self.judged_by.moves if self.judged_by else None

    @property
    def takes_endpoints(self) -> bool:
        return bool(self.judged_by and self.judged_by.has_endpoints)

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
    answer: int | None = None  # in moves, with -1 for no path, whatever the problem asks for
    message: str = ""  # a sentence, wherever it did not return a number
    line: int | None = None
    seconds: float = 0.0  # of CPU time
    number: int | None = None  # as it returned it
    problem: problems.Problem | None = None

    @property
    def was_run(self) -> bool:
        return self.ending not in (Ending.UNREADABLE, Ending.NOT_RUN)

    @property
    def ran_away(self) -> bool:
        return _VERDICTS[self.ending] is Verdict.TOO_SLOW

    @property
    def was_stopped(self) -> bool:
        """The line of stopped code is merely the one that happened to be running."""
        return self.ending in (Ending.OUT_OF_TIME, Ending.OUT_OF_MEMORY)

    def never_ends_on(self, board: Board) -> bool:
        return self.ending is Ending.OUT_OF_TIME and board.barriers.size <= TINY

    def sentence_on(self, board: Board) -> str:
        if self.never_ends_on(board):
            return f"It never ends, even on this tiny board. {self.sentence}"
        return self.sentence

    @property
    def sentence(self) -> str:
        if not self.message:
            return f"It says {self.answer if self.number is None else self.number}."
        if self.line and self.was_stopped:
            return f"{self.message} Line {self.line} is only where it was stopped."
        return f"Line {self.line}: {self.message}" if self.line else self.message

    def verdict(self, expected: int) -> Verdict:
        return Verdict.PASSED if self.answer == expected else _VERDICTS[self.ending]


@dataclass(frozen=True)
class Failure:
    board: Board
    expected: int  # in moves, with -1 for no path
    reply: Reply
    printed: str = ""  # the start of what it printed on this board

    @property
    def verdict(self) -> Verdict:
        return self.reply.verdict(self.expected)

    @property
    def wanted(self) -> int:
        """The right answer in the problem's own terms. For a path, that is its moves."""
        return self.reply.problem.answer(self.expected) if self.reply.problem else self.expected

    @property
    def got(self) -> int | None:
        return self.reply.answer if self.reply.number is None else self.reply.number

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
        return f"It says {self.got}; the answer is {answer}."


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
    choices: tuple[problems.Problem, ...] = ()  # to offer, where its own problem is not known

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
