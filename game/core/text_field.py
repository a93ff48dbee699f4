"""What a text field holds, where its caret may stop, and every change that can be made.

A place lies between two characters, and a direction is -1 for back or 1 for forward.
"""

import re
import unicodedata
from typing import NamedTuple

from game.board import UserError

JOINER = "\N{ZERO WIDTH JOINER}"
MAX_UNDOS = 500


def _is_regional_indicator(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


def is_boundary(text: str, place: int) -> bool:
    """Return whether the caret may stop at this place.

    It may not stop between a letter and its accent, or inside an emoji of several characters.
    """
    is_at_an_end = not 0 < place < len(text)
    if is_at_an_end or text[place - 1] == "\n":
        return True
    before = text[place - 1]
    after = text[place]
    if _is_regional_indicator(after):
        # A country's flag is a pair of these characters, so an even number must come before.
        first = place
        while first and _is_regional_indicator(text[first - 1]):
            first -= 1
        return (place - first) % 2 == 0
    is_accent = unicodedata.category(after).startswith("M")  # Unicode calls these "marks".
    is_skin_tone = "\U0001f3fb" <= after <= "\U0001f3ff"
    is_joined = JOINER in (before, after) and after != "\n"  # JOINER makes two emoji into one.
    return not (is_accent or is_skin_tone or is_joined)


def snapped(text: str, place: int, direction: int = -1) -> int:
    """Return `place` if the caret may stop there, or else the next stop in this direction."""
    place = min(max(place, 0), len(text))
    while not is_boundary(text, place):
        place += direction
    return place


def next_character(text: str, place: int, direction: int) -> int:
    return snapped(text, place + direction, direction)


def _character_kind(text: str, place: int) -> str:
    """Return "break", "space", "word" or "sign" for the character at this place."""
    character = text[snapped(text, place)]
    if character == "\n":
        return "break"
    if character.isspace():
        return "space"
    if character.isalnum() or character == "_":
        return "word"
    if character in "'’" and _is_between_letters(text, place):
        return "word"
    return "sign"


def _is_between_letters(text: str, place: int) -> bool:
    return 0 < place < len(text) - 1 and text[place - 1].isalpha() and text[place + 1].isalpha()


def _skip(text: str, place: int, direction: int, kinds: tuple[str, ...]) -> int:
    """Go on in this direction for as long as the characters are of these kinds."""
    ahead = 0 if direction > 0 else -1  # From a place to the character that is passed next.
    while 0 <= place + ahead < len(text) and _character_kind(text, place + ahead) in kinds:
        place += direction
    return place


def next_word(text: str, place: int, direction: int) -> int:
    """Go forwards to the end of a word, or back to its start."""
    place = _skip(text, place, direction, ("space", "break", "sign"))
    return _skip(text, place, direction, ("word",))


def word_around(text: str, place: int) -> tuple[int, int]:
    """Return what a double click selects: a word, or a run of spaces or of signs."""
    start, end = paragraph_around(text, place)
    if start == end:
        return start, end
    place = min(place, end - 1)
    kinds = (_character_kind(text, place),)
    return _skip(text, place, -1, kinds), _skip(text, place, 1, kinds)


def paragraph_around(text: str, place: int) -> tuple[int, int]:
    start = text.rfind("\n", 0, place) + 1
    end = text.find("\n", place)
    if end < 0:
        end = len(text)
    return start, end


_LINE_BREAK = re.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
_UNWRITABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")


class _Snapshot(NamedTuple):
    text: str
    anchor: int
    caret: int


class TextField:
    """Editable text with undo. The selection is between `anchor` and `caret`, in either order."""

    def __init__(
        self, text: str = "", multiline: bool = False, longest: int = 200, is_code: bool = False
    ) -> None:
        """`longest` is the most characters allowed. A longer `text` is kept, but can't grow."""
        self.text = text
        self.multiline = multiline
        self.longest = longest
        self.is_code = is_code
        self.anchor = len(text)
        self.caret = len(text)
        # The end of a wrapped line and the start of the next line are the same place in the text.
        self.at_line_end = False  # True shows the caret on the first of those two lines.
        self.preferred_left: int | None = None  # The caret's x in pixels, kept by Up and Down.
        self.scroll = 0  # The first line on show or, with one line, the first character.
        self.composition = ""  # Unfinished input, as while a Chinese character is being chosen.
        self._composition_caret = 0
        self._undos: list[_Snapshot] = []
        self._redos: list[_Snapshot] = []
        self._last_change = ""  # A run of "typing", or of "erasing", is undone as one.

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selected(self) -> str:
        start, end = self.selection
        return self.text[start:end]

    @property
    def shown(self) -> str:
        """The text to draw, in which any composition takes the place of the selection."""
        start, end = self.selection
        if not self.composition:
            return self.text
        return self.text[:start] + self.composition + self.text[end:]

    @property
    def shown_caret(self) -> int:
        if not self.composition:
            return self.caret
        start, _ = self.selection
        return start + self._composition_caret

    def select(self, anchor: int, caret: int) -> None:
        self.anchor = snapped(self.text, anchor)
        self.caret = snapped(self.text, caret)
        self.at_line_end = False
        self.preferred_left = None
        self._last_change = ""

    def select_all(self) -> None:
        self.select(0, len(self.text))

    def move_to(self, place: int, extend: bool = False) -> None:
        self.select(self.anchor if extend else place, place)

    def compose(self, text: str, caret: int = 0) -> None:
        self.composition = self._cleaned(text)
        self._composition_caret = min(max(caret, 0), len(self.composition))

    def type(self, text: str) -> None:
        """Replace the selection with typed text. Undo takes typing back a word at a time."""
        self.composition = ""
        follows_space = self.caret > 0 and self.text[self.caret - 1].isspace()
        if follows_space and not text.isspace():
            self._last_change = ""
        if text := self._cleaned(text):
            self._replace(*self.selection, text, "typing")

    def paste(self, text: str) -> None:
        if not self.multiline:
            text = text.strip("\r\n")
        if text := self._cleaned(text):
            self._replace(*self.selection, text)

    def erase_to(self, place: int) -> None:
        """Erase the selection if there is one, or else from the caret to `place`."""
        if self.selected:
            self._replace(*self.selection, "")
        elif place != self.caret:
            self._replace(min(place, self.caret), max(place, self.caret), "", "erasing")

    def undo(self) -> None:
        self._restore(self._undos, self._redos)

    def redo(self) -> None:
        self._restore(self._redos, self._undos)

    def _restore(self, snapshots: list[_Snapshot], opposite: list[_Snapshot]) -> None:
        """Go to the last of `snapshots`, and save the present state on the `opposite` stack."""
        if snapshots:
            opposite.append(_Snapshot(self.text, self.anchor, self.caret))
            self.text, anchor, caret = snapshots.pop()
            self.select(anchor, caret)

    def _replace(self, start: int, end: int, new: str, change: str = "") -> None:
        """Replace the text from `start` to `end` with `new`, or refuse if it would be too long.

        `change` is "typing" or "erasing", and a row of the same change is undone together.
        With "", the edit is undone by itself.
        """
        text = self.text[:start] + new + self.text[end:]
        is_over_the_limit = len(text) > self.longest
        if is_over_the_limit and len(text) > len(self.text):  # It may always shrink.
            raise UserError(
                f"The text would be {len(text):,} characters long, but the limit for this field "
                f"is {self.longest:,}."
            )
        joins_last_undo = change and change == self._last_change
        if not joins_last_undo:
            self._undos.append(_Snapshot(self.text, self.anchor, self.caret))
            del self._undos[:-MAX_UNDOS]
        self._redos.clear()
        self.text = text
        self.move_to(snapped(text, start + len(new), direction=1))  # The next place it may stop.
        self._last_change = change

    def _cleaned(self, text: str) -> str:
        text = _LINE_BREAK.sub("\n", text)
        if self.multiline:
            text = text.replace("\t", "    ")
        else:
            text = text.replace("\t", " ").replace("\n", " ")
        return _UNWRITABLE.sub("", text)
