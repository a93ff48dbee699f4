"""An outline lists a file's statements and functions, and finds those that a solution needs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from game.judge.results import Reply


def names_in(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d]\w*", code))


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Put spaces in those places, so that all else keeps its line and its offset."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            parts += [text[done:start], re.sub(r"[^\n]", " ", text[start:end])]
            done = end
    return "".join([*parts, text[done:]])


@dataclass(frozen=True, eq=False)
class Piece:
    """A piece of code is a top-level statement or a function."""

    start: int
    end: int
    name: str | None  # It defines this name.
    uses: frozenset[str]
    signature: str = ""  # This tells overloads apart.
    runs: bool = False  # It does something when loaded, unlike a class or a function.
    refusal: Reply | None = None
    owners: tuple[str, ...] = ()  # These classes are around it.


@dataclass(frozen=True, eq=False)
class Function(Piece):
    parameters: tuple[str, ...] = ()  # These must be given. They are as written.
    optional: int = 0  # It can take this many more.
    body: str = ""
    gives_a_number: bool = True
    line: int = 0


@dataclass
class Outline:
    code: str  # Its prose is blanked.
    pieces: list[Piece] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    prose: list[int] = field(default_factory=list)  # These lines were blanked.
    may_redefine: bool = False

    def code_for(
        self, solution: Function, solutions: Sequence[Function], in_notes: bool
    ) -> tuple[str, Reply | None]:
        """Return the code without the other attempts, and without what only drives or tests."""
        homes = [self._home(each) for each in solutions]
        home = self._home(solution)
        members = [each for each in self.functions if each.owners and self._home(each) is home]
        hidden: list[Piece] = [each for each in members if each.name == "main" and each != solution]
        if len(solutions) > 1 or not self.may_redefine:
            hidden += _rivals(self.pieces, home, homes)
            hidden += _rivals(members, solution, solutions)
        kept = [piece for piece in self.pieces if piece not in hidden]
        needed = _needed_by(home, kept)
        hidden += _drivers(kept, needed, {each.name for each in solutions} | {"main"})
        if in_notes and not self.may_redefine:  # A stray fragment must not stop the compiler.
            hidden += [piece for piece in kept if piece.runs and piece not in needed]
        refusals = [piece.refusal for piece in needed if piece.refusal and piece not in hidden]
        hidden += [piece for piece in kept if piece.refusal]
        code = blanked(self.code, ((piece.start, piece.end) for piece in hidden))
        return code, next(iter(refusals), None)

    def _home(self, function: Function) -> Piece:
        return next(piece for piece in self.pieces if piece.start <= function.start < piece.end)


def _rivals(pieces: Sequence[Piece], own: Piece, attempts: Sequence[Piece]) -> list[Piece]:
    """Where a name is defined more than once, return the definitions of the other attempts."""
    groups: dict[object, list[Piece]] = {}
    for piece in pieces:
        if piece.name:
            groups.setdefault((piece.owners, piece.name, piece.signature), []).append(piece)
    rivals: list[Piece] = []
    for group in groups.values():
        before = [piece for piece in group if piece.start <= own.start]
        after = [piece for piece in group if piece.start >= own.start]
        # Some people write their helpers below the solution, and some above.
        below = any(a.start < group[0].start and group[0].name in a.uses for a in attempts)
        mine = after[0] if after and (below or not before) else before[-1]
        rivals += [piece for piece in group if piece is not mine]
    return rivals


def _needed_by(home: Piece, pieces: Sequence[Piece]) -> list[Piece]:
    needed = [home]
    for user in needed:
        needed += [piece for piece in pieces if piece.name in user.uses and piece not in needed]
    return needed


def _drivers(pieces: Sequence[Piece], needed: list[Piece], names: set[str | None]) -> list[Piece]:
    """Return whatever calls a solution, or calls what does, and is no part of this one."""
    spare = [piece for piece in pieces if piece.runs or piece not in needed]
    kept_names = {piece.name for piece in needed if not piece.runs}
    drivers: list[Piece] = []
    while more := [piece for piece in spare if piece.name in names or piece.uses & names]:
        drivers += more
        spare = [piece for piece in spare if piece not in more]
        names = names | {p.name for p in more if p.name and not p.runs} - kept_names
    return drivers
