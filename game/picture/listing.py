"""Syntax highlighting. Pygments splits code into tokens, and is imported only when needed."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from game.picture.fonts import Font
from game.picture.ruler import CODE_WIDTH, columns_of
from game.picture.shapes import Point, Text
from game.picture.style import DARK, LIGHT, Colour, Style, Theme

if TYPE_CHECKING:
    from pygments.token import _TokenType


class TokenKind(Enum):
    PLAIN = auto()
    KEYWORD = auto()
    NAME = auto()  # A built-in name, a type, or a name that is being defined
    NUMBER = auto()
    STRING = auto()
    COMMENT = auto()


class Token(NamedTuple):
    text: str
    kind: TokenKind


CodeLine = tuple[Token, ...]

_COLOURS: dict[Theme, dict[TokenKind, Colour]] = {
    LIGHT: {
        TokenKind.KEYWORD: (126, 44, 178),
        TokenKind.NAME: (20, 84, 184),
        TokenKind.NUMBER: (150, 70, 0),
        TokenKind.STRING: (12, 106, 62),
        TokenKind.COMMENT: (88, 97, 113),
    },
    DARK: {
        TokenKind.KEYWORD: (214, 170, 255),
        TokenKind.NAME: (140, 192, 255),
        TokenKind.NUMBER: (255, 190, 122),
        TokenKind.STRING: (134, 222, 166),
        TokenKind.COMMENT: (170, 180, 197),
    },
}


def token_colour(theme: Theme, kind: TokenKind) -> Colour:
    return _COLOURS[theme].get(kind, theme.text)


def language_of(code: str) -> str:
    """Guess the language of a listing that doesn't name one. Only its colours depend on this."""
    has_semicolons = re.search(r"^[^#\n]*; *(//.*)?$", code, re.MULTILINE)
    if not has_semicolons:
        return "python"
    if re.search(r"#include|::|\b(vector|queue|pair)<", code):
        return "cpp"
    return "java"


@lru_cache(maxsize=64)
def tokens_of(code: str, language: str = "python") -> tuple[CodeLine, ...]:
    """Return the tokens of each line of `code.split("\\n")`. Joined, they are that line exactly.

    The language is "python", "java", "cpp", or "text" for no colours.
    """
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(language)
    lines: list[list[Token]] = [[]]
    # The lexer splits code into tokens. It needs a line break after the last line too.
    for _, token_type, text in lexer.get_tokens_unprocessed(code + "\n"):
        kind = _kind_of(token_type)
        first, *later = text.split("\n")  # One token, such as a long comment, may span lines.
        _add_token(lines[-1], Token(first, kind))
        for piece in later:
            lines.append([])
            _add_token(lines[-1], Token(piece, kind))
    lines.pop()  # the empty line after the line break that was added above
    return tuple(tuple(line) for line in lines)


def _add_token(line: list[Token], token: Token) -> None:
    """Add a token to a line, as part of the last one if it would look the same."""
    if not token.text:
        return
    if line and (token.kind is line[-1].kind or token.text.isspace()):
        line[-1] = Token(line[-1].text + token.text, line[-1].kind)
    else:
        line.append(token)


def _kind_of(token_type: "_TokenType") -> TokenKind:
    """Return our kind for one of Pygments' many token types."""
    from pygments.token import Comment, Keyword, Name, Number, Operator, String, is_token_subtype

    # The first match wins, so a subtype such as Keyword.Type comes before Keyword.
    kinds = (
        (Keyword.Type, TokenKind.NAME),
        (Keyword, TokenKind.KEYWORD),
        (Operator.Word, TokenKind.KEYWORD),
        (Comment.Preproc, TokenKind.KEYWORD),
        (Comment.PreprocFile, TokenKind.STRING),
        (Comment, TokenKind.COMMENT),
        (Name.Builtin, TokenKind.NAME),
        (Name.Function, TokenKind.NAME),
        (Name.Class, TokenKind.NAME),
        (Number, TokenKind.NUMBER),
        (String, TokenKind.STRING),
    )
    for family, kind in kinds:
        if is_token_subtype(token_type, family):
            return kind
    return TokenKind.PLAIN


def part_of(line: Sequence[Token], start: int, stop: int | None = None) -> CodeLine:
    """Return the tokens for the characters `start` to `stop` of a line, cutting tokens to fit."""
    part = []
    offset = 0  # where this token starts in the line
    for text, kind in line:
        first = max(0, start - offset)
        last = len(text) if stop is None else max(0, stop - offset)
        if piece := text[first:last]:
            part.append(Token(piece, kind))
        offset += len(text)
    return tuple(part)


def code_line(style: Style, line: Sequence[Token], at: Point, font: Font) -> list[Text]:
    """Return the coloured text of one line. `at` is the middle of the line's left edge."""
    left, middle = at
    shapes = []
    column = 0
    for text, kind in line:
        x = left + column * font.size * CODE_WIDTH
        shapes.append(Text(text, (x, middle), font, token_colour(style.theme, kind)))
        column += columns_of(text)
    return shapes
