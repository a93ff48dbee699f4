"""Reads a board or a course from any text. Start here.

A .knight text has a section for each lesson, and a slide is a lesson with no board. Any other text
is called foreign. A reading is lossless if saving it over the text would lose nothing.
If the board is unclear, we raise UnsureError, which the caller shows to the user as a question.
"""

from dataclasses import replace

import numpy as np

from game.board import KNIGHT, Board, UserError
from game.formats import knight
from game.formats.document import Document, Reading, ReadOptions, UnsureError
from game.formats.draft import Draft
from game.formats.text import decode, quote

_NO_OPTIONS = ReadOptions()


def read_board(data: bytes | str, options: ReadOptions = _NO_OPTIONS) -> Reading:
    """Read the first board. Raise UnsureError to ask about it, or UserError to refuse it."""
    text = decode(data)
    sections = knight.split_sections(text)
    if not sections:
        return _read_foreign(text, options)

    with_boards = (section for section in sections if not section.is_slide)
    section = next(with_boards, sections[0])  # the first slide, if there are only slides
    reading = _read_lesson(section, text, options)
    if len(sections) == 1:
        return reading
    note = (
        f"Your text has {len(sections)} lessons, but only one board is needed here. "
        f"Knight Path used the lesson that starts on line {section.line}."
    )
    return replace(reading, notes=(*reading.notes, note), is_lossless=False)


def read_course(data: bytes | str, options: ReadOptions = _NO_OPTIONS) -> tuple[Reading, ...]:
    """Read every lesson of a .knight text. Any other form gives its one board."""
    text = decode(data)
    sections = knight.split_sections(text)
    if not sections:
        return (_read_foreign(text, options),)
    if len(sections) == 1:
        return (_read_lesson(sections[0], text, options),)

    readings = []
    for number, section in enumerate(sections, 1):
        try:
            reading = _read_lesson(section, text, options, in_course=True)
        except UserError as error:
            title = f", {quote(section.title)}," if section.title else ""
            place = f"In lesson {number}{title} from line {section.line}"
            raise UserError(f"{place}: {error}") from None
        readings.append(replace(reading, line=section.line))
    # The lessons are saved together in one file, so a loss in one is a loss for all.
    is_lossless = all(reading.is_lossless for reading in readings)
    return tuple(replace(reading, is_lossless=is_lossless) for reading in readings)


def write_copy(board: Board) -> str:
    """Write what Copy gives, which reads back as the same board with no question."""
    if board.has_mud:
        return b"".join(knight.knight_parts(Document(board))).decode()
    return write_lintcode(board)


def write_lintcode(board: Board) -> str:
    """Write the board as LintCode's nested lists, which cannot hold mud."""
    digits = board.barriers + np.uint8(ord("0"))
    rows = [f"[{','.join(row.tobytes().decode())}]" for row in digits]
    grid = ",\n ".join(rows)
    source, destination = (f"[{row}, {col}]" for row, col in (board.source, board.destination))
    return f"[{grid}]\nsource = {source} destination = {destination}\nmoves = {board.moves.name}\n"


def _read_lesson(
    section: knight.Section, text: str, options: ReadOptions, in_course: bool = False
) -> Reading:
    """Read one section of a .knight text. `text` is the whole file, which a question may quote."""
    grid, lesson, unknown_keys, is_lossless = knight.read_section(section)
    if grid is None:  # a slide, whose document holds a board that is never shown
        slide = Document(knight.SLIDE_BOARD, lesson, unknown_keys)
        return Reading(slide, knight.FORM, is_lossless=is_lossless)
    if in_course:
        grid.moves = grid.moves or KNIGHT  # a course must not depend on the window's moves
    draft = Draft(text, [grid], options)  # a draft turns a grid into a board
    try:
        draft.ask_if_other_moves_are_likely(draft.choices, titles=[])  # judge by the grid alone
        board = draft.make_board()
    except UnsureError as question:
        # The document will be built from the question once the user answers, so add the rest.
        question.lesson = lesson
        question.unknown_keys = unknown_keys
        raise
    document = Document(board, lesson, unknown_keys)
    return Reading(document, knight.FORM, tuple(grid.notes), is_lossless)


def _read_foreign(text: str, options: ReadOptions) -> Reading:
    from game.formats.foreign import read_foreign  # here, so that the window starts without it

    return read_foreign(text, options)
