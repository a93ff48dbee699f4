"""Preferences, as one small JSON file."""

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path

from game.board import BoardError
from game.storage.files import read_file, set_aside, write_file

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


def load_settings(folder: Path) -> tuple[Settings, list[str]]:
    path = folder / "settings.json"
    try:
        stored = json.loads(read_file(path))
        known = {name: stored[name] for name in asdict(Settings()) if name in stored.keys()}  # noqa: SIM118
        return Settings(**known), []
    except BoardError:  # missing, as on a first run, or out of reach
        return Settings(), []
    except (ValueError, TypeError, AttributeError, RecursionError):
        return Settings(), [f"The settings file is damaged. {set_aside(path)}"]


def save_settings(folder: Path, settings: Settings) -> None:
    write_file(folder / "settings.json", [json.dumps(asdict(settings), indent=2).encode()])
