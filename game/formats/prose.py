"""What the text around a grid says about it: the endpoints, the move set and the size."""

import re

from game.board import MOVE_SETS, BoardError, check_size, name_of
from game.formats.code import is_program, without_comments
from game.formats.conventions import convert
from game.formats.draft import ROLES, Draft, Stated, parse_moves
from game.formats.endpoints import find_endpoints, leading_points
from game.formats.labels import LABEL, LOOSE_LABEL
from game.formats.points import FLAGS, POINT
from game.formats.text import Passage, check_prose
from game.formats.variables import in_calls, in_variables

_MOVES = re.compile(
    r"""\bmoves["']? {0,9}[:=] {0,9}["']?([a-z]{1,20})(?: only)?["']?[ \t]{0,80}(?:$|[,;}#/])""",
    FLAGS,
)

# "expected: 2" in a test is complete in itself, and the endpoints may well follow it.
_ANSWER = re.compile(
    r"(?:\b(?:output|explanation)|输出|解释)[* ]{0,9}:"
    r"|\b(?:expected|answer)[* ]{0,9}:(?! ?-?\d{1,9} ?$)"
    r"|^[ \t#/*>]{0,20}(?:output\b|explanation\b|输出|解释)",
    FLAGS,
)
# In a program, the same words are variables and things that it prints.
_ANSWER_BESIDE_CODE = re.compile(
    r"^[ \t#*>]{0,20}(?:Output|Explanation|输出|解释)[* ]{0,9}(?::|$)", re.MULTILINE
)
_QUESTION = re.compile(r"\b(?:input|example)\b|输入|样例", FLAGS)

_LETTERS = re.compile("[A-Za-z起终]")  # most rows have none, and this is far quicker than a label
_UP_TO_LAST_BLANK_LINE = re.compile(r"(?s:.*)\n[ \t]*\n")
_SIZE = re.compile(
    r"[\s#/*>]{0,20}(?:size ?[:=]? ?)?(\d{1,12})(?: ?[x,;] ?|[ \t]{1,9})(\d{1,12})[\s,;]*", FLAGS
)


def read_prose(
    draft: Draft, before: str, after: Passage, next_board: int | None, later: Passage | None = None
) -> None:
    """Add what the prose says. `after` ends at the next board, whose line is given, if any.

    `later` is what follows that board, if it has another name and so this one is still in use.
    """
    check_prose(len(before) + len(after.text))
    in_program = is_program(before) or is_program(after.text)
    answer = _ANSWER_BESIDE_CODE if in_program else _ANSWER
    # The answer to an example in a comment ends with that comment.
    searched = without_comments if in_program and not draft.commented else str
    above = Passage(_without_answers(before, searched(before), answer), 1)
    if next_board is not None:
        draft.note_another_board(next_board)
        after = _before_next_board(after)
        if not in_program and _labels_both(draft, above):
            after = Passage("", after.first_line)  # what follows introduces the next board
    end = answer.search(searched(after.text))
    below = Passage(after.text[: end.start() if end else None], after.first_line)
    stated = draft.stated | _stated(draft, above, below)
    everything = above.joined("grid", below)
    if later and len(stated) < len(ROLES):
        stated = _stated_later(draft, everything.joined("other", later)) or stated
    for role, square in convert(draft, stated, everything).items():
        if not in_program or draft.endpoints.get(role, square) == square:
            draft.place(role, square, stated[role].line)
        else:  # programs set a first value and then look for the letter
            draft.notes.append(
                f"Line {stated[role].line} gives the {role} as {name_of(square)}, "
                "but the one marked in the grid was used."
            )
    _read_moves(draft, everything, in_program)


def is_about_the_board(line: str) -> bool:
    """Whether a line is one that `read_prose` understands, however much it looks like a row."""
    line = line[:200].strip()
    if _LETTERS.search(line) and (label := LABEL.search(line) or LOOSE_LABEL.search(line)):
        # In "0,0,start,0,0" the word stands for a cell.
        return not re.search(r"[\d.,;\t]", line[: label.start()]) and bool(
            POINT.match(line, label.end())
        )
    return line.startswith(("[", "(", "{")) and bool(leading_points(line)[0])


