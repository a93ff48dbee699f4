"""What must hold for any input at all. The property tests and the fuzzer both check it."""

from game.board import UserError
from game.formats import ReadOptions, course_parts, read_board, read_course, write_copy
from tests.formats.helpers import write_knight


def check_any_input(data):
    _check_as_board(data)
    if b"knight-path" in data.lower():  # any other text is read as by read_board
        _check_as_course(data)


def _check_as_course(data):
    try:
        documents = [reading.document for reading in read_course(data)]
    except UserError as error:
        _check_message(str(error))
        return
    again = read_course(b"".join(course_parts(documents)))
    assert [reading.document for reading in again] == documents
    assert all(reading.is_lossless for reading in again)


def _check_as_board(data):
    try:
        reading = read_board(data, ReadOptions(in_window=True))
    except UserError as error:
        _check_message(str(error))
        return
    for note in reading.notes:
        _check_message(note)
    document = reading.document
    assert read_board(write_knight(document)).document == document
    assert read_board(write_copy(document.board)).document.board == document.board


def _check_message(message):
    assert message.isprintable(), message
    assert message.endswith(".") or "--moves" in message, message
    assert len(message) < 400, message
