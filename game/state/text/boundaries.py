"""Where the caret may stop: between characters as a reader sees them, and between words."""

import unicodedata

JOINER = "\N{ZERO WIDTH JOINER}"


def _is_flag_half(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


def is_boundary(text: str, place: int) -> bool:
    """An accent stays with its letter, and an emoji made of several stays whole."""
    if not 0 < place < len(text) or text[place - 1] == "\n":
        return True
    before, after = text[place - 1], text[place]
    if _is_flag_half(after):
        first = place
        while first and _is_flag_half(text[first - 1]):
            first -= 1
        return (place - first) % 2 == 0
    is_mark = unicodedata.category(after).startswith("M")
    is_skin_tone = "\U0001f3fb" <= after <= "\U0001f3ff"
    return not (is_mark or is_skin_tone or (JOINER in (before, after) and after != "\n"))


def snapped(text: str, place: int, direction: int = -1) -> int:
    """`place` if the caret may stop there, or else the next such place in this direction."""
    place = min(max(place, 0), len(text))
    while not is_boundary(text, place):
        place += direction
    return place


def next_character(text: str, place: int, direction: int) -> int:
    return snapped(text, place + direction, direction)


def _kind(text: str, place: int) -> str:
    """Of the character that starts at, or covers, this place."""
    character = text[snapped(text, place)]
    if character.isspace():
        return "break" if character == "\n" else "space"
    within = text[max(place - 1, 0) : place + 2]
    is_apostrophe = character in "'’" and len(within) == 3 and within[::2].isalpha()
    return "word" if character.isalnum() or character == "_" or is_apostrophe else "sign"


def _past(text: str, place: int, direction: int, kinds: tuple[str, ...]) -> int:
    ahead = 0 if direction > 0 else -1
    while 0 <= place + ahead < len(text) and _kind(text, place + ahead) in kinds:
        place += direction
    return place


def next_word(text: str, place: int, direction: int) -> int:
    """Forwards to the end of a word, or back to its start."""
    place = _past(text, place, direction, ("space", "break", "sign"))
    return _past(text, place, direction, ("word",))


def word_around(text: str, place: int) -> tuple[int, int]:
    """What a double click selects: a word, or a run of spaces or of signs."""
    start, end = paragraph_around(text, place)
    if start == end:
        return start, end
    place = min(place, end - 1)
    kinds = (_kind(text, place),)
    return _past(text, place, -1, kinds), _past(text, place, 1, kinds)


def paragraph_around(text: str, place: int) -> tuple[int, int]:
    end = text.find("\n", place)
    return text.rfind("\n", 0, place) + 1, len(text) if end < 0 else end
