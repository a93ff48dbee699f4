"""Java, compiled by the `javac` on PATH."""

import re
import shutil
from pathlib import Path

from game.judge.languages import braces
from game.judge.languages.language import COMPILER_SECONDS, HARNESSES, Build, Language
from game.judge.outline import Outline, blanked
from game.judge.results import CannotRunError, Ending, Submission
from game.judge.running.child import run_tool
from game.judge.running.confine import Command, installation_of
from game.search.work import Work

FILE = "Submitted.java"
_PACKAGES = "java.util java.util.function java.util.stream java.util.concurrent java.math java.io"
_MACHINE = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx256m")

# In files of their own, so that an import or a nested class of the same name wins.
_SUPPLIED = {
    "Point": "class Point { int x, y; Point() {} Point(int a, int b) { x = a; y = b; } }",
    "Pair": """class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
        Pair(K key, V value) { super(key, value); } }""",
}


class Java(Language):
    name = "java"
    suffixes = (".java",)
    tags = ("java",)
    signs = re.compile(r"\bboolean\b|\bpublic \w|\bimport java|\.length\b[^(]|\bnew \w+[<[]")

    def outline(self, code: str) -> Outline:
        return braces.outline(code)

    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        javac = shutil.which("javac")
        java = javac and (shutil.which("java", path=Path(javac).resolve().parent))
        java = java or shutil.which("java")
        if not javac or not java:
            raise CannotRunError(Ending.NOT_RUN, "Java needs javac on PATH: install a JDK.")
        source, owner = _as_one_file(submission)
        sources = {FILE: source, "Harness.java": (HARNESSES / "Harness.java").read_text("utf-8")}
        defined = {piece.name for piece in braces.outline(source).pieces}
        sources |= {f"{name}.java": code for name, code in _SUPPLIED.items() if name not in defined}
        for name, text in sources.items():
            (folder / name).write_text(text, encoding="utf-8")
        reads = (*installation_of(javac), *installation_of(java))
        options = [f"-J{option}" for option in (*_MACHINE, "-Duser.language=en")]
        words = (javac, *options, "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", ".")
        compiler = Command((*words, *sources), reads, memory=None, seconds=COMPILER_SECONDS)
        code, said = yield from run_tool(compiler, folder)
        if code:
            raise _compile_error(said, submission)
        job = (str(folder), owner, submission.function, str(submission.arguments))
        words = (java, *_MACHINE, "-XX:-OmitStackTraceInFastThrow", "-cp", str(folder))
        return Build(
            Command((*words, "knightpath.Harness", *job), (folder, *reads), memory=None), folder
        )


def _as_one_file(submission: Submission) -> tuple[str, str]:
    """The source, with the same line numbers, and the class to load."""
    plain, imports, spans = braces.masked(submission.code), [], []
    for start, _, end in braces.statements(plain, 0, len(plain)):
        statement = " ".join(plain[start:end].split())
        if re.match(r"(package|import) ", statement):
            spans.append((start, end))
            if re.match(r"import (static )?java\.", statement):
                imports.append(statement)
        elif public := re.search(r"\bpublic\b", plain[start:end].split("{")[0]):
            spans.append((start + public.start(), start + public.end()))  # or it names the file
    code = blanked(submission.code, spans)
    imports += [f"import {package}.*;" for package in _PACKAGES.split()]
    if "import java.awt.*;" in imports:
        imports += ["import java.awt.Point;", "import java.util.List;"]
    if submission.owners:
        return f"{' '.join(imports)} {code}", "$".join(submission.owners)
    return f"{' '.join(imports)} class Pasted {{ {code}\n}}", "Pasted"


def _compile_error(said: str, submission: Submission) -> CannotRunError:
    error = re.search(rf"^{FILE}:(\d+): error: (.*?)\r?$", said, re.M)
    if not error:
        return CannotRunError(Ending.NOT_RUN, f"javac did not work; is a JDK installed? {said}")
    symbol = re.compile(r"(?:.*\n){3} +symbol: +(.*)").match(said, error.end())
    detail = f": {symbol[1].strip()}" if symbol else ""
    line = min(int(error[1]), submission.text.rstrip().count("\n") + 1)
    return CannotRunError(Ending.UNREADABLE, f"It doesn't compile: {error[2]}{detail}.", line)
