"""Reads a foreign text, which is any that is not a `.knight` file, or asks what it means.

To ask is to raise an UnsureError, with suggested choices for the user to accept or change. The
draft holds the grids and the user's options, and the context is the text around the grids.
A doubt is a line that may change what the grid means. LintCode is a website of exercises.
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
    UnsureError,
)
from game.formats.draft import Draft, both_endpoints_are_on_1, is_walled_in
from game.formats.finder import find_grids
from game.formats.scan import StatedAnswer
from game.formats.text import with_plain_punctuation
from game.search import search_board

_MAX_SQUARES_TO_TRY_ALL_MOVES = 100_000


def read_foreign(text: str, options: ReadOptions) -> Reading:
    """Read the text's first board. Raise UnsureError at the first thing that we must ask about."""
    grids, context = find_grids(with_plain_punctuation(text), options.in_window)
    draft = Draft(text, grids, options)
    suggested = _suggestion(draft, context)

    if len(grids) > 1 and not context.all_grids_have_endpoints_or_output:
        raise _question_about_several_grids(draft, suggested)
    if draft.grid.gaps:  # empty rows of a spreadsheet, between the board and a title or a label
        raise _question_about_gap(draft, context, suggested)
    if context.doubts:
        _ask_about_first_doubt(draft, context, suggested)
    elif context.lone_output_line and not options.moves:  # "Output: 2", but no moves or endpoints
        _ask_which_lintcode_problem(draft, context.lone_output_line, suggested)
    draft.ask_if_other_moves_are_likely(suggested, context.titles + context.variable_names)
    board = draft.make_board()
    if context.answer:  # the text states one, as in "Output: 2"
        _ask_if_answer_differs(draft, board, context.answer)
    _note_assumptions(draft, context, board)
    return Reading(Document(board), draft.grid.form, tuple(draft.grid.notes))


def _note_assumptions(draft: Draft, context: TextContext, board: Board) -> None:
    """Add a note if we ignored a second board, or if a title may have meant other moves."""
    grid = draft.grid
    if len(draft.grids) > 1:
        grid.notes.append(
            f"Another board starts on line {draft.grids[1].line}. Only the first board was read."
        )
    uses_default_moves = not (draft.options.moves or grid.moves)  # only the window shows the moves
    if context.titles and uses_default_moves and not draft.options.in_window:
        grid.notes.append(
            "The text does not say how the piece moves, so the board was solved for a "
            f"{board.moves.piece}. To use other moves, add a flag such as --moves maze to the "
            "command."
        )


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
    text_says_1_is_open = grid.is_written_in_digits and hints.digit_1_is_open
    if text_says_1_is_open or both_endpoints_are_on_1(grid, suggested):
        suggested = replace(suggested, digit_1_is_open=True)
    if draft.options.moves or grid.moves:  # the moves are given, so there is nothing to guess
        return suggested
    usual_moves = MAZE if is_walled_in(grid.barriers(suggested)) else suggested.moves
    return replace(suggested, moves=hints.moves or usual_moves)


def _question_about_several_grids(draft: Draft, suggested: ReadChoices) -> UnsureError:
    grids = draft.grids
    lines = ", ".join(str(grid.line) for grid in grids[:9])
    message = f"The text has {len(grids)} grids, which start on lines {lines}."
    if not draft.options.in_window:
        message += " Remove all the grids except the one that you want."
    return draft.question(message, grids[1].line, suggested)


def _question_about_gap(draft: Draft, context: TextContext, suggested: ReadChoices) -> UnsureError:
    line = draft.grid.gaps[0].line
    message = (
        f"Line {line} is empty. "
        "It could be a row of open squares, or only a gap that is not part of the board."
    )
    if not draft.options.in_window:
        message += (
            " If the line is a gap, delete it. If the line is a row, write 0 in each of its cells."
        )
    elif context.doubts:  # the window asks only one question, so mention the next doubt here too
        message += " " + draft.describe(context.doubts[0])
    return draft.question(message, line, suggested)


def _ask_about_first_doubt(draft: Draft, context: TextContext, suggested: ReadChoices) -> None:
    looks_like_lintcode_630 = context.lone_output_line and suggested.moves == RIGHT
    if looks_like_lintcode_630:  # that problem always goes from corner to corner
        _put_endpoints_in_corners(draft.grid)
    _ask_unless_user_gave_endpoints(draft, context.doubts[0], suggested)


def _ask_which_lintcode_problem(draft: Draft, output_line: int, suggested: ReadChoices) -> None:
    """Ask which problem an example is for. Suggest 630, which moves right between the corners."""
    reason = (
        f"could be an example for LintCode 630 ({RIGHT.phrase}) or for LintCode 611 "
        f"({KNIGHT.phrase})"
    )
    _put_endpoints_in_corners(draft.grid)
    suggested = replace(suggested, moves=RIGHT)
    _ask_unless_user_gave_endpoints(draft, Doubt(output_line, reason), suggested)


def _put_endpoints_in_corners(grid: ParsedGrid) -> None:
    rows, cols = grid.cells.shape
    grid.written_endpoints = {SOURCE: (0, 0), DESTINATION: (rows - 1, cols - 1)}


def _ask_unless_user_gave_endpoints(draft: Draft, doubt: Doubt, suggested: ReadChoices) -> None:
    if not _gives_both_endpoints(draft.options):
        raise draft.question_about(doubt, suggested)
    draft.grid.notes.append(
        f"Knight Path did not understand line {doubt.line}. "
        "It ignored that line, and used the source and the destination that you gave."
    )


def _ask_if_answer_differs(draft: Draft, board: Board, answer: StatedAnswer) -> None:
    """Ask if the text gives an answer that is not ours, since its rules may then differ."""
    if _options_change_the_board(draft, board) or _distance(board) == answer.distance:
        return
    reason = f"gives {answer.distance}, but that is not the answer with {board.moves.phrase}"
    doubt = Doubt(answer.line, reason)
    if _gives_both_endpoints(draft.options):
        draft.grid.notes.append(draft.describe(doubt))
        return
    moves = _moves_that_give(answer.distance, board) or board.moves
    suggested = replace(draft.choices, moves=moves)
    raise draft.question_about(doubt, suggested)


def _options_change_the_board(draft: Draft, board: Board) -> bool:
    """Say whether the board differs from the one that the text alone would give."""
    grid = draft.grid
    no_options = ReadOptions(default_moves=draft.options.default_moves)
    as_written = replace(draft, options=no_options).choices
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
