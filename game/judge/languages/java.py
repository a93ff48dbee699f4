"""Compiles Java with the `javac` on PATH."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from game.judge.languages.braces import Braces, masked, statements
from game.judge.languages.language import COMPILER_SECONDS, HARNESSES, Build, write_files
from game.judge.languages.outline import blanked
from game.judge.results import CannotRunError, Ending, Submission
from game.judge.running.child import run_tool
from game.judge.running.confine import Command, installation_of
from game.search.work import Work

FILE = "Submitted.java"
_PACKAGE = "submitted"
_PACKAGES = "java.util java.util.function java.util.stream java.util.concurrent java.math java.io"
# `import module java.base;` becomes these, which an older JDK understands too.
_BASE_MODULE = "java.util.concurrent.atomic java.util.regex java.text java.time java.nio.file"
_MACHINE = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx256m")

# These get files of their own, so that an import or a nested class of the same name wins.
_SUPPLIED = {
    "Point": "class Point { int x, y; Point() {} Point(int a, int b) { x = a; y = b; } }",
    "Pair": """class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
        Pair(K key, V value) { super(key, value); } }""",
}


class Java(Braces):
    name = "java"
    suffixes = (".java",)
    tags = ("java",)
    signs = re.compile(r"\bboolean\b|\bpublic \w|\bimport java|\.length\b[^(]|\bnew \w+[<[]")

    def helper_names(self, code: str, folder: PurePosixPath) -> Iterator[PurePosixPath]:
        plain = masked(code)
        own = re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", plain)
        packages = re.findall(r"\bimport\s+(?:static\s+)?((?:[a-z]\w*\.)+)", plain)
        folders = [folder, *(PurePosixPath(*each.split(".")) for each in packages)]
        for name in sorted(set(re.findall(r"\b[A-Z]\w*", plain)) - set(own)):
            yield from (each / f"{name}.java" for each in folders if each.parts[:1] != ("java",))

    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        try:
            return (yield from self._build(submission, {}, folder))
        except CannotRunError as error:
            # A Queue.java or a Point.java beside it may belong to another exercise.
            if not submission.helpers or error.reply.ending is Ending.NOT_RUN:
                raise
        helpers = {PurePosixPath(name).name: text for name, text in submission.helpers.items()}
        return (yield from self._build(submission, helpers, folder))

    def _build(self, submission: Submission, helpers: dict[str, str], folder: Path) -> Work[Build]:
        assert submission.judged_by
        javac = shutil.which("javac")
        javac = javac and str(Path(javac).resolve())  # A link may lead outside the sandbox.
        java = javac and (shutil.which("java", path=Path(javac).parent) or shutil.which("java"))
        if not javac or not java:
            raise CannotRunError(Ending.NOT_RUN, "Java needs javac on PATH: install a JDK.")
        code = submission.code
        sources = {name: _in_our_package(text, helpers) for name, text in helpers.items()}
        sources[FILE] = _in_our_package(code, helpers, is_bare=not submission.owners)
        defined = {
            piece.name for text in (code, *helpers.values()) for piece in self.outline(text).pieces
        }
        for name in _SUPPLIED.keys() - defined:
            sources[f"{name}.java"] = _in_our_package(_SUPPLIED[name], {})
        sources["knightpath/Harness.java"] = (HARNESSES / "Harness.java").read_text("utf-8")
        write_files(sources, folder)
        reads = (*installation_of(javac), *installation_of(java))
        options = [f"-J{option}" for option in (*_MACHINE, "-Duser.language=en")]
        words = (javac, *options, "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", ".")
        compiler = Command((*words, *sources), reads, memory=None, seconds=COMPILER_SECONDS)
        status, said = yield from run_tool(compiler, folder)
        if status:
            raise _compile_error(said, submission)
        owner = f"{_PACKAGE}.{'$'.join(submission.owners) or 'Pasted'}"
        job = (str(folder), owner, submission.function, *submission.judged_by.arguments)
        words = (java, *_MACHINE, "-XX:-OmitStackTraceInFastThrow", "-cp", str(folder))
        if characters := submission.judged_by.characters:
            words += (f"-Dopen={ord(characters[0])}", f"-Dbarrier={ord(characters[1])}")
        return Build(
            Command((*words, "knightpath.Harness", *job), (folder, *reads), memory=None), folder
        )


def _in_our_package(code: str, helpers: dict[str, str], is_bare: bool = False) -> str:
    """Return the source with its line numbers kept. Methods with no class get one."""
    plain, imports, spans = masked(code), [], []
    packages = _PACKAGES.split()
    for start, _, end in statements(plain, 0, len(plain)):
        statement = " ".join(plain[start:end].split())
        if re.match(r"(package|import) ", statement):
            spans.append((start, end))
            if re.match(r"import (static )?java\.", statement):
                imports.append(statement)
            elif statement.startswith("import module "):
                packages += _BASE_MODULE.split()
            elif (own := re.search(r"\b([A-Z]\w*)\..*", statement)) and f"{own[1]}.java" in helpers:
                imports.append(f"import {'static ' * (' static ' in statement)}{_PACKAGE}.{own[0]}")
        elif public := re.search(r"\bpublic\b", plain[start:end].split("{")[0]):
            spans.append((start + public.start(), start + public.end()))  # It would name a file.
    code = blanked(code, spans)
    imports += [f"import {package}.*;" for package in packages]
    if "import java.awt.*;" in imports:
        imports += ["import java.awt.Point;", "import java.util.List;"]
    body = f"class Pasted {{ {code}\n}}" if is_bare else code
    return f"package {_PACKAGE}; {' '.join(imports)} {body}"


def _compile_error(said: str, submission: Submission) -> CannotRunError:
    error = re.search(r"^(\w+\.java):(\d+): error: (.*?)\r?$", said, re.M)
    if not error:
        return CannotRunError(Ending.NOT_RUN, f"javac did not work; is a JDK installed? {said}")
    symbol = re.compile(r"(?:.*\n){3} +symbol: +(.*)").match(said, error.end())
    detail = f": {symbol[1].strip()}" if symbol else ""
    if error[1] != FILE:
        message = f"Line {error[2]} of {error[1]} doesn't compile: {error[3]}{detail}."
        return CannotRunError(Ending.UNREADABLE, message)
    line = min(int(error[2]), submission.text.rstrip().count("\n") + 1)
    return CannotRunError(Ending.UNREADABLE, f"It doesn't compile: {error[3]}{detail}.", line)
