"""A problem says how a solution is called and what it must return. It is read from TOML.

A problem file has a line such as call = "min_moves(grid, source, destination)", and may have a few
more settings. A bundled problem is one that comes with Knight Path.
"""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from game.board import KNIGHT, MOVE_SETS, Board, MoveSet, UserError
from game.storage.files import ASSETS, is_file

# In the order in which they are offered.
BUNDLED = ("lintcode-611", "lintcode-630", "steps-by-knight", "binary-matrix", "binary-maze")
ENDPOINTS = ("source", "destination")
COORDINATES = ("source_row", "source_col", "destination_row", "destination_col")
ARGUMENT_NAMES = ("grid", *ENDPOINTS, "rows", "cols", "size", *COORDINATES)
EXAMPLE = "min_moves(grid, source, destination)"
CHESSBOARD = 8, 8

_MAX_BYTES = 16 << 10
_CALL = re.compile(r"\s*([^\W\d]\w*)\s*\(([\w\s,]*)\)\s*")
_ALLOWED: dict[str, tuple[object, ...]] = {
    "returns": ("moves", "squares", "path"),
    "moves": tuple(MOVE_SETS),
    "first": (0, 1),
    "square": (False, True),
}
_KEYS = ("call", "title", *_ALLOWED, "open", "barrier", "unreachable")
_MAX_TITLE = 100


@dataclass(frozen=True)
class Problem:
    """How a solution is called, how the knight moves, and what the solution must return."""

    name: str
    function_name: str
    arguments: tuple[str, ...]  # such as ("grid", "source", "destination")
    returns: str = "moves"
    moves: MoveSet = KNIGHT
    open_value: int = 0  # an open square's value, in a grid of numbers
    first_index: int = 0  # what rows and cols count from
    no_path_value: int | None = -1  # None stands for the language's own None or null
    needs_square_board: bool = False
    is_bundled: bool = False
    title: str = ""
    characters: tuple[str, str] | None = None  # open, then barrier, in a grid of characters

    @property
    def display_name(self) -> str:
        return self.title or self.name

    @property
    def cell_values(self) -> tuple[int, int] | tuple[str, str]:
        """Return what the grid holds for an open square, and for a barrier."""
        return self.characters or (self.open_value, 1 - self.open_value)

    @property
    def call(self) -> str:
        return f"{self.function_name}({', '.join(self.arguments)})"

    @property
    def is_given_grid(self) -> bool:
        return "grid" in self.arguments

    @property
    def is_given_endpoints(self) -> bool:
        return "source" in self.arguments or "source_row" in self.arguments

    @property
    def is_given_size(self) -> bool:
        """Tell whether the function is told the board's size. If not, every board is 8x8."""
        return not {"grid", "rows", "size"}.isdisjoint(self.arguments)

    @property
    def is_square(self) -> bool:
        return self.needs_square_board or "size" in self.arguments

    def with_moves(self, moves: MoveSet) -> "Problem":
        name = self.name if moves == self.moves else f"{self.name} with {moves.name} moves"
        return replace(self, name=name, moves=moves)

    def count(self, moves: int) -> int:
        """Return the number that the problem asks for, where a path has so many moves."""
        return moves + 1 if self.returns == "squares" else moves

    def answer(self, moves: int) -> int | None:
        """Return what the problem asks for, given the fewest moves or -1."""
        return self.no_path_value if moves < 0 else self.count(moves)

    def numbers_of(self, board: Board) -> dict[str, int]:
        """Return the value on this board of each argument that is a number, such as "rows"."""
        numbers = {"rows": board.rows, "cols": board.cols, "size": board.rows}
        for name, (row, col) in zip(ENDPOINTS, (board.source, board.destination), strict=True):
            numbers[f"{name}_row"] = row + self.first_index
            numbers[f"{name}_col"] = col + self.first_index
        return numbers

    def why_not(self, board: Board) -> str | None:
        """Return why a solution can't be given this board, or None if it can."""
        if not self.is_given_endpoints and not _goes_between_corners(board):
            return (
                "Your function has no argument for the source or the destination, so the path "
                "must go from the top left to the bottom right."
            )
        if not self.is_given_grid and board.barriers.any():
            return "Your function has no argument for the grid, so the board can't have barriers."
        if not self.is_given_size and board.shape != CHESSBOARD:
            return "Your function has no argument for the size, so the board must be 8x8."
        if self.is_square and board.rows != board.cols:
            return "In this problem, the number of rows must equal the number of columns."
        return None


