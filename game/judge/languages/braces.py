"""Reads Java or C++ just far enough to see its classes and functions.

Masked code has spaces in place of its comments and strings, so every brace in it is real. A heading
is the text before a block's opening brace, such as `class Solution`. An instruction is a statement
that belongs inside a function, such as `queue.pop();`. A student's notes may quote one outside.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.judge.languages.language import Language
from game.judge.languages.outline import Function, Outline, Statement, blanked, line_at, names_in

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
_NAME_AND_BRACKET = re.compile(
    r"(?P<scope>(?:\w+::)*)\b(?P<name>operator\s*(?:\(\)|[^\w\s(]+)|\w+)\s*\("
)
_ANNOTATION = re.compile(r"@\w+(\s*\([^()]*\))?|\btemplate\s*<[^{};]*?>|\b(public|private):")
_ACCESS_LABELS = re.compile(r"((public|private|protected)\s*:\s*)+")
_INTEGER_TYPE = re.compile(
    r"\b(int|Integer|long|Long|short|auto|ll|LL|(un)?signed|i\d+|u?int\d+_t|size_t)\s*$"
)
_NAME_OR_SPACE = re.compile(r"\w+\s*$|\s")  # in a parameter
_BRACE = re.compile(r"[{}]")
_BRACE_OR_SEMICOLON = re.compile(r"[{};]")
_UNCLOSED_FOR = re.compile(r"\bfor\s*\([^)]*$")
_AFTER_A_CLASS = re.compile(r"[\w ,*]{0,80}\s*;")  # as in `struct Cell { ... } a, b;`
_VARIABLE = re.compile(r"(?<![\w:<])[a-z]\w*\b(?!\s*[(<:])")
_CONTROL_WORDS = ("if", "for", "while", "switch", "catch", "else", "return", "do")
_CONSTANTS = {"true", "false", "null", "nullptr", "new", "int", "long", "boolean"}
_MAX_HEADING_CHARACTERS = 1000
_MAX_NESTED_CLASSES = 4


class StatementSpan(NamedTuple):
    start: int
    brace: int | None  # where its block opens, if it has one
    end: int


def masked(code: str) -> str:
    """Blank out comments, strings and the preprocessor's lines, where a brace means nothing."""
    return blanked(code, (found.span() for found in _NOT_CODE.finditer(code)))


class Braces(Language):
    def outline(self, code: str) -> Outline:
        masked_code = masked(code)
        prose = list(_prose(masked_code))
        masked_code = blanked(masked_code, prose)
        outline = Outline(blanked(code, prose), prose=[line_at(code, start) for start, _ in prose])
        for span in statement_spans(masked_code, 0, len(masked_code)):
            outline.statements.append(_read_statement(outline, masked_code, span, class_names=()))
        return outline

    def names_defined_in(self, *files: str) -> set[str | None]:
        return {statement.name for code in files for statement in self.outline(code).statements}


def _prose(masked_code: str) -> Iterator[tuple[int, int]]:
    """Yield the lines outside every statement that don't look like the start of one."""
    depth = 0
    is_mid_statement = False
    for line in re.finditer(r"^[ \t]*(\S[^\n]*)", masked_code, re.M):
        text = line[1].rstrip()
        what_follows = masked_code[line.end() : line.end() + 99]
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


def statement_spans(masked_code: str, start: int, end: int) -> Iterator[StatementSpan]:
    """Yield the outermost statements between two offsets of masked code."""
    while masked_code[start:end].strip():
        statement = _first_statement(masked_code, start, end)
        yield statement
        start = statement.end


