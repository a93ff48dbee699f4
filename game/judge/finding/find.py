"""Finds the solutions in a file as its author left it. Nothing is run here."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

import chardet

from game.board import MoveSet, UserError
from game.judge.finding import guess
from game.judge.languages import LANGUAGES
from game.judge.languages.language import Language
from game.judge.languages.outline import Function, Outline
from game.judge.problems import Problem
from game.judge.results import Submission, printable, refusal
from game.judge.starters.recognising import EMPTY, problem_of_starter

MAX_BYTES = 256 << 10
MAX_NOTEBOOK_BYTES = 32 << 20
MAX_HELPERS = 30
MAX_SOLUTIONS = 20
NOTE_SUFFIXES = (".md", ".markdown", ".txt", ".ipynb")
SUFFIXES = (*(end for language in LANGUAGES.values() for end in language.suffixes), *NOTE_SUFFIXES)

_MAX_PIECES = 600  # Sorting out what each solution needs takes time in the square of this.
_FENCE = re.compile(r"[ \t>]*(?:[-*] +)?(`{3,}|~{3,})[ \t{.]*([\w+#]*)[^`]*")
_NOTEBOOK_COMMAND = re.compile(r"^([ \t]*)(?:!(?!=)|%+[a-z]).*", re.M)
_OTHER_LANGUAGE = re.compile(r"\.(cs|dart|go|hs|jl|js|kt|lua|m|mjs|php|r|rb|rs|scala|swift|ts)")


def find_solutions(
    path: Path,
    moves: MoveSet | None = None,
    problem: Problem | None = None,
    helpers: Mapping[str, Path] | None = None,
) -> list[Submission]:
    """Return the file's solutions, or one entry whose refusal says why there are none.

    `helpers` are the files that it may use, by name. They are the files beside it by default.
    """
    try:
        text = _read(path)
        problem = problem or problem_of_starter(text, path.parent if helpers is None else None)
    except UserError as error:
        return [Submission.refused(path, str(error))]
    if not text.strip():
        return [Submission.refused(path, EMPTY)]
    problem = problem.with_moves(moves) if problem and moves else problem
    file = Submission(path, text, judged_by=problem)
    found, functions = list[Submission](), list[Function]()
    for reading in _readings(file):
        for language, code, in_notes in reading:
            outline = language.outline(code)
            if len(outline.pieces) + len(outline.functions) > _MAX_PIECES:
                return [Submission.refused(path, "It has too much else in it. Split it.")]
            texts = _helpers(language, code, path, helpers)
            used = replace(file, language=language.name, helpers=texts)
            functions = functions or outline.functions
            found += _solutions(used, outline, moves, in_notes)
        if found:
            break
    else:
        message = f"No solution was found. {guess.advice(functions, functions, problem)}"
        choices = () if problem else guess.choices(functions)
        return [Submission(path, file.text, refusal=refusal(message), choices=choices)]
    if len(found) > MAX_SOLUTIONS:
        return [Submission.refused(path, f"It has over {MAX_SOLUTIONS} solutions. Split the file.")]
    uses = Counter(each.name for each in found)
    return [
        replace(each, name=f"{each.name} (line {each.line})") if uses[each.name] > 1 else each
        for each in sorted(found, key=lambda each: each.line)
    ]


def _read(path: Path) -> str:
    """Return a file's text, or a notebook's code. Raises UserError."""
    suffix = path.suffix.lower()
    if _OTHER_LANGUAGE.fullmatch(suffix):
        raise UserError(f"Only Python, Java and C++ can be checked, not a {suffix} file.")
    limit = MAX_NOTEBOOK_BYTES if suffix == ".ipynb" else MAX_BYTES
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise UserError(f"Can't read it: {error.strerror}.") from None
    if len(data) > limit:
        raise UserError(f"The file is too large for a solution: over {limit >> 10:,} KiB.")
    text = _notebook_code(data) if suffix == ".ipynb" else _decoded(data)
    # Web pages turn spaces into look-alikes, and a notebook can hold half a character.
    return re.sub("[\xa0\u3000\u200b\ufeff\ud800-\udfff\f\0]", " ", text)


def _decoded(data: bytes) -> str:
    if b"\0" not in data:
        with suppress(SyntaxError, ValueError, LookupError):
            return decode_source(data)  # That is UTF-8, or as its coding line says.
    encoding = chardet.detect(data, max_bytes=len(data))["encoding"]
    text = data.decode(encoding, errors="replace") if encoding else None
    if text is None or "\0" in text:
        raise UserError("It is not a text file.")
    return re.sub(r"\r\n?", "\n", text)


def _notebook_code(data: bytes) -> str:
    try:
        cells = [cell for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
        code = "\n\n".join("".join(cell["source"]) for cell in cells)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UserError("It is not a Jupyter notebook.") from None
    if len(code) > MAX_BYTES:
        raise UserError(f"Its code is too large for a solution: over {MAX_BYTES >> 10} KiB.")
    return _NOTEBOOK_COMMAND.sub(r"\1pass", code)


def _readings(file: Submission) -> Iterator[list[tuple[Language, str, bool]]]:
    """Read it as code of its suffix's language, then as Markdown, then as any code.

    Each reading has a language, the code in it, and whether that is among notes.
    """
    suffix = file.path.suffix.lower()
    yield [(each, file.text, False) for each in LANGUAGES.values() if suffix in each.suffixes]
    yield [(language, code, True) for language, code in _fenced_code(file.text).items()]
    if likeliest := _language_of(file.text):
        yield [(likeliest, file.text, True)]


def _solutions(
    file: Submission, outline: Outline, moves: MoveSet | None, in_notes: bool
) -> Iterator[Submission]:
    all_text = "\n".join([outline.code, *file.helpers.values()])
    solutions = guess.solutions_in(outline, file.judged_by, all_text)[: MAX_SOLUTIONS + 1]
    for function in solutions:
        code, fault = outline.code_for(function, solutions, in_notes)
        found = replace(
            file,
            code=code,
            owners=function.owners,
            function=function.name or "",
            line=function.line,
            name=printable(".".join((*function.owners, function.name or "")), 100),
            notes=() if in_notes else _about_prose(outline),
            refusal=fault,
        )
        yield found if file.judged_by else guess.guessed(found, function, outline, moves, all_text)


def _helpers(
    language: Language, code: str, own: Path, offered: Mapping[str, Path] | None
) -> dict[str, str]:
    """Return the text of each file that the code refers to, or that those do."""
    helpers: dict[str, str] = {}
    wanted = list(language.helper_names(code, PurePosixPath()))
    for name in wanted:
        path = own.parent / name if offered is None else offered.get(str(name))
        if not path or ".." in name.parts or str(name) in helpers or len(helpers) == MAX_HELPERS:
            continue
        with suppress(UserError, OSError, RuntimeError):  # The code will then miss it, and say so.
            # A name or a link must not bring in a file from outside the solution's folder.
            is_inside = offered or path.resolve().is_relative_to(own.parent.resolve())
            if is_inside and not name.is_absolute() and path.is_file() and not path.samefile(own):
                helpers[str(name)] = text = _read(path)
                wanted += language.helper_names(text, name.parent)
    return helpers


def _about_prose(outline: Outline) -> tuple[str, ...]:
    if not outline.prose:
        return ()
    first, more = outline.prose[0], len(outline.prose) - 1
    lines = f"Line {first} and {more} more were" if more else f"Line {first} was"
    return (f"{lines} left out as not being code.",)


def _language_of(code: str) -> Language | None:
    signs = {language: len(language.signs.findall(code)) for language in LANGUAGES.values()}
    return max(signs, key=signs.__getitem__) if any(signs.values()) else None


def _fenced_code(text: str) -> dict[Language, str]:
    """For each language, return the text with nothing but its blocks left."""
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
