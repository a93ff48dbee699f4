"""Writes the commands that we print for the user to paste."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path


def command_line(*words: str | Path) -> str | None:
    """Return Knight Path, as it was started, with these arguments quoted for this system's shell.

    Return None if no quoting makes them safe to print and paste.
    """
    texts = [*_program(), *map(_as_argument, words)]
    if not all(text.isprintable() for text in texts):
        return None
    if sys.platform != "win32":
        return shlex.join(texts)
    if re.search('[%$`!"“”„]', "".join(texts)):  # cmd or PowerShell acts on these in quotes too.
        return None
    return " ".join(text if re.fullmatch(r"[\w./\\:=-]+", text) else f'"{text}"' for text in texts)


def _as_argument(word: str | Path) -> str:
    looks_like_a_flag = isinstance(word, Path) and str(word).startswith("-")
    return f"./{word}" if looks_like_a_flag else str(word)


def _program() -> list[str]:
    script = Path(sys.argv[0])
    if script.name == "main.py":
        return [_shortest_name(Path(sys.executable)), _as_argument(script)]
    return [_shortest_name(script.absolute()) if script.stem == "knight-path" else "knight-path"]


def _shortest_name(program: Path) -> str:
    # uv puts the program on PATH only for as long as it runs.
    found = None if "UV" in os.environ else shutil.which(program.name)
    if found and Path(found).parent == program.parent:
        return program.name
    is_below = Path.cwd() in program.parent.parents
    return str(program.relative_to(Path.cwd()) if is_below else program)
