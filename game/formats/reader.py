"""Reads a board or a course from any text, or asks what the text means."""

from dataclasses import replace

from game.board import KNIGHT, MAZE, RIGHT, Board, UserError, name_of
from game.formats import knight
from game.formats.document import (
    ROLES,
    Choices,
    Document,
    Doubt,
    Grid,
    Reading,
    ReadOptions,
    UnsureError,
)
from game.formats.text import decode, excerpt, make_plain, quote

_NO_OPTIONS = ReadOptions()


def read_board(data: bytes | str, options: ReadOptions = _NO_OPTIONS) -> Reading:
    """Read the first board. Raise UnsureError to ask about it, or UserError to refuse it."""
    text = decode(data)
    if not (sections := knight.split_sections(text)):
        return _read_foreign(text, options)
    section = next((each for each in sections if not each.is_slide), sections[0])
    reading = _read_lesson(section, text, options)
    if len(sections) == 1:
        return reading
    note = f"The text has {len(sections)} lessons. Only the one on line {section.line} was read."
    return replace(reading, notes=(*reading.notes, note), whole=False)


def read_course(data: bytes | str, options: ReadOptions = _NO_OPTIONS) -> tuple[Reading, ...]:
    """Read every lesson of a .knight text. Any other form gives its one board."""
    text = decode(data)
    sections = knight.split_sections(text)
    if len(sections) < 2:
        return (
            _read_lesson(sections[0], text, options) if sections else _read_foreign(text, options),
        )
    options = replace(options, default_moves=KNIGHT)  # A course means the same on any day.
    readings = []
    for number, section in enumerate(sections, 1):
        try:
            readings.append(replace(_read_lesson(section, text, options), line=section.line))
        except UserError as error:
            title = f", {quote(section.title)}," if section.title else ""
            raise UserError(
                f"In lesson {number}{title} from line {section.line}: {error}"
            ) from None
    whole = all(reading.whole for reading in readings)
    return tuple(replace(reading, whole=whole) for reading in readings)


def write_lintcode(board: Board) -> str:
    """Write what Copy gives, which reads back as the same board with no question."""
    grid = ",\n ".join(f"[{','.join(row)}]" for row in knight.draw(board.barriers, "0", "1"))
    source, destination = (f"[{row}, {col}]" for row, col in (board.source, board.destination))
    return f"[{grid}]\nsource = {source} destination = {destination}\nmoves = {board.moves.name}\n"


def _read_lesson(section: knight.Section, text: str, options: ReadOptions) -> Reading:
    grid, lesson, unknown_keys, whole = knight.read_section(section)
    try:
        board = knight.SLIDE_BOARD if grid is None else _settle(text, [grid], options)
    except UnsureError as error:
        error.lesson, error.unknown_keys = lesson, unknown_keys
        raise
    notes = tuple(grid.notes) if grid else ()
    return Reading(Document(board, lesson, unknown_keys), knight.FORM, notes, whole)


def _read_foreign(text: str, options: ReadOptions) -> Reading:
    from game.formats.finder import find_grids  # The window starts without it.

    grids, account = find_grids(make_plain(text), options.in_window)
    grid, doubt = grids[0], next(iter(account.doubts), None)
    suggested = replace(
        _choices(grid, options),
        from_one=grid.from_one or account.suggests_from_one,
        swapped=account.suggests_swapped,
        moves=options.moves or grid.moves or account.suggested_moves or options.default_moves,
    )
    if (grid.in_digits and account.suggests_open) or _stand_on_1(grid, suggested):
        suggested = replace(suggested, one_is_open=True)
    if len(grids) > 1 and not account.are_whole:
        lines = ", ".join(str(each.line) for each in grids[:9])
        message = f"The text has {len(grids)} grids, from lines {lines}."
        message += "" if options.in_window else " Give one of them alone."
        raise UnsureError(
            message, tuple(grids), suggested, grids[1].line, _line(text, grids[1].line)
        )
    if not doubt and account.example_line and not options.moves:
        reason = f"may answer LintCode 630 ({RIGHT.name} moves) or 611 ({KNIGHT.name} moves)"
        doubt = Doubt(account.example_line, reason)
        suggested = replace(suggested, moves=RIGHT)
    if doubt and account.example_line and suggested.moves == RIGHT:  # LintCode 630 has corners.
        corners = Board.empty(*grid.cells.shape)
        grid.written = dict(zip(ROLES, (corners.source, corners.destination), strict=True))
    if doubt and not (options.source and options.destination):
        raise _ask(text, grids, doubt, suggested, options)
    if doubt:
        grid.notes.append(f"The grid was read as written, whatever line {doubt.line} means.")
    elif len(grids) > 1:
        grid.notes.append(f"Another board starts on line {grids[1].line}. It was not read.")
    board = _settle(text, grids, options)
    if board.moves == KNIGHT and not (options.moves or grid.moves) and _is_maze(board, text):
        switch = f'choose "{MAZE.label}"' if options.in_window else f"add --moves {MAZE.name}"
        grid.notes.append(f"A knight passes over walls. To walk through a maze, {switch}.")
    return Reading(Document(board), grid.form, tuple(grid.notes))