def _first_statement(masked_code: str, start: int, end: int) -> StatementSpan:
    """Return the statement at `start`. It ends with its block, or else with a semicolon."""
    while masked_code[start].isspace():
        start += 1
    depth = 0  # how many braces are open around values, as in `int a[] = {1, 2};`
    for symbol in _BRACE_OR_SEMICOLON.finditer(masked_code, start, end):
        at = symbol.start()
        if symbol[0] == "{":
            if depth == 0 and _opens_a_block(masked_code[start:at]):
                block_end = _end_of_block(masked_code, start, at, end)
                return StatementSpan(start, brace=at, end=block_end)
            depth += 1
        elif symbol[0] == "}":
            depth = max(depth - 1, 0)
        elif depth == 0:  # a semicolon, which ends the statement unless it is inside `for (;;)`
            look_back_to = max(start, at - _MAX_HEADING_CHARACTERS)  # a limit, only for speed
            if not _UNCLOSED_FOR.search(masked_code[look_back_to:at]):
                return StatementSpan(start, brace=None, end=symbol.end())
    return StatementSpan(start, brace=None, end=end)


def _end_of_block(masked_code: str, start: int, brace: int, end: int) -> int:
    """Return the end of the statement at `start`, whose block opens at `brace`."""
    depth = 0
    for symbol in _BRACE.finditer(masked_code, brace, end):
        depth += 1 if symbol[0] == "{" else -1
        if depth == 0:
            is_a_class = _CLASS.search(_heading(masked_code[start:brace]))
            tail = _AFTER_A_CLASS.match(masked_code, symbol.end(), end)  # in C++, `};` or `} a, b;`
            return tail.end() if is_a_class and tail else symbol.end()
    return end  # a brace is missing, as the compiler will say


def _heading(before_brace: str) -> str:
    return _ANNOTATION.sub(" ", before_brace.strip()[-_MAX_HEADING_CHARACTERS:]).strip()


def _opens_a_block(before: str) -> bool:
    """Tell the brace of a block from the brace before an array's values."""
    heading = _heading(before)
    if heading.count("(") > heading.count(")"):
        return False
    if "=" in heading.split("(")[0] and "operator" not in heading:
        return False
    return bool(_CLASS.search(heading)) or ")" in heading or heading in ("", "static", "namespace")


def _read_statement(
    outline: Outline, masked_code: str, span: StatementSpan, class_names: tuple[str, ...]
) -> Statement:
    """Return the statement at `span`, inside the named classes. Add its functions to `outline`."""
    used_names = names_in(masked_code[span.start : span.end])
    start, heading = _start_and_heading(masked_code, span)
    span = span._replace(start=start)  # a `public:` before the statement is not part of it
    statement = Statement(start, span.end, name=None, used_names=used_names)
    if span.brace is None:  # such as `int size = 8;`
        return _complete_blockless_statement(statement, heading, outline)

    if found := _CLASS.search(heading):  # such as `class Solution { ... }`
        _add_methods(outline, masked_code, span.brace, span.end, (*class_names, found["name"]))
        may_be_redeclared = _is_namespace_or_template(found)  # C++ lets their names be repeated
        return replace(statement, name=found["name"], may_be_redeclared=may_be_redeclared)
    name_and_bracket = _NAME_AND_BRACKET.search(heading)
    if not name_and_bracket:  # such as `static { ... }`
        return statement
    if name_and_bracket["name"] in _CONTROL_WORDS:  # such as `if (...) { ... }`
        return replace(statement, is_instruction=True)
    function = _function_at(masked_code, span, name_and_bracket, class_names)
    outline.functions.append(function)
    return replace(statement, name=function.name, signature=function.signature)


def _start_and_heading(masked_code: str, span: StatementSpan) -> tuple[int, str]:
    """Return where a statement starts after any `public:`, and its heading without `@Override`."""
    end = span.end if span.brace is None else span.brace
    labels = _ACCESS_LABELS.match(masked_code, span.start, end)
    start = labels.end() if labels else span.start
    heading = masked_code[start:end][:_MAX_HEADING_CHARACTERS]
    return start, blanked(heading, (each.span() for each in _ANNOTATION.finditer(heading)))


def _is_namespace_or_template(class_heading: re.Match[str]) -> bool:
    is_template = "<" in class_heading.string or class_heading["name"] == "hash"  # hash<Point>
    return is_template or class_heading["kind"] == "namespace"


