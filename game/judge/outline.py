"""A file's statements and functions in any language: which are solutions, and what each needs."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from game.judge.results import Problem

_USUAL_NAME = re.compile(r"shortest_?path", re.IGNORECASE)
_GRID = re.compile(r"grid|board|mat|maze|\[\s*\]\s*\[|(vector|list)\s*[<[]", re.IGNORECASE)
_NUMBER = re.compile(r"(int\s+\w+|n?[xyrcij]|row|col)$")
_KNIGHTLY = re.compile(r"-\s*2\b|knight", re.IGNORECASE)


def names_in(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d]\w*", code))


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """With spaces in those places, so that all else keeps its line and its offset."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            parts += [text[done:start], re.sub(r"[^\n]", " ", text[start:end])]
            done = end
    return "".join([*parts, text[done:]])


@dataclass(frozen=True, eq=False)
class Piece:
    """A stretch of code: a top-level statement, or a function."""

    start: int
    end: int
    name: str | None  # that it defines
    uses: frozenset[str]
    signature: str = ""  # tells overloads apart
    runs: bool = False  # it does something when loaded, unlike a class or a function
    problem: Problem | None = None


@dataclass(frozen=True, eq=False)
class Function(Piece):
    owners: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()  # those that must be given, as written
    body: str = ""
    gives_a_number: bool = True
    line: int = 0


@dataclass
class Outline:
    code: str  # without its prose
    pieces: list[Piece] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    prose: list[int] = field(default_factory=list)  # the lines that were left out
    may_redefine: bool = False

    def solutions(self) -> list[Function]:
        """Those with LintCode's names, or else those shaped like them. Their helpers are not."""
        fitting = [each for each in self.functions if len(each.parameters) in (1, 3, 5)]
        found = [each for each in fitting if has_usual_name(each) and each.gives_a_number]
        if not found and _KNIGHTLY.search(self.code):
            found = list(filter(_is_shaped_like_one, fitting))
        found = [each for each in found if not any(_helps(each, other) for other in found)]
        return [each for each in found if has_usual_name(each) or self._may_give_up(each)] or found

    def _may_give_up(self, function: Function) -> bool:
        called = [each for each in self.functions if each is function or each.name in function.uses]
        return len(function.parameters) > 1 or any("-1" in each.body for each in called)

    def code_for(
        self, solution: Function, solutions: Sequence[Function], in_notes: bool
    ) -> tuple[str, Problem | None]:
        """Without the other attempts, and without what only drives or tests them."""
        homes = [self._home(each) for each in solutions]
        home = self._home(solution)
        members = [each for each in self.functions if each.owners and self._home(each) is home]
        hidden: list[Piece] = [each for each in members if each.name == "main" and each != solution]
        if len(solutions) > 1 or not self.may_redefine:
            hidden += _rivals(self.pieces, home, homes, lambda each: ())
            hidden += _rivals(members, solution, solutions, lambda each: each.owners)
        kept = [piece for piece in self.pieces if piece not in hidden]
        needed = _needed_by(home, kept)
        hidden += _drivers(kept, needed, {each.name for each in solutions} | {"main"})
        if in_notes and not self.may_redefine:  # a stray fragment must not stop the compiler
            hidden += [piece for piece in kept if piece.runs and piece not in needed]
        problems = [piece.problem for piece in needed if piece.problem and piece not in hidden]
        hidden += [piece for piece in kept if piece.problem]
        code = blanked(self.code, ((piece.start, piece.end) for piece in hidden))
        return code, next(iter(problems), None)

    def _home(self, function: Function) -> Piece:
        return next(piece for piece in self.pieces if piece.start <= function.start < piece.end)


AnyPiece = TypeVar("AnyPiece", bound=Piece)


def _rivals(
    pieces: Sequence[AnyPiece],
    own: AnyPiece,
    attempts: Sequence[AnyPiece],
    scope: Callable[[AnyPiece], Hashable],
) -> list[Piece]:
    """Where a name is defined more than once, the definitions that belong to other attempts."""
    groups: dict[Hashable, list[AnyPiece]] = {}
    for piece in pieces:
        if piece.name:
            groups.setdefault((scope(piece), piece.name, piece.signature), []).append(piece)
    rivals: list[Piece] = []
    for group in groups.values():
        before = [piece for piece in group if piece.start <= own.start]
        after = [piece for piece in group if piece.start >= own.start]
        # Some people write their helpers below the solution, and some above.
        below = any(a.start < group[0].start and group[0].name in a.uses for a in attempts)
        mine = after[0] if after and (below or not before) else before[-1]
        rivals += [piece for piece in group if piece is not mine]
    return rivals


def has_usual_name(function: Function) -> bool:
    name = function.name or ""
    return bool(_USUAL_NAME.search(name)) and not name.lower().startswith(("test", "print"))


def _is_shaped_like_one(function: Function) -> bool:
    grid, *rest = function.parameters
    name = re.escape(grid.split(":")[0])
    is_grid = _GRID.search(grid) or re.search(rf"\({name}[,)]|\b{name}(\[|\.shape)", function.body)
    takes_one_square = len(rest) == 2 and all(_NUMBER.match(each.split(":")[0]) for each in rest)
    is_ordinary = not (function.name or "").startswith(("__", "test", "main"))
    return bool(is_grid) and function.gives_a_number and is_ordinary and not takes_one_square


def _helps(helper: Function, caller: Function) -> bool:
    if helper.name not in caller.uses:
        return False
    if helper.name != caller.name:
        return True
    more = len(helper.parameters) - len(caller.parameters)  # an overload, or another attempt
    return more > 0 or (more < 0 and helper.name not in helper.uses)


def _needed_by(home: Piece, pieces: Sequence[Piece]) -> list[Piece]:
    needed = [home]
    for user in needed:
        needed += [piece for piece in pieces if piece.name in user.uses and piece not in needed]
    return needed


def _drivers(pieces: Sequence[Piece], needed: list[Piece], names: set[str | None]) -> list[Piece]:
    """Whatever calls a solution, or calls what does, and is no part of this one."""
    spare = [piece for piece in pieces if piece.runs or piece not in needed]
    kept_names = {piece.name for piece in needed if not piece.runs}
    drivers: list[Piece] = []
    while more := [piece for piece in spare if piece.name in names or piece.uses & names]:
        drivers += more
        spare = [piece for piece in spare if piece not in more]
        names = names | {p.name for p in more if p.name and not p.runs} - kept_names
    return drivers
