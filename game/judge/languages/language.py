"""What each language provides."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.judge.outline import Outline
from game.judge.results import Submission
from game.judge.running.calls import Message
from game.judge.running.confine import Command
from game.search.work import Work

HARNESSES = Path(__file__).parent.parent / "harness"
COMPILER_SECONDS = 25


@dataclass(frozen=True)
class Build:
    command: Command
    folder: Path
    quicker: "Callable[[Path], Work[Build]] | None" = None  # builds it without run-time checks


class Language(ABC):
    name: str
    suffixes: tuple[str, ...]
    tags: tuple[str, ...]  # after a Markdown fence
    signs: re.Pattern[str]  # for code with neither a suffix nor a tag
    reloads = True  # its harness can load the code afresh, with no new process

    @abstractmethod
    def outline(self, code: str) -> Outline:
        """Its statements and functions. Nothing is run."""

    @abstractmethod
    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        """Raises CannotRunError."""

    def styles(self, submission: Submission) -> list[str]:
        """Ways to pass the arguments, likeliest first. A typed language declares its way."""
        return ["declared"]

    def explain(self, message: Message, printed: bytes, build: Build) -> Work[Message]:
        """Add what can be learnt from a child that has ended."""
        yield 0.0
        return message
