"""The blocks that only a user's code puts in the panel."""

from dataclasses import dataclass
from typing import NamedTuple

from game.runs.report import Block, Queue, Sentence


@dataclass(frozen=True)
class Finding(Sentence):
    """A card that tells of the first wrong step, with a button beside it."""

    action: str = ""
    note: str = ""  # This goes below the sentence, in small print.
    is_here: bool = False  # The replay stands at that step.


@dataclass(frozen=True)
class Source(Block):
    """A user's own file. Its lines count from 1, as in their editor."""

    caption: str
    text: str
    lit: tuple[int, ...] = ()  # These lines ran, in this order.
    fault: int | None = None
    start: int = 0  # The solution begins on this line.


class Variable(NamedTuple):
    name: str
    value: str
    born: int  # It first had a value at this moment. Those of one moment share a row.
    is_changed: bool
    is_named: bool  # A lit line mentions it, so it is among the last to be left out.

    def __str__(self) -> str:
        return f"{self.name} = {self.value}"


@dataclass(frozen=True)
class Workbench(Block):
    """The source, with what it printed below it and what it holds beside it."""

    source: Source
    printed: str | None = None  # It is None for code that never prints.
    caption: str = ""  # This heads the variables or the call.
    variables: tuple[Variable, ...] = ()
    call: str = ""  # Java and C++ have statements to paste in place of variables.
    stack: Queue | None = None
    taken: str = ""  # This entry has just left the stack.