def _goes_between_corners(board: Board) -> bool:
    top_left = (0, 0)
    bottom_right = (board.rows - 1, board.cols - 1)
    ends = (board.source, board.destination)
    # A source must be open, so with a barrier on the top left a Board goes the other way.
    goes_backwards = ends == (bottom_right, top_left) and not board.is_open(top_left)
    return ends == (top_left, bottom_right) or goes_backwards


@cache
def bundled_problems() -> dict[str, Problem]:
    return {name: _read(ASSETS / "problems" / f"{name}.toml", is_bundled=True) for name in BUNDLED}


def load_problem(name_or_path: str | Path) -> Problem:
    """Return the bundled problem of that name, or else read that file. Raises UserError."""
    if problem := bundled_problems().get(str(name_or_path).lower()):
        return problem
    if not is_file(Path(name_or_path)):
        raise UserError(
            f"There is no problem called {str(name_or_path)!r}. Give the name of a .toml file "
            f"that describes the problem, or one of these built-in problems: {', '.join(BUNDLED)}."
        )
    return _read(Path(name_or_path), is_bundled=False)


def _read(path: Path, is_bundled: bool) -> Problem:
    """Read a problem file. Raises UserError, with what is wrong with the file."""
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise ValueError(f"it is over {_MAX_BYTES >> 10} KiB")
        return _from_settings(path.stem, tomllib.loads(path.read_text("utf-8-sig")), is_bundled)
    except OSError as error:
        reason = error.strerror
    except UnicodeError:
        reason = "it is not saved as UTF-8"
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        reason = (
            "it is not valid TOML. "
            f'Put each text between plain double quotes, as in title = "Homework". {error}'
        )
    except ValueError as error:
        reason = str(error)
    raise UserError(f"Can't use the problem file {str(path)!r}: {reason}.")


def _from_settings(name: str, settings: dict[str, Any], is_bundled: bool) -> Problem:
    """Make a problem from the settings in its file. Raises ValueError if one is invalid."""
    _check_keys(settings)
    function, arguments = _parse_call(settings.get("call"))
    characters = _grid_characters(settings)  # such as (".", "#"), or None for a grid of numbers
    title = settings.get("title", "")
    if not isinstance(title, str) or not title.isprintable() or len(title) > _MAX_TITLE:
        raise ValueError(f"title must be one line of text, of up to {_MAX_TITLE} characters")
    problem = Problem(
        name,
        function,
        arguments,
        returns=settings.get("returns", "moves"),
        moves=MOVE_SETS[settings.get("moves", KNIGHT.name)],
        open_value=0 if characters else settings.get("open", 0),  # only for a grid of numbers
        first_index=settings.get("first", 0),
        no_path_value=_no_path_value(settings),
        needs_square_board=settings.get("square", False),
        is_bundled=is_bundled,
        title=title.strip(),
        characters=characters,
    )
    if not problem.is_given_size and not problem.is_given_endpoints:  # a grid also gives the size
        raise ValueError(
            'the function in "call" must have arguments for a grid, a size, or a source and a '
            "destination"
        )
    return problem


