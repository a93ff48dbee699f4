"""What each language must provide."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from game.judge.languages.outline import Outline
from game.judge.problems import Problem
from game.judge.results import CannotRunError, Ending, Submission
from game.judge.running.calls import Message
from game.judge.running.confine import Command
from game.search.work import Work

HARNESSES = Path(__file__).parent.parent / "harness"
COMPILER_SECONDS = 25


@dataclass(frozen=True)
class Build:
    command: Command
    folder: Path
    quicker: "Callable[[Path], Work[Build]] | None" = None  # builds it with no run-time checks
    zeroed: "Callable[[Path], Work[Build]] | None" = None  # so that every variable starts as 0


class Language(ABC):
    name: str
    suffixes: tuple[str, ...]
    tags: tuple[str, ...]  # what may follow a Markdown fence
    signs: re.Pattern[str]  # spots code that has neither a suffix nor a tag
    reloads = True  # its harness can load the code afresh, with no new process
    has_packages = False  # a helper may be in a folder beside the solution's

    @abstractmethod
    def outline(self, code: str) -> Outline:
        """Return its statements and functions. Nothing is run."""

    @abstractmethod
    def helper_names(self, code: str, folder: PurePosixPath) -> Iterator[PurePosixPath]:
        """Yield the names of the files that code in `folder` may be using."""

    @abstractmethod
    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        """Make it ready to run in `folder`, or raise CannotRunError."""

    def project_folder(self, code: str, file: Path) -> Path:
        """Return the folder that every helper of this file must be in."""
        return file.parent

    @abstractmethod
    def key_compared_by_identity(self, code: str) -> str | None:
        """Return a type that the code looks up in a collection, though no two values are equal."""

    def styles(self, code: str, problem: Problem) -> list[str]:
        """Return the ways to pass the arguments, likeliest first. A typed language has one."""
        return ["declared"]

    def explain(self, message: Message, build: Build) -> Work[Message]:
        """Add what can be learnt from a child that has ended."""
        yield 0.0
        return message


def write_files(texts: Mapping[str, str], folder: Path) -> None:
    try:
        for name, text in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise CannotRunError(Ending.NOT_RUN, f"Can't write a temporary file: {error}.") from error
