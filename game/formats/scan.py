"""Goes through the text around the grids, and takes each piece that is data.

Data is what we understand, such as a size, a source or "Output: 2". Endpoints and moves are added
to their grid. A leftover is text that is neither data nor a title. The user is asked about it.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from game.board import KNIGHT, MOVE_SETS, Square
from game.formats import phrases
from game.formats.document import DESTINATION, SOURCE, Doubt, ParsedGrid
from game.formats.phrases import GRID_MARK, square_after_label, squares_in
from game.formats.text import Lines
from game.formats.titles import MAX_TITLE_LINES, is_plain_name, is_title, may_be_title

_SIZE_IN_TITLE = re.compile(r"(\d{1,12}) ?[xX] ?(\d{1,12})")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|_")  # as in isOpen and is_open
_SIZE_IN_DECLARATION = re.compile(r"\[(\d{1,9})\]\[(\d{1,9})\]")


class Size(NamedTuple):
    line: int
    rows: int
    cols: int


class StatedAnswer(NamedTuple):
    line: int
    distance: int


class Leftover(NamedTuple):
    line: int
    text: str  # from where the data stops to the end of the line
    in_input: bool  # between Input and Output


@dataclass
class GridFacts:
    """One grid, with what the text around it says."""

    grid: ParsedGrid
    is_grid_seen: bool = False  # the scan has reached the grid, so later text lies below it
    titles: Lines = field(default_factory=list)
    sizes: list[Size] = field(default_factory=list)
    has_input: bool = False
    output_line: int = 0  # of an Output below the grid
    answer: StatedAnswer | None = None

    @property
    def has_endpoints_or_output(self) -> bool:
        return bool(self.output_line) or self.grid.has_endpoints


class Scan:
    """Scans the text when it is made, and keeps the results in its public attributes.

    Each `_take` method is given a match of its pattern, and says whether that is really data.
    """

    def __init__(self, lines: Lines, grids: list[ParsedGrid], non_title_lines: set[int]) -> None:
        """`lines` are (line number, text) pairs. Those in `non_title_lines` can't be titles."""
        self.facts_by_grid = [GridFacts(grid) for grid in grids]  # titles, sizes and outputs
        self.doubts: list[Doubt] = []  # about data, such as two different sources
        self.leftovers: list[Leftover] = []
        self.variable_names: Lines = []  # such as (3, "maze") for `maze = ...` on line 3
        self.possible_title_lines: set[int] = set()  # we are not sure that these are titles

        self._text = "\n".join(text for _, text in lines)
        self._position = 0  # an index into the text
        self._line = 0  # the number of the line that is being scanned
        self._facts = self.facts_by_grid[0]  # of the grid that the text is now about
        self._later_facts = iter(self.facts_by_grid[1:])
        self._non_title_lines = set(non_title_lines)
        self._leftover_lines_since_grid: dict[int, str] = {}  # by line number
        self._has_x_coordinate = bool(re.search(r"\b[xX]\W{1,4}\d", self._text))  # as in "x = 3"

        start = 0
        for number, text in lines:
            self._scan_line(number, text, start)
            start += len(text) + len("\n")

    @property
    def titles(self) -> str:
        return "\n".join(title for facts in self.facts_by_grid for _, title in facts.titles)

    @property
    def words(self) -> str:
        """All the text that is not data: the titles, the variable names and the leftovers."""
        names = "\n".join(name for _, name in self.variable_names)
        return "\n".join([self.titles, names, *(each.text for each in self.leftovers)])

    def _scan_line(self, number: int, text: str, start: int) -> None:
        self._line = number
        end = start + len(text)
        while self._position < min(end + 1, len(self._text)):
            if not self._take_next():
                rest = self._text[self._position : end]
                self._keep_leftover(rest.partition(GRID_MARK)[0], text)

    def _take_next(self) -> bool:
        """Record the next piece of data and step over it. Say whether there was one."""
        for pattern, take in (
            (phrases.OUR_LEGEND, self._take_and_ignore),
            (phrases.LAYOUT, self._take_and_ignore),
            (phrases.GRID, self._take_grid),
            (phrases.ENDPOINT, self._take_endpoint),
            (phrases.MOVES, self._take_moves),
            (phrases.SIZE, self._take_size),
            (phrases.SIDE, self._take_side),
            (phrases.HEADING, self._take_heading),
            (phrases.OUTPUT, self._take_output),
            (phrases.EXPLANATION, self._take_explanation),
            (phrases.TITLE_KEY, self._take_title_key),
            (phrases.NAME, self._take_name),
        ):
            match = pattern.match(self._text, self._position)
            if match and take(match):
                self._position = max(self._position, match.end())  # `take` may have gone further
                return True
        return False

    def _keep_leftover(self, text: str, whole_line: str) -> None:
        in_input = self._facts.has_input and not self._facts.output_line
        self.leftovers.append(Leftover(self._line, text, in_input))
        self._position += len(text)

        words, grid_mark, _ = whole_line.partition(GRID_MARK)
        self._leftover_lines_since_grid[self._line] = words
        # On the grid's own line, "Level 1:" is a title, but "not" or "-" acts on the grid.
        if grid_mark and not words.rstrip(" *").endswith(":"):
            self._non_title_lines.add(self._line)

    def _move_on_to_next_grid(self) -> None:
        """Give later data to the next grid, if there is one and the current grid was seen."""
        if self._facts.is_grid_seen:
            self._facts = next(self._later_facts, self._facts)

    def _take_and_ignore(self, match: re.Match[str]) -> bool:
        return True

    def _take_grid(self, match: re.Match[str]) -> bool:
        """Step over the place where a grid stands, and give that grid the titles above it."""
        self._move_on_to_next_grid()  # this does nothing at the first grid
        self._facts.is_grid_seen = True
        self._add_titles_above_grid()
        self._non_title_lines.add(self._line)  # words beside this grid are no title for the next
        self._take_unlabelled_endpoints(match.end())
        return True

    def _take_unlabelled_endpoints(self, end_of_grid: int) -> None:
        """Take two squares straight after a grid, such as "[2,0] [2,2]", as its endpoints."""
        if both := phrases.TWO_SQUARES.match(self._text, end_of_grid):
            *_, source, destination = squares_in(both[0])  # a type before them may hold numbers
            if source and destination:
                self._set_endpoint(SOURCE, source)
                self._set_endpoint(DESTINATION, destination)
                self._position = both.end()

    def _add_titles_above_grid(self) -> None:
        """Turn the leftovers above a grid into titles, if they are few and look like titles."""
        if len(self._leftover_lines_since_grid) <= MAX_TITLE_LINES:
            for number, text in self._leftover_lines_since_grid.items():
                if number in self._non_title_lines:
                    continue
                if is_title(text):
                    self._add_title(number, text)
                    self.leftovers = [each for each in self.leftovers if each.line != number]
                elif may_be_title(text):  # it stays a leftover, and the user is asked
                    self.possible_title_lines.add(number)
        self._leftover_lines_since_grid = {}

    def _take_title_key(self, match: re.Match[str]) -> bool:
        if not may_be_title(match["title"]):
            return False
        self._add_title(self._line, match["title"])
        return True

    def _add_title(self, number: int, title: str) -> None:
        self._facts.titles.append((number, title))
        if size := _SIZE_IN_TITLE.search(title):
            self._facts.sizes.append(Size(number, int(size[1]), int(size[2])))

    def _take_endpoint(self, match: re.Match[str]) -> bool:
        self._non_title_lines.add(self._line)  # other words here may say how to read the square
        square = square_after_label(match)
        if square is None:
            return False
        role = SOURCE if match["source"] else DESTINATION
        grid = self._facts.grid
        if role in grid.written_endpoints or role in grid.marked_endpoints:
            self._move_on_to_next_grid()
        self._set_endpoint(role, square)
        return True

    def _set_endpoint(self, role: str, square: Square) -> None:
        """Give the grid an endpoint, and note a doubt if it already has a different one."""
        grid = self._facts.grid
        row, col = square
        from_zero = (row - 1, col - 1) if grid.counts_from_one else square
        written = grid.written_endpoints.setdefault(role, square)
        marked = grid.marked_endpoints.get(role, from_zero)
        if written != square or marked != from_zero:
            self.doubts.append(Doubt(self._line, f"gives a second {role}"))

    def _take_moves(self, match: re.Match[str]) -> bool:
        self._non_title_lines.add(self._line)
        moves = MOVE_SETS[match["name"].lower()]
        grid = self._facts.grid
        grid.moves = grid.moves or moves
        return grid.moves == moves

    def _take_size(self, match: re.Match[str]) -> bool:
        rows = int(match["rows"])
        cols = int(match["cols"] or rows)
        between = match["by"] or ""
        says_size = match["label"] or between.strip(",; \t")
        if not says_size and not self._are_bare_numbers_a_size(match):
            return False
        self._facts.sizes.append(Size(self._line, rows, cols))
        return True

    def _are_bare_numbers_a_size(self, match: re.Match[str]) -> bool:
        """Say whether numbers with no label are a size. A size starts a line above its grid."""
        facts = self._facts
        just_before = self._text[max(match.start() - 9, 0) : match.start()].rpartition("\n")[2]
        if facts.is_grid_seen or facts.sizes or just_before.strip(' \t#/*>%"'):
            return False
        if match["cols"]:
            return True
        side = int(match["rows"])
        return facts.grid.cells.shape == (side, side)

    def _take_side(self, match: re.Match[str]) -> bool:
        """Accept a side's length, such as "rows = 3" or "width: 5", if it fits the grid."""
        self._non_title_lines.add(self._line)  # a line that gives a length is not a title
        name = match["name"].lower()
        length = int(match["length"])
        rows, cols = map(int, self._facts.grid.cells.shape)
        # A text that says "width" and also "x = 3" probably uses x for the column, but we read x
        # as the row. So leave this line as a leftover, which the user will be asked about.
        if name in ("height", "width") and self._has_x_coordinate:
            return False
        if name in ("rows", "height"):
            return length == rows
        if name in ("n", "m"):  # people use either letter for either side
            return length in (rows, cols)
        return length == cols

    def _take_heading(self, match: re.Match[str]) -> bool:
        self._move_on_to_next_grid()
        if match["input"]:
            self._facts.has_input = True
        return True

    def _take_output(self, match: re.Match[str]) -> bool:
        facts = self._facts
        facts.output_line = self._line if facts.is_grid_seen else 0
        moves_in_path = len(squares_in(match[0])) - 1  # an Output may be a path
        distance = int(match["distance"] or moves_in_path)
        facts.answer = facts.answer or StatedAnswer(self._line, distance)
        return True

    def _take_explanation(self, match: re.Match[str]) -> bool:
        """Accept an Explanation, unless its path has a move that is not legal here."""
        if "->" not in match[0]:
            return True
        path = [square for square in squares_in(match[0]) if square]
        moves = self._facts.grid.moves or KNIGHT
        return all(after in moves.targets(before) for before, after in pairwise(path))

    def _take_name(self, match: re.Match[str]) -> bool:
        name = _BETWEEN_WORDS.sub(" ", match["name"])
        if not is_plain_name(name):
            return False
        self.variable_names.append((self._line, name))
        if size := _SIZE_IN_DECLARATION.search(match[0]):
            self._facts.sizes.append(Size(self._line, int(size[1]), int(size[2])))
        return True
