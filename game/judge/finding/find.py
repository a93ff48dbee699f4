"""Finds the solutions in a file as its author left it. Nothing is run here.

A problem is an exercise, such as one on LeetCode. It says how a function is called and what it must
return. A solution is a function written for a problem. A helper is another file that it imports.
An outline lists the statements and functions in some code. Prose is text that is not code.

A `Submission` starts as the whole file, and is copied for each solution that is found there. If
there is nothing that can be run, the submission's `refusal` tells the user why.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from game.board import MoveSet, UserError
from game.judge.finding import guess
from game.judge.finding.notes import fenced_code, language_of
from game.judge.languages import LANGUAGES
from game.judge.languages.language import Language
from game.judge.languages.outline import Outline
from game.judge.problems import Problem
from game.judge.results import Reply, Submission, printable, refusal
from game.judge.starters.recognising import EMPTY, problem_of_starter

MAX_BYTES = 256 << 10
MAX_NOTEBOOK_BYTES = 32 << 20
MAX_HELPERS = 30
MAX_SOLUTIONS = 20
NOTE_SUFFIXES = (".md", ".markdown", ".txt", ".ipynb")
SUFFIXES = (*(end for language in LANGUAGES.values() for end in language.suffixes), *NOTE_SUFFIXES)

_MAX_STATEMENTS = 600  # sorting out what each solution needs takes time in the square of this
_TOO_MUCH_TEXT = (
    "The file has too much text that is not part of the solution. "
    "Put the solution in a file of its own."
)
# Web pages turn spaces into look-alikes, and a notebook can hold half a character.
_INVISIBLE_CHARACTER = re.compile("[\xa0\u3000\u200b\ufeff\ud800-\udfff\f\0]")
_NOTEBOOK_COMMAND = re.compile(r"^([ \t]*)(?:!(?!=)|%+[a-z]).*", re.M)
_OTHER_LANGUAGE = re.compile(r"\.(cs|dart|go|hs|jl|js|kt|lua|m|mjs|php|r|rb|rs|scala|swift|ts)")


class _Excerpt(NamedTuple):
    language: Language
    code: str
    is_among_prose: bool  # then stray text and fragments are to be expected


def find_solutions(
    path: Path,
    moves: MoveSet | None = None,
    problem: Problem | None = None,
    helpers: Mapping[str, Path] | None = None,
) -> list[Submission]:
    """Return the file's solutions, or one submission whose refusal says why there are none.

    `problem` and `moves` are the user's choices, if any. `helpers` has the files that the code may
    import, by name. With None, it may import any file beside it.
    """
    try:
        text = _read(path)
        if not text.strip():
            raise UserError(EMPTY)
        if problem is None:
            # Starter code names its problem in a comment. The name may be that of a .toml file
            # beside the code, which we read only if the code may use any file beside it.
            problem = problem_of_starter(text, folder=path.parent if helpers is None else None)
        if problem and moves:
            problem = problem.with_moves(moves)
        whole_file = Submission(path, text, problem=problem)
        return _with_unique_names(_solutions_or_refusal(whole_file, moves, helpers))
    except UserError as error:
        return [Submission.refused(path, str(error))]


def _solutions_or_refusal(
    whole_file: Submission, moves: MoveSet | None, allowed_helpers: Mapping[str, Path] | None
) -> list[Submission]:
    """Return the file's solutions, or one refusal if there are none. Raises UserError.

    The file is read as source code, then as Markdown, then as text with code in it. The first way
    that gives a solution is used.
    """
    outlines = []  # kept to explain why there is no solution
    for excerpts in _ways_to_read(whole_file.path, whole_file.text):
        found: list[Submission] = []
        for language, code, is_among_prose in excerpts:
            outline = language.outline(code)
            if len(outline.statements) + len(outline.functions) > _MAX_STATEMENTS:
                raise UserError(_TOO_MUCH_TEXT)
            outlines.append(outline)
            helpers = _helpers(language, code, whole_file.path, allowed_helpers)
            with_helpers = replace(whole_file, language=language.name, helpers=helpers)
            found += _solutions(with_helpers, outline, moves, is_among_prose)
        if found:
            return found
    first_with_functions = next((each for each in outlines if each.functions), Outline(code=""))
    return [_without_a_solution(whole_file, first_with_functions)]


def _without_a_solution(whole_file: Submission, outline: Outline) -> Submission:
    """Return a submission whose refusal says that the file has no solution, and what to do."""
    unsolved = Submission(whole_file.path, whole_file.text)
    if outline.tab_error:  # mixed tabs and spaces can hide a solution inside another function
        return replace(unsolved, refusal=outline.tab_error)
    functions = outline.functions
    if problem := whole_file.problem:  # The user chose it, so we know the function's correct name.
        advice = guess.how_to_rename(functions, problem)
        may_be_misnamed = bool(guess.functions_that_fit(functions, problem))
    else:  # Offer the problems that could call one of the functions.
        choices = guess.problems_that_fit(functions)
        advice = guess.how_to_give_a_problem(functions, choices)
        may_be_misnamed = bool(choices)
        unsolved = replace(unsolved, problem_choices=choices)
    why = refusal(f"No solution was found in this file. {advice}")
    return replace(unsolved, refusal=why, may_have_misnamed_function=may_be_misnamed)


def _with_unique_names(found: list[Submission]) -> list[Submission]:
    """Sort the solutions by line. If several share a name, add the line number to the name."""
    if len(found) > MAX_SOLUTIONS:
        raise UserError(
            f"The file has over {MAX_SOLUTIONS} functions that look like solutions. "
            "Split it into smaller files."
        )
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
            data = stream.read(limit + 1)  # one byte more shows that it is too large
    except OSError as error:
        raise UserError(f"The file can't be read: {error.strerror}.") from None
    if len(data) > limit:
        raise UserError(
            f"This file is too large to be checked. The limit is {limit // 1024:,} KiB."
        )
    text = _notebook_code(data) if suffix == ".ipynb" else _decoded(data)
    return _INVISIBLE_CHARACTER.sub(" ", text)


def _decoded(data: bytes) -> str:
    if b"\0" not in data:
        with suppress(SyntaxError, ValueError, LookupError):
            return decode_source(data)  # UTF-8, or as its coding line says

    import chardet  # here, since few files need it

    encoding = chardet.detect(data, max_bytes=len(data))["encoding"]
    text = data.decode(encoding, errors="replace") if encoding else None
    if text is None or "\0" in text:
        raise UserError("This is not a text file.")
    return re.sub(r"\r\n?", "\n", text)


def _notebook_code(data: bytes) -> str:
    try:
        cells = [cell for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
        code = "\n\n".join("".join(cell["source"]) for cell in cells)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UserError("This file is not a valid Jupyter notebook.") from None
    if len(code) > MAX_BYTES:
        raise UserError(
            "The code in this notebook is too large to be checked. "
            f"The limit is {MAX_BYTES >> 10} KiB."
        )
    return _NOTEBOOK_COMMAND.sub(r"\1pass", code)


def _ways_to_read(path: Path, text: str) -> Iterator[list[_Excerpt]]:
    """Yield the file as code of its suffix's language, then as Markdown, then as any code."""
    suffix = path.suffix.lower()
    by_suffix = [each for each in LANGUAGES.values() if suffix in each.suffixes]
    yield [_Excerpt(language, text, is_among_prose=False) for language in by_suffix]
    fenced = fenced_code(text)
    yield [_Excerpt(language, code, is_among_prose=True) for language, code in fenced.items()]
    if likeliest := language_of(text):
        yield [_Excerpt(likeliest, text, is_among_prose=True)]


