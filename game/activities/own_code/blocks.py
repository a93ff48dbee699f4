"""The blocks that only a user's code puts in the panel."""

from dataclasses import dataclass
from typing import NamedTuple

from game.runs.report import Block, Buttons, Sentence


@dataclass(frozen=True)
class Finding(Sentence):
    """A card that tells what went wrong, with a button beside it."""

    action: str = ""
    is_here: bool = False  # The replay stands at the first wrong step.


@dataclass(frozen=True)
class Toolbar(Buttons):
    """The row above the code. Its caption drops parts, from the last " · ", to stay in one row."""


class Source(NamedTuple):
    """A user's own file. Its lines count from 1, as in their editor."""

    text: str
    language: str
    start: int  # The line to show first.
    lit: tuple[int, ...] = ()  # The lines that ran, in order.
    fault: int | None = None


class Variable(NamedTuple):
    name: str
    value: str
    is_changed: bool
    is_named: bool  # A lit line mentions it, so it is among the last to be left out.

    def __str__(self) -> str:
        return f"{self.name} = {self.value}"


@dataclass(frozen=True)
class Workbench(Block):
    """The source, and below it what the code holds and what it has printed."""

    source: Source
    variables: tuple[Variable, ...] | None = None
    printed: str | None = None  # None for code that never prints.
