"""Reads Java or C++ just far enough to see its classes and functions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.judge.languages.language import Language
from game.judge.languages.outline import Function, Outline, Piece, blanked, line_at, names_in

_NOT_CODE = re.compile(
    r"//[^\n]*|/\*.*?(?:\*/|\Z)"  # comments
    r"|\"\"\".*?\"\"\"|R\"\(.*?\)\"|\"(?:\\.|[^\"\\\n])*\""  # strings
    r"|(?<!\w)'(?:\\.[^'\n]{0,5}|[^'\\\n])'"  # characters
    r"|^[ \t]*#[ \t]*(?:include|define|undef|if|ifdef|ifndef|else|elif|endif|pragma)\b"
    r"(?:\\\n|[^\n])*",
    re.S | re.M,
)
_KEYWORD = re.compile(
    r"@\w|(class|struct|enum|interface|record|namespace|template|typedef|public|private|static"
    r"|final|abstract|const|constexpr|inline|int|long|bool|boolean|void|auto|std)\b"
)
_CLASS = re.compile(
    r"^[^(]*?\b(?:enum\s+)?(?P<kind>class|struct|interface|enum|record|namespace)\s+"
    r"(?P<name>\w+)[^=]*$"
)
_CALL = re.compile(r"(?P<scope>(?:\w+::)*)\b(?P<name>operator\s*(?:\(\)|[^\w\s(]+)|\w+)\s*\(")
_ANNOTATION = re.compile(r"@\w+(\s*\([^()]*\))?|\btemplate\s*<[^{};]*?>|\b(public|private):")
_ACCESS_LABELS = re.compile(r"((public|private|protected)\s*:\s*)+")
_WHOLE_NUMBER = re.compile(
    r"\b(int|Integer|long|Long|short|auto|ll|LL|(un)?signed|i\d+|u?int\d+_t|size_t)\s*$"
)
_PUNCTUATION = re.compile(r"[{};]")
_AFTER_A_CLASS = re.compile(r"[\w ,*]{0,80}\s*;")  # as in `struct Cell { ... } a, b;`
_VARIABLE = re.compile(r"(?<![\w:<])[a-z]\w*\b(?!\s*[(<:])")
_CONTROL = ("if", "for", "while", "switch", "catch", "else", "return", "do")
_CONSTANTS = {"true", "false", "null", "nullptr", "new", "int", "long", "boolean"}
_MAX_HEADING = 1000
_MAX_NESTED_CLASSES = 4


class Statement(NamedTuple):
    start: int
    brace: int | None  # where its block opens, if it has one
    end: int


def masked(code: str) -> str:
    """Blank out comments, strings and the preprocessor's lines, where a brace means nothing."""
    return blanked(code, (found.span() for found in _NOT_CODE.finditer(code)))


class Braces(Language):
    def outline(self, code: str) -> Outline:
        plain = masked(code)
        prose = list(_prose(plain))
        plain = blanked(plain, prose)
        outline = Outline(blanked(code, prose), prose=[line_at(code, start) for start, _ in prose])
        for statement in statements(plain, 0, len(plain)):
            outline.pieces.append(_read(outline, plain, statement, ()))
        return outline


def _prose(plain: str) -> Iterator[tuple[int, int]]:
    """Yield the lines outside every statement that don't look like the start of one."""
    depth = 0
    is_mid_statement = False
    for line in re.finditer(r"^[ \t]*(\S[^\n]*)", plain, re.M):
        text = line[1].rstrip()
        what_follows = plain[line.end() : line.end() + 99]
        if not depth and not is_mid_statement and not _starts_a_statement(text, what_follows):
            yield line.span()
            continue
        depth = max(depth + text.count("{") - text.count("}"), 0)
        is_mid_statement = text[-1] not in ";}"


def _starts_a_statement(line: str, what_follows: str) -> bool:
    if _KEYWORD.match(line):
        return True
    if not line.isascii() or not re.match(r"[A-Za-z_\[{};]", line):
        return False
    has_a_block = "{" in line or what_follows.lstrip().startswith("{")
    lists_parameters = line.endswith(",") and "(" in line
    return has_a_block or lists_parameters or line[-1] in ";}=(>"


def statements(plain: str, start: int, end: int) -> Iterator[Statement]:
    """Yield the outermost statements between two offsets of masked code."""
    while plain[start:end].strip():
        statement = _first_statement(plain, start, end)
        yield statement
        start = statement.end


def _first_statement(plain: str, start: int, end: int) -> Statement:
    """Return the statement at `start`, up to the brace that closes it or else a semicolon."""
    while plain[start].isspace():
        start += 1
    depth = 0
    brace = None
    for mark in _PUNCTUATION.finditer(plain, start, end):
        if mark[0] == "{":
            if depth == 0 and _opens_a_block(plain[start : mark.start()]):
                brace = mark.start()
            depth += 1
        elif mark[0] == "}":
            depth = max(depth - 1, 0)
        if depth > 0:
            continue
        if brace is not None:
            is_a_class = _CLASS.search(_heading(plain[start:brace]))
            tail = _AFTER_A_CLASS.match(plain, mark.end(), end)
            return Statement(start, brace, tail.end() if is_a_class and tail else mark.end())
        before = plain[max(start, mark.start() - _MAX_HEADING) : mark.start()]
        if mark[0] == ";" and not re.search(r"\bfor\s*\([^)]*$", before):
            return Statement(start, None, mark.end())
    return Statement(start, brace, end)  # a brace is missing, as the compiler will say


