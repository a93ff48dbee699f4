"""The plain values that the judge hands out. Nothing in them could control a terminal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import Path

import numpy as np

from game.board import Board, Square, counted, name_of
from game.judge.problems import Problem

TINY_SQUARES = 12  # on so few, even trying every path takes no time


def printable(text: str, max_length: int = 400) -> str:
    """Return the text as one short, printable line, since it comes from other people's code."""
    words = " ".join(text[: 4 * max_length].split())
    if not words.isprintable():
        words = "".join(char if char.isprintable() else "?" for char in words)
    if len(words) > max_length:
        return f"{words[: max_length - 3]}..."
    return words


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
    """What a solution did on one board, or why it can't be run."""

    ending: Ending
    moves: int | None = None  # its answer as a number of moves, or -1 for no path
    message: str = ""  # a sentence, wherever it did not return a number
    line: int | None = None
    seconds: float = 0.0
    returned_number: int | None = None  # the answer as it returned it
    problem: Problem | None = None
    printed: str = ""  # the first lines, kept only in the mode "print"
    printed_characters: int = 0
    path: tuple[Square, ...] = ()  # the squares that it returned, even if they are no legal path

    @property
    def answer(self) -> int | None:
        """Return its answer in the problem's own terms. For a path, that is its moves."""
        if self.returned_number is not None:
            return self.returned_number
        if self.moves is None or self.problem is None:
            return self.moves
        return self.problem.answer(self.moves)

    @property
    def was_run(self) -> bool:
        return self.ending not in (Ending.UNREADABLE, Ending.NOT_RUN)

    @property
    def exceeded_a_limit(self) -> bool:
        """Tell whether it ran out of time or memory, or waited for ever."""
        return _VERDICTS[self.ending] is Verdict.TOO_SLOW

    @property
    def is_endless(self) -> bool:
        return self.exceeded_a_limit or self.ending is Ending.TOO_DEEP

    @property
    def was_stopped(self) -> bool:
        """Tell whether we stopped the code, so that its line is only where it happened to be."""
        return self.ending in (Ending.OUT_OF_TIME, Ending.OUT_OF_MEMORY)

    @property
    def line_at_fault(self) -> int | None:
        return None if self.was_stopped else self.line

    def timed_out_on_tiny_board(self, board: Board) -> bool:
        return self.ending is Ending.OUT_OF_TIME and board.barriers.size <= TINY_SQUARES

    def sentence_on(self, board: Board) -> str:
        if self.timed_out_on_tiny_board(board):
            return f"Your code never ends, even on this tiny board. {self.sentence}"
        return self.sentence

    @property
    def sentence(self) -> str:
        if not self.message:
            return f"Your code returns {self.answer}."
        if self.line_at_fault:
            return f"Line {self.line}: {self.message}"
        return self.message

    def verdict(self, expected: int) -> Verdict:
        return Verdict.PASSED if self.moves == expected else _VERDICTS[self.ending]


