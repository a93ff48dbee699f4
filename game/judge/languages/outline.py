"""An outline lists a file's statements and functions, and finds those that a solution needs.

A solution is a function that we check, and a file may have several. Before one is run, the code
that it doesn't need is hidden: it is replaced by spaces, so that line numbers stay the same.
An instruction is a statement such as a call or an assignment, and not a function or a class.
"""

import re
from collections import defaultdict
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
class Statement:
    """A statement at the top level of a file, such as a whole class, or else a function."""

    start: int  # an offset in the code
    end: int
    name: str | None  # that it defines
    used_names: frozenset[str]
    signature: str = ""  # tells overloads apart
    is_instruction: bool = False
    may_be_redeclared: bool = False  # as a C++ namespace may
    syntax_error: Reply | None = None
    class_names: tuple[str, ...] = ()  # the classes around it


@dataclass(frozen=True, eq=False)
class Function(Statement):
    parameters: tuple[str, ...] = ()  # those that must be given, as written
    optional_count: int = 0  # how many more it can take
    body: str = ""
    may_give_the_answer: bool = True
    line: int = 0


@dataclass
class Outline:
    code: str  # with its prose blanked
    statements: list[Statement] = field(default_factory=list)  # at the top level
    functions: list[Function] = field(default_factory=list)  # and methods
    prose: list[int] = field(default_factory=list)  # the lines that were blanked
    is_python: bool = False  # Python allows a name to be defined twice, and compilers don't
    tab_error: Reply | None = None  # we got past it by turning tabs into spaces

    def code_for(
        self, solution: Function, solutions: Sequence[Function], is_among_prose: bool
    ) -> tuple[str, Reply | None]:
        """Return the code to run for one of the `solutions`, and its first syntax error, if any.

        `is_among_prose` means that the code was taken from notes, which may quote stray lines.
        """
        # A helper may be defined once for each solution. Only this solution's definition is kept.
        rivals = self._rival_definitions(solution, solutions)
        statements = [each for each in self.statements if each not in rivals]
        needed = _needed_by(self._statement_around(solution), statements)

        # The author's own tests and main program call the solutions, and must not run.
        names = {each.name for each in solutions} | {"main"}
        needed_definitions = [each for each in needed if not each.is_instruction]
        tests = _definers_and_callers(names, statements, spared=needed_definitions)
        methods = self._methods_in_class_of(solution)  # Java's main is one of these
        java_main = [each for each in methods if each.name == "main" and each is not solution]
        broken = [each for each in statements if each.syntax_error]
        stray = []
        if is_among_prose and not self.is_python:  # a line quoted from a function won't compile
            stray = [each for each in statements if each.is_instruction and each not in needed]
        hidden = [*rivals, *tests, *java_main, *broken, *stray]
        # A syntax error matters only if the solution needs the statement that has it.
        first_error = next((each.syntax_error for each in needed if each.syntax_error), None)
        return blanked(self.code, [(each.start, each.end) for each in hidden]), first_error

    def _rival_definitions(
        self, solution: Function, solutions: Sequence[Function]
    ) -> list[Statement]:
        """Return the repeated definitions, at the top level or in its class, that it won't use."""
        if self.is_python and len(solutions) == 1:
            return []  # Python itself will choose among repeated definitions
        around_each = [self._statement_around(each) for each in solutions]
        rivals = _other_definitions(self.statements, self._statement_around(solution), around_each)
        return rivals + _other_definitions(self._methods_in_class_of(solution), solution, solutions)

    def _methods_in_class_of(self, function: Function) -> list[Function]:
        """Return all the methods in the top-level class that the function is in."""
        its_class = self._statement_around(function)
        methods = [each for each in self.functions if each.class_names]
        return [each for each in methods if self._statement_around(each) is its_class]

    def _statement_around(self, function: Function) -> Statement:
        return next(each for each in self.statements if each.start <= function.start < each.end)


def _other_definitions(
    statements: Sequence[Statement], solution: Statement, solutions: Sequence[Statement]
) -> list[Statement]:
    """Return the repeated definitions that `solution` doesn't use.

    A file with two solutions may define `is_open` twice, once for each. Only one can be kept.
    """
    definitions_of = defaultdict(list)
    for each in statements:
        if each.name and not each.may_be_redeclared:
            full_name = (each.class_names, each.name, each.signature)
            definitions_of[full_name].append(each)
    unused = []
    for definitions in definitions_of.values():
        used = _definition_used_by(solution, definitions, solutions)
        unused += [each for each in definitions if each is not used]
    return unused


def _definition_used_by(
    solution: Statement, definitions: list[Statement], solutions: Sequence[Statement]
) -> Statement:
    """Choose which of a name's definitions belongs to `solution`, one of the file's `solutions`.

    It is the nearest above, unless the author writes helpers below the solution that uses them.
    """
    above = [each for each in definitions if each.start <= solution.start]
    below = [each for each in definitions if each.start >= solution.start]
    first = definitions[0]
    # If a solution uses the name before its first definition, this author writes helpers below.
    writes_helpers_below = any(
        each.start < first.start and first.name in each.used_names for each in solutions
    )
    if below and (writes_helpers_below or not above):
        return below[0]
    return above[-1]


def _needed_by(top: Statement, statements: Sequence[Statement]) -> list[Statement]:
    needed = [top]
    for user in needed:  # the list grows as we go
        needed += [
            each for each in statements if each.name in user.used_names and each not in needed
        ]
    return needed


def _definers_and_callers(
    names: set[str | None], statements: Sequence[Statement], spared: list[Statement]
) -> list[Statement]:
    """Return the statements that define or call one of the named functions, even indirectly.

    For "solve", those may be `def test(): solve()` and then `test()`. None of them is in `spared`.
    """
    remaining = [each for each in statements if each not in spared]
    spared_names = {each.name for each in spared}
    result: list[Statement] = []
    while found := [each for each in remaining if each.name in names or each.used_names & names]:
        result += found
        remaining = [each for each in remaining if each not in found]
        # The next round finds the callers of the functions and classes that this round found.
        found_names = {each.name for each in found if each.name and not each.is_instruction}
        names = names | (found_names - spared_names)
    return result
