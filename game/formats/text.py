"""Bytes to clean text, and pieces of that text back into messages."""

import codecs
import locale
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.board import MAX_SIDE, BoardError

Lines = list[tuple[int, str]]  # each with its number in the text

MAX_TEXT_BYTES = 64 * 1024 * 1024
# These two keep the slow, careful steps short. Only the grid itself may be huge.
MAX_LINES = 100_000
MAX_PROSE = 250_000

_CHUNK = 1 << 20  # other threads get a turn between chunks
_QUOTE_LENGTH = 40

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

_SAVE_AS_CSV = "Save a spreadsheet as CSV, or copy its cells."
_OTHER_FILES = {
    (b"PK\x03\x04",): f"an Excel workbook or another zipped file, not text. {_SAVE_AS_CSV}",
    (b"\xd0\xcf\x11\xe0",): f"an Excel workbook or another Office file, not text. {_SAVE_AS_CSV}",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): (
        "a picture, not text. Type its rows, or draw the board in the window."
    ),
    (b"%PDF-",): "a PDF file, not text. Copy the board out of it and paste that.",
    (b"{\\rtf",): "rich text (RTF). Save it as plain text, or copy the board and paste that.",
    (b"\x93NUMPY",): "a NumPy file, not text. Print the board with print(grid.tolist()).",
    (b"\x1f\x8b",): "a compressed file, not text. Unpack it first.",
}

_LOOK_ALIKES = {
    " ": "\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "": "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad\x1a",
    '"': "“”„«»",
    "'": "‘’‚",
    "-": "−–—",
    "[": "【",
    "]": "】",
    ",": "、",
    "x": "×",
    "...": "…",
}
_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}
_TO_PLAIN = _FULL_WIDTH | {
    ord(fancy): plain for plain, group in _LOOK_ALIKES.items() for fancy in group
}


@dataclass(frozen=True, eq=False)
class Text:
    """The input, with "\\n" between lines. Both versions have the same line numbers."""

    original: str  # for words that must be kept as written
    plain: str  # look-alike characters replaced
    guessed_encoding: bool = False

    @classmethod
    def decode(cls, data: bytes | str) -> "Text":
        if _is_too_long(data):
            raise BoardError(f"The text is too large: the limit is {MAX_TEXT_BYTES >> 20} MiB.")
        text, guessed = (data, False) if isinstance(data, str) else _decode_bytes(data)
        text = text.lstrip("\ufeff").rstrip("\0\x1a")
        if "\0" in text:
            raise BoardError(f"This is binary data, not text. {_SAVE_AS_CSV}")
        for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
            text = text.replace(line_end, "\n")
        return cls(text, make_plain(text), guessed)

    @cached_property
    def lines(self) -> list[str]:
        lines = split_lines(self.plain)
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_PROSE:
                raise BoardError(
                    f"Line {number} is too long. For a row, the limit is {MAX_SIDE} squares."
                )
        return lines

    def line_at(self, position: int) -> int:
        """The number, from 1, of the line that holds this position of `plain`."""
        return self.plain.count("\n", 0, position) + 1


class Passage(NamedTuple):
    """A part of the text that knows its line numbers."""

    text: str
    first_line: int

    def line_at(self, position: int) -> int:
        return self.first_line + self.text.count("\n", 0, position)

    def joined(self, word: str, below: "Passage") -> "Passage":
        """Both passages, with `word` in place of what lay between, and the same line numbers."""
        gap = "\n" * (below.first_line - self.line_at(len(self.text)))
        return Passage(self.text + word + gap + below.text, self.first_line)

    def quote_from(self, position: int) -> str:
        return f"Line {self.line_at(position)} has {quote(self.text[position : position + 80])}"


def split_lines(text: str) -> list[str]:
    if text.count("\n") > MAX_LINES:
        raise BoardError(f"The text has over {MAX_LINES:,} lines, too many for a board.")
    return text.removesuffix("\n").split("\n")


def make_plain(text: str) -> str:
    """Undo what web pages, word processors and Chinese keyboards do to punctuation."""
    if text.isascii():
        return text
    chunks = (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))
    return "".join(chunk if chunk.isascii() else chunk.translate(_TO_PLAIN) for chunk in chunks)


def check_prose(length: int) -> None:
    if length > MAX_PROSE:
        raise BoardError(
            f"The text has over {MAX_PROSE:,} characters that are not part of a board. "
            "Give the board alone."
        )


def quote(found: str) -> str:
    """A piece of the input that is short, on one line and safe to print."""
    found = found.strip(" \t\n").partition("\n")[0].replace("\t", " ")
    shown = "".join(char if char.isprintable() else "?" for char in found[:_QUOTE_LENGTH])
    return f'"{shown}..."' if len(found) > _QUOTE_LENGTH else f'"{shown}"'


def _is_too_long(data: bytes | str) -> bool:
    if isinstance(data, str) and len(data) <= MAX_TEXT_BYTES and not data.isascii():
        data = data.encode(errors="replace")
    return len(data) > MAX_TEXT_BYTES


def _decode_bytes(data: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding is a guess."""
    for starts, kind in _OTHER_FILES.items():
        if data.startswith(starts):
            raise BoardError(f"This is {kind}")
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding), False
        except UnicodeDecodeError:
            raise BoardError(
                f"This is binary data, or {encoding.upper()} text that is damaged."
            ) from None
    with suppress(UnicodeDecodeError):
        return data.decode(), False
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError, LookupError):
        return data.decode(locale.getencoding()), True
    # Cells are ASCII in every older encoding, so a wrong guess can only garble prose.
    return data.decode("cp1252", errors="replace"), True


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by a zero in most of the high bytes.
    for encoding, high in (("utf-16-le", data[1:200:2]), ("utf-16-be", data[0:200:2])):
        if 2 * high.count(0) > len(high):
            return encoding
    return None
