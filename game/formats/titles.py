"""Tells a title from a line that states a rule.

A title must show a sign of being one, such as a number or the word "puzzle". It must also hold
none of the words with which rules are stated. Any other line gets a question.
"""

import re

from game.board import KING, MAZE, MoveSet

MAX_TITLE_LINES = 3
OTHER_LINTCODE_PROBLEM = r"lintcode\W{0,9}(?:problem\W)?(?!611|630)\d"
_MAX_CHARACTERS = 80
_PADDING = ' \t,;"'  # what a spreadsheet puts round a cell


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_MOVE_SET_NAMES = {
    MAZE: _any_of(
        r"(?<![a-z])mazes?(?![a-z])", "lab[eiy]r[iy]nt|irrgarten|лабиринт|迷[宫宮路]|미로"
    ),
    KING: _any_of(r"\b(?:king|könig|roi|re[iy]|корол[ья])s?\b", "国王"),
}
_ON_MOVES = _any_of(
    r"\b(?:queen|rook|bishop|pawn|leaper)s?\b",
    r"(?<!knight )(?<!knight's )\bmoves?\b",
    r"\b(?:left|right|down)wards?\b|\b(?:left|right)\b|\bup\W+down\b",
    r"\b(?:only|must|cannot|can't|allowed|avoid|no jump\w*|at a time)\b",
    r"diagonal|orthogonal|adjacent|directions|\b[48][- ](?:dir|way|conn|neigh)",
    r"\bwrap|\btor(?:us|oid)",
    r"只能|不能|向[上下左右]|上下左右",
)

_SYMBOL = r"(?<![\w.])[01#*@XO.](?![\w.])"
_IS = r"(?:is|are|means?|marks|denotes|represents|ist|sind|est|es|[éè]|هو|[-=]>|→)"
_MEANING = r"(?:open|free|empty|path|floor|wall|barrier|obstacle|blocked)s?"
_ON_CELLS = _any_of(
    rf"{_SYMBOL}\W{{0,3}}{_IS}(?!\w)",  # X marks the goal
    rf"(?<!\w){_IS} ['\"]?{_SYMBOL}",  # walls are 0
    rf"\b[01]\W{{1,4}}{_MEANING}\W*(?:$|[,;])",  # 1: open
    rf"\b{_MEANING}\W{{1,4}}0\b|\w ?: ?[01X.]\W*$",  # open: 1
    # A 0 or a 1 that opens a clause, as in "1 frei". "1 March" and "1 mars 2026" are dates.
    r"(?:^\W*|[:,;(] *)[01][ :-]{1,3}(?-i:(?![A-Z]))(?!.*20\d\d)[^\W\d]",
    r"(?<!\d)[01](?:表示|代表|[是为は])",
    r"\b(?:ones|zeroe?s|passable|walkable)\b",
    r"\b(?:inver[st]|revers|transpos|flipp|mirrored|rotated|negated|upside.down)",
)
_ON_COUNTING = _any_of(
    r"\b(?:rows?|cols?|columns?|cells?|ind(?:ex|exed|ices)|coordinates?|origin|matlab)\b",
    r"\b(?:[01]|one|zero)[-_ ]?(?:based|index)",
    r"(?:\b(?:from|at|ab|dès|desde|partir de|[сc])\s|从)[01](?!\d)",
    r"\b(?:x\W+y|y\W+x)\b",
)
_ON_SQUARES = _any_of(
    r"\b\d{1,4},\d{1,4}\b(?![-/.])|\b\d{1,3}[,;]? \d{1,3}\W*$|[(\[]\d+[,;] ?\d",
    r"\b(?:on|at|to|from) [a-h][1-8]\b",
    r"\b(?:first|second|third|last) (?:square|field)\b",
    r"\b(?:source|destination)\b|\b(?:start|goal|end)s? (?:at|in|is|on|from)\b",
)
_CODE = _any_of(r"(?<!=)=(?!=)", r"[a-z_][(\[]")
_SENTENCE = _any_of(r"(?: \S+){3} \S*[^\W\d]{3}\.$", "。$")
# Only LintCode 611 and 630 have our rules, and a bare number may or may not mean them.
_OTHER_PROBLEM = _any_of(
    "leetcode|geeksfor",
    OTHER_LINTCODE_PROBLEM,
    r"^(?!.*(?:lintcode|领扣|knight.shortest|骑士)).*\b630\b",
)
_RULES = (_ON_MOVES, _ON_CELLS, _ON_COUNTING, _ON_SQUARES, _CODE, _SENTENCE, _OTHER_PROBLEM)

_TITLE_KEY = _any_of(r"\btitle ?:")
_NAMING_WORDS = """board grid map puzzle problem level week day lesson lecture lab class course
    homework hw assignment exercise task question quiz exam test example sample practice worksheet
    sheet report export exported name chessboard
    january february march april june july august september october november december"""
_TITLE_SIGN = _any_of(
    r"^#",
    r"\btitle\b",
    _MOVE_SET_NAMES[MAZE].pattern,
    rf"\b(?:{'|'.join(_NAMING_WORDS.split())})(?:e?s)?\b",
    "aufgabe|übung|exercice|ejercicio|tarea|задание|задача|棋盘|作业|练习|题|問題|課題",
    # Rules hold numbers too: 0 and 1 are cell values, and "4 ..." or "8 ..." may count moves.
    r"[235679]|\d\d|[48](?![- ]?[^\W\d])|^\W*[a-z]+ ?1\b",
)
_LETTER_OR_DATE = _any_of(r"[^\W\d_]", r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")
# A grid of this name holds something else than 1 for a barrier.
_OTHER_GRID = _any_of(
    r"\b(?:not|open|free|safe|valid|can|land|floor|visited|seen|reach\w*|adj\w*|costs?|dist\w*)\b"
)


def is_title(line: str) -> bool:
    """Say whether a line above a grid is only a name for it."""
    return bool(_TITLE_SIGN.search(line.strip(_PADDING))) and may_be_title(line)


def may_be_title(line: str) -> bool:
    """Say whether a line is short and shows no rule, so that `title:` would make it a title."""
    words = _TITLE_KEY.sub("", line).strip(_PADDING)
    if len(words) > _MAX_CHARACTERS or not _LETTER_OR_DATE.search(line):
        return False
    return not any(rule.search(words) for rule in _RULES)


def is_plain_name(name: str) -> bool:
    """Say whether a variable's name, split into words as in "is Open", leaves the rules alone."""
    words = re.sub(r"(?i)\b(?:cells?|rows)\b", "grid", name)  # the usual names for a grid's parts
    return may_be_title(words) and not _OTHER_GRID.search(words)


def moves_named_by(title: str) -> MoveSet | None:
    """Return the move set that a title such as "Maze 2" may be asking for."""
    for moves, name in _MOVE_SET_NAMES.items():
        if name.search(title):
            return moves
    return None
