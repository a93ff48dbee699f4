"""Writes a starter: the problem in comments, its moves, an empty function and an example call."""

import os
import re
import textwrap
from abc import ABC, abstractmethod
from pathlib import Path

from game.board import UserError
from game.judge.languages import LANGUAGES
from game.judge.problems import ENDPOINTS, Problem
from game.judge.starters import wording
from game.judge.testing.boards import drawn
from game.storage.files import reason_for

PROBLEM_LABEL = "Knight Path problem:"  # Files that students already have are read by this.
PLACEHOLDER = "Write your code here."
COMMENT_WIDTH = 66  # The window shows this much of a line without wrapping it.
MOVES_PER_LINE = 4
LARGEST_INT = 2**31 - 1  # In Java and C++.


class Template(ABC):
    """How one language spells the starter of one problem."""

    comment = "//"
    brackets = "{", "}"  # Around the items of a list.
    pair_brackets = "{", "}"
    square_in_words: str

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.board = wording.example_board(problem)
        self.wants_path = problem.returns == "path"
        self.needs_long = abs(problem.no_path_value or 0) > LARGEST_INT

    @property
    @abstractmethod
    def no_path(self) -> str:
        """The value to return where there is no path."""

    @abstractmethod
    def code(self) -> str:
        """Return all that follows the opening comment."""

    def text(self) -> str:
        header = [f"{self.comment} {line}".rstrip() for line in self._header()]
        return "\n".join([*header, "", self.code()])

    def _header(self) -> list[str]:
        """Return the lines of the opening comment, which has the problem and an example."""
        name = self.problem.name if self.problem.is_bundled else f"{self.problem.name}.toml"
        legend = " Each # is a barrier." if self.problem.is_given_grid else ""
        open_cell, barrier = self.cells_in_words()
        about_arguments = wording.what_is_given(
            self.problem, open_cell, barrier, self.square_in_words
        )
        return [
            _as_comment(wording.heading(self.problem)),
            f"{PROBLEM_LABEL} {_as_comment(name)}",  # `check` reads this line to know the problem
            *_paragraph(wording.task(self.problem)),
            *_paragraph(*about_arguments),
            *_paragraph(wording.what_to_return(self.problem, self.no_path)),
            *_paragraph(f"In this example, S is the source and G is the destination.{legend}"),
            *(f"    {row}" for row in drawn(self.board)),
            *textwrap.wrap(wording.example_answer(self.problem), COMMENT_WIDTH),
        ]

    def cells_in_words(self) -> list[str]:
        return [self.cell(value) for value in self.problem.cell_values]

    def cell(self, value: int | str) -> str:
        if value in ("'", "\\"):
            return f"'\\{value}'"
        return repr(value)

    def pair(self, row: object, col: object) -> str:
        opening, closing = self.pair_brackets
        return f"{opening}{row}, {col}{closing}"

    def listing(self, rows: list[str], indent: int) -> str:
        """Return a list literal of several lines, for a statement that is so far indented."""
        opening, closing = self.brackets
        margin = " " * indent
        return "\n".join([opening, *(f"{margin}    {row}," for row in rows), margin + closing])

    def moves(self, indent: int) -> str:
        pairs = [self.pair(down, over) for down, over in self.problem.moves.deltas]
        starts = range(0, len(pairs), MOVES_PER_LINE)
        return self.listing([", ".join(pairs[at : at + MOVES_PER_LINE]) for at in starts], indent)

    def example_value(self, argument: str, indent: int) -> str:
        """Return what the example passes for one argument of the problem's call."""
        if argument == "grid":
            return self.listing([self._row(row) for row in self.board.barriers.tolist()], indent)
        numbers = self.problem.numbers_of(self.board)
        if argument in ENDPOINTS:
            return self.pair(numbers[f"{argument}_row"], numbers[f"{argument}_col"])
        return str(numbers[argument])

    def _row(self, barriers: list[bool]) -> str:
        opening, closing = self.brackets
        open_cell, barrier = map(self.cell, self.problem.cell_values)
        return opening + ", ".join(barrier if each else open_cell for each in barriers) + closing


class PythonTemplate(Template):
    comment = "#"
    brackets = "[", "]"
    pair_brackets = "(", ")"
    square_in_words = "a tuple, (row, col)"

    @property
    def no_path(self) -> str:
        if self.wants_path and self.problem.no_path_value is not None:
            return "[]"
        return str(self.problem.no_path_value)

    def cells_in_words(self) -> list[str]:
        if LANGUAGES["python"].styles("", self.problem)[0].endswith("bools"):
            return [f"{value} ({bool(value)})" for value in self.problem.cell_values]
        return super().cells_in_words()

    def code(self) -> str:
        names = self.problem.arguments
        example = "\n".join(f"    {name} = {self.example_value(name, indent=4)}" for name in names)
        return f"""\
# What each move adds to the row and to the col.
MOVES = {self.moves(indent=0)}


def {self.problem.call}:
    # {PLACEHOLDER}
    return {self.no_path}


if __name__ == "__main__":  # The example, for when you run this file.
{example}
    print({self.problem.call})
"""


