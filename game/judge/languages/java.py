"""Compiles Java with the `javac` on PATH. Every file is moved into one package of ours.

Helpers are the other files that a solution uses. Masked code has spaces in place of its comments
and strings. The harness is our own Java program, which calls the solution.
"""

import posixpath
import re
import shutil
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from game.judge.languages.braces import Braces, masked, statement_spans
from game.judge.languages.language import COMPILER_SECONDS, HARNESSES, Build, write_files
from game.judge.languages.outline import blanked
from game.judge.results import CannotRunError, Ending, Submission
from game.judge.running.child import run_tool
from game.judge.running.confine import Command, installation_of
from game.search.work import Work

SOLUTION_FILE = "Submitted.java"
_PACKAGE = "submitted"
# Judges import these. They also stand in for `import module java.base;`, which needs a new JDK.
_USUAL_PACKAGES = """
    java.util java.util.function java.util.stream java.util.concurrent java.math java.io
    java.util.concurrent.atomic java.util.regex java.text java.time java.nio.file"""
_JVM_OPTIONS = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx256m")
_SOURCE_ROOTS = ("src", "java")
# The `course.tools.` of course.tools.Rule or of course.tools.*
_QUALIFIER = re.compile(r"(?<![\w.])(?!javax?\.)((?:[a-z]\w*\.)+)(?=(?P<class>[A-Z]\w*|\*))")
_IMPORT = re.compile(r"\bimport\s+(?P<static>static\s+)?(?P<name>[\w.*]+)\s*;")
# The key's type, the name and the value of `Set<int[]> seen = new HashSet<>();`
_COLLECTION = re.compile(r"(?:Set|Map|List)<\s*([\w\[\]]+)[^;=()]*>\s*(\w+)([^;]*)")

# Each gets a file of its own, so that an import or a nested class of the same name wins.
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
    has_packages = True

    def helper_names(self, code: str, folder: PurePosixPath) -> Iterator[PurePosixPath]:
        """Yield every path at which a class that the code uses may have its file.

        The code is in `folder`. Most of these paths won't exist, and the caller skips those.
        """
        masked_code = masked(code)
        folders = dict.fromkeys([folder, *_package_folders(masked_code, folder)])  # no repeats
        own_classes = re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", masked_code)
        capitalised_names = re.findall(r"\b[A-Z]\w*", masked_code)  # any may be a class
        for name in sorted(set(capitalised_names) - set(own_classes)):
            for each in folders:
                yield each / f"{name}.java"

    def project_folder(self, code: str, file: Path) -> Path:
        """Return the top folder of its package: a file in a/b may use the package a.c."""
        package = _package_of(masked(code))
        folder = file.absolute().parent
        if not package or folder.parts[-len(package) :] != package:
            return folder
        top_package = file.absolute().parents[len(package) - 1]
        return top_package.parent if top_package.parent.name in _SOURCE_ROOTS else top_package

    def key_compared_by_identity(self, code: str) -> str | None:
        masked_code = masked(code)
        classes = []
        if not re.search(r"\bboolean equals\(|\bjava\.awt\b|\brecord\b", masked_code):
            classes = ["Point", *re.findall(r"\bclass\s+(\w+)", masked_code)]
        for key, name, value in _COLLECTION.findall(masked_code):
            look_up = rf"\b{name}\.contains|\bif\b[^;{{)]*\b{name}\.add"
            is_looked_up = re.search(look_up, masked_code)
            if is_looked_up and (key.endswith("]") or key in classes) and "Tree" not in value:
                return str(key)
        return None

    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        """Compile it alone first, since a Queue.java beside it may be another exercise's."""
        try:
            return (yield from self._build(submission, {}, folder))
        except CannotRunError as error:
            if not submission.helpers or error.reply.ending is Ending.NOT_RUN:
                raise
        helpers = {PurePosixPath(name).name: text for name, text in submission.helpers.items()}
        return (yield from self._build(submission, helpers, folder))

    def _build(self, submission: Submission, helpers: dict[str, str], folder: Path) -> Work[Build]:
        """Compile the solution with these helpers, or raise CannotRunError."""
        javac, java = _tools()
        reads = (*installation_of(javac), *installation_of(java))  # what the sandbox lets it see
        sources = self._sources(submission, helpers)
        write_files(sources, folder)
        # -J passes an option to javac's own JVM. We read its errors, so they must be in English.
        options = [f"-J{option}" for option in (*_JVM_OPTIONS, "-Duser.language=en")]
        options += ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", "."]
        # The JVM limits its own memory, so the sandbox sets no limit.
        compiler = Command(
            (javac, *options, *sources), reads, memory=None, seconds=COMPILER_SECONDS
        )
        exit_code, output = yield from run_tool(compiler, folder)
        if exit_code:
            raise _compile_error(output, submission)
        command_line = (java, *_arguments_for_java(submission, folder))
        return Build(Command(command_line, (folder, *reads), memory=None), folder)

    def _sources(self, submission: Submission, helpers: dict[str, str]) -> dict[str, str]:
        """Return all that is compiled, by the name of its file."""
        defined = self.names_defined_in(submission.code, *helpers.values())
        sources = {name: _in_our_package(text, defined) for name, text in helpers.items()}
        needs_class = not submission.enclosing_classes
        sources[SOLUTION_FILE] = _in_our_package(submission.code, defined, needs_class)
        for name in _SUPPLIED.keys() - defined:
            sources[f"{name}.java"] = _in_our_package(_SUPPLIED[name], set())
        sources["knightpath/Harness.java"] = (HARNESSES / "Harness.java").read_text("utf-8")
        return sources


