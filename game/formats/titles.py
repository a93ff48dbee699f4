"""Tells a title, which says nothing about the problem, from a line that may be an instruction."""

import re


def pattern_for(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.MULTILINE | re.ASCII)


def any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


# A title, or the name of a grid, has only these words. None of them can say what a cell means, how
# squares are counted or how the piece moves, so "Inverted maze" and "King's board" are not titles.
# A word of the first list may have a number after it, as in "Week 3".
_COUNTED = any_of(
    r"""board chessboard grid maze map matrix labyrinth layout level puzzle problem question q task
    exercise ex example sample test case week day lesson lecture lab unit module chapter section
    part page sheet worksheet handout homework hw assignment project quiz exam midterm session round
    stage challenge tutorial seminar class course group team year term grade set figure fig table
    version v no\. cs csc comp room scenario demo spring summer autumn fall winter january february
    activity assessment practical workshop recitation semester period draft copy übungsblatt
    march april may june july august september october november december
    übung aufgabe woche blatt brett hausaufgabe exercice semaine grille labyrinthe devoir niveau
    ejercicio semana tablero laberinto tarea nivel esercizio labirinto exercício tabuleiro
    棋盘 迷宫 地图 作业 练习 题目 第 迷路 課題 問題 미로 과제 문제 задача лабиринт"""
)
_PLAIN = any_of(
    """a an the my our your this of for and knight's knight chess bfs algorithm search data
    structure title name date due input small big large little tiny huge simple easy medium hard
    tricky basic advanced new random first second third final extra bonus practice revision review
    warm-?up interview report exported export good luck monday tuesday wednesday thursday friday
    saturday sunday today's today garden yard courtyard castle dungeon cave forest city town park
    farm field arena warehouse office school campus museum world terrain escape adventure quest
    computer science programming graph coursework untitled main starter old village
    mill temple palace library kingdom jungle desert mountain valley made created on by
    mr mrs ms dr prof journey game mat arr array shortest.path path.?finding 周 题 骑士"""
)
PROBLEM = r"knight[- ]shortest[- ]path|骑士的最短路[径线]"
_LINTCODE = (
    rf"(?:(?:lintcode|领扣)[ #:-]*(?:611|630)?|(?:(?:611|630)[ .·]*)?(?:{PROBLEM}) ?(?:ii)?)"
)
TITLE = re.compile(
    rf"(?:(?>(?:{_LINTCODE}|\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?:\d\d|20\d\d|\d+ ?x ?\d+"
    rf"|{_COUNTED}s?(?:[ #:]*|[-.])(?!611|630)(?:\d+(?:\.\d+)?[a-f]?|[a-f])(?! ?x ?\d)"
    rf"|{_COUNTED}s?|knight.path|{_PLAIN}s?)(?![a-z\d])|[-\s,;:.#*\"()!&·]++)){{1,24}}",
    re.IGNORECASE,
)
# Beside one of those words, a title may have a name or two, as in "Ada's maze". A word is no name
# if it looks like a verb or an adverb, or if it speaks of cells, counting, pieces or directions.
_PROPER_NAME = re.compile(r"\b[A-Z][a-z]{2,}(?:'s)?\b")
_NO_NAME = pattern_for(
    r"(?:ed|ing|ly|wise|al|ive|ic)$|^(?:no|non|not|all|any|use|swap|one|two|zero|four|eight|up)s?$"
    r"|king|queen|rook|bishop|pawn|camel|zebra|giraffe|leap|jump|hop|step|move|walk|only|^way"
    r"|right|left|down|top|bottom|north|south|east|west|forward|back|diag|ortho|manhattan|hex"
    r"|wrap|tor[ou]|cylin|verse|vert|vers|mirror|flip|rotat|transp|turn|neg|oppos|anti|complem"
    r"|^row|^col|index|count|base|origin|matlab|fortran|julia|lua|pixel|axis|axes|major"
    r"|open|free|wall|barrier|block|obstacle|mask|true|false|black|white|land|water|floor"
    r"|start|source|^end|goal|target|exit|finish|flag|dest|corner|cent[er]|middle|cost|weight"
    r"|ignore|skip|wrong|leetcode|geeks"
)


def is_title(line: str) -> bool:
    names = [
        word
        for word in _PROPER_NAME.findall(line)
        if not (TITLE.fullmatch(word) or _NO_NAME.search(word))
    ]
    rest = _PROPER_NAME.sub(lambda word: "" if word[0] in names else word[0], line)
    has_noun = re.search(rf"\b(?:{_COUNTED}|report|name|by)\b", rest, re.IGNORECASE)
    return bool(TITLE.fullmatch(rest) and (not names or (len(names) <= 2 and has_noun)))
