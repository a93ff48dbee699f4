"""Turns bytes into clean text, and pieces of that text into parts of messages."""

import re
import unicodedata

from game.board import UserError

Lines = list[tuple[int, str]]  # Each has its number in the text.

MAX_TEXT_BYTES = 64 * 1024 * 1024
# These two keep the slow, careful steps short. Only the grid itself may be huge.
MAX_LINES = 100_000
MAX_PROSE = 250_000

_CHUNK = 1 << 20  # Other threads get a turn between chunks.
_SAVE_AS_CSV = "Save a spreadsheet as CSV, or copy its cells."
_OTHER_FILES = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): f"a workbook or an archive, not text. {_SAVE_AS_CSV}",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture, not text. Type or draw the board.",
    (b"%PDF-", b"{\\rtf"): "a PDF or RTF file, not plain text. Copy the board out of it.",
}
# Among all the code pages, some read a board's boxes and blocks as likelier text than UTF-8 does.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "gb18030"]
_KNIGHT_FILE = re.compile(rb"(?:\xef\xbb\xbf)?\s*knight-path ", re.IGNORECASE)
_LEFT_BY_NFKC = str.maketrans(
    "“”‘’−–—【】、×", "\"\"''---[],x", "\u200b\u200e\u2060\ufeff\xad\ufe0f"
)


def decode(data: bytes | str) -> str:
    """Return the text as it was written, but with "\\n" between its lines."""
    if isinstance(data, str) and len(data) <= MAX_TEXT_BYTES and not data.isascii():
        _check_length(len(data.encode(errors="replace")))
    _check_length(len(data))
    text = data if isinstance(data, str) else _decode_bytes(data)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise UserError(f"This is binary data, not text. {_SAVE_AS_CSV}")
    for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    return text


def _decode_bytes(data: bytes) -> str:
    for starts, kind in _OTHER_FILES.items():
        if data.startswith(starts):
            raise UserError(f"This is {kind}")
    if _KNIGHT_FILE.match(data):
        try:
            return data.decode()
        except UnicodeDecodeError:
            raise UserError("A .knight file must be UTF-8. Save it again as that.") from None
    from charset_normalizer import from_bytes  # The window starts without it.

    if (best := from_bytes(data, cp_isolation=_ENCODINGS).best()) is None:
        raise UserError("This is not text, or its encoding is unclear. Save it as UTF-8 text.")
    return str(best)


def _check_length(length: int) -> None:
    if length > MAX_TEXT_BYTES:
        raise UserError(f"The text is too large: the limit is {MAX_TEXT_BYTES >> 20} MiB.")


def make_plain(text: str) -> str:
    """Undo what web pages, word processors and Chinese keyboards do to punctuation."""
    if text.isascii():
        return text
    chunks, length = [], 0
    for start in range(0, len(text), _CHUNK):
        chunk = unicodedata.normalize("NFKC", text[start : start + _CHUNK])
        chunks.append(chunk.translate(_LEFT_BY_NFKC))
        _check_length(length := length + len(chunk))  # One character can become eighteen.
    return "".join(chunks)


def split_lines(text: str, first: int = 1) -> Lines:
    if text.count("\n") > MAX_LINES:
        raise UserError(f"The text has over {MAX_LINES:,} lines, too many for a board.")
    return list(enumerate(text.split("\n"), first))


def check_prose(length: int) -> None:
    if length > MAX_PROSE:
        raise UserError(
            f"The text has over {MAX_PROSE:,} characters that are not part of a board. "
            "Give the board alone."
        )


def excerpt(found: str, length: int = 80) -> str:
    """Return a piece of the input that is short, on one line and safe to print."""
    found = found.strip(" \t\n").partition("\n")[0].replace("\t", " ")
    shown = "".join(char if char.isprintable() else "?" for char in found[:length])
    return f"{shown}..." if len(found) > length else shown


def quote(found: str) -> str:
    return f'"{excerpt(found, 40)}"'
