"""Compiles C++ with the `g++` or `clang++` on PATH, so that every index is checked.

The harness is our own C++ program, and the adapter is its part that calls the solution. Helpers are
the other files that a solution includes. As online judges do, we supply the usual headers, and a
`Point` class unless the code has one. A dialect is a C++ standard, with or without those headers.
"""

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
from game.judge.results import CannotRunError, Ending, Reply, Submission
from game.judge.running.calls import Message
from game.judge.running.child import run_tool
from game.judge.running.confine import MEMORY_BYTES, Command, installation_of
from game.search.work import Work

SOLUTION_FILE = "submitted.cpp"
_PROGRAM = "program.exe" if sys.platform == "win32" else "program"
_HARNESS_HEADERS = "cstdio iostream optional type_traits"
_USUAL_HEADERS = """
    algorithm array bitset cassert cfloat chrono climits cmath cstdint cstdio cstdlib
    cstring deque forward_list functional iomanip iterator limits list map memory numeric optional
    queue set sstream stack string tuple unordered_map unordered_set utility"""
_POINT = "struct Point { int x, y; Point() : x(0), y(0) {} Point(int a, int b) : x(a), y(b) {} };"
_ALL_IN_ONE_INCLUDE = re.compile(r'#\s*include\s*[<"](bits/stdc\+\+|stdafx|pch)\.h[>"]')
_STANDARDS = ("gnu++17", "gnu++2a")
_HEADER_SUFFIXES = (".h", ".hpp", ".hh")
_SOURCE_SUFFIXES = (".cpp", ".cc")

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
_LINE_NUMBER_OPTIONS = ("-gdwarf-4", "-g1")  # addr2line misreads the newer tables of clang
_ON_THIS_SYSTEM = {"win32": ("-static",), "linux": ("-pthread", "-no-pie")}
_COMPILE_ERROR = re.compile(
    r"^(?P<file>.*?)(?::\d+)+: (?:fatal )?error: (?P<cause>.*)|undefined .*", re.M | re.I
)
_LINE_IN_SOLUTION = re.compile(rf"^(?:In file included from )?{SOLUTION_FILE}:(\d+)", re.M)
# Windows has no SIGBUS and no SIGTRAP.
_BAD_MEMORY_SIGNALS = (signal.SIGSEGV, getattr(signal, "SIGBUS", None))
_FAILED_CHECK_SIGNALS = (signal.SIGILL, getattr(signal, "SIGTRAP", None))
_WRONG_TYPES = (
    "The types of your function's arguments or result don't match what the problem needs. "
    "The grid must be a vector of vectors or a vector of strings. "
    "Your function must return one number or one path, and not a pair or a tuple."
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
            if header.suffix in _HEADER_SUFFIXES:
                yield from (header, *map(header.with_suffix, _SOURCE_SUFFIXES))
            elif header.suffix in _SOURCE_SUFFIXES:
                yield header

    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        """Compile the solution in the first dialect that accepts it.

        If none does, raise the CannotRunError of the dialect that got to the latest line.
        """
        defined = self.names_defined_in(submission.code, *submission.helpers.values())
        first_guess = "Point" in defined  # whether the code has its own Point class
        defines_point = first_guess
        errors: list[CannotRunError] = []
        for dialect in _dialects_for(submission):
            files = _files(submission, dialect, defines_point)
            try:
                return (yield from _checked_build(files, dialect, folder))
            except CannotRunError as error:
                if not _may_depend_on_dialect(error.reply):
                    raise
                errors.append(error)
            # An #ifdef or a typedef can make that guess wrong. If the first dialect's error was
            # about Point, all the later dialects assume the opposite.
            if "Point" in errors[0].reply.message:
                defines_point = not first_guess
        raise max(errors, key=lambda error: error.reply.line or 0)

    def key_compared_by_identity(self, code: str) -> str | None:
        declaration = r"(?:set<\s*(\w+\s*\*)|map<\s*(\w+\s*\*)\s*,\s*\w+)\s*>\s*(\w+)\s*[;{]"
        for in_set, in_map, name in re.findall(declaration, masked(code)):
            if re.search(rf"\b{name}\.(count|find|contains)\(", code):
                return str(in_set or in_map)
        return None

    def explain(self, message: Message, build: Build) -> Work[Message]:
        """Return the harness's last message with the line where the code stopped, and the cause.

        If the code crashed, was too slow or recursed too deep, the harness sends only a signal
        number and stack addresses, such as "11 0x4011a6 0x401290".
        """
        found = re.fullmatch(r"(?P<signal>[0-9]{1,3})(?P<stack>( 0x[0-9a-f]+)*)", message.text)
        if message.kind not in ("signal", "slow", "deep") or not found:
            return message
        line = yield from _line_at(found["stack"].split(), build)
        message = message._replace(line=line)
        if message.kind != "signal":  # it did not crash, so there is no other cause to find
            return message
        last_printed = message.printed[-4000:].decode(errors="replace")
        if "bad_alloc" in last_printed:  # C++ prints this when it runs out of memory
            return message._replace(kind="memory")
        return message._replace(text=_cause(int(found["signal"]), last_printed))


def _dialects_for(submission: Submission) -> Iterator[_Dialect]:
    for standard in _STANDARDS:
        yield _Dialect(standard, supplies_headers=True)
    if "#include" in submission.code:  # then it may need none of our headers
        yield _Dialect(_STANDARDS[-1], supplies_headers=False)


def _may_depend_on_dialect(error: Reply) -> bool:
    is_in_solution = bool(error.line) or "Point" in error.message
    return is_in_solution and error.ending is not Ending.NOT_RUN


def _files(submission: Submission, dialect: _Dialect, defines_point: bool) -> dict[str, str]:
    """Return the text of every file to compile, by its name."""
    whole = [
        *_before_the_solution(submission, dialect, defines_point),
        f'#line 1 "{SOLUTION_FILE}"',  # so that errors have the user's own line numbers
        _ALL_IN_ONE_INCLUDE.sub("", submission.code),  # such as <bits/stdc++.h>, which only GCC has
        '#line 1 "adapter"',
        ";",  # in case the solution's last class lacks one
        *(f'#include "{name}"' for name in submission.helpers if name.endswith(_SOURCE_SUFFIXES)),
        *_adapter(submission),
    ]
    files = {
        "whole.cpp": "\n".join(whole),
        "harness.cpp": (HARNESSES / "harness.cpp").read_text("utf-8"),
    }
    for name, text in submission.helpers.items():
        files[f"helpers/{name}"] = f"#pragma once\n#line 1\n{_ALL_IN_ONE_INCLUDE.sub('', text)}"
    return files


def _before_the_solution(
    submission: Submission, dialect: _Dialect, defines_point: bool
) -> Iterator[str]:
    """Yield the lines of C++ that go above the solution: headers, and `Point` if it is needed."""
    yield _CHECKED_VECTORS  # adds index checks where the library has none
    headers = _HARNESS_HEADERS.split()
    # An include such as <bits/stdc++.h> is removed, and the usual headers take its place.
    if dialect.supplies_headers or _ALL_IN_ONE_INCLUDE.search(submission.all_code):
        headers += _USUAL_HEADERS.split()
    for header in headers:
        yield f"#include <{header}>"
    if dialect.supplies_headers:
        yield "using namespace std;"
    if not defines_point:
        yield _POINT


def _adapter(submission: Submission) -> Iterator[str]:
    """Yield the adapter's C++, after the macros that tell it how to call this solution."""
    problem = submission.problem
    assert problem
    # The grid arrives as 0s and 1s. These are the character codes that stand for them.
    zero, one = map(ord, problem.characters) if problem.characters else (0, 1)
    full_name = "::".join((*submission.enclosing_classes, submission.function_name))
    yield f"#define KNIGHT_PATH_FUNCTION ::{full_name}"  # ::Solution::solve
    yield f"#define KNIGHT_PATH_ZERO char({zero})"
    yield f"#define KNIGHT_PATH_ONE char({one})"
    # We don't know the function's parameter types, so the adapter lets the compiler deduce them:
    #     template <class Argument0, class Argument1> call(Answer (*function)(Argument0, Argument1))
    type_names = [f"Argument{index}" for index in range(len(problem.arguments))]
    template_parameters = [f"class {name}" for name in type_names]
    yield f"#define KNIGHT_PATH_TYPES {', '.join(template_parameters)}"  # goes in the <...>
    yield f"#define KNIGHT_PATH_ARGUMENTS {', '.join(type_names)}"  # goes in the (...)
    yield f"#define KNIGHT_PATH_WORDS {', '.join(problem.arguments)}"  # what to pass: grid, ...
    for name in re.findall(r"#\s*define\s+(\w+)", submission.all_code):
        yield f"#undef {name}"  # the user's macros must not change our code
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


def _checked_build(files: Mapping[str, str], dialect: _Dialect, folder: Path) -> Work[Build]:
    """Compile with index checks, and say how to make the other two builds if they are needed."""
    standard = f"-std={dialect.standard}"
    build = yield from _compile(files, (standard, *_CHECKED), folder)
    quicker = partial(_compile, files, (standard, *_QUICK))
    zeroed = partial(_compile, files, (standard, *_ZEROED))
    return replace(build, quicker=quicker, zeroed=zeroed)


def _compile(files: Mapping[str, str], options: tuple[str, ...], folder: Path) -> Work[Build]:
    """Compile the harness, and whole.cpp with the solution in it. Raises CannotRunError."""
    compiler = _compiler()
    write_files(files, folder)
    options += ("-w", "-fpermissive", "-Wno-narrowing", "-DONLINE_JUDGE")  # as online judges do
    options += ("-iquote", "helpers")  # where #include "..." looks
    options += _ON_THIS_SYSTEM.get(sys.platform, ("-pthread",))
    options += _LINE_NUMBER_OPTIONS
    command_line = (compiler, *options, "harness.cpp", "whole.cpp", "-o", _PROGRAM)
    reads = installation_of(compiler)  # what the sandbox lets it see
    command = Command(command_line, reads, memory=2 * MEMORY_BYTES, seconds=COMPILER_SECONDS)
    exit_code, output = yield from run_tool(command, folder)
    if exit_code:
        raise _compile_error(output)
    program = str(folder / _PROGRAM)
    return Build(Command((program,), reads=(folder, *reads)), folder)


def _compile_error(output: str) -> CannotRunError:
    """Turn the compiler's output into an exception with a message for the user.

    It is marked UNREADABLE if the code is at fault, and NOT_RUN if this machine is.
    """
    if re.search(r"\boptional: No such file|unrecognized command.line option .-std", output):
        message = "This g++ is too old. To check C++, you need GCC 7 or newer."
        return CannotRunError(Ending.NOT_RUN, message)
    error = _COMPILE_ERROR.search(output)
    if error and error["file"] not in ("whole.cpp", "harness.cpp"):  # those two are our own
        return _error_in_solution(error, output)
    if not error and re.search("out of memory|memory exhausted|Killed|time limit", output):
        message = "Your code takes too much time or memory to compile."
        return CannotRunError(Ending.UNREADABLE, message)
    return CannotRunError(Ending.NOT_RUN, f"The C++ compiler did not work. {output}")


def _error_in_solution(error: re.Match[str], output: str) -> CannotRunError:
    """Return an exception that explains the first `error` in the compiler's output.

    That is a match for `file:3:5: error: cause`, or for a linker's `undefined reference to f`.
    """
    file = error["file"] or ""
    cause = (error["cause"] or error[0]).strip()
    # The error may be inside a library template. Blame the user's last line that led there.
    lines = _LINE_IN_SOLUTION.findall(output[: error.end()])
    line = int(lines[-1]) if lines else None
    if cause.startswith("variable-sized object may not be initialized"):
        message = (
            "This code declares an array with a variable as its size, and gives the array "
            "initial values in the same line. "
            "The compiler clang does not allow that, but GCC does. Install GCC."
        )
        return CannotRunError(Ending.NOT_RUN, message, line)
    if file == "adapter" and not line:  # our call of the function doesn't compile
        return CannotRunError(Ending.UNREADABLE, f"{_WRONG_TYPES} ({cause})")
    where = f" (in {file.removeprefix('helpers/')})" if file.startswith("helpers/") else ""
    return CannotRunError(Ending.UNREADABLE, f"Your code doesn't compile{where}: {cause}.", line)


def _line_at(addresses: list[str], build: Build) -> Work[int | None]:
    tool = shutil.which("addr2line")
    if not tool or not addresses:
        return None
    command = Command((tool, "-i", "-e", _PROGRAM, *addresses), installation_of(tool), seconds=5)
    _, output = yield from run_tool(command, build.folder)
    found = re.search(rf"\b{SOLUTION_FILE}:([1-9]\d*)", output)
    return int(found[1]) if found else None


def _cause(signal_number: int, output: str) -> str:
    """Return why the code crashed, from what it printed or else from the signal that ended it."""
    if thrown := re.search("^Your code threw .*", output, re.M):
        return thrown[0].rstrip(": \r")
    # GCC's library prints "Error: attempt to access an empty container. Objects involved in ...".
    if failed_check := re.search(r"Error: (.*?)\. Objects involved", " ".join(output.split())):
        reason = failed_check[1]
        return reason[:1].upper() + reason[1:]
    # `assert` prints "Assertion `n > 0' failed", or on macOS "Assertion failed: (n > 0), ...".
    if asserted := re.search(r"Assertion (.*? failed|failed: .*?\),)", output):
        return asserted[0].rstrip(",")
    if signal_number in _BAD_MEMORY_SIGNALS:
        return "Your code used memory that it does not own (a segmentation fault)"
    if signal_number == signal.SIGFPE:
        return "Your code divided by zero"
    if signal_number in _FAILED_CHECK_SIGNALS:
        return "An index is out of range, or a function ended without returning a value"
    return f"Your code was stopped by signal {signal_number}"
