"""What a text field holds, where its caret may stop, and every change that can be made."""

import re
import unicodedata
from typing import NamedTuple

from game.board import UserError

JOINER = "\N{ZERO WIDTH JOINER}"
MOST_UNDOS = 500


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
    """Return `place` if the caret may stop there, or else the next stop in this direction."""
    place = min(max(place, 0), len(text))
    while not is_boundary(text, place):
        place += direction
    return place


def next_character(text: str, place: int, direction: int) -> int:
    return snapped(text, place + direction, direction)


def _kind(text: str, place: int) -> str:
    """Return the kind of the character that starts at this place, or covers it."""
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
    """Go forwards to the end of a word, or back to its start."""
    place = _past(text, place, direction, ("space", "break", "sign"))
    return _past(text, place, direction, ("word",))


def word_around(text: str, place: int) -> tuple[int, int]:
    """Return what a double click selects: a word, or a run of spaces or of signs."""
    start, end = paragraph_around(text, place)
    if start == end:
        return start, end
    place = min(place, end - 1)
    kinds = (_kind(text, place),)
    return _past(text, place, -1, kinds), _past(text, place, 1, kinds)


def paragraph_around(text: str, place: int) -> tuple[int, int]:
    end = text.find("\n", place)
    return text.rfind("\n", 0, place) + 1, len(text) if end < 0 else end


_LINE_BREAK = re.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
_UNWRITABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")


class _Version(NamedTuple):
    text: str
    anchor: int
    caret: int


class TextField:
    """The selection runs between `anchor` and `caret`, in either order."""

    def __init__(
        self, text: str = "", multiline: bool = False, longest: int = 200, is_code: bool = False
    ) -> None:
        """Text that is already longer than `longest` is kept, but can't grow."""
        self.text, self.multiline, self.longest, self.is_code = text, multiline, longest, is_code
        self.anchor = self.caret = len(text)
        self.at_line_end = False  # Where a line wraps, one place is both an end and a start.
        self.goal: int | None = None  # Up and Down aim for this distance from the left.
        self.scroll = 0  # This is the first line on show or, with one line, the first character.
        self.composition, self._composition_caret = "", 0  # An input method fills these.
        self._undos: list[_Version] = []
        self._redos: list[_Version] = []
        self._run = ""  # More changes of this kind undo together with the last one.

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.selection)]

    @property
    def shown(self) -> str:
        """A composition stands in for the selection, but joins the text only when it is chosen."""
        start, end = self.selection
        if not self.composition:
            return self.text
        return self.text[:start] + self.composition + self.text[end:]

    @property
    def shown_caret(self) -> int:
        return self.selection[0] + self._composition_caret if self.composition else self.caret

    def select(self, anchor: int, caret: int) -> None:
        self.anchor, self.caret = snapped(self.text, anchor), snapped(self.text, caret)
        self.at_line_end, self.goal, self._run = False, None, ""

    def select_all(self) -> None:
        self.select(0, len(self.text))

    def move_to(self, place: int, extend: bool = False) -> None:
        self.select(self.anchor if extend else place, place)

    def compose(self, text: str, caret: int = 0) -> None:
        self.composition = self._cleaned(text)
        self._composition_caret = min(max(caret, 0), len(self.composition))

    def type(self, text: str) -> None:
        """Undo takes back a word at a time."""
        self.composition = ""
        if not text.isspace() and self.text[: self.caret][-1:].isspace():
            self._run = ""
        if text := self._cleaned(text):
            self._replace(*self.selection, text, "typing")

    def paste(self, text: str) -> None:
        if text := self._cleaned(text if self.multiline else text.strip("\r\n")):
            self._replace(*self.selection, text)

    def erase_to(self, place: int) -> None:
        """Erase the selection if there is one, or else from the caret to `place`."""
        if self.selected:
            self._replace(*self.selection, "")
        elif place != self.caret:
            self._replace(min(place, self.caret), max(place, self.caret), "", "erasing")

    def undo(self) -> None:
        self._go_back(self._undos, self._redos)

    def redo(self) -> None:
        self._go_back(self._redos, self._undos)

    def _go_back(self, source: list[_Version], other: list[_Version]) -> None:
        if source:
            other.append(_Version(self.text, self.anchor, self.caret))
            self.text, anchor, caret = source.pop()
            self.select(anchor, caret)

    def _replace(self, start: int, end: int, new: str, run: str = "") -> None:
        text = self.text[:start] + new + self.text[end:]
        if len(text) > max(self.longest, len(self.text)):
            raise UserError(
                f"This field holds {self.longest:,} characters, and that would make {len(text):,}."
            )
        if not run or run != self._run:
            self._undos.append(_Version(self.text, self.anchor, self.caret))
            del self._undos[:-MOST_UNDOS]
        self._redos.clear()
        self.text = text
        self.move_to(snapped(text, start + len(new), 1))
        self._run = run

    def _cleaned(self, text: str) -> str:
        text = _LINE_BREAK.sub("\n", text).replace("\t", "    " if self.multiline else " ")
        text = _UNWRITABLE.sub("", text)
        return text if self.multiline else text.replace("\n", " ")
