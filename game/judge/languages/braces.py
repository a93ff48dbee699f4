"""Reads Java or C++ just far enough to see its classes and functions."""

import re
from collections.abc import Iterator

from game.judge.languages.language import Language
from game.judge.languages.outline import Function, Outline, Piece, blanked, names_in

_NOT_CODE = re.compile(
    r"//[^\n]*|/\*.*?(?:\*/|\Z)|\"\"\".*?\"\"\"|R\"\(.*?\)\"|\"(?:\\.|[^\"\\\n])*\""
    r"|(?<!\w)'(?:\\.[^'\n]{0,5}|[^'\\\n])'"
    r"|^[ \t]*#[ \t]*(?:include|define|undef|if|ifdef|ifndef|else|elif|endif|pragma)\b"
    r"(?:\\\n|[^\n])*",
    re.S | re.M,
)
_KEYWORD = re.compile(
    r"@\w|(class|struct|enum|interface|record|namespace|template|typedef|public|private|static"
    r"|final|abstract|const|constexpr|inline|int|long|bool|boolean|void|auto|std)\b"
)
_CLASS = re.compile(
    r"^[^(]*?\b(?:enum\s+)?(class|struct|interface|enum|record|namespace)\s+(\w+)[^=]*$"
)
_CALL = re.compile(r"((?:\w+::)*)\b(operator\s*(?:\(\)|[^\w\s(]+)|\w+)\s*\(")
_ANNOTATION = re.compile(r"@\w+(\s*\([^()]*\))?|\btemplate\s*<[^{};]*?>|\b(public|private):")
_WHOLE_NUMBER = re.compile(
    r"\b(int|Integer|long|Long|short|auto|ll|LL|(un)?signed|i\d+|u?int\d+_t|size_t)\s*$"
)
_CONTROL = ("if", "for", "while", "switch", "catch", "else", "return", "do")
_CONSTANTS = {"true", "false", "null", "nullptr", "new", "int", "long", "boolean"}
_MAX_HEADING = 1000
_MAX_DEPTH = 4


def masked(code: str) -> str:
    """Blank out comments, strings and the preprocessor's lines, where a brace means nothing."""
    return blanked(code, (found.span() for found in _NOT_CODE.finditer(code)))


class Braces(Language):
    def outline(self, code: str) -> Outline:
        plain = masked(code)
        prose = list(_prose(plain))
        plain, lines = blanked(plain, prose), [code.count("\n", 0, at) + 1 for at, _ in prose]
        found = Outline(blanked(code, prose), prose=lines)
        for start, brace, end in statements(plain, 0, len(plain)):
            found.pieces.append(_read(found, plain, start, brace, end, ()))
        return found


def _prose(plain: str) -> Iterator[tuple[int, int]]:
    """Yield the lines outside every statement that don't look like the start of one."""
    depth, is_open = 0, False
    for line in re.finditer(r"^[ \t]*(\S[^\n]*)", plain, re.M):
        text = line[1].rstrip()
        if not depth and not is_open:
            has_brace = "{" in text or plain[line.end() : line.end() + 99].lstrip()[:1] == "{"
            looks_so = has_brace or text[-1] in ";}=(>" or (text[-1] == "," and "(" in text)
            starts_so = re.match(r"[A-Za-z_\[{};]", text) and text.isascii()
            if not (_KEYWORD.match(text) or (looks_so and starts_so)):
                yield line.start(), line.end()
                continue
        depth = max(depth + text.count("{") - text.count("}"), 0)
        is_open = text[-1] not in ";}"


def statements(plain: str, start: int, end: int) -> Iterator[tuple[int, int | None, int]]:
    """Yield where each starts, where its block opens if it has one, and where it ends."""
    depth, brace, begun = 0, None, start
    for mark in re.compile(r"[{};]").finditer(plain, start, end):
        if mark.start() < begun:
            continue
        if mark[0] == "{":
            if not depth and _opens_a_block(plain[begun : mark.start()]):
                brace = mark.start()
            depth += 1
            continue
        depth = max(depth - (mark[0] == "}"), 0)
        before = plain[max(begun, mark.start() - _MAX_HEADING) : mark.start()]
        if depth or (brace is None and re.search(r"\bfor\s*\([^)]*$", before)):
            continue
        if mark[0] == ";" or brace is not None:
            tail = re.compile(r"[\w ,*]{0,80}\s*;").match(plain, mark.end(), end)
            is_class = brace is not None and _CLASS.search(_heading(plain[begun:brace]))
            stop = tail.end() if tail and is_class else mark.end()
            yield _first_word(plain, begun), brace, stop
            brace, begun = None, stop
    if plain[begun:end].strip():  # A brace is missing, as the compiler will say.
        yield _first_word(plain, begun), brace, end