def _solutions(
    whole_file: Submission, outline: Outline, moves: MoveSet | None, is_among_prose: bool
) -> Iterator[Submission]:
    """Yield a copy of `whole_file` for each solution in it, with only that solution's code.

    `is_among_prose` is True for a file such as Markdown, where text that is not code is normal.
    """
    all_text = "\n".join([outline.code, *whole_file.helpers.values()])
    functions = guess.solutions_in(outline, whole_file.problem, all_text)
    functions = functions[: MAX_SOLUTIONS + 1]  # one more shows the caller that there are too many
    notes = () if is_among_prose else _notes_on_ignored_lines(outline)
    for function in functions:
        # The other solutions in `functions` are hidden, since their names could clash.
        code, syntax_error = outline.code_for(function, functions, is_among_prose)
        name_with_classes = ".".join((*function.class_names, function.name or ""))
        solution = replace(
            whole_file,
            code=code,
            enclosing_classes=function.class_names,
            function_name=function.name or "",
            line=function.line,
            name=printable(name_with_classes, max_length=100),
            notes=notes,
            refusal=syntax_error,
        )
        if whole_file.problem is None:  # the user has not said which exercise this is
            solution = guess.with_guessed_problem(solution, function, outline, moves, all_text)
        if outline.tab_error:
            solution = _with_tab_error(solution, outline.tab_error)
        yield solution


def _with_tab_error(solution: Submission, tab_error: Reply) -> Submission:
    """Refuse Python that mixes tabs and spaces, or only add a note if the solution is unharmed."""
    # With the wrong indent, the real solution may seem to be inside the function that we chose.
    may_be_wrong_function = not solution.has_expected_name
    if solution.refusal or may_be_wrong_function:
        return replace(solution, refusal=tab_error, notes=())
    note = f"{tab_error.sentence} Python won't run the file until you fix that."
    return replace(solution, notes=(*solution.notes, note))


def _helpers(
    language: Language, code: str, file: Path, allowed: Mapping[str, Path] | None
) -> dict[str, str]:
    """Return the text of each file that the code imports, directly or through another helper.

    `code` comes from `file`. `allowed` has the only files that may be read, by name. If it is
    None, any file in the project's folder may be read.
    """
    helpers: dict[str, str] = {}
    project = language.project_folder(code, file)
    queue = list(language.helper_names(code, folder=PurePosixPath()))
    for name in queue:  # the queue grows as helpers are read
        # Only a language with packages, such as Java, may need a name like ../tools/Rule.java.
        is_forbidden = name.is_absolute() or (".." in name.parts and not language.has_packages)
        if is_forbidden or str(name) in helpers or len(helpers) == MAX_HELPERS:
            continue
        # An unreadable helper is left out. The import then fails, with the language's own message.
        with suppress(UserError, OSError, RuntimeError):
            if allowed is None:
                path = _if_inside(file.parent / name, project)
            else:
                path = allowed.get(str(name))
            if path and path.is_file() and not path.samefile(file):
                text = _read(path)
                helpers[str(name)] = text
                queue += language.helper_names(text, name.parent)
    return helpers


def _if_inside(path: Path, root: Path) -> Path | None:
    """Return the path only if it is inside `root`, so that a link can't bring in other files."""
    return path if path.resolve().is_relative_to(root.resolve()) else None


def _notes_on_ignored_lines(outline: Outline) -> tuple[str, ...]:
    if not outline.prose:
        return ()
    first, *others = outline.prose
    lines = f"Line {first} and {len(others)} more were" if others else f"Line {first} was"
    return (f"{lines} ignored, because that text is not code.",)
