"""Preferences, as one small JSON file."""

import math
from dataclasses import asdict, dataclass
from pathlib import Path

from game.storage.json_file import JsonFile, JsonObject

TEXT_SIZES = (100, 115, 130, 150)  # These are percentages.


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