def _add_methods(
    outline: Outline, masked_code: str, brace: int, end: int, class_names: tuple[str, ...]
) -> None:
    if len(class_names) <= _MAX_NESTED_CLASSES:
        closing_brace = max(masked_code.rfind("}", brace, end), brace)
        for member in statement_spans(masked_code, brace + 1, closing_brace):
            _read_statement(outline, masked_code, member, class_names)


def _function_at(
    masked_code: str, span: StatementSpan, match: re.Match[str], class_names: tuple[str, ...]
) -> Function:
    """Describe the function at `span`, which is inside the classes named.

    In `int Solution::solve(int n)`, `match` is `Solution::solve(`, with the scope `Solution::`.
    """
    heading = match.string
    return_type = heading[: match.start()]
    parameters = _parameters(heading[match.end() :])
    types = [_NAME_OR_SPACE.sub("", each) for each in parameters]  # `int n` gives `int`
    classes_in_scope = [name for name in match["scope"].split("::") if name]
    body = masked_code[span.brace : span.end]
    return Function(
        span.start,
        span.end,
        match["name"],
        used_names=names_in(body),
        signature=f"{match['scope']}({','.join(types)})",
        class_names=(*class_names, *classes_in_scope),
        parameters=tuple(each for each in parameters if "=" not in each),  # with no default
        body=body,
        may_give_the_answer=bool(_INTEGER_TYPE.search(return_type)),  # a number of moves
        line=line_at(masked_code, span.start + match.start()),
    )


def _complete_blockless_statement(statement: Statement, text: str, outline: Outline) -> Statement:
    """Fill in the name that a statement such as `int size = 8;` declares, if it declares one.

    If the statement belongs inside a function, mark it as an instruction instead.
    """
    if re.match(r"\s*(import|package|using\s+namespace|using\s+\w+::)", text):
        return replace(statement, used_names=frozenset())  # an import uses nothing in this file
    before_value = text.split("=")[0]  # `vector<int> a[3] = ...` gives `vector<int> a[3]`
    without_generics = re.sub(r"<.*>", " ", before_value)  # `vector a[3]`
    before_punctuation = re.split(r"[\[{(;,]", without_generics)[0]  # `vector a`
    type_and_name = re.findall(r"\w+", before_punctuation)  # ["vector", "a"]
    # A prototype, such as `int f();` or `class Node;`, is not a second definition of its name.
    is_prototype = ("(" in text and "=" not in text) or text.startswith(("class", "struct"))
    statement = replace(statement, may_be_redeclared=is_prototype)
    if _belongs_in_a_function(text, type_and_name, outline):  # such as `queue.pop();` in notes
        return replace(statement, is_instruction=True)
    return replace(statement, name=type_and_name[-1] if type_and_name else None)


def _belongs_in_a_function(text: str, type_and_name: list[str], outline: Outline) -> bool:
    if text.startswith(("using", "const", "static")):
        return False
    if len(type_and_name) < 2 or type_and_name[0] in _CONTROL_WORDS:
        return True
    if "{" in text:
        return False
    value = text.partition("=")[2].split(",")[0]
    defined = {statement.name for statement in outline.statements}
    return bool(set(_VARIABLE.findall(value)) - _CONSTANTS - defined)


def _parameters(after_the_bracket: str) -> list[str]:
    """Return each parameter in the text after a function's opening bracket.

    A comma inside other brackets, as in `pair<int, int> a`, doesn't start a new one.
    """
    parameters = [""]
    depth = 0
    for char in after_the_bracket:
        if char in "(<[{":
            depth += 1
        elif char in ")>]}":
            depth -= 1
        if depth < 0:  # this is the function's closing bracket
            break
        if char == "," and depth == 0:
            parameters.append("")
        else:
            parameters[-1] += char
    return [each.strip() for each in parameters if each.strip()]
