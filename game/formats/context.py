"""Reads the text around the grids, and lists the lines that leave their meaning in doubt.

Data is text that we understand, such as "source = (0, 1)" or a stated size, "3x4". A leftover is
text that is neither data nor a title. It may hold any instruction, so it becomes a doubt: a line
that the user is asked about. A hint is what some words, such as "no diagonals", seem to mean.
LintCode is a website of coding exercises. Users may paste a whole page from it.
"""

from typing import NamedTuple

from game.board import KNIGHT, MoveSet, UserError, check_size
from game.formats.document import Doubt, ParsedGrid
from game.formats.hints import Hints, hints_in, moves_of_lintcode_problem, suggest_endpoints
from game.formats.phrases import pattern_for
from game.formats.scan import GridFacts, Leftover, Scan, Size, StatedAnswer
from game.formats.text import Lines
from game.formats.titles import OTHER_LINTCODE_PROBLEM

_TITLE_ADVICE = 'If that line is only a title, write "title:" in front of it.'
_LINTCODE = pattern_for("lintcode|领扣")
_OTHER_PROBLEM = pattern_for(OTHER_LINTCODE_PROBLEM)


class TextContext(NamedTuple):
    """What a text says besides its grids. Their endpoints and moves are added to the grids."""

    doubts: list[Doubt]  # from the top down
    unexplained_lines: set[int]  # the lines that are neither data nor a title
    all_grids_have_endpoints_or_output: bool
    variable_names: Lines
    titles: Lines  # of the first grid, like the next two
    answer: StatedAnswer | None
    lone_output_line: int  # of an "Output:" that comes with no moves and no endpoints, or 0
    hints: Hints


def read_context(lines: Lines, grids: list[ParsedGrid], non_title_lines: set[int]) -> TextContext:
    """Return what the text says besides its grids, and give the grids their endpoints and moves.

    In `lines`, a `GRID_MARK` stands in place of each grid. The first grid becomes the board.
    `non_title_lines` has the numbers of the lines that must not be taken for titles.
    """
    scan = Scan(lines, grids, non_title_lines)  # this sets the endpoints and moves that it finds
    grid = grids[0]
    hints = hints_in(scan.words, grid)

    if _is_lintcode_page(scan, hints):
        # We know what such a page says, so only strange text inside an example's input matters.
        leftovers = [each for each in scan.leftovers if each.in_input]
        implied_moves: MoveSet | None = hints.lintcode_moves or KNIGHT
    else:
        leftovers = scan.leftovers
        implied_moves = moves_of_lintcode_problem(scan.titles, grid)  # from a title "LintCode 630"
        if not leftovers:  # otherwise a stated size may belong to text that we don't understand
            for facts in scan.facts_by_grid:
                _refuse_wrong_stated_size(facts)
    grid.moves = grid.moves or implied_moves
    _keep_empty_rows_if_stated_size_includes_them(scan.facts_by_grid)
    _count_from_zero_if_an_endpoint_does(grid)

    context = _context_of(scan, leftovers, hints)
    # Guess missing endpoints only now, so that the context doesn't take the guesses for facts.
    if leftovers:
        suggest_endpoints([(each.line, each.text) for each in leftovers], grids)
    return context


def _context_of(scan: Scan, leftovers: list[Leftover], hints: Hints) -> TextContext:
    """Gather what the scan of the text found, with a doubt about each of these leftovers."""
    all_facts = scan.facts_by_grid
    first = all_facts[0]  # only the first grid becomes a board
    doubts = scan.doubts + _doubts_about_layout(first, [each.grid for each in all_facts])
    doubts += [_doubt_about(leftover, scan) for leftover in leftovers]
    return TextContext(
        doubts=sorted(doubts),
        unexplained_lines={each.line for each in leftovers},
        all_grids_have_endpoints_or_output=all(each.has_endpoints_or_output for each in all_facts),
        variable_names=scan.variable_names,
        titles=first.titles,
        answer=first.answer,
        lone_output_line=_lone_output_line(first),  # an "Output: 2" with no other data
        hints=hints,
    )


def _lone_output_line(facts: GridFacts) -> int:
    grid = facts.grid
    has_other_data = grid.moves or grid.marked_endpoints or grid.written_endpoints
    return 0 if has_other_data else facts.output_line


def _keep_empty_rows_if_stated_size_includes_them(facts_by_grid: list[GridFacts]) -> None:
    for facts in facts_by_grid:
        if any(_fits(size, facts.grid) for size in facts.sizes):
            facts.grid.gaps = ()  # so the user is not asked about those rows


def _doubt_about(leftover: Leftover, scan: Scan) -> Doubt:
    remedy = _TITLE_ADVICE if leftover.line in scan.possible_title_lines else ""
    return Doubt(leftover.line, words=leftover.text, remedy=remedy)


def _is_lintcode_page(scan: Scan, hints: Hints) -> bool:
    """Say whether this is the page for 611 or 630, with nothing that hints at other rules."""
    if not _LINTCODE.search(scan.words) or _OTHER_PROBLEM.search(scan.words):
        return False
    if not all(facts.has_input and facts.output_line for facts in scan.facts_by_grid):
        return False
    if not (hints.lintcode_moves or scan.facts_by_grid[0].grid.has_endpoints):
        return False
    describes_other_moves = any(moves != hints.lintcode_moves for moves in hints.described_moves)
    return not (describes_other_moves or hints.digit_1_is_open or hints.counts_from_one)


def _fits(size: Size, grid: ParsedGrid) -> bool:
    """Say whether the grid has this size. Either order fits, as some give the width first."""
    return sorted((size.rows, size.cols)) == sorted(grid.cells.shape)


def _refuse_wrong_stated_size(facts: GridFacts) -> None:
    if facts.grid.gaps:
        return  # the user is asked about those, and the size may fit without them
    height, width = facts.grid.cells.shape
    for size in facts.sizes:
        if not _fits(size, facts.grid):
            check_size(max(size.rows, 1), max(size.cols, 1))
            raise UserError(
                f"Line {size.line} gives the size {size.rows}x{size.cols}, "
                f"but the grid is {height}x{width}."
            )


def _count_from_zero_if_an_endpoint_does(grid: ParsedGrid) -> None:
    if grid.counts_from_one and any(0 in square for square in grid.written_endpoints.values()):
        grid.counts_from_one = False
        grid.doubt_about_counting = Doubt(
            grid.line,
            "numbers the rows or columns from 1, although the source or the destination has a 0 "
            "in it",
        )


def _doubts_about_layout(first: GridFacts, grids: list[ParsedGrid]) -> list[Doubt]:
    """Return the doubts that remain about the first grid's size, its counting and its moves."""
    grid = first.grid
    doubts = []
    if grid.doubt_if_no_size and not first.sizes:  # a stated size would have settled it
        doubts.append(grid.doubt_if_no_size)
    if grid.doubt_about_counting and grid.written_endpoints:  # only numbers can be misread
        doubts.append(grid.doubt_about_counting)
    if not grid.moves and any(each.moves for each in grids):
        reason = "starts a grid that doesn't say how the piece moves, although a later grid does"
        doubts.append(Doubt(grid.line, reason))
    return doubts