def _heading(before_brace: str) -> str:
    return _ANNOTATION.sub(" ", before_brace.strip()[-_MAX_HEADING:]).strip()


def _opens_a_block(before: str) -> bool:
    """Tell the brace of a block from the brace before an array's values."""
    heading = _heading(before)
    if heading.count("(") > heading.count(")"):
        return False
    if "=" in heading.split("(")[0] and "operator" not in heading:
        return False
    return bool(_CLASS.search(heading)) or ")" in heading or heading in ("", "static", "namespace")


def _read(outline: Outline, plain: str, statement: Statement, owners: tuple[str, ...]) -> Piece:
    """Return the statement as a piece, and add the functions in it to the outline."""
    start, brace, end = statement
    uses = names_in(plain[start:end])
    heading_end = end if brace is None else brace
    if labels := _ACCESS_LABELS.match(plain, start, heading_end):
        start = labels.end()  # they must stay, even if this member is hidden
    written = plain[start:heading_end][:_MAX_HEADING]
    heading = blanked(written, (each.span() for each in _ANNOTATION.finditer(written)))
    if brace is None:
        return _declaration(heading, start, end, uses, outline)
    if found := _CLASS.search(heading):
        name = found["name"]
        if len(owners) < _MAX_NESTED_CLASSES:
            closing_brace = max(plain.rfind("}", brace, end), brace)
            for member in statements(plain, brace + 1, closing_brace):
                _read(outline, plain, member, (*owners, name))
        may_come_again = found["kind"] == "namespace" or "<" in heading or name == "hash"
        return Piece(start, end, name, uses, signature=str(start) if may_come_again else "")
    call = _CALL.search(heading)
    if not call or call["name"] in _CONTROL:
        return Piece(start, end, None, uses, runs=bool(call))
    function = _function(plain, Statement(start, brace, end), call, owners)
    outline.functions.append(function)
    return Piece(start, end, function.name, uses, function.signature)


def _function(
    plain: str, statement: Statement, call: re.Match[str], owners: tuple[str, ...]
) -> Function:
    """Describe a function. `call` matched its name and its opening bracket in its heading."""
    return_type = call.string[: call.start()]
    parameters = _parameters(call.string[call.end() :])
    types = [re.sub(r"\w+\s*$|\s", "", each) for each in parameters]
    body = plain[statement.brace : statement.end]
    return Function(
        statement.start,
        statement.end,
        call["name"],
        names_in(body),
        signature=f"{call['scope']}({','.join(types)})",
        owners=(*owners, *filter(None, call["scope"].split("::"))),
        parameters=tuple(each for each in parameters if "=" not in each),
        body=body,
        gives_a_number=bool(_WHOLE_NUMBER.search(return_type)),
        line=line_at(plain, statement.start + call.start()),
    )


def _declaration(text: str, start: int, end: int, uses: frozenset[str], outline: Outline) -> Piece:
    """Read a statement that has no block."""
    if re.match(r"\s*(import|package|using\s+namespace|using\s+\w+::)", text):
        return Piece(start, end, None, frozenset())
    without_type_arguments = re.sub(r"<.*>", " ", text.split("=")[0])
    words = re.findall(r"\w+", re.split(r"[\[{(;,]", without_type_arguments)[0])
    is_fragment = _is_a_fragment(text, words, outline)
    name = words[-1] if words and not is_fragment else None
    # Only one definition of a name is kept, so a prototype must not pass for one.
    is_prototype = ("(" in text and "=" not in text) or text.startswith(("class", "struct"))
    return Piece(start, end, name, uses, str(start) if is_prototype else "", runs=is_fragment)


def _is_a_fragment(text: str, type_and_name: list[str], outline: Outline) -> bool:
    """Say whether it is a line from inside a function, as quoted in a student's notes."""
    if text.startswith(("using", "const", "static")):
        return False
    if len(type_and_name) < 2 or type_and_name[0] in _CONTROL:
        return True
    if "{" in text:
        return False
    value = text.partition("=")[2].split(",")[0]
    defined = {piece.name for piece in outline.pieces}
    return bool(set(_VARIABLE.findall(value)) - _CONSTANTS - defined)


def _parameters(after_the_bracket: str) -> list[str]:
    """Split at the commas that are inside no other bracket, up to the closing one."""
    parameters = [""]
    depth = 0
    for char in after_the_bracket:
        if char in "(<[{":
            depth += 1
        elif char in ")>]}":
            depth -= 1
        if depth < 0:
            break
        if char == "," and depth == 0:
            parameters.append("")
        else:
            parameters[-1] += char
    return [each.strip() for each in parameters if each.strip()]
