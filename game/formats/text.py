"""Turns bytes into clean text, and pieces of that text into parts of messages."""

import re
import unicodedata
from contextlib import suppress

from game.board import UserError

Lines = list[tuple[int, str]]  # pairs of (line number, text)

MAX_TEXT_BYTES = 64 * 1024 * 1024
# Only the grid itself may be huge. These two limits keep the slow, careful steps short.
MAX_LINES = 100_000
MAX_PROSE_CHARACTERS = 250_000

_CHUNK_CHARACTERS = 1 << 20  # other threads get a turn between chunks
_SAVE_AS_CSV = "If it is a spreadsheet, save it as CSV, or copy and paste its cells."
_KINDS_BY_FIRST_BYTES = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): f"an Excel file or a zip file, not text. {_SAVE_AS_CSV}",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): (
        "a picture, not text. Type the board as text, or draw it in the window."
    ),
    (b"%PDF-", b"{\\rtf"): (
        "a PDF or RTF file, not plain text. Copy the text of the board out of that file."
    ),
}
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "gb18030"]
_DOS_END_OF_FILE = b"\x1a"
_OTHER_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
_KNIGHT_FILE = re.compile(rb"(?:\xef\xbb\xbf)?\s*knight-path ", re.IGNORECASE)
_TO_ASCII_PUNCTUATION = str.maketrans(
    "“”‘’−–—【】、×", "\"\"''---[],x", "\u200b\u200e\u2060\ufeff\xad\ufe0f"
)


def decode(data: bytes | str) -> str:
    """Return the text with "\\n" between its lines. Refuse binary data, or too long a text."""
    _check_size(len(data))
    if isinstance(data, bytes):
        text = _decode_bytes(data)
    else:
        text = data
        if not text.isascii():  # the limit is in bytes, and a character such as é takes several
            _check_size(len(text.encode(errors="replace")))

    text = text.lstrip("\ufeff")  # a byte order mark
    text = text.rstrip("\0\x1a")  # padding, or the end-of-file mark of DOS
    if "\0" in text:
        raise UserError(f"This is binary data, not text. {_SAVE_AS_CSV}")
    for line_end in _OTHER_LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text


def _decode_bytes(data: bytes) -> str:
    """Work out the encoding, and return the text. Raise UserError for a picture, a PDF or such."""
    for first_bytes, kind in _KINDS_BY_FIRST_BYTES.items():
        if data.startswith(first_bytes):
            raise UserError(f"This is {kind}")
    if _KNIGHT_FILE.match(data):  # our own files are always UTF-8, so don't guess
        try:
            return data.decode()
        except UnicodeDecodeError:
            raise UserError(
                "A .knight file must be in UTF-8. Save the file again, and choose UTF-8 as the "
                "encoding."
            ) from None

    import chardet  # it guesses encodings, and is imported late so that the window starts sooner

    data = data.removesuffix(_DOS_END_OF_FILE)
    detected = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_TEXT_BYTES)
    if detected["encoding"]:
        with suppress(UnicodeDecodeError):
            return data.decode(detected["encoding"])
    raise UserError(
        "This is not text, or Knight Path can't tell its encoding. Save it as UTF-8 text."
    )


def _check_size(byte_count: int) -> None:
    if byte_count > MAX_TEXT_BYTES:
        raise UserError(f"The text is too large. The limit is {MAX_TEXT_BYTES >> 20} MiB.")


def with_plain_punctuation(text: str) -> str:
    """Undo what web pages, word processors and Chinese keyboards do to punctuation."""
    if text.isascii():
        return text
    chunks = []
    length = 0
    for start in range(0, len(text), _CHUNK_CHARACTERS):
        chunk = unicodedata.normalize("NFKC", text[start : start + _CHUNK_CHARACTERS])
        chunks.append(chunk.translate(_TO_ASCII_PUNCTUATION))
        length += len(chunk)
        _check_size(length)  # normalising can turn one character into eighteen
    return "".join(chunks)


def split_lines(text: str, first_number: int = 1) -> Lines:
    if text.count("\n") > MAX_LINES:
        raise UserError(f"The text has over {MAX_LINES:,} lines, which is too many for a board.")
    return list(enumerate(text.split("\n"), first_number))


def check_prose_length(character_count: int) -> None:
    """Refuse a text with too much prose, which is whatever is not a grid."""
    if character_count > MAX_PROSE_CHARACTERS:
        raise UserError(
            f"The text has over {MAX_PROSE_CHARACTERS:,} characters that are not part of a board. "
            "Remove everything except the board."
        )


def excerpt(text: str, max_characters: int = 80) -> str:
    """Return a piece of the input that is short, on one line and safe to print."""
    first_line = text.strip(" \t\n").partition("\n")[0].replace("\t", " ")
    shown = "".join(char if char.isprintable() else "?" for char in first_line[:max_characters])
    if len(first_line) > max_characters:
        shown += "..."
    return shown


def quote(text: str) -> str:
    return f'"{excerpt(text, 40)}"'
