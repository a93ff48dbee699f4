"""From a file as its author left it to the solutions in it. Nothing is run here."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from game.board import KNIGHT, RIGHT, BoardError, MoveSet
from game.formats.text import Text
from game.judge.languages import LANGUAGES
from game.judge.languages.language import Language
from game.judge.outline import Function, Outline, has_usual_name
from game.judge.results import Problem, Submission, printable

MAX_BYTES = 256 << 10
MAX_SOLUTIONS = 20
NOTE_SUFFIXES = (".md", ".markdown", ".txt", ".ipynb")
SUFFIXES = (*(end for language in LANGUAGES.values() for end in language.suffixes), *NOTE_SUFFIXES)

_MAX_PIECES = 600  # sorting out what each solution needs takes time in the square of this
_FENCE = re.compile(r"[ \t>]*(?:[-*] +)?(`{3,}|~{3,})[ \t{.]*([\w+#]*)[^`]*")
_NONE_FOUND = (
    "No solution was found. It needs a function such as shortestPath(grid, source, destination) "
    "or shortestPath2(grid), in Python, Java or C++."
)


def find_solutions(path: Path, moves: MoveSet | None = None) -> list[Submission]:
    """Never empty: a file with no solution gives one entry whose `problem` says why."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BoardError(f"The file is too large for a solution: over {MAX_BYTES >> 10} KiB.")
        text = _decoded(data, path)
    except OSError as error:
        return [Submission(path, problem=Problem(f"Can't read it: {error.strerror}."))]
    except BoardError as error:
        return [Submission(path, problem=Problem(str(error)))]
    file = Submission(path, text, moves=moves)
    found = _in_text(file)
    if not found:
        return [replace(file, problem=Problem(_NONE_FOUND))]
    if len(found) > MAX_SOLUTIONS:
        problem = Problem(f"It has over {MAX_SOLUTIONS} solutions. Split the file.")
        return [replace(file, problem=problem)]
    uses = Counter(each.name for each in found)
    return [
        replace(each, name=f"{each.name} (line {each.line})") if uses[each.name] > 1 else each
        for each in sorted(found, key=lambda each: each.line)
    ]


def _decoded(data: bytes, path: Path) -> str:
    try:
        text = Text.decode(data).original
    except BoardError:
        raise BoardError("It is not a text file.") from None
    if path.suffix.lower() == ".ipynb":
        try:
            cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
            text = "\n\n".join("".join(cell["source"]) for cell in cells)
        except (ValueError, LookupError, TypeError, RecursionError):
            raise BoardError("It is not a Jupyter notebook.") from None
    # Web pages turn spaces into look-alikes, and a notebook can hold half a character.
    return re.sub("[\xa0\u3000\u200b\ufeff\ud800-\udfff\f\0]", " ", text)


def _in_text(file: Submission) -> list[Submission]:
    suffix = file.path.suffix.lower()
    named = [language for language in LANGUAGES.values() if suffix in language.suffixes]
    if named and (found := _in_code(file, named[0], file.text, in_notes=False)):
        return found
    blocks = _fenced_code(file.text)
    if found := [each for pair in blocks.items() for each in _in_code(file, *pair, in_notes=True)]:
        return found
    guess = _language_of(file.text)
    return _in_code(file, guess, file.text, in_notes=True) if guess else []


def _language_of(code: str) -> Language | None:
    signs = {language: len(language.signs.findall(code)) for language in LANGUAGES.values()}
    return max(signs, key=signs.__getitem__) if any(signs.values()) else None


def _fenced_code(text: str) -> dict[Language, str]:
    """For each language, the text with nothing but its blocks left."""
    lines = text.split("\n")
    kept: dict[Language, list[str]] = {}
    for tag, start, end in _fences(lines):
        is_quoted = lines[start - 1].lstrip().startswith(">")
        block = [re.sub(r"^\s*>", "", line) if is_quoted else line for line in lines[start:end]]
        code = textwrap.dedent("\n".join(block))
        tagged = next((each for each in LANGUAGES.values() if tag in each.tags), None)
        is_plain = tag in ("", "text", "txt", "code")
        if block and (language := _language_of(code) if is_plain else tagged):
            kept.setdefault(language, [""] * len(lines))[start:end] = code.split("\n")
    return {language: "\n".join(code) for language, code in kept.items()}


def _fences(lines: list[str]) -> Iterator[tuple[str, int, int]]:
    opening, start = None, 0
    for index, line in enumerate(lines):
        fence = _FENCE.fullmatch(line[:200])
        if fence and opening is None:
            opening, start = fence, index + 1
        elif fence and opening and fence[1].startswith(opening[1]):
            yield opening[2].lower(), start, index
            opening = None
    if opening:
        yield opening[2].lower(), start, len(lines)


def _in_code(file: Submission, language: Language, code: str, in_notes: bool) -> list[Submission]:
    outline = language.outline(code)
    if len(outline.pieces) + len(outline.functions) > _MAX_PIECES:
        return [replace(file, problem=Problem("It has too much else in it. Split the file."))]
    solutions = outline.solutions()[: MAX_SOLUTIONS + 1]
    found = []
    for function in solutions:
        own_code, problem = outline.code_for(function, solutions, in_notes)
        arguments = len(function.parameters)
        found.append(
            replace(
                file,
                language=language.name,
                code=own_code,
                owners=function.owners,
                function=function.name or "",
                line=function.line,
                arguments=arguments,
                moves=file.moves or (RIGHT if arguments == 1 else KNIGHT),
                name=printable(".".join((*function.owners, function.name or "")), 100),
                notes=tuple(_assumptions(file, outline, function, in_notes)),
                problem=problem,
            )
        )
    return found


def _assumptions(
    file: Submission, outline: Outline, function: Function, in_notes: bool
) -> Iterator[str]:
    is_630 = len(function.parameters) == 1
    is_named_so = has_usual_name(function) and is_630 == (function.name or "").endswith("2")
    if file.moves is None and not is_named_so:
        why = "630, since it takes only a grid" if is_630 else "611, since it takes two squares"
        yield f"It was checked as LintCode {why}. --moves overrules that."
    if outline.prose and not in_notes:
        first, more = outline.prose[0], len(outline.prose) - 1
        lines = f"Line {first} and {more} more were" if more else f"Line {first} was"
        yield f"{lines} left out as not being code."
