"""An outline lists a file's statements and functions, and finds those that a solution needs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from game.judge.results import Reply


def names_in(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d]\w*", code))


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Put spaces in those places, so that all else keeps its line and its offset."""
    parts = []
    done = 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            parts.append(text[done:start])
            parts.append(re.sub(r"[^\n]", " ", text[start:end]))
            done = end
    parts.append(text[done:])
    return "".join(parts)


@dataclass(frozen=True, eq=False)
class Piece:
    """A top-level statement, or a function."""

    start: int
    end: int
    name: str | None  # that it defines
    uses: frozenset[str]
    signature: str = ""  # tells overloads apart
    runs: bool = False  # it does something when loaded, unlike a class or a function
    refusal: Reply | None = None  # its syntax error
    owners: tuple[str, ...] = ()  # the classes around it


@dataclass(frozen=True, eq=False)
class Function(Piece):
    parameters: tuple[str, ...] = ()  # those that must be given, as written
    optional: int = 0  # how many more it can take
    body: str = ""
    gives_a_number: bool = True
    line: int = 0


@dataclass
class Outline:
    code: str  # with its prose blanked
    pieces: list[Piece] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    prose: list[int] = field(default_factory=list)  # the lines that were blanked
    may_redefine: bool = False
    tab_error: Reply | None = None  # we got past it by turning tabs into spaces

    def code_for(
        self, solution: Function, solutions: Sequence[Function], is_in_notes: bool
    ) -> tuple[str, Reply | None]:
        """Return the code without the other attempts, and without what only drives or tests.

        With it comes the syntax error, if there is one in what the solution needs.
        """
        hidden = self._other_attempts(solution, solutions)
        kept = [piece for piece in self.pieces if piece not in hidden]
        needed = _needed_by(self._top_piece_of(solution), kept)
        hidden += _drivers(kept, needed, {each.name for each in solutions} | {"main"})
        if is_in_notes and not self.may_redefine:  # a stray fragment must not stop the compiler
            hidden += [piece for piece in kept if piece.runs and piece not in needed]
        error = next((each.refusal for each in needed if each.refusal and each not in hidden), None)
        hidden += [piece for piece in kept if piece.refusal]
        return blanked(self.code, [(piece.start, piece.end) for piece in hidden]), error

    def _other_attempts(self, solution: Function, solutions: Sequence[Function]) -> list[Piece]:
        """Return the definitions that belong to other solutions, and its own class's main."""
        top = self._top_piece_of(solution)
        members = [
            each for each in self.functions if each.owners and self._top_piece_of(each) is top
        ]
        others: list[Piece] = [each for each in members if each.name == "main" and each != solution]
        if len(solutions) > 1 or not self.may_redefine:
            others += _other_definitions(self.pieces, top, list(map(self._top_piece_of, solutions)))
            others += _other_definitions(members, solution, solutions)
        return others

    def _top_piece_of(self, function: Function) -> Piece:
        return next(piece for piece in self.pieces if piece.start <= function.start < piece.end)


def _other_definitions(
    pieces: Sequence[Piece], own: Piece, attempts: Sequence[Piece]
) -> list[Piece]:
    """Where a name is defined more than once, return the definitions of the other attempts."""
    by_name: dict[object, list[Piece]] = {}
    for piece in pieces:
        if piece.name:
            by_name.setdefault((piece.owners, piece.name, piece.signature), []).append(piece)
    others: list[Piece] = []
    for definitions in by_name.values():
        mine = _definition_for(own, definitions, attempts)
        others += [piece for piece in definitions if piece is not mine]
    return others


def _definition_for(own: Piece, definitions: list[Piece], attempts: Sequence[Piece]) -> Piece:
    """Some people write their helpers below the solution, and some above."""
    above = [piece for piece in definitions if piece.start <= own.start]
    below = [piece for piece in definitions if piece.start >= own.start]
    first = definitions[0]
    writes_below = any(each.start < first.start and first.name in each.uses for each in attempts)
    if below and (writes_below or not above):
        return below[0]
    return above[-1]


def _needed_by(top: Piece, pieces: Sequence[Piece]) -> list[Piece]:
    needed = [top]
    for user in needed:  # the list grows as we go
        needed += [piece for piece in pieces if piece.name in user.uses and piece not in needed]
    return needed


def _drivers(pieces: Sequence[Piece], needed: list[Piece], names: set[str | None]) -> list[Piece]:
    """Return whatever calls one of `names`, or calls what does, and is no part of this solution."""
    spare = [piece for piece in pieces if piece.runs or piece not in needed]
    needed_names = {piece.name for piece in needed if not piece.runs}
    drivers: list[Piece] = []
    while found := [piece for piece in spare if piece.name in names or piece.uses & names]:
        drivers += found
        for piece in found:
            spare.remove(piece)
            if piece.name and not piece.runs and piece.name not in needed_names:
                names = names | {piece.name}
    return drivers