class CannotRunError(Exception):
    """The code doesn't compile, or this machine can't run it."""

    def __init__(self, ending: Ending, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.reply = Reply(ending, None, printable(message), line)


def refusal(message: str, line: int | None = None) -> Reply:
    return Reply(Ending.UNREADABLE, message=message, line=line)


class Evidence(Enum):
    """A sign, in the answers on sample boards, that code is for a problem. The weakest is first."""

    ANY_ANSWER = auto()
    ALWAYS_ONE_ANSWER = auto()  # so it has no search yet, for this problem or any other
    FINDS_A_PATH = auto()  # even of the wrong length
    CORRECT_DISTANCES = auto()


@dataclass(frozen=True)
class Submission:
    """One solution in a file. A file with none gives one with a refusal and no language."""

    path: Path
    text: str = ""
    language: str | None = None
    code: str = ""  # `text` with all else blanked, so that line numbers agree
    enclosing_classes: tuple[str, ...] = ()  # outermost first
    function_name: str = ""
    line: int = 0
    name: str | None = None  # as reports show it, such as "Solution.shortestPath"
    notes: tuple[str, ...] = ()
    refusal: Reply | None = None
    may_have_misnamed_function: bool = False  # no solution, but a function with its parameters
    student: str | None = None
    is_trusted: bool = False  # the user has agreed to run it with no sandbox
    helpers: Mapping[str, str] = field(default_factory=dict, hash=False)  # each file's text
    problem: Problem | None = None
    # The rest matters only where neither the user nor the function's name gives the problem.
    guessed_problems: tuple[Problem, ...] = ()
    accepted_evidence: tuple[Evidence, ...] = ()  # any one of these would confirm a guess
    has_expected_name: bool = True  # False if the function was chosen only for its parameters
    problem_choices: tuple[Problem, ...] = ()
    advice: str = ""

    @classmethod
    def refused(cls, path: Path, message: str) -> "Submission":
        return cls(path, refusal=refusal(message))

    @property
    def has_solution(self) -> bool:
        """Tell a function that was found from the stand-in for a file that has none."""
        return self.language is not None

    @property
    def all_code(self) -> str:
        return "\n".join([self.code, *self.helpers.values()])


class BlockedSource(Board):
    """A board with a barrier on its source, which LeetCode 1091 allows and `Board` doesn't."""

    def __post_init__(self) -> None:
        self.barriers.flags.writeable = False

    def as_board(self) -> Board:
        """Return a `Board` that is as like it as can be: from the other end, or else opened."""
        if self.is_open(self.destination):
            return Board(self.barriers, self.destination, self.source, self.moves)
        return Board(np.zeros_like(self.barriers), self.source, self.destination, self.moves)


@dataclass(frozen=True)
class Failure:
    """A board on which a solution is wrong, with what the solution did there."""

    given_board: Board  # just as the code was given it
    expected_moves: int  # -1 for no path
    reply: Reply
    printed: str = ""
    earlier_boards: tuple[Board, ...] = ()  # it fails only after calls on these
    leftover_data_hint: str = ""  # names the old data or unset variable that is to blame

    @property
    def board(self) -> Board:
        """Return the board for the window to show, and for a lesson to hold."""
        if isinstance(self.given_board, BlockedSource):
            return self.given_board.as_board()
        return self.given_board

    @property
    def depends_on_old_data(self) -> bool:
        return bool(self.earlier_boards or self.leftover_data_hint)

    @property
    def verdict(self) -> Verdict:
        return Verdict.WRONG if self.earlier_boards else self.reply.verdict(self.expected_moves)

    @property
    def expected_answer(self) -> int | None:
        """Return the correct answer in the problem's own terms. For a path, that is its moves."""
        if self.reply.problem is None:
            return self.expected_moves
        return self.reply.problem.answer(self.expected_moves)

    @property
    def message(self) -> str:
        """Say how the code's answer differs from the correct one, and when that happens."""
        if not self.earlier_boards:  # the code fails with no earlier call on any board
            return self._mismatch()
        if self.earlier_boards == (self.given_board,):
            return (
                "Your code is correct on this board the first time, but not when your function "
                f"is called again. {self._mismatch()}"
            )
        calls = counted(len(self.earlier_boards), "earlier call")
        return (
            "Your function is correct on this board when it is called for the first time. "
            f"But after {calls}, it is wrong on the same board. {self._mismatch()}"
        )

    def _mismatch(self) -> str:
        what_it_did = self.reply.sentence_on(self.given_board)
        if self.reply.problem and self.reply.problem.returns == "path":
            if self.expected_moves < 0:
                return f"{what_it_did} There is no path."
            return f"{what_it_did} A shortest path has {counted(self.expected_moves, 'move')}."
        if self.reply.message:
            return f"{what_it_did} The correct answer is {self._answer_in_words()}."
        return (
            f"Your code returns {self.reply.answer}, but the correct answer is "
            f"{self._answer_in_words()}."
        )

    def _answer_in_words(self) -> str:
        answer = "None or null" if self.expected_answer is None else str(self.expected_answer)
        for end in self.given_board.source, self.given_board.destination:
            if not self.given_board.is_open(end):
                return f"{answer}, because {name_of(end)} is a barrier"
        return answer


@dataclass(frozen=True)
class FirstWrong:
    """The first thing that the code did which a correct search would not."""

    line: int
    message: str
    trace_index: int  # an index into the replay's trace
    square: Square | None = None
    lesson: str | None = None  # the name of the bundled lesson on the mistake
    is_a_revisit: bool = False  # it searched on from a square that it had been to


@dataclass(frozen=True)
class GroupScore:
    """The points that a solution earned on one group of boards."""

    name: str
    points: int
    max_points: int
    remark: str = ""  # how the other points were lost

    @property
    def share(self) -> float:
        return self.points / self.max_points


@dataclass(frozen=True)
class Result:
    """All that the check of one solution found out."""

    submission: Submission
    verdict: Verdict
    board_count: int = 0
    failure: Failure | None = None
    hint: str | None = None
    notes: tuple[str, ...] = ()  # for `unreadable` and `not-run`, the first is the reason
    line: int | None = None  # of the crash or the compile error
    groups: tuple[GroupScore, ...] = ()  # only where a score was asked for
    skipped_count: int = 0  # boards left out because it is slow or recurses too deep
    is_unstarted: bool = False  # it is our starter, with nothing written in its function
    first_wrong: FirstWrong | None = None
    lesson: str | None = None
    problem_choices: tuple[Problem, ...] = ()  # offered where its own problem is not known

    @property
    def problem(self) -> str | None:
        """Return the name of the problem that it was judged by."""
        return self.submission.problem.name if self.submission.problem else None

    @property
    def score(self) -> int | None:
        """Return the percentage of correct answers, averaged over the groups of test cases.

        Return None if no score was asked for, or if this machine could not run the code.
        """
        if self.verdict is Verdict.UNREADABLE:  # there is no solution, or it doesn't compile
            return 0
        if not self.groups:
            return None
        mean = sum(group.share for group in self.groups) / len(self.groups)
        if mean == 1:
            return 100
        return min(round(100 * mean), 99)  # a wrong answer is never rounded up to 100
