"""What programs in all the usual languages share: comments, names and argument lists."""

import re

from game.formats.points import FLAGS
from game.formats.text import MAX_PROSE

BOARD_NAME = re.compile(r"grid|board|maze|matrix|map|field|^mat$", FLAGS)

_STATEMENT = re.compile(
    r"^[ \t]{0,80}(?:def \w|class [A-Z]\w{0,80} ?(?:[({]|:$)|import [\w.{*]|"
    r"from [\w.]{1,80} import |# ?include ?[<\"]|(?:public|private|static) \w|"
    r"func(?:tion)? \w{1,80} ?\(|fn \w|(?:int|void) main|(?:for|while|if) ?\(.{1,200}[;{)]$|"
    r"(?:print|console\.log)\(|(?:const|let) \w{1,80} ?=)",
    re.MULTILINE,
)
# C's way to switch code off. It ends at its own #else or #endif, not at that of an #if inside.
_DIRECTIVE = r"[ \t]{0,80}#[ \t]{0,9}"
_IF_ZERO = (
    rf"^{_DIRECTIVE}if (?:0|false)\b.*"
    rf"(?>(?:\n{_DIRECTIVE}if(?s:.*?)(?:# ?endif.*|\Z)"
    rf"|\n(?!{_DIRECTIVE}(?:endif|else|elif)).*)*)"
)
# Strings are matched only so that a "#" inside one starts no comment.
_STRING_OR_COMMENT = re.compile(
    r"""(?P<block>^[ \t]{0,80}(?P<quotes>\"\"\"|''')(?s:.*?)(?:(?P=quotes)|\Z)"""
    rf"""|/\*(?s:.*?)(?:\*/|\Z)|{_IF_ZERO})"""
    r"""|(?P<long>\"\"\"|''')(?s:.*?)(?:(?P=long)|\Z)|"[^"\n]{0,200}"|'[^'\n]{0,200}'"""
    r"|(?<=[\w)]) ?// ?\d"  # Python's division
    r"|(?P<line>(?:#(?!\d|define)|//).*)",
    re.MULTILINE,
)
_NOT_A_LINE_END = re.compile(r"[^\n]")
_PUNCTUATION = re.compile(r"<[\w, ]{1,20}>|[\[({\])},;\n]")
_TYPE_PARTS = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|:[^:]*$")
_LONGEST_LIST = 300


def is_program(text: str) -> bool:
    return bool(_STATEMENT.search(text, 0, MAX_PROSE))


def without_comments(text: str) -> str:
    """Comments and docstrings become spaces, so that every position stays the same."""

    def blanked(found: re.Match[str]) -> str:
        return _NOT_A_LINE_END.sub(" ", found[0]) if found["block"] or found["line"] else found[0]

    return _STRING_OR_COMMENT.sub(blanked, text)


def name_assigned(before: str) -> str:
    """The variable or key that takes whatever follows `before`, or "" if there is none."""
    statement = re.split(r"[;\n]", before[-160:].rstrip())[-1]
    if "=" in statement:
        statement = statement.rpartition("=")[0]
    words = re.findall(r"[A-Za-z_]\w*", _TYPE_PARTS.sub(" ", statement))
    return words[-1] if words else ""


def items_at(text: str, start: int) -> list[str]:
    """What commas separate, up to the end of the statement or of the enclosing brackets."""
    items, depth, end = [], 0, start + _LONGEST_LIST
    in_brackets = text[start - 1 : start] == "("
    for mark in _PUNCTUATION.finditer(text, start, end):
        if mark[0] in "[({":
            depth += 1
        elif depth:
            depth -= mark[0] in "])}"
        elif mark[0] in ",;])}" or (mark[0] == "\n" and not in_brackets):
            items.append(text[start : mark.start()].strip())
            start = mark.end()
            if mark[0] != ",":
                return [item for item in items if item]
    return [*items, text[start:].strip()] if end >= len(text) else []
