"""Compiles C++ with the `g++` or `clang++` on PATH, so that every index is checked."""

import re
import shutil
import signal
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from game.judge.languages.braces import Braces
from game.judge.languages.language import COMPILER_SECONDS, HARNESSES, Build, write_files
from game.judge.results import CannotRunError, Ending, Submission
from game.judge.running.calls import Message
from game.judge.running.child import run_tool
from game.judge.running.confine import MEMORY, Command, installation_of
from game.search.work import Work

FILE = "submitted.cpp"
_PROGRAM = "program.exe" if sys.platform == "win32" else "program"
_NEEDED = "cstdio iostream optional type_traits"
_USUAL = """algorithm array bitset cassert cfloat chrono climits cmath cstdint cstdio cstdlib
    cstring deque forward_list functional iomanip iterator limits list map memory numeric optional
    queue set sstream stack string tuple unordered_map unordered_set utility"""
_POINT = "struct Point { int x, y; Point() : x(0), y(0) {} Point(int a, int b) : x(a), y(b) {} };"
_BUNDLE = re.compile(r'#\s*include\s*[<"](bits/stdc\+\+|stdafx|pch)\.h[>"]')
_HEADERS, _SOURCES = (".h", ".hpp", ".hh"), (".cpp", ".cc")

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
_LINES = ("-gdwarf-4", "-g1")  # addr2line misreads the newer tables of clang.
_ON_THIS_SYSTEM = {"win32": ("-static",), "linux": ("-pthread", "-no-pie")}
# Each has a standard, and says whether to supply every header, which may clash with their names.
_DIALECTS = (("gnu++17", True), ("gnu++2a", True), ("gnu++2a", False))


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
        errors, texts = [], (submission.code, *submission.helpers.values())
        has_point = "Point" in {piece.name for text in texts for piece in self.outline(text).pieces}
        for standard, supplied in _DIALECTS[: 3 if "#include" in submission.code else 2]:
            files = _files(submission, supplied, has_point)
            try:
                build = yield from _compile(files, (f"-std={standard}", *_CHECKED), folder)
            except CannotRunError as error:
                is_doubtful = error.reply.line or "Point" in error.reply.message
                if error.reply.ending is Ending.NOT_RUN or not is_doubtful:
                    raise
                errors.append(error)
                # A definition under #ifdef, or by typedef, may have been misjudged.
                has_point ^= len(errors) == 1 and "Point" in error.reply.message
            else:
                quicker = partial(_compile, files, (f"-std={standard}", *_QUICK))
                return replace(build, quicker=quicker)
        raise max(errors, key=lambda error: error.reply.line or 0)  # That try got furthest.

    def explain(self, message: Message, build: Build) -> Work[Message]:
        """Its harness sends a signal's number and the addresses on the stack."""
        stack = re.fullmatch(r"([0-9]{1,3})((?: 0x[0-9a-f]+)*)", message.text)
        if message.kind not in ("signal", "slow", "deep") or not stack:
            return message
        message = message._replace(line=(yield from _line_at(stack[2].split(), build)))
        said = message.stray[-4000:].decode(errors="replace")
        if message.kind != "signal":
            return message
        if "bad_alloc" in said:
            return message._replace(kind="memory")
        return message._replace(text=_cause(int(stack[1]), said))


def _files(submission: Submission, supplied: bool, has_point: bool) -> dict[str, str]:
    """Return all that is compiled. The solution, its helpers and the adapter make one unit."""
    assert submission.judged_by
    words, helpers = submission.judged_by.arguments, submission.helpers
    all_code = "\n".join([submission.code, *helpers.values()])
    headers = f"{_NEEDED} {_USUAL}" if supplied or _BUNDLE.search(all_code) else _NEEDED
    types = [f"Argument{index}" for index in range(len(words))]
    characters = submission.judged_by.characters
    zero, one = map(ord, characters) if characters else (0, 1)
    lines = [
        _CHECKED_VECTORS,
        *(f"#include <{header}>" for header in headers.split()),
        "using namespace std;" if supplied else "",
        "" if has_point else _POINT,
        f'#line 1 "{FILE}"',
        _BUNDLE.sub("", submission.code),
        '#line 1 "adapter"',
        ";",
        *(f'#include "{name}"' for name in helpers if name.endswith(_SOURCES)),
        f"#define KNIGHT_PATH_FUNCTION ::{'::'.join((*submission.owners, submission.function))}",
        f"#define KNIGHT_PATH_ZERO char({zero})",
        f"#define KNIGHT_PATH_ONE char({one})",
        f"#define KNIGHT_PATH_WORDS {', '.join(words)}",
        f"#define KNIGHT_PATH_TYPES {', '.join(f'class {each}' for each in types)}",
        f"#define KNIGHT_PATH_ARGUMENTS {', '.join(types)}",
        *(f"#undef {name}" for name in re.findall(r"#\s*define\s+(\w+)", all_code)),
        (HARNESSES / "adapter.hpp").read_text("utf-8"),
    ]
    files = {
        f"helpers/{name}": f"#pragma once\n#line 1\n{_BUNDLE.sub('', text)}"
        for name, text in helpers.items()
    }
    files["harness.cpp"] = (HARNESSES / "harness.cpp").read_text("utf-8")
    return {**files, "whole.cpp": "\n".join(lines)}


