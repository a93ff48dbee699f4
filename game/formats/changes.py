"""Code that would change the grid. It is never run, so it gets a refusal or a note."""

import re

from game.board import BoardError
from game.formats.code import without_comments
from game.formats.text import Passage, quote

_ASSIGNMENT = re.compile(
    r"\w\[\d{1,4}(?:\]\[|, ?)\d{1,4}\] ?= ?(?:[01]|true|false)\b"
    r"""|(?:walls|barriers|obstacles|blocked)["']? ?[:=] ?[\[{]\s{0,40}[\[({]\d""",
    re.IGNORECASE,
)
# Straight after the grid, and straight before it.
_OPERATION = re.compile(
    r"(?:, ?dtype=[\w.]{1,20})?\)? ?"
    r"(?:\* ?\w|\+ ?\[|== ?0|\.T\b|\.(?:transpose|reshape|reverse)|\[::)"
)
_OPERATOR = re.compile(
    r"(?:(?:\b1 ?- ?|~)[\w.]{1,20}\(|(?:transpose|flip\w{0,2}|rot90|logical_not|reversed|zip)"
    r"\(\*?(?:[\w.]{1,20}\()?)\Z"
)
_INDEX = r"(?:\[(?:[^\[\]\n]|\[\w{1,9}\]){1,40}\])"
_CHANGING_METHOD = (
    r"\.(?:append|extend|insert|add|push|emplace|pop|remove|erase|clear|reverse|sort|resize|fill"
    r"|splice|shift|unshift|swap)\w{0,6}\("
)
_FUNCTION = re.compile(r"\b(?:def|function|func|fn|void|int|bool|boolean) \w{1,80} ?\(")


def check_beside(before: str, text: str, end: int, first_line: int, last_line: int) -> None:
    """Refuse a grid, ending at `end` of `text`, that is only part of an expression."""
    if _OPERATION.match(text, end):
        raise _is_code(last_line, text[end : end + 80])
    if operator := _OPERATOR.search(before.rstrip()[-80:]):
        raise _is_code(first_line, operator[0])


def check_later(name: str, before: str, below: Passage) -> list[str]:
    """Refuse a statement that surely changes the rows. Return notes on those that may."""
    notes = []
    if found := _ASSIGNMENT.search(below.text):
        notes.append(
            f"Line {below.line_at(found.start())} sets a square in code, which was not run."
        )
    if not name or name not in below.text:
        return notes
    code, own_indent = without_comments(below.text), _indent_at(before, len(before))
    function = _FUNCTION.search(code)
    for change in _changes_of(name).finditer(code):
        statement = code[change.start() : change.start() + 80]
        indent = _indent_at(code, change.start())
        if function and function.start() < change.start() and (indent or own_indent):
            continue  # another function has its own grid, which a search marks as it goes
        if change["rows"] and indent <= own_indent:
            raise _is_code(below.line_at(change.start()), statement)
        notes = notes or [f"{below.quote_from(change.start())}, which was not run."]
    return notes


def _changes_of(name: str) -> re.Pattern[str]:
    grid = rf"\b{re.escape(name)}\b"
    return re.compile(
        rf"(?P<rows>{grid}{_INDEX}?{_CHANGING_METHOD}|{grid} ?[+*]=|\bdel {grid}\[)"
        rf"|{grid}{_INDEX}{{1,2}} ?[-+^|]?=(?!=)"
        rf"|(?<![(,.])(?<!, ){grid} ?=(?!=)"
        rf"(?! ?(?:np|numpy)\.(?:as)?array\({grid}[,)]).{{0,80}}{grid}"
    )


def _indent_at(text: str, position: int) -> int:
    line = text[max(position - 200, 0) : position].rpartition("\n")[2]
    return len(line) - len(line.lstrip())


def _is_code(line: int, code: str) -> BoardError:
    return BoardError(
        f"Line {line} changes the grid with {quote(code)}. "
        "Code is never run, so write the grid out in full."
    )