class TypedTemplate(Template):
    """A language in which every variable is declared."""

    grid_type: str  # It has a gap for the type of a cell.
    square_type: str

    def declared(self, argument: str) -> str:
        if argument == "grid":
            cell_type = "char" if self.problem.characters else "int"
            return f"{self.grid_type.format(cell_type)} grid"
        if argument in ENDPOINTS:
            return f"{self.square_type} {argument}"
        return f"int {argument}"

    def signature(self) -> str:
        parameters = ", ".join(map(self.declared, self.problem.arguments))
        return f"{self.problem.function_name}({parameters})"

    def example(self, indent: int) -> str:
        return "\n".join(
            f"{' ' * indent}{self.declared(argument)} = {self.example_value(argument, indent)};"
            for argument in self.problem.arguments
        )


class JavaTemplate(TypedTemplate):
    grid_type = "{}[][]"
    square_type = "int[]"
    square_in_words = "an array, {row, col}"

    @property
    def no_path(self) -> str:
        if self.problem.no_path_value is None:
            return "null"
        if self.wants_path:
            return "new ArrayList<>()"
        return f"{self.problem.no_path_value}{'L' if self.needs_long else ''}"

    def _answer_type(self) -> str:
        if self.wants_path:
            return "List<int[]>"
        if self.problem.no_path_value is None:
            return "Integer"
        return "long" if self.needs_long else "int"

    def code(self) -> str:
        to_print = "answer"
        if self.wants_path:
            to_print = "answer == null ? null : Arrays.deepToString(answer.toArray())"
        return f"""\
import java.util.*;

class Solution {{
    // What each move adds to the row and to the col.
    static final int[][] MOVES = {self.moves(indent=4)};

    static {self._answer_type()} {self.signature()} {{
        // {PLACEHOLDER}
        return {self.no_path};
    }}

    // The example, for when you run this file.
    public static void main(String[] args) {{
{self.example(indent=8)}
        {self._answer_type()} answer = {self.problem.call};
        System.out.println({to_print});
    }}
}}
"""


class CppTemplate(TypedTemplate):
    grid_type = "vector<vector<{}>>"
    square_type = "pair<int, int>"
    square_in_words = "a pair: .first is its row, and .second its col"

    @property
    def no_path(self) -> str:
        if self.wants_path:
            return "{}"
        if self.problem.no_path_value is None:
            return "nullopt"
        return str(self.problem.no_path_value)

    def code(self) -> str:
        headers = ["iostream", "utility", "vector"]
        answer_type = "long long" if self.needs_long else "int"
        printing = "cout << answer << endl;"
        if self.wants_path:
            answer_type = "vector<pair<int, int>>"
            printing = 'for (auto square : answer) cout << square.first << "," << square.second'
            printing += " << endl;"
        elif self.problem.no_path_value is None:  # "no path" is an empty optional, not a number
            headers += ["optional", "string"]
            answer_type = "optional<int>"
            printing = 'cout << (answer ? to_string(*answer) : "no path") << endl;'
        includes = "\n".join(f"#include <{header}>" for header in sorted(headers))
        return f"""\
{includes}
using namespace std;

// What each move adds to the row and to the col.
const vector<pair<int, int>> MOVES = {self.moves(indent=0)};

{answer_type} {self.signature()} {{
    // {PLACEHOLDER}
    return {self.no_path};
}}

// The example, for when you run this file.
int main() {{
{self.example(indent=4)}
    {answer_type} answer = {self.problem.call};
    {printing}
}}
"""


TEMPLATES: dict[str, type[Template]] = {
    ".py": PythonTemplate,
    ".java": JavaTemplate,
    ".cpp": CppTemplate,
}


def _paragraph(*texts: str) -> list[str]:
    """Return a blank line, and then each text from the start of a line."""
    return ["", *(line for text in texts for line in textwrap.wrap(text, COMMENT_WIDTH))]


def _as_comment(text: str) -> str:
    """Keep a teacher's words from acting as code.

    Java reads \\u escapes in a comment, C++ joins the next line after a backslash, and Python takes
    "coding:" near the top for the name of the file's encoding.
    """
    text = "".join(char if char.isprintable() else " " for char in text)
    return re.sub(r"coding(?=[:=])", "coding ", text.replace("\\", "/"))


def starter(problem: Problem, path: Path) -> str:
    """Return a starter in the language that the file's name asks for. Raises UserError."""
    template = TEMPLATES.get(path.suffix.lower())
    if template is None:
        raise UserError(f"The file name must end in .py, .java or .cpp, but it is {path.name!r}.")
    return template(problem).text()


def write_starter(problem: Problem, path: Path) -> None:
    """Write a new file. One that exists is never touched. Raises UserError."""
    text = starter(problem, path)
    if os.path.lexists(path):
        raise UserError(
            f"{path} already exists, so it was not changed. Choose another name for the new file."
        )
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except (OSError, ValueError) as error:
        raise UserError(f"Can't write {path}: {reason_for(error)}.") from error