def _first_word(plain: str, start: int) -> int:
    found = re.compile(r"\S").search(plain, start)
    return found.start() if found else start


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


def _read(
    found: Outline, plain: str, start: int, brace: int | None, end: int, owners: tuple[str, ...]
) -> Piece:
    uses = names_in(plain[start:end])
    written = plain[start : end if brace is None else brace]
    if label := re.match(r"((public|private|protected)\s*:\s*)+", written):
        start, written = start + label.end(), written[label.end() :]  # It outlasts this member.
    written = written[:_MAX_HEADING]
    heading = blanked(written, (each.span() for each in _ANNOTATION.finditer(written)))
    if brace is None:
        return _declaration(heading, start, end, uses, found)
    if kind := _CLASS.search(heading):
        for member in statements(plain, brace + 1, max(plain.rfind("}", brace, end), brace)):
            if len(owners) < _MAX_DEPTH:
                _read(found, plain, *member, (*owners, kind[2]))
        is_open_ended = kind[1] == "namespace" or "<" in heading or kind[2] == "hash"
        return Piece(start, end, kind[2], uses, signature=str(start) if is_open_ended else "")
    call = _CALL.search(heading)
    if not call or call[2] in _CONTROL:
        return Piece(start, end, None, uses, runs=bool(call))
    parameters = _parameters(heading[call.end() :])
    types = [re.sub(r"\w+\s*$|\s", "", each) for each in parameters]
    function = Function(
        start,
        end,
        call[2],
        names_in(plain[brace:end]),
        signature=f"{call[1]}({','.join(types)})",
        owners=(*owners, *filter(None, call[1].split("::"))),
        parameters=tuple(each for each in parameters if "=" not in each),
        body=plain[brace:end],
        gives_a_number=bool(_WHOLE_NUMBER.search(heading[: call.start()])),
        line=plain.count("\n", 0, start + call.start()) + 1,
    )
    found.functions.append(function)
    return Piece(start, end, function.name, uses, function.signature)


def _declaration(heading: str, start: int, end: int, uses: frozenset[str], found: Outline) -> Piece:
    if re.match(r"\s*(import|package|using\s+namespace|using\s+\w+::)", heading):
        return Piece(start, end, None, frozenset())
    before_value = re.split(r"[=\[{(;,]", re.sub(r"<.*>", " ", heading.split("=")[0]))[0]
    words = re.findall(r"\w+", before_value)
    # Only one definition of a name is kept, so a prototype must not pass for one.
    is_prototype = ("(" in heading and "=" not in heading) or heading.startswith(("class", "stru"))
    is_statement = len(words) < 2 or words[0] in _CONTROL
    # Notes quote lines from inside a function, whose variables mean nothing outside it.
    value = "" if "{" in heading else heading.partition("=")[2].split(",")[0]
    variables = set(re.findall(r"(?<![\w:<])[a-z]\w*\b(?!\s*[(<:])", value)) - _CONSTANTS
    is_fragment = is_statement or bool(variables - {piece.name for piece in found.pieces})
    is_fragment = is_fragment and not heading.startswith(("using", "const", "static"))
    name = None if is_fragment or not words else words[-1]
    return Piece(start, end, name, uses, str(start) if is_prototype else "", runs=is_fragment)


def _parameters(rest: str) -> list[str]:
    parameters, depth = [""], 0
    for char in rest:
        depth += (char in "(<[{") - (char in ")>]}")
        if depth < 0:
            break
        if char == "," and not depth:
            parameters.append("")
        else:
            parameters[-1] += char
    return [each.strip() for each in parameters if each.strip()]
