"""C++, compiled by the `g++` or `clang++` on PATH, with every index checked."""

import re
import shutil
import signal
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.judge.languages import braces
from game.judge.languages.language import COMPILER_SECONDS, HARNESSES, Build, Language
from game.judge.outline import Outline
from game.judge.results import CannotRunError, Ending, Submission
from game.judge.running.calls import Message
from game.judge.running.child import run_tool
from game.judge.running.confine import MEMORY, Command, installation_of
from game.search.work import Work

FILE = "submitted.cpp"
_PROGRAM = "program.exe" if sys.platform == "win32" else "program"
_NEEDED = "iostream type_traits vector"
_USUAL = """algorithm array bitset cassert cfloat chrono climits cmath cstdint cstdio cstdlib
    cstring deque forward_list functional iomanip iterator limits list map memory numeric optional
    queue set sstream stack string tuple unordered_map unordered_set utility"""
_POINT = "struct Point { int x, y; Point() : x(0), y(0) {} Point(int a, int b) : x(a), y(b) {} };"

# Only the library's own checks see a column out of range in a vector<bool>.
_CHECKED = (
    *("-O0", "-D_GLIBCXX_DEBUG", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"),
    *("-fsanitize=bounds,return", "-fsanitize-undefined-trap-on-error"),
)
_QUICK = ("-O2",)
_ON_THIS_SYSTEM = {"win32": ("-static",), "linux": ("-pthread", "-no-pie")}
# A standard, and whether to supply every header: one of those may clash with a name of theirs.
_DIALECTS = (("gnu++17", True), ("gnu++2a", True), ("gnu++2a", False))


class Cpp(Language):
    name = "cpp"
    suffixes = (".cpp", ".cc", ".cxx", ".c++", ".hpp", ".h")
    tags = ("cpp", "c++", "cc", "cxx", "c")
    signs = re.compile(r"\bvector\s*<|#include|\bpublic:|\bstd::|\bpush_back\b|\bauto\b")
    reloads = False

    def outline(self, code: str) -> Outline:
        return braces.outline(code)

    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        errors = []
        has_point = any(piece.name == "Point" for piece in self.outline(submission.code).pieces)
        for standard, supplied in _DIALECTS[: 3 if "#include" in submission.code else 2]:
            source = _source(submission, supplied, has_point)
            try:
                build = yield from _compile(source, (f"-std={standard}", *_CHECKED), folder)
            except CannotRunError as error:
                is_doubtful = error.reply.line or "Point" in error.reply.message
                if error.reply.ending is Ending.NOT_RUN or not is_doubtful:
                    raise
                errors.append(error)
                # A definition under #ifdef, or by typedef, may have been misjudged.
                has_point ^= len(errors) == 1 and "Point" in error.reply.message
            else:
                quicker = partial(_compile, source, (f"-std={standard}", *_QUICK))
                return replace(build, quicker=quicker)
        raise max(errors, key=lambda error: error.reply.line or 0)  # the try that got furthest

    def explain(self, message: Message, printed: bytes, build: Build) -> Work[Message]:
        """Its harness sends a signal's number and the addresses on the stack."""
        stack = re.fullmatch(r"([0-9]{1,3})((?: 0x[0-9a-f]+)*)", message.text)
        if message.kind not in ("signal", "slow", "deep") or not stack:
            return message
        message = replace(message, line=(yield from _line_at(stack[2].split(), build)))
        said = " ".join(printed[-4000:].decode(errors="replace").split())
        if message.kind != "signal":
            return message
        if "bad_alloc" in said:
            return replace(message, kind="memory")
        return replace(message, text=_cause(int(stack[1]), said))


def _source(submission: Submission, supplied: bool, has_point: bool) -> str:
    code = re.sub(r'#\s*include\s*[<"](bits/stdc\+\+|stdafx|pch)\.h[>"]', "", submission.code)
    headers = f"{_NEEDED} {_USUAL}" if supplied or code != submission.code else _NEEDED
    types = [f"Argument{index}" for index in range(submission.arguments)]
    lines = [
        *(f"#include <{header}>" for header in headers.split()),
        "using namespace std;" if supplied else "",
        "" if has_point else _POINT,
        f'#line 1 "{FILE}"',
        code,
        '#line 1 "adapter"',
        ";",
        f"#define KNIGHT_PATH_FUNCTION ::{'::'.join((*submission.owners, submission.function))}",
        f"#define KNIGHT_PATH_TYPES {', '.join(f'class {each}' for each in types)}",
        f"#define KNIGHT_PATH_ARGUMENTS {', '.join(types)}",
        *(f"#undef {name}" for name in re.findall(r"#\s*define\s+(\w+)", code)),
        (HARNESSES / "adapter.hpp").read_text("utf-8"),
    ]
    return "\n".join(lines)


def _compile(source: str, options: tuple[str, ...], folder: Path) -> Work[Build]:
    compiler = shutil.which("g++") or shutil.which("clang++")
    if not compiler:
        raise CannotRunError(Ending.NOT_RUN, "C++ needs g++ or clang++ on PATH: install one.")
    (folder / "whole.cpp").write_text(source, encoding="utf-8")
    shutil.copyfile(HARNESSES / "harness.cpp", folder / "harness.cpp")
    lenient = ("-w", "-fpermissive", "-Wno-narrowing")
    system = _ON_THIS_SYSTEM.get(sys.platform, ("-pthread",))
    words = (compiler, *options, *lenient, *system, "-g1", "whole.cpp", "harness.cpp")
    reads = installation_of(compiler)
    command = Command((*words, "-o", _PROGRAM), reads, memory=2 * MEMORY, seconds=COMPILER_SECONDS)
    code, said = yield from run_tool(command, folder)
    if code:
        raise _compile_error(said)
    return Build(Command((str(folder / _PROGRAM),), (folder, *reads)), folder)


def _compile_error(said: str) -> CannotRunError:
    error = re.search(r"^(.*?)(?::\d+)+: (?:fatal )?error: (.*)|undefined .*", said, re.M | re.I)
    if not error and re.search("out of memory|memory exhausted|Killed|time limit", said):
        return CannotRunError(Ending.UNREADABLE, "Compiling it takes too much time or memory.")
    if not error or error[1] in ("whole.cpp", "harness.cpp"):
        return CannotRunError(Ending.NOT_RUN, f"The C++ compiler did not work. {said}")
    # An error inside a template is theirs at the last line of theirs that led there.
    lines = re.findall(rf"^{FILE}:(\d+)", said[: error.end()], re.M)
    message = f"It doesn't compile: {(error[2] or error[0]).strip()}."
    return CannotRunError(Ending.UNREADABLE, message, int(lines[-1]) if lines else None)


def _line_at(addresses: list[str], build: Build) -> Work[int | None]:
    tool = shutil.which("addr2line")
    if not tool or not addresses:
        return None
    command = Command((tool, "-i", "-e", _PROGRAM, *addresses), installation_of(tool), seconds=5)
    _, said = yield from run_tool(command, build.folder)
    found = re.search(rf"\b{FILE}:([1-9]\d*)", said)
    return int(found[1]) if found else None


def _cause(number: int, said: str) -> str:
    if checked := re.search(r"Error: (.*?)\. Objects involved", said):
        return checked[1][:1].upper() + checked[1][1:]
    if thrown := re.search(r"after throwing an instance of '(.*?)'(?: what\(\): (.*))?", said):
        return f"It threw {thrown[1]}: {thrown[2] or ''}".rstrip(": ")
    if asserted := re.search(r"Assertion .*? failed", said):
        return asserted[0]
    if number == signal.SIGSEGV:
        return "It used memory that is not its own (a segmentation fault)"
    if number == signal.SIGFPE:
        return "It divided by zero"
    if number in (signal.SIGILL, getattr(signal, "SIGTRAP", None)):
        return "An index is out of range, or a function ended without returning a value"
    return f"It was stopped by signal {number}"