def is_heading(line: str) -> bool:
    """Whether a line ends one example's grid: its endpoints, its answer or the next example."""
    return bool(is_about_the_board(line) or _ANSWER.search(line) or _QUESTION.search(line))


def parse_size(line: str) -> tuple[int, int] | None:
    found = _SIZE.fullmatch(line)
    return (int(found[1]), int(found[2])) if found else None


def check_stated_size(draft: Draft, size: tuple[int, int], line: int) -> None:
    """Some write the width first and some the height, so either order will do."""
    rows, cols = draft.barriers.shape
    if sorted(size) != sorted((rows, cols)):
        if min(size) > 0:
            check_size(*size)
        raise BoardError(
            f"Line {line} gives the size {size[0]}x{size[1]}, but the grid is {rows}x{cols}."
        )


def _without_answers(text: str, searched: str, heading: re.Pattern[str]) -> str:
    """Blank out each Output or Explanation part, keeping the line numbers."""
    kept, position = [], 0
    while answer := heading.search(searched, position):
        question = _QUESTION.search(text, answer.end())
        end = question.start() if question else len(text)
        kept += [text[position : answer.start()], "\n" * text.count("\n", answer.start(), end)]
        position = end
    return "".join(kept) + text[position:]


def _before_next_board(after: Passage) -> Passage:
    """The next board starts at its heading, or else with the paragraph that it stands in."""
    if heading := _QUESTION.search(after.text):
        return Passage(after.text[: heading.start()], after.first_line)
    if _ANSWER.search(after.text):
        return after
    own = _UP_TO_LAST_BLANK_LINE.match(after.text)
    return Passage(own[0], after.first_line) if own else after


def _labels_both(draft: Draft, above: Passage) -> bool:
    trial = Draft(draft.barriers, endpoints=dict(draft.endpoints))
    found = find_endpoints(trial, above, Passage("", above.line_at(len(above.text))))
    return len(found.keys() | draft.endpoints.keys()) == len(ROLES)


def _stated(draft: Draft, above: Passage, below: Passage) -> dict[str, Stated]:
    """Comments count only for what the live text leaves unsaid, unless the grid is in one too."""
    if draft.commented:
        return find_endpoints(draft, above, below)
    whole = above.joined("grid", below).text
    live = without_comments(whole)
    live_above = Passage(live[: len(above.text)], above.first_line)
    live_below = Passage(live[len(live) - len(below.text) :], below.first_line)
    found = find_endpoints(draft, live_above, live_below)
    unsaid = set(ROLES) - found.keys() - draft.doubts.keys()
    if unsaid and live != whole and not draft.beside_commented_grid:
        notes, draft.notes = draft.notes, []
        found = {
            role: x for role, x in find_endpoints(draft, above, below).items() if role in unsaid
        } | found
        draft.notes = list(dict.fromkeys(notes + draft.notes))
    return found


def _stated_later(draft: Draft, text: Passage) -> dict[str, Stated]:
    code = Passage(without_comments(text.text), text.first_line)
    if calls := in_calls(code, draft, on_grid_only=True):
        return calls[0]
    for role, (first, *_) in in_variables(code, draft).items():
        draft.doubts.setdefault(
            role,
            f"Line {first.line} gives a {role}, but not for which of the grids. "
            "Give one grid with its endpoints.",
        )
    return {}


def _read_moves(draft: Draft, passage: Passage, in_program: bool) -> None:
    named = {found[1].lower(): found.start() for found in _MOVES.finditer(passage.text)}
    for name, position in named.items():
        if in_program and name not in MOVE_SETS:
            continue  # a variable
        line = passage.line_at(position)
        moves = parse_moves(name, line)
        if draft.moves not in (None, moves):
            raise BoardError(f"Line {line} names a second move set, {moves.name}. Keep one.")
        draft.moves = moves
