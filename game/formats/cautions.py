"""Signs in the prose that its writer meant another board than the one that was read."""

import re
from collections.abc import Collection, Sequence

from game.board import Square
from game.formats.draft import ROLES, Draft
from game.formats.points import FLAGS, parse_square
from game.formats.text import Passage, quote

_COORDINATES = re.compile(
    r"[\[({] ?\d{1,4}, ?\d{1,4} ?[\])}]|\b[sdtgek]_?(?:[xyrc]|row|col) ?= ?\d{1,4}\b", FLAGS
)
_OTHER_NUMBERING = re.compile(
    r"\b(?:1|one)[- ](?:based|indexed)\b|[\[(]col(?:umn)?, ?row[\])]|\bx is the col(?:umn)?", FLAGS
)
_MEANS = r"(?: ?[=:-] ?| (?:means|is|as|for|marks|represents) )(?:an? )?"
_ONE_IS_OPEN = re.compile(
    rf"\b1{_MEANS}(?:open|free|empty|passable|walkable)\b"
    rf"|\b0{_MEANS}(?:wall|blocked|barrier|obstacle)\b",
    FLAGS,
)


def note_cautions(draft: Draft, *passages: Passage) -> None:
    """These are notes and not errors, since loose prose can mean anything."""
    endpoints = list(draft.endpoints.values())
    if len(endpoints) < len(ROLES) and (said := _first(_COORDINATES, passages, endpoints)):
        draft.notes.append(
            f"{said} with no label such as source or destination, so it is not an endpoint."
        )
    if len(endpoints) > len(draft.marked) and (said := _first(_OTHER_NUMBERING, passages)):
        draft.notes.append(f"{said}, but squares were read as (row, col), counted from 0.")
    draft.one_is_open = _first(_ONE_IS_OPEN, passages)


def _first(
    sign: re.Pattern[str], passages: Sequence[Passage], known: Collection[Square] = ()
) -> str:
    for passage in passages:
        for found in sign.finditer(passage.text):
            if parse_square(found[0]) not in known:
                return f"Line {passage.line_at(found.start())} has {quote(found[0])}"
    return ""