def _compiler() -> str:
    """Judges use GCC. On macOS, g++ is clang, and Homebrew's GCC has its version in its name."""
    homebrew = [f"g++-{version}" for version in range(20, 6, -1) if sys.platform == "darwin"]
    for name in (*homebrew, "g++", "clang++"):
        if found := shutil.which(name):
            return found
    raise CannotRunError(Ending.NOT_RUN, "C++ needs g++ or clang++ on PATH: install one.")


def _compile(files: Mapping[str, str], options: tuple[str, ...], folder: Path) -> Work[Build]:
    compiler = _compiler()
    write_files(files, folder)
    as_judges_do = ("-w", "-fpermissive", "-Wno-narrowing", "-DONLINE_JUDGE", "-iquote", "helpers")
    system = _ON_THIS_SYSTEM.get(sys.platform, ("-pthread",))
    words = (compiler, *options, *as_judges_do, *system, *_LINES, "harness.cpp", "whole.cpp")
    reads = installation_of(compiler)
    command = Command((*words, "-o", _PROGRAM), reads, memory=2 * MEMORY, seconds=COMPILER_SECONDS)
    code, said = yield from run_tool(command, folder)
    if code:
        raise _compile_error(said)
    return Build(Command((str(folder / _PROGRAM),), (folder, *reads)), folder)


def _compile_error(said: str) -> CannotRunError:
    if re.search(r"\boptional: No such file|unrecognized command.line option .-std", said):
        return CannotRunError(Ending.NOT_RUN, "This g++ is too old: C++ needs GCC 7 or newer.")
    error = re.search(r"^(.*?)(?::\d+)+: (?:fatal )?error: (.*)|undefined .*", said, re.M | re.I)
    if not error and re.search("out of memory|memory exhausted|Killed|time limit", said):
        return CannotRunError(Ending.UNREADABLE, "Compiling it takes too much time or memory.")
    if not error or error[1] in ("whole.cpp", "harness.cpp"):
        return CannotRunError(Ending.NOT_RUN, f"The C++ compiler did not work. {said}")
    # An error inside a template is theirs at the last line of theirs that led there.
    lines = re.findall(rf"^(?:In file included from )?{FILE}:(\d+)", said[: error.end()], re.M)
    line, cause = int(lines[-1]) if lines else None, (error[2] or error[0]).strip()
    if cause.startswith("variable-sized object may not be initialized"):
        message = "This compiler is clang, which can't initialize an array of variable size as "
        return CannotRunError(Ending.NOT_RUN, f"{message}GCC does. Install GCC.", line)
    if error[1] == "adapter" and not line:
        message = f"Its types don't fit the problem's arguments and answer: {cause}."
        return CannotRunError(Ending.UNREADABLE, message)
    where = f" (in {error[1].removeprefix('helpers/')})" if error[0].startswith("helpers/") else ""
    return CannotRunError(Ending.UNREADABLE, f"It doesn't compile{where}: {cause}.", line)


def _line_at(addresses: list[str], build: Build) -> Work[int | None]:
    tool = shutil.which("addr2line")
    if not tool or not addresses:
        return None
    command = Command((tool, "-i", "-e", _PROGRAM, *addresses), installation_of(tool), seconds=5)
    _, said = yield from run_tool(command, build.folder)
    found = re.search(rf"\b{FILE}:([1-9]\d*)", said)
    return int(found[1]) if found else None


def _cause(number: int, said: str) -> str:
    if thrown := re.search(r"^It threw .*", said, re.M):
        return thrown[0].rstrip(": \r")
    if checked := re.search(r"Error: (.*?)\. Objects involved", " ".join(said.split())):
        return checked[1][:1].upper() + checked[1][1:]
    if asserted := re.search(r"Assertion (.*? failed|failed: .*?\),)", said):
        return asserted[0].rstrip(",")
    if number in (signal.SIGSEGV, getattr(signal, "SIGBUS", None)):
        return "It used memory that is not its own (a segmentation fault)"
    if number == signal.SIGFPE:
        return "It divided by zero"
    if number in (signal.SIGILL, getattr(signal, "SIGTRAP", None)):
        return "An index is out of range, or a function ended without returning a value"
    return f"It was stopped by signal {number}"