def _is_maze(board: Board, text: str) -> bool:
    return "maze" in text[:200].lower() or bool(board.barriers[[0, -1]].mean() > 0.8)


def _choices(grid: Grid, options: ReadOptions) -> Choices:
    return Choices(
        one_is_open=options.open_value == 1,
        from_one=grid.from_one,
        moves=options.moves or grid.moves or options.default_moves,
        source=options.source,
        destination=options.destination,
    )


def _settle(text: str, grids: list[Grid], options: ReadOptions) -> Board:
    """Make the board of the first grid, and note on the grid each default that is used."""
    grid = grids[0]
    choices = _choices(grid, options)
    source, destination = grid.endpoints(choices)
    if grid.if_missing and not (source and destination):
        raise _ask(text, grids, grid.if_missing, choices, options)
    if _stand_on_1(grid, choices):
        message = "The source and the destination both stand on 1, a barrier. " + (
            "So 1 may mean open here."
            if options.in_window
            else "If 1 means open in this puzzle, add --open 1."
        )
        suggested = replace(choices, one_is_open=True)
        raise UnsureError(message, tuple(grids), suggested, grid.line, _line(text, grid.line))
    try:
        board = grid.board(choices)
    except UserError as error:  # Counting from 1 or swapping row and col may put it right.
        raise UnsureError(
            str(error), tuple(grids), choices, grid.line, _line(text, grid.line)
        ) from None
    if not options.in_window:
        _check_defaults(board, bool(source), bool(destination or options.source))
    grid.notes += _notes_on_defaults(board, bool(source), bool(destination), options)
    if choices.one_is_open and not grid.in_digits:
        grid.notes.append("This board is not in 0 and 1, so taking 1 as open changes nothing.")
    if grid.from_one and grid.written:
        grid.notes.append("The rows are numbered from 1, so the endpoints were counted from 1.")
    return board


def _stand_on_1(grid: Grid, choices: Choices) -> bool:
    rows, cols = grid.cells.shape
    return (grid.in_digits and not choices.one_is_open) and all(
        square and 0 <= square[0] < rows and 0 <= square[1] < cols and grid.cells[square]
        for square in grid.endpoints(choices)
    )


def _check_defaults(board: Board, has_source: bool, has_destination: bool) -> None:
    """The window shows where the endpoints went, but a command would only print an answer."""
    if not has_source and board.source != (0, 0):
        raise UserError(
            "The text gives no source, and the top left square is a barrier. "
            "Choose one with --source ROW,COL."
        )
    if not has_destination and board.source == board.destination != (0, 0):
        raise UserError(
            "The text gives no destination, and the knight already stands on the bottom right. "
            "Choose one with --destination ROW,COL."
        )


def _notes_on_defaults(
    board: Board, has_source: bool, has_destination: bool, options: ReadOptions
) -> list[str]:
    place = "the top left" if board.source == (0, 0) else "the first open square"
    start, end = (
        f"{place} {name_of(board.source)}",
        f"the bottom right {name_of(board.destination)}",
    )
    notes = []
    if not has_source and not has_destination:
        notes.append(
            f"The text gives no endpoints, so the {board.moves.piece} goes from {start} to {end}."
        )
        if board.moves == KNIGHT:  # LintCode 630 gives none either
            switch = f'choose "{RIGHT.label}"' if options.in_window else f"add --moves {RIGHT.name}"
            notes[0] += f" The move set is {KNIGHT.name}; for LintCode 630, {switch}."
    elif not has_source:
        notes.append(f"The text gives no source, so it is {start}.")
    elif not has_destination:
        notes.append(f"The text gives no destination, so it is {end}.")
    if board.barriers[board.destination]:
        notes.append(
            f"The destination {name_of(board.destination)} is on a barrier, so the answer is -1."
        )
    return notes


def _ask(
    text: str, grids: list[Grid], doubt: Doubt, suggested: Choices, options: ReadOptions
) -> UnsureError:
    grid, line = grids[0], _line(text, doubt.line, doubt.words)
    message = f'Line {doubt.line} has "{line}", which {doubt.reason}.'
    if not options.in_window:
        flags = [
            f"--{role} "
            + (f"{square[0]},{square[1]}" if square and min(square) >= 0 else "ROW,COL")
            for role, square in zip(ROLES, grid.endpoints(suggested), strict=True)
        ]
        flags += [f"--moves {suggested.moves.name}"] + ["--open 1"] * suggested.one_is_open
        message += (
            f" If the {'x'.join(map(str, grid.cells.shape))} grid on line {grid.line} is meant as "
            f"written, check these flags, which count from 0, and add them: {' '.join(flags)}"
        )
    return UnsureError(message, tuple(grids), suggested, doubt.line, line)


def _line(text: str, number: int, words: str = "") -> str:
    """Return the start of a line, or the part that is in doubt if that is further on."""
    line = text.split("\n", number)[number - 1]
    return excerpt(line) if line.find(words) < 60 else f"...{excerpt(words)}"
