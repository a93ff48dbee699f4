"""Chooses the font file for each character: a bundled one if possible, or one of the system's."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.storage.files import ASSETS

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

BASELINE = 0.362  # The baseline is this many font sizes below the middle of a line.
# Every text face has all of these, so the window starts without looking into any font.
COMMON = re.compile("[ -~¡-¬®-ÿ–—‘’“”…←↑→↓−∞≤≥]*")
MAX_NAMED = 5  # Characters, in a note on those that no font has
NO_CHARACTER = "\U0010ffff"  # No font has this, so it is always drawn as the empty box.

# Windows and macOS have no fontconfig to ask. These come with them, and cover the most.
WINDOWS_FONTS = (
    *("segoeui.ttf", "seguisym.ttf", "msyh.ttc", "simsun.ttc", "YuGothR.ttc", "malgun.ttf"),
    *("Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf", "cambria.ttc", "ebrima.ttf", "seguiemj.ttf"),
)
MAC_FONTS = (
    *("Apple Symbols.ttf", "Hiragino Sans GB.ttc", "PingFang.ttc", "STHeiti Medium.ttc"),
    *("AppleSDGothicNeo.ttc", "Supplemental/Arial Unicode.ttf", "Supplemental/STIXTwoMath.otf"),
)


class FontFile(NamedTuple):
    path: Path
    number: int = 0  # Which font, in a file that holds a collection.


class Face(Enum):
    REGULAR = "Inter-Regular.otf"
    MEDIUM = "Inter-Medium.otf"
    SEMIBOLD = "Inter-SemiBold.otf"
    BOLD = "Inter-Bold.otf"
    CODE = "JetBrainsMono-Regular.ttf"
    SYMBOLS = "NotoSansSymbols2-Regular.ttf"

    __hash__ = object.__hash__  # Enum's own is slow, and each cached text is looked up by its face.

    @cached_property
    def file(self) -> FontFile:
        return FontFile(ASSETS / "fonts" / self.value)


class Font(NamedTuple):
    face: Face
    size: int  # In pixels.

    @property
    def line_height(self) -> int:
        return round(self.size * 1.38)


def printable(text: str) -> str:
    """Replace each character that can't be printed, such as a control character, with a space."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in text)


def runs(text: str, face: Face) -> list[tuple[str, FontFile]]:
    """Split printable text into runs that each need one font, and return each with its font."""
    if face is Face.SYMBOLS or COMMON.fullmatch(text):
        return [(text, face.file)]
    by_file = groupby(text, lambda character: file_for(character, face) or face.file)
    return [("".join(run), file) for file, run in by_file]


_system_fonts_in_use: list[FontFile] = []


@lru_cache(maxsize=20_000)
def file_for(character: str, face: Face) -> FontFile | None:
    """Return the font that draws this character, or None if this computer has none."""
    if COMMON.fullmatch(character):  # Every bundled text font has the common characters.
        return face.file
    bundled = (other.file for other in (face, Face.REGULAR, Face.CODE, Face.SYMBOLS))
    # Searching the system is slow, so first try the fonts that earlier searches found.
    for file in (*bundled, *_system_fonts_in_use):
        if has(file, character):
            return file
    for file in system_fonts(character):
        if has(file, character):
            _system_fonts_in_use.append(file)
            return file
    return None


def system_fonts(character: str) -> Iterator[FontFile]:
    """Yield fonts that may have the character, the likeliest first."""
    windows_folder = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
    paths = [windows_folder / name for name in WINDOWS_FONTS]
    paths += [Path("/System/Library/Fonts", name) for name in MAC_FONTS]
    for path in paths:
        if path.is_file():
            yield FontFile(path)
    if match := _fontconfig_match(character):
        yield match


def _fontconfig_match(character: str) -> FontFile | None:
    """Ask fontconfig, Linux's font finder, for a font with this character."""
    pattern = f"sans-serif:charset={ord(character):x}:color=false"
    command = ["fc-match", "--format=%{index}\n%{file}", pattern]
    try:
        reply = subprocess.run(command, capture_output=True, timeout=2, check=True).stdout
        index, path = os.fsdecode(reply).split("\n", 1)  # such as "0" and "/fonts/Noto.ttc"
        number = int(index) & 0xFFFF  # A file may hold several fonts. The low 16 bits say which.
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    if path.lower().endswith((".ttf", ".otf", ".ttc", ".otc")):
        return FontFile(Path(path), number)
    return None


@cache
def _opened(file: FontFile, size: int) -> "FreeTypeFont":
    from PIL.ImageFont import FreeTypeFont, Layout

    return FreeTypeFont(str(file.path), size, file.number, layout_engine=Layout.BASIC)


def has(file: FontFile, character: str) -> bool:
    """Return whether a font draws this character as anything but its empty box."""
    try:
        font = _opened(file, 24)
        return bytes(font.getmask(character)) != bytes(font.getmask(NO_CHARACTER))
    except OSError:  # The font is damaged, or has only bitmaps.
        return False


@lru_cache(maxsize=20_000)
def advance(character: str, file: FontFile) -> float:
    """Return a character's width, in font sizes."""
    return _opened(file, 2048).getlength(character) / 2048


def notes_on_missing_fonts(texts: Iterable[tuple[str, Face]]) -> list[str]:
    """Return a note for the user, if these texts have characters that no font can draw."""
    lacking = set()
    for text, face in texts:
        lacking |= {character for character in printable(text) if not file_for(character, face)}
    if not lacking:
        return []
    codes = ", ".join(f"U+{ord(character):04X}" for character in sorted(lacking)[:MAX_NAMED])
    if len(lacking) > MAX_NAMED:
        codes += "…"
    return [
        f"No font on this computer can draw these characters: {codes}. "
        "So an empty box is shown instead."
    ]
