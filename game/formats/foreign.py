"""Reads a foreign text, which is any that is not a `.knight` file, or asks what it means.

To ask is to raise an UnsureError, with suggested choices for the user to accept or change. The
draft holds the grids and the user's options, and the context is the text around the grids.
"""

from dataclasses import replace

from game.board import KNIGHT, MAZE, MOVE_SETS, RIGHT, Board, MoveSet
from game.formats.context import TextContext
from game.formats.document import (
    DESTINATION,
    SOURCE,
    Document,
    Doubt,
    ParsedGrid,
    ReadChoices,
    Reading,
    ReadOptions,
)
from game.formats.draft import Draft, both_endpoints_are_on_1, is_walled_in
from game.formats.finder import find_grids
from game.formats.scan import StatedAnswer
from game.formats.text import make_plain
from game.search import search_board

_MAX_SQUARES_TO_TRY_ALL_MOVES = 100_000


def read_foreign(text: str, options: ReadOptions) -> Reading:
    """Read the text's first board. Each check raises UnsureError if the user has to be asked."""
    grids, context = find_grids(make_plain(text), options.in_window)
    draft = Draft(text, grids, options)
    suggested = _suggestion(draft, context)

    _check_one_problem(draft, context, suggested)
    _check_empty_edge_rows(draft, context, suggested)
    _check_doubts(draft, context, suggested)
    draft.ask_if_other_moves_are_likely(suggested, context.titles + context.variable_names)
    board = draft.make_board()
    if context.answer:  # the text states one, as in "Output: 2"
        _check_answer(draft, board, context.answer)

    grid = draft.grid
    if len(grids) > 1:
        grid.notes.append(
            f"Another board starts on line {grids[1].line}. Only the first board was read."
        )
    # A title may have meant other moves. The window shows which are in use, but a command doesn't.
    uses_default_moves = not (options.moves or grid.moves)
    if context.titles and uses_default_moves and not options.in_window:
        grid.notes.append(
            "The text does not say how the piece moves, so the board was solved for a "
            f"{board.moves.piece}. To use other moves, add --moves to the command."
        )
    return Reading(Document(board), grid.form, tuple(grid.notes))


def _gives_both_endpoints(options: ReadOptions) -> bool:
    """Say whether the user gave both endpoints, which means that the grid is meant as written."""
    return bool(options.source and options.destination)


def _suggestion(draft: Draft, context: TextContext) -> ReadChoices:
    """Return our best idea of what the text means, for the user to accept or change."""
    grid = draft.grid
    hints = context.hints  # from the words around the grid
    counts_from_one = grid.counts_from_one or hints.counts_from_one
    suggested = replace(
        draft.choices, counts_from_one=counts_from_one, gives_col_first=hints.gives_col_first
    )
    if (grid.is_written_in_digits and hints.digit_1_is_open) or both_endpoints_are_on_1(
        grid, suggested
    ):
        suggested = replace(suggested, digit_1_is_open=True)
    if draft.options.moves or grid.moves:  # the moves are given, so there is nothing to guess
        return suggested
    usual_moves = MAZE if is_walled_in(grid.barriers(suggested)) else suggested.moves
    return replace(suggested, moves=hints.moves or usual_moves)


def _check_one_problem(draft: Draft, context: TextContext, suggested: ReadChoices) -> None:
    """Ask which grid is meant, if there are several that are not complete problems."""
    grids = draft.grids
    if len(grids) == 1 or context.are_all_complete:
        return
    lines = ", ".join(str(grid.line) for grid in grids[:9])
    message = f"The text has {len(grids)} grids, which start on lines {lines}."
    if not draft.options.in_window:
        message += " Remove all the grids except the one that you want."
    raise draft.question(message, grids[1].line, suggested)


def _check_empty_edge_rows(draft: Draft, context: TextContext, suggested: ReadChoices) -> None:
    """Ask whether an empty row at the edge of a spreadsheet belongs to the board."""
    if not draft.grid.gaps:  # the empty rows between the board and a title or a label
        return
    line = draft.grid.gaps[0].line
    message = (
        f"Line {line} is empty. "
        "It could be a row of open squares, or only a gap that is not part of the board."
    )
    if not draft.options.in_window:
        message += " If the line is a gap, delete it. If the line is a row, fill it with 0."
    elif context.doubts:  # the window asks only one question, so mention the next doubt here too
        message += " " + draft.describe(context.doubts[0])
    raise draft.question(message, line, suggested)


def _check_doubts(draft: Draft, context: TextContext, suggested: ReadChoices) -> None:
    """Ask about the first line that may change what the grid means, if there is one."""
    # A grid with only an "Output: 2" may be an example from one of two exercises on the website
    # LintCode. Number 611 has knight moves. Number 630 moves right, from corner to corner.
    output_line = context.lone_output_line
    if context.doubts:
        if output_line and suggested.moves == RIGHT:
            _put_endpoints_in_corners(draft.grid)
        _ask_or_ignore(draft, context.doubts[0], suggested)
    elif output_line and not draft.options.moves:
        reason = (
            f"could be an example for LintCode 630 ({RIGHT.phrase}) or for LintCode 611 "
            f"({KNIGHT.phrase})"
        )
        _put_endpoints_in_corners(draft.grid)  # we suggest 630
        _ask_or_ignore(draft, Doubt(output_line, reason), replace(suggested, moves=RIGHT))


def _put_endpoints_in_corners(grid: ParsedGrid) -> None:
    rows, cols = grid.cells.shape
    grid.written_endpoints = {SOURCE: (0, 0), DESTINATION: (rows - 1, cols - 1)}


def _ask_or_ignore(draft: Draft, doubt: Doubt, suggested: ReadChoices) -> None:
    if not _gives_both_endpoints(draft.options):
        raise draft.question_about(doubt, suggested)
    note = (
        f"Knight Path did not understand line {doubt.line}, and ignored that line because you "
        "gave both the source and the destination."
    )
    draft.grid.notes.append(note)


def _check_answer(draft: Draft, board: Board, answer: StatedAnswer) -> None:
    """Ask if the text gives an answer that is not ours, since its rules may then differ."""
    if _flags_change_the_problem(draft, board) or _distance(board) == answer.distance:
        return
    reason = f"gives {answer.distance}, but that is not the answer with {board.moves.phrase}"
    doubt = Doubt(answer.line, reason)
    if _gives_both_endpoints(draft.options):
        draft.grid.notes.append(draft.describe(doubt))
        return
    moves = _moves_that_give(answer.distance, board) or board.moves
    suggested = replace(draft.choices, moves=moves)
    raise draft.question_about(doubt, suggested)


def _flags_change_the_problem(draft: Draft, board: Board) -> bool:
    """Say whether the board differs from the one that the text alone would give."""
    grid = draft.grid
    no_flags = ReadOptions(default_moves=draft.options.default_moves)
    as_written = replace(draft, options=no_flags).choices
    endpoints = grid.endpoints_or_corners(as_written, grid.cells)
    return (
        board.moves != as_written.moves
        or (board.source, board.destination) != endpoints
        or (draft.choices.digit_1_is_open and grid.is_written_in_digits)
    )


def _distance(board: Board) -> int:
    return int(search_board(board, keep_order=False).distances[board.destination])


def _moves_that_give(distance: int, board: Board) -> MoveSet | None:
    """Return a move set with which the board has this answer, if there is one."""
    if board.barriers.size > _MAX_SQUARES_TO_TRY_ALL_MOVES:
        return None
    for moves in MOVE_SETS.values():
        if _distance(replace(board, moves=moves)) == distance:
            return moves
    return None
