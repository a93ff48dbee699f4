"""A draft and the user's options become a board, with a note for everything assumed."""

import numpy as np

from game.board import KNIGHT, RIGHT, Board, BoardError, BoolGrid, MoveSet, Square, name_of
from game.formats.document import Document, Reading, ReadOptions
from game.formats.draft import DESTINATION, ROLES, SOURCE, Draft


class OneIsOpenError(BoardError):
    """Both endpoints stand on 1, so the puzzle probably uses 1 for open."""


def apply_defaults(draft: Draft, form: str, options: ReadOptions) -> Reading:
    notes = list(draft.notes)
    barriers = draft.barriers
    if options.open_value == 1 and draft.in_digits:
        barriers = ~barriers
        for square in draft.marked:
            barriers[square] = False
    elif options.open_value == 1:
        notes.append("This board is not written in 0 and 1, so taking 1 as open changes nothing.")
    elif draft.in_digits and draft.one_is_open:
        notes.append(f"{draft.one_is_open}, but 1 was read as a barrier. {_open_advice(options)}")

    moves = options.moves or draft.moves or options.default_moves
    source = options.source or draft.endpoints.get(SOURCE)
    destination = options.destination or draft.endpoints.get(DESTINATION)
    for role, given in zip(ROLES, (source, destination), strict=True):
        if given is None and role in draft.doubts:
            raise BoardError(draft.doubts[role])
    if source and destination and draft.in_digits and options.open_value == 0:
        _check_one_is_barrier(barriers, source, destination, options)

    rows, cols = barriers.shape
    is_cornered = source == (rows - 1, cols - 1) != (0, 0) and not options.source
    if is_cornered and destination is None and not options.in_window:
        raise BoardError(
            "The text gives no destination, and the knight already stands on the bottom right. "
            "Choose one with --destination ROW,COL."
        )
    board = Board(
        barriers,
        source or _default_source(barriers, options),
        destination or (rows - 1, cols - 1),
        moves,
    )
    if assumed := _assumed_endpoints(board, source, destination):
        advice = "" if source or destination else " " + _moves_in_use(moves, options)
        notes.append(assumed + advice)
    if barriers[board.destination]:
        notes.append(
            f"The destination {name_of(board.destination)} is on a barrier, so the answer is -1."
        )
    document = Document(board, draft.lesson, draft.unknown_keys)
    return Reading(document, form, tuple(notes), draft.whole)


def _check_one_is_barrier(
    barriers: BoolGrid, source: Square, destination: Square, options: ReadOptions
) -> None:
    rows, cols = barriers.shape
    if all(0 <= r < rows and 0 <= c < cols and barriers[r, c] for r, c in (source, destination)):
        raise OneIsOpenError(
            f"The source {name_of(source)} and the destination {name_of(destination)} both "
            f"stand on 1, a barrier. {_open_advice(options)}"
        )


def _open_advice(options: ReadOptions) -> str:
    remedy = "read it with 1 as open (--open 1)" if options.in_window else "add --open 1"
    return f"If 1 means open in this puzzle, {remedy}."


def _default_source(barriers: BoolGrid, options: ReadOptions) -> Square:
    if barriers.all():
        raise BoardError("Every square is a barrier, so the knight has nowhere to stand.")
    if barriers[0, 0] and not options.in_window:
        raise BoardError(
            "The text gives no source, and the top left square is a barrier. "
            "Choose one with --source ROW,COL."
        )
    return divmod(int(np.argmin(barriers)), int(barriers.shape[1]))


def _assumed_endpoints(board: Board, source: Square | None, destination: Square | None) -> str:
    place = "the top left" if board.source == (0, 0) else "the first open square"
    start = f"{place} {name_of(board.source)}"
    end = f"the bottom right {name_of(board.destination)}"
    if source is None and destination is None:
        return f"The text gives no endpoints, so the knight goes from {start} to {end}."
    if source is None:
        return f"The text gives no source, so the knight starts on {start}."
    if destination is None:
        return f"The text gives no destination, so it is {end}."
    return ""


def _moves_in_use(moves: MoveSet, options: ReadOptions) -> str:
    """LintCode 630 gives no endpoints, so such text may well be meant for its move set."""
    if options.in_window:
        in_use, switch = f'"{moves.label}"', f'press "{RIGHT.label}"'
    else:
        in_use, switch = moves.name, f"add --moves {RIGHT.name}"
    advice = f"; for LintCode 630, {switch}" if moves == KNIGHT else ""
    return f"The move set is {in_use}{advice}."
