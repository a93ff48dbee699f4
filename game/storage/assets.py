"""The fonts and lessons that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the assets inside the package; a checkout has them one folder up.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def lesson_files() -> dict[str, Path]:
    """Return the lessons by name, in the order of the numbers in their files' names."""
    paths = sorted((ASSETS / "lessons").glob("*.knight"))
    return {path.stem.split("-", 1)[-1]: path for path in paths}


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(ASSETS)
