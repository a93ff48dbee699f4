"""Compiles C++ with the `g++` or `clang++` on PATH, so that every index is checked."""

import re
import shutil
import signal
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from game.judge.languages.braces import Braces, masked
from game.judge.languages.language import COMPILER_SECONDS, HARNESSES, Build, write_files
from game.judge.results import CannotRunError, Ending, Submission
from game.judge.running.calls import Message
from game.judge.running.child import run_tool
from game.judge.running.confine import MEMORY_BYTES, Command, installation_of
from game.search.work import Work

FILE = "submitted.cpp"
_PROGRAM = "program.exe" if sys.platform == "win32" else "program"
_NEEDED = "cstdio iostream optional type_traits"
_USUAL = """algorithm array bitset cassert cfloat chrono climits cmath cstdint cstdio cstdlib
    cstring deque forward_list functional iomanip iterator limits list map memory numeric optional
    queue set sstream stack string tuple unordered_map unordered_set utility"""
_POINT = "struct Point { int x, y; Point() : x(0), y(0) {} Point(int a, int b) : x(a), y(b) {} };"
_BUNDLE = re.compile(r'#\s*include\s*[<"](bits/stdc\+\+|stdafx|pch)\.h[>"]')
_STANDARDS = ("gnu++17", "gnu++2a")
_HEADERS = (".h", ".hpp", ".hh")
_SOURCES = (".cpp", ".cc")

# Before version 20, libc++ never checks an index of vector<bool>, and before 18 not of any vector.
_CHECKED_VECTORS = """#include <vector>
#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000 && !defined(__OPTIMIZE__)
#define KNIGHT_PATH_CHECK(Item, PROMISE) template <> \\
    inline std::vector<Item>::reference std::vector<Item>::operator[](size_type at) PROMISE { \\
        if (at >= size()) __builtin_trap(); \\
        return *(begin() + at); \\
    }
KNIGHT_PATH_CHECK(bool, )
KNIGHT_PATH_CHECK(int, noexcept)
KNIGHT_PATH_CHECK(std::vector<bool>, noexcept)
KNIGHT_PATH_CHECK(std::vector<int>, noexcept)
#endif"""

