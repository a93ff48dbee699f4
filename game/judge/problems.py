"""A problem says how a solution is called and what it must return. It is read from TOML."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from game.board import KNIGHT, MOVE_SETS, Board, MoveSet, UserError
from game.storage.files import ASSETS, is_file

# They are offered in this order.
BUNDLED = ("lintcode-611", "lintcode-630", "steps-by-knight", "binary-matrix", "binary-maze")
SQUARES = ("source", "destination")
NUMBERS = ("source_row", "source_col", "destination_row", "destination_col")
WORDS = ("grid", *SQUARES, "rows", "cols", "size", *NUMBERS)
EXAMPLE = "min_moves(grid, source, destination)"
CHESSBOARD = 8, 8

_MAX_BYTES = 16 << 10
_CALL = re.compile(r"\s*([^\W\d]\w*)\s*\(([\w\s,]*)\)\s*")
_CHOICES: dict[str, tuple[object, ...]] = {
    "returns": ("moves", "squares", "path"),
    "moves": tuple(MOVE_SETS),
    "open": (0, 1),
    "first": (0, 1),
    "square": (False, True),
}


@dataclass(frozen=True)
class Problem:
    name: str
    function: str
    arguments: tuple[str, ...]  # Each is one of WORDS.
    returns: str = "moves"
    moves: MoveSet = KNIGHT
    open: int = 0  # An open square has this value.
    first: int = 0  # Rows and cols count from this.
    unreachable: int = -1
    square: bool = False
    is_bundled: bool = False

    @property
    def call(self) -> str:
        return f"{self.function}({', '.join(self.arguments)})"

    @property
    def has_grid(self) -> bool:
        return "grid" in self.arguments

    @property
    def has_endpoints(self) -> bool:
        return "source" in self.arguments or "source_row" in self.arguments

    @property
    def has_size(self) -> bool:
        return not {"grid", "rows", "size"}.isdisjoint(self.arguments)

    @property
    def is_square(self) -> bool:
        return self.square or "size" in self.arguments

    def with_moves(self, moves: MoveSet) -> "Problem":
        name = self.name if moves == self.moves else f"{self.name} with {moves.name} moves"
        return replace(self, name=name, moves=moves)

    def answer(self, moves: int) -> int:
        """Return the number that the problem asks for, given the fewest moves or -1."""
        if moves < 0:
            return self.unreachable
        return moves + 1 if self.returns == "squares" else moves

    def objection(self, board: Board) -> str | None:
        """Say why a solution can't be asked about this board, if it can't."""
        ends = board.source, board.destination
        corners = (0, 0), (board.rows - 1, board.cols - 1)
        # With a barrier on the top left square, a Board goes the other way.
        if not self.has_endpoints and ends != (corners[::-1] if board.barriers[0, 0] else corners):
            return "It takes no endpoints, so it can go only from top left to bottom right."
        if not self.has_grid and board.barriers.any():
            return "It takes no grid, so the board can't have barriers."
        if not self.has_size and board.shape != CHESSBOARD:
            return "It takes no size, so the board must be 8x8."
        if self.is_square and board.rows != board.cols:
            return "Its problem has only boards with as many rows as cols."
        return None


@cache
def bundled_problems() -> dict[str, Problem]:
    return {name: _read(ASSETS / "problems" / f"{name}.toml", True) for name in BUNDLED}


def load_problem(name_or_path: str | Path) -> Problem:
    """Return the bundled problem of that name, or else read that file. Raises UserError."""
    if problem := bundled_problems().get(str(name_or_path).lower()):
        return problem
    if not is_file(Path(name_or_path)):
        raise UserError(
            f"There is no problem {str(name_or_path)!r}. "
            f"Give a TOML file, or one of {', '.join(BUNDLED)}."
        )
    return _read(Path(name_or_path), False)


def _read(path: Path, is_bundled: bool) -> Problem:
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise ValueError(f"it is over {_MAX_BYTES >> 10} KiB")
        return _problem(path.stem, tomllib.loads(path.read_text("utf-8-sig")), is_bundled)
    except OSError as error:
        reason = error.strerror
    except UnicodeError:
        reason = "it is not saved as UTF-8"
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        reason = f"it is not TOML, where text goes in straight double quotes. {error}"
    except ValueError as error:
        reason = str(error)
    raise UserError(f"Can't use the problem {str(path)!r}: {reason}.")


def _problem(name: str, keys: dict[str, Any], is_bundled: bool) -> Problem:
    known = ("call", *_CHOICES, "unreachable")
    for key, value in keys.items():
        if key not in known:
            raise ValueError(f"{key[:40]!r} is not a key. The keys are {', '.join(known)}")
        choices = _CHOICES.get(key)
        if choices and (type(value) is not type(choices[0]) or value not in choices):
            raise ValueError(f"{key} must be {' or '.join(map(repr, choices)).lower()}")
    function, arguments = _parse_call(keys.pop("call", None))
    if keys.get("returns") == "path" and keys.get("unreachable") == []:
        del keys["unreachable"]
    moves = MOVE_SETS[keys.pop("moves", KNIGHT.name)]
    problem = Problem(name, function, arguments, moves=moves, is_bundled=is_bundled, **keys)
    if type(problem.unreachable) is not int:
        raise ValueError("unreachable must be a whole number")
    if problem.returns == "path" and "unreachable" in keys:
        raise ValueError("unreachable can't be a number for a path, which is then empty")
    if not problem.has_size and not problem.has_endpoints:
        raise ValueError("call must have a grid, a size or the endpoints")
    return problem


def _parse_call(call: object) -> tuple[str, tuple[str, ...]]:
    found = _CALL.fullmatch(call) if isinstance(call, str) else None
    if not found:
        raise ValueError(f'it needs a line such as call = "{EXAMPLE}", with no def or types')
    words = tuple(found[2].replace(",", " ").split())
    for word in words:
        if word not in WORDS:
            raise ValueError(f"call can't have {word[:40]!r}. Its words are {', '.join(WORDS)}")
        if words.count(word) > 1:
            raise ValueError(f"call has {word} twice")
    spelled = {*words, *(each for each in NUMBERS if each.split("_")[0] in words)}
    for together in (NUMBERS, ("rows", "cols")):
        if spelled & {*together} and (missing := [w for w in together if w not in spelled]):
            raise ValueError(f"call lacks {' and '.join(missing)}")
    return found[1], words