def _check_keys(settings: dict[str, Any]) -> None:
    for key, value in settings.items():
        if key not in _KEYS:
            raise ValueError(
                f"{key[:40]!r} is not a known setting. The settings are {', '.join(_KEYS)}"
            )
        if key in _ALLOWED and not _is_one_of(value, _ALLOWED[key]):
            raise ValueError(f"{key} must be {' or '.join(map(repr, _ALLOWED[key])).lower()}")


def _is_one_of(value: object, choices: tuple[object, ...]) -> bool:
    """Tell whether the value is one of the choices and has their type, since True == 1."""
    return type(value) is type(choices[0]) and value in choices


def _grid_characters(settings: dict[str, Any]) -> tuple[str, str] | None:
    """Return the characters for an open square and for a barrier. Raises ValueError.

    Return None if the grid holds the numbers 0 and 1 instead.
    """
    open_value = settings.get("open", 0)
    if _is_one_of(open_value, (0, 1)):
        other_number = 1 - open_value
        barrier = settings.get("barrier", other_number)
        if type(barrier) is not int or barrier != other_number:  # the type matters, as True == 1
            raise ValueError(f"with open = {open_value}, barrier can only be {other_number}")
        return None
    if not _is_character(open_value):
        raise ValueError('open must be 0 or 1, or one ASCII character such as "."')
    barrier = settings.get("barrier")
    if not _is_character(barrier) or barrier == open_value:
        raise ValueError(
            'a grid of characters also needs a character for its barriers, as in barrier = "#"'
        )
    return open_value, str(barrier)


def _is_character(value: object) -> bool:
    """Tell whether it is one printable ASCII character, as a char of C++ needs."""
    return isinstance(value, str) and len(value) == 1 and value.isascii() and value.isprintable()


def _no_path_value(settings: dict[str, Any]) -> int | None:
    """Return what a solution must answer when there is no path. Raises ValueError.

    None means that it must return its language's None or null.
    """
    wants_path = settings.get("returns") == "path"  # a list of squares, and not a number
    value = settings.get("unreachable", [] if wants_path else -1)
    if value == "none":
        return None
    if wants_path:
        if value != []:
            raise ValueError(
                "the function returns a path, so you must remove the line that starts with "
                '"unreachable". When there is no path, the function returns an empty list'
            )
        return -1  # an empty path is read as -1 moves
    if type(value) is not int:
        raise ValueError('unreachable must be a whole number, or "none"')
    return value


def _parse_call(call: object) -> tuple[str, tuple[str, ...]]:
    """Split text such as "solve(grid)" into its name and its arguments. Raises ValueError."""
    found = _CALL.fullmatch(call) if isinstance(call, str) else None
    if not found:
        raise ValueError(
            f'it needs a line such as call = "{EXAMPLE}", which gives the function\'s name and '
            "arguments with no def or types"
        )
    function, inside_brackets = found.groups()
    arguments = tuple(inside_brackets.replace(",", " ").split())
    _check_arguments(arguments)
    return function, arguments


def _check_arguments(arguments: tuple[str, ...]) -> None:
    """Raise ValueError if one of a call's arguments is unknown, repeated or missing."""
    for argument in arguments:
        if argument not in ARGUMENT_NAMES:
            raise ValueError(
                f'the function in "call" can\'t have an argument called {argument[:40]!r}. '
                f"The possible arguments are {', '.join(ARGUMENT_NAMES)}"
            )
        if arguments.count(argument) > 1:
            raise ValueError(f'the function in "call" has the argument {argument} twice')
    given = set(arguments)
    for square in ENDPOINTS:  # "source" gives both source_row and source_col
        if square in arguments:
            given |= {f"{square}_row", f"{square}_col"}
    # A call gives all four coordinates or none, and both rows and cols or neither.
    for all_or_none in (COORDINATES, ("rows", "cols")):
        missing = [name for name in all_or_none if name not in given]
        if 0 < len(missing) < len(all_or_none):
            raise ValueError(f'the function in "call" also needs {" and ".join(missing)}')
