"""Small JSON files in the data folder, such as the settings, which several windows may change."""

import json
import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.board import UserError
from game.storage.files import is_missing, make_folder, read_file, set_aside, write_file

JsonObject = dict[str, Any]
Value = TypeVar("Value")


@dataclass(frozen=True)
class JsonFile(Generic[Value]):
    """A file that holds one JSON object.

    `parse` makes a value of it. It must take {}, and raise ValueError or TypeError for nonsense.
    """

    path: Path
    called: str  # completes "... is damaged."
    parse: Callable[[JsonObject], Value]

    def load(self) -> tuple[Value, list[str]]:
        """Return the value, and a note if the file had to be set aside."""
        try:
            stored, notes = self._read()
        except UserError:  # out of reach; `put` will not write over what it can't read
            return self.parse({}), []
        return self.parse(stored), notes

    def put(self, key: str, value: object) -> None:
        """Change one key of what the file holds now, which may not be what was loaded."""
        stored, _ = self._read()
        stored[key] = value
        self.write(stored)

    def write(self, stored: JsonObject) -> None:
        """Replace all that the file holds."""
        make_folder(self.path.parent)
        write_file(self.path, [json.dumps(stored, indent=2).encode()])

    def _read(self) -> tuple[JsonObject, list[str]]:
        text = b"{}" if is_missing(self.path) else read_file(self.path)
        try:
            stored = json.loads(text)
            if not isinstance(stored, dict):
                raise TypeError
            self.parse(stored)
        except (ValueError, TypeError, RecursionError):
            return {}, [f"{self.called} is damaged. {set_aside(self.path)}"]
        return stored, []


TEXT_SIZES = (100, 115, 130, 150)  # percent


@dataclass(frozen=True)
class Settings:
    dark: bool = False
    motion: bool = True
    text_size: int = TEXT_SIZES[0]
    speed: float | None = None  # None until the user picks one

    def __post_init__(self) -> None:
        speed_ok = self.speed is None or 0 < self.speed < math.inf
        flags_ok = isinstance(self.dark, bool) and isinstance(self.motion, bool)
        if not (speed_ok and flags_ok and self.text_size in TEXT_SIZES):
            raise ValueError("a value is out of range")


def _settings_from(stored: JsonObject) -> Settings:
    return Settings(**{name: stored[name] for name in asdict(Settings()) if name in stored})


def settings_file(folder: Path) -> JsonFile[Settings]:
    return JsonFile(folder / "settings.json", "The settings file", _settings_from)