# Only the library's own checks see a column out of range in a vector<bool>.
_CHECKED = (
    *("-O0", "-D_GLIBCXX_DEBUG", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"),
    *("-fsanitize=bounds,return", "-fsanitize-undefined-trap-on-error"),
)
_QUICK = ("-O2",)
_ZEROED = ("-O0", "-ftrivial-auto-var-init=zero", "-DKNIGHT_PATH_ZEROED")  # GCC 12, clang 16
_LINES = ("-gdwarf-4", "-g1")  # addr2line misreads the newer tables of clang
_ON_THIS_SYSTEM = {"win32": ("-static",), "linux": ("-pthread", "-no-pie")}
_COMPILE_ERROR = re.compile(
    r"^(?P<file>.*?)(?::\d+)+: (?:fatal )?error: (?P<cause>.*)|undefined .*", re.M | re.I
)
_FORMS_TAKEN = (
    "The grid must be a vector of vectors or a vector of strings, not a plain array. "
    "Return one number or one path, not a pair or a tuple of results."
)


class _Dialect(NamedTuple):
    standard: str
    supplies_headers: bool  # as judges do, though they may clash with the code's own names


class Cpp(Braces):
    name = "cpp"
    suffixes = (".cpp", ".cc", ".cxx", ".c++", ".hpp", ".h")
    tags = ("cpp", "c++", "cc", "cxx", "c")
    signs = re.compile(r"\bvector\s*<|#include|\bpublic:|\bstd::|\bpush_back\b|\bauto\b")
    reloads = False

    def helper_names(self, code: str, folder: PurePosixPath) -> Iterator[PurePosixPath]:
        for name in re.findall(r'#\s*include\s*"([\w ./+-]+\.\w+)"', code):
            header = folder / name
            if header.suffix in _HEADERS:
                yield from (header, *map(header.with_suffix, _SOURCES))
            elif header.suffix in _SOURCES:
                yield header

    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        """Try each dialect in turn. If none compiles, blame the try that got furthest."""
        texts = (submission.code, *submission.helpers.values())
        has_point = "Point" in {piece.name for text in texts for piece in self.outline(text).pieces}
        dialects = [_Dialect(standard, supplies_headers=True) for standard in _STANDARDS]
        if "#include" in submission.code:
            dialects.append(_Dialect(_STANDARDS[-1], supplies_headers=False))
        errors: list[CannotRunError] = []
        for dialect in dialects:
            files = _files(submission, dialect, has_point)
            standard = f"-std={dialect.standard}"
            try:
                build = yield from _compile(files, (standard, *_CHECKED), folder)
            except CannotRunError as error:
                is_about_point = "Point" in error.reply.message
                could_go_better = error.reply.line or is_about_point
                if error.reply.ending is Ending.NOT_RUN or not could_go_better:
                    raise
                if is_about_point and not errors:
                    has_point = not has_point  # one under #ifdef, or by typedef, can mislead us
                errors.append(error)
            else:
                quicker = partial(_compile, files, (standard, *_QUICK))
                zeroed = partial(_compile, files, (standard, *_ZEROED))
                return replace(build, quicker=quicker, zeroed=zeroed)
        raise max(errors, key=lambda error: error.reply.line or 0)

    def key_compared_by_identity(self, code: str) -> str | None:
        declaration = r"(?:set<\s*(\w+\s*\*)|map<\s*(\w+\s*\*)\s*,\s*\w+)\s*>\s*(\w+)\s*[;{]"
        for in_set, in_map, name in re.findall(declaration, masked(code)):
            if re.search(rf"\b{name}\.(count|find|contains)\(", code):
                return str(in_set or in_map)
        return None

    def explain(self, message: Message, build: Build) -> Work[Message]:
        """Turn the harness's signal number and stack addresses into a cause and a line."""
        found = re.fullmatch(r"(?P<signal>[0-9]{1,3})(?P<stack>( 0x[0-9a-f]+)*)", message.text)
        if message.kind not in ("signal", "slow", "deep") or not found:
            return message
        line = yield from _line_at(found["stack"].split(), build)
        message = message._replace(line=line)
        if message.kind != "signal":
            return message
        said = message.stray[-4000:].decode(errors="replace")
        if "bad_alloc" in said:
            return message._replace(kind="memory")
        return message._replace(text=_cause(int(found["signal"]), said))


def _files(submission: Submission, dialect: _Dialect, has_point: bool) -> dict[str, str]:
    """Return all that is compiled. The solution, its helpers and the adapter make one unit."""
    whole = [
        *_before_the_solution(submission, dialect, has_point),
        f'#line 1 "{FILE}"',
        _BUNDLE.sub("", submission.code),
        '#line 1 "adapter"',
        ";",
        *(f'#include "{name}"' for name in submission.helpers if name.endswith(_SOURCES)),
        *_adapter(submission),
    ]
    files = {
        "whole.cpp": "\n".join(whole),
        "harness.cpp": (HARNESSES / "harness.cpp").read_text("utf-8"),
    }
    for name, text in submission.helpers.items():
        files[f"helpers/{name}"] = f"#pragma once\n#line 1\n{_BUNDLE.sub('', text)}"
    return files


def _before_the_solution(
    submission: Submission, dialect: _Dialect, has_point: bool
) -> Iterator[str]:
    yield _CHECKED_VECTORS
    headers = _NEEDED.split()
    if dialect.supplies_headers or _BUNDLE.search(submission.all_code):
        headers += _USUAL.split()
    for header in headers:
        yield f"#include <{header}>"
    if dialect.supplies_headers:
        yield "using namespace std;"
    if not has_point:
        yield _POINT


def _adapter(submission: Submission) -> Iterator[str]:
    """Yield adapter.hpp, after the macros that it needs."""
    problem = submission.judged_by
    assert problem
    zero, one = map(ord, problem.characters) if problem.characters else (0, 1)
    types = [f"Argument{index}" for index in range(len(problem.arguments))]
    yield f"#define KNIGHT_PATH_FUNCTION ::{'::'.join((*submission.owners, submission.function))}"
    yield f"#define KNIGHT_PATH_ZERO char({zero})"
    yield f"#define KNIGHT_PATH_ONE char({one})"
    yield f"#define KNIGHT_PATH_WORDS {', '.join(problem.arguments)}"
    yield f"#define KNIGHT_PATH_TYPES {', '.join(f'class {each}' for each in types)}"
    yield f"#define KNIGHT_PATH_ARGUMENTS {', '.join(types)}"
    for name in re.findall(r"#\s*define\s+(\w+)", submission.all_code):
        yield f"#undef {name}"  # its macros must not change our code
    yield (HARNESSES / "adapter.hpp").read_text("utf-8")


def _compiler() -> str:
    """Prefer GCC, as judges do. On macOS g++ is clang, and Homebrew's GCC is g++-VERSION."""
    homebrew = [f"g++-{version}" for version in range(20, 6, -1) if sys.platform == "darwin"]
    for name in (*homebrew, "g++", "clang++"):
        if found := shutil.which(name):
            return found
    raise CannotRunError(
        Ending.NOT_RUN, "To check C++, install g++ or clang++, and put it on your PATH."
    )


def _compile(files: Mapping[str, str], options: tuple[str, ...], folder: Path) -> Work[Build]:
    compiler = _compiler()
    write_files(files, folder)
    as_judges_do = ("-w", "-fpermissive", "-Wno-narrowing", "-DONLINE_JUDGE", "-iquote", "helpers")
    system = _ON_THIS_SYSTEM.get(sys.platform, ("-pthread",))
    words = (compiler, *options, *as_judges_do, *system, *_LINES, "harness.cpp", "whole.cpp")
    reads = installation_of(compiler)
    command = Command(
        (*words, "-o", _PROGRAM), reads, memory=2 * MEMORY_BYTES, seconds=COMPILER_SECONDS
    )
    code, said = yield from run_tool(command, folder)
    if code:
        raise _compile_error(said)
    return Build(Command((str(folder / _PROGRAM),), (folder, *reads)), folder)


def _compile_error(said: str) -> CannotRunError:
    if re.search(r"\boptional: No such file|unrecognized command.line option .-std", said):
        return CannotRunError(
            Ending.NOT_RUN, "This g++ is too old. To check C++, you need GCC 7 or newer."
        )
    error = _COMPILE_ERROR.search(said)
    if not error and re.search("out of memory|memory exhausted|Killed|time limit", said):
        return CannotRunError(
            Ending.UNREADABLE, "Your code takes too much time or memory to compile."
        )
    if not error or error["file"] in ("whole.cpp", "harness.cpp"):
        return CannotRunError(Ending.NOT_RUN, f"The C++ compiler did not work. {said}")
    # An error inside a template is theirs at the last line of theirs that led there.
    lines = re.findall(rf"^(?:In file included from )?{FILE}:(\d+)", said[: error.end()], re.M)
    line = int(lines[-1]) if lines else None
    file = error["file"] or ""
    cause = (error["cause"] or error[0]).strip()
    if cause.startswith("variable-sized object may not be initialized"):
        message = "This compiler is clang, which can't initialize an array of variable size as "
        return CannotRunError(Ending.NOT_RUN, f"{message}GCC does. Install GCC.", line)
    if file == "adapter" and not line:
        misfit = "The types in your function don't match the problem's arguments and answer."
        return CannotRunError(Ending.UNREADABLE, f"{misfit} {_FORMS_TAKEN} ({cause})")
    where = f" (in {file.removeprefix('helpers/')})" if file.startswith("helpers/") else ""
    return CannotRunError(Ending.UNREADABLE, f"Your code doesn't compile{where}: {cause}.", line)


def _line_at(addresses: list[str], build: Build) -> Work[int | None]:
    tool = shutil.which("addr2line")
    if not tool or not addresses:
        return None
    command = Command((tool, "-i", "-e", _PROGRAM, *addresses), installation_of(tool), seconds=5)
    _, said = yield from run_tool(command, build.folder)
    found = re.search(rf"\b{FILE}:([1-9]\d*)", said)
    return int(found[1]) if found else None


def _cause(number: int, said: str) -> str:
    if thrown := re.search("^Your code threw .*", said, re.M):
        return thrown[0].rstrip(": \r")
    if checked := re.search(r"Error: (.*?)\. Objects involved", " ".join(said.split())):
        return checked[1][:1].upper() + checked[1][1:]
    if asserted := re.search(r"Assertion (.*? failed|failed: .*?\),)", said):
        return asserted[0].rstrip(",")
    if number in (signal.SIGSEGV, getattr(signal, "SIGBUS", None)):
        return "Your code used memory that it does not own (a segmentation fault)"
    if number == signal.SIGFPE:
        return "Your code divided by zero"
    if number in (signal.SIGILL, getattr(signal, "SIGTRAP", None)):
        return "An index is out of range, or a function ended without returning a value"
    return f"Your code was stopped by signal {number}"