def _tools() -> tuple[str, str]:
    """Return javac, and the java that belongs with it."""
    if found := shutil.which("javac"):
        javac = Path(found).resolve()  # a link may lead outside the sandbox
        if java := shutil.which("java", path=javac.parent) or shutil.which("java"):
            return str(javac), java
    raise CannotRunError(
        Ending.NOT_RUN, "To check Java, install a JDK, and put javac on your PATH."
    )


def _arguments_for_java(submission: Submission, folder: Path) -> list[str]:
    problem = submission.problem
    assert problem
    options = [*_JVM_OPTIONS, "-XX:-OmitStackTraceInFastThrow", "-cp", str(folder)]
    if problem.characters:
        is_open, barrier = map(ord, problem.characters)
        options += [f"-Dopen={is_open}", f"-Dbarrier={barrier}"]
    owner = f"{_PACKAGE}.{'$'.join(submission.enclosing_classes) or 'Pasted'}"
    job = [str(folder), owner, submission.function_name, *problem.arguments]
    return [*options, "knightpath.Harness", *job]


def _package_of(masked_code: str) -> tuple[str, ...]:
    found = re.search(r"\bpackage\s+([\w.]+)\s*;", masked_code)
    return tuple(found[1].split(".")) if found else ()


def _package_folders(masked_code: str, folder: PurePosixPath) -> Iterator[PurePosixPath]:
    """Yield where each package that the code names may be, seen from `folder` and from the top."""
    own_package = posixpath.join("/", *_package_of(masked_code))
    for names in sorted(_possible_packages(masked_code)):
        package = posixpath.join("/", *names)
        from_own_package = posixpath.relpath(package, own_package)
        yield PurePosixPath(posixpath.normpath(folder / from_own_package))
        yield PurePosixPath(package).relative_to("/")


def _possible_packages(masked_code: str) -> set[tuple[str, ...]]:
    """Return each package that the code may refer to, as its list of folders."""
    packages = {tuple(found[1].split(".")[:-1]) for found in _QUALIFIER.finditer(masked_code)}
    for found in _IMPORT.finditer(masked_code):
        # In `import a.b.c.d;`, any of a, a.b and a.b.c may be the package.
        names = tuple(found["name"].split("."))
        packages |= {names[:length] for length in range(1, len(names))}
    return {names for names in packages if names[0] not in ("java", "javax")}


def _in_our_package(code: str, classes: set[str | None], needs_class: bool = False) -> str:
    """Rewrite a source file so that it is in our package, keeping its line numbers.

    `classes` are all the classes compiled with it. With `needs_class`, the code is bare methods.
    """
    masked_code = masked(code)
    imports = []  # these go on the first line, in place of the file's own
    dropped = []  # the (start, end) of each part that is replaced by spaces
    for start, _, end in statement_spans(masked_code, 0, len(masked_code)):
        statement = " ".join(masked_code[start:end].split())
        heading = masked_code[start:end].split("{")[0]  # such as `public class Solution`
        if statement.startswith(("package ", "import ")):
            dropped.append((start, end))
            imports += _imports_for(statement, classes)  # what replaces it, if anything
        elif public := re.search(r"\bpublic\b", heading):
            # A public class must be in a file of the same name, so remove the word public.
            dropped.append((start + public.start(), start + public.end()))
    for qualifier in _QUALIFIER.finditer(masked_code):  # course.tools.Rule becomes Rule
        if qualifier["class"] in classes:
            dropped.append(qualifier.span())
    body = blanked(code, dropped)
    if needs_class:  # Java allows no method outside a class
        body = f"class Pasted {{ {body}\n}}"
    return f"package {_PACKAGE}; {' '.join(_with_usual_imports(imports))} {body}"


def _with_usual_imports(own_imports: list[str]) -> list[str]:
    """Add the packages that online judges import for the user."""
    imports = own_imports + [f"import {package}.*;" for package in _USUAL_PACKAGES.split()]
    if "import java.awt.*;" in own_imports:  # then Point and List would each have two meanings
        imports += ["import java.awt.Point;", "import java.util.List;"]
    return imports


def _imports_for(statement: str, classes: set[str | None]) -> list[str]:
    """Return what takes the place of one of its own imports."""
    if re.match(r"import (static )?java\.", statement):
        return [statement]
    if found := _IMPORT.match(statement):
        names = found["name"].split(".")
        for start, name in enumerate(names[:-1]):
            if name in classes:  # it imports a member of that class
                return [f"import {found['static'] or ''}{_PACKAGE}.{'.'.join(names[start:])};"]
    return []


def _compile_error(output: str, submission: Submission) -> CannotRunError:
    """Turn the first error in javac's output into an exception with a message for the user."""
    error = re.search(r"^(\w+\.java):(\d+): error: (.*?)\r?$", output, re.M)
    if not error:
        return CannotRunError(
            Ending.NOT_RUN, f"javac did not work. Check that a JDK is installed. {output}"
        )
    file, line, cause = error.groups()
    # For "cannot find symbol", javac gives the missing name three lines further down.
    if symbol := re.compile(r"(?:.*\n){3} +symbol: +(.*)").match(output, error.end()):
        cause += f": {symbol[1].strip()}"
    if file != SOLUTION_FILE:  # the error is in a helper
        return CannotRunError(Ending.UNREADABLE, f"Line {line} of {file} doesn't compile: {cause}.")
    # We may have added a line at the end, which the user's file doesn't have.
    last_line = submission.text.rstrip().count("\n") + 1
    message = f"Your code doesn't compile: {cause}."
    return CannotRunError(Ending.UNREADABLE, message, min(int(line), last_line))
