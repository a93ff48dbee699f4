"""Reads the text around the grids, and lists the lines that leave their meaning in doubt.

Nothing is guessed from such a line, since it may hold any instruction in any language.
"""

from typing import NamedTuple

from game.board import KNIGHT, UserError, check_size
from game.formats.document import Doubt, ParsedGrid
from game.formats.hints import Hints, hints_in, moves_of_problem, suggest_endpoints
from game.formats.phrases import pattern_for
from game.formats.scan import GridProblem, Scan, Size, StatedAnswer
from game.formats.text import Lines
from game.formats.titles import OTHER_LINTCODE_PROBLEM

_TITLE_ADVICE = 'If it is only a title, write "title:" in front of it.'
_LINTCODE = pattern_for("lintcode|领扣")
_OTHER_PROBLEM = pattern_for(OTHER_LINTCODE_PROBLEM)


class TextContext(NamedTuple):
    """What a text says besides its grids. Their endpoints and moves are added to the grids."""

    doubts: list[Doubt]  # from the top down
    unexplained_lines: set[int]  # the lines that are neither data nor a title
    are_whole: bool  # every grid is a whole problem
    names: Lines  # of variables and keys
    titles: Lines  # of the first grid, like the next two
    answer: StatedAnswer | None
    example_line: int  # the Output of an example that leaves its moves open, or 0
    hints: Hints


def read_context(lines: Lines, grids: list[ParsedGrid], never_titles: set[int]) -> TextContext:
    """Read the lines, in which each grid is replaced by a `GRID_MARK`.

    `never_titles` holds the numbers of the lines that may be damaged rows of a grid.
    """
    scan = Scan(lines, grids, never_titles)
    first = scan.problems[0]
    grid = first.grid
    titles = "\n".join(title for problem in scan.problems for _, title in problem.titles)
    names = "\n".join(name for _, name in scan.names)
    words = "\n".join([titles, names, *(each.text for each in scan.leftovers)])
    hints = hints_in(words, grid)

    leftovers = scan.leftovers
    if _is_lintcode_page(words, hints, scan.problems):
        # We know what the words around its examples say.
        leftovers = [each for each in leftovers if each.in_input]
        grid.moves = grid.moves or hints.problem_moves or KNIGHT
    else:
        grid.moves = grid.moves or moves_of_problem(titles, grid)
        if not leftovers:
            for problem in scan.problems:
                _check_sizes(problem)
    for problem in scan.problems:
        if any(_fits(size, problem.grid) for size in problem.sizes):
            problem.grid.gaps = ()  # the size counts the empty rows, so they are part of the board

    doubts = scan.doubts + _doubts_about_layout(first, grids)
    for leftover in leftovers:
        remedy = _TITLE_ADVICE if leftover.line in scan.possible_titles else ""
        doubts.append(Doubt(leftover.line, words=leftover.text, remedy=remedy))

    # The endpoints are suggested last, so that they don't count as given by the text.
    is_bare_grid = not (grid.moves or grid.marked or grid.written)
    context = TextContext(
        doubts=sorted(doubts),
        unexplained_lines={each.line for each in leftovers},
        are_whole=all(problem.is_whole for problem in scan.problems),
        names=scan.names,
        titles=first.titles,
        answer=first.answer,
        example_line=first.output_line if is_bare_grid else 0,
        hints=hints,
    )
    if leftovers:
        suggest_endpoints([(each.line, each.text) for each in leftovers], grids)
    return context


def _is_lintcode_page(words: str, hints: Hints, problems: list[GridProblem]) -> bool:
    """Say whether this is the page for 611 or 630, with nothing that hints at other rules."""
    if not _LINTCODE.search(words) or _OTHER_PROBLEM.search(words):
        return False
    if not all(problem.has_input and problem.output_line for problem in problems):
        return False
    if not (hints.problem_moves or problems[0].grid.has_endpoints):
        return False
    describes_other_moves = any(moves != hints.problem_moves for moves in hints.described_moves)
    return not (describes_other_moves or hints.one_is_open or hints.from_one)


def _fits(size: Size, grid: ParsedGrid) -> bool:
    """Say whether the grid has this size. Either order fits, as some give the width first."""
    return sorted((size.rows, size.cols)) == sorted(grid.cells.shape)


def _check_sizes(problem: GridProblem) -> None:
    if problem.grid.gaps:
        return  # the user is asked about those, and the size may fit without them
    height, width = problem.grid.cells.shape
    for size in problem.sizes:
        if not _fits(size, problem.grid):
            check_size(max(size.rows, 1), max(size.cols, 1))
            raise UserError(
                f"Line {size.line} gives the size {size.rows}x{size.cols}, "
                f"but the grid is {height}x{width}."
            )


def _doubts_about_layout(first: GridProblem, grids: list[ParsedGrid]) -> list[Doubt]:
    """Return the doubts that were noted on the first grid, and that the text does not answer."""
    grid = first.grid
    doubts = []
    if grid.if_unsized and not first.sizes:
        doubts.append(grid.if_unsized)
    if grid.from_one and any(0 in square for square in grid.written.values()):
        grid.from_one = False
        grid.doubt_about_numbers = Doubt(
            grid.line, "counts from 1, although the source or the destination has a 0 in it"
        )
    if grid.doubt_about_numbers and grid.written:
        doubts.append(grid.doubt_about_numbers)
    if not grid.moves and any(each.moves for each in grids):
        doubts.append(
            Doubt(grid.line, "starts a grid that names no moves, although a later grid does")
        )
    return doubts
