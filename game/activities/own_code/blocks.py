"""The blocks that only a user's code puts in the panel."""

from dataclasses import dataclass, field
from enum import auto
from typing import NamedTuple

from game.runs.report import ActionName, Block, Buttons, Sentence


class CodeButton(ActionName):
    """The actions of `plugin.py` that are asked for by name."""

    STOP_CODE = auto()
    FIRST_WRONG = auto()
    CODE_LESSON = auto()
    START_EDITING = auto()
    FILL_EMPTY_FILE = auto()
    NEW_SOLUTION = auto()
    WHICH_PROBLEM = auto()
    FAILING_BOARD = auto()
    REPLAY_CODE = auto()
    COMPARE_CODE = auto()
    COPY_CALL = auto()
    CODE_ON_OWN_BOARD = auto()
    OTHER_SOLUTION = auto()
    OTHER_PROBLEM = auto()
    EDIT_CODE = auto()
    CANCEL_CHECK = auto()


@dataclass(frozen=True)
class Finding(Sentence):
    """A card that tells what went wrong, with a button beside it."""

    action: CodeButton = field(kw_only=True)
    is_replay_at_bug: bool = False


@dataclass(frozen=True)
class Toolbar(Buttons):
    """The row above the code. Its caption drops parts, from the last " · ", to stay in one row."""


class Source(NamedTuple):
    """A user's own file. Its lines count from 1, as in their editor."""

    text: str
    language: str
    default_top_line: int  # The view starts here, unless another line must be seen.
    lines_run: tuple[int, ...] = ()  # In the current step, in order.
    failed_line: int | None = None


class Variable(NamedTuple):
    name: str
    value: str
    is_changed: bool
    is_used: bool  # By a line that has just run.

    def __str__(self) -> str:
        return f"{self.name} = {self.value}"


@dataclass(frozen=True)
class CodeView(Block):
    """The source, and below it what the code holds and what it has printed."""

    source: Source
    variables: tuple[Variable, ...] | None = None
    printed: str | None = None  # None for code that never prints.
