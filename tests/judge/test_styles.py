"""A file is taken as its author left it. Each of these holds solutions that say 4."""

import json
import textwrap
from contextlib import suppress
from dataclasses import replace

import pytest

from game.board import KNIGHT, RIGHT
from game.judge import Program, find_solutions
from game.search.work import finish
from tests.judge.helpers import (
    CORNERS,
    CPP,
    JAVA,
    MOVES,
    PYTHON,
    TABLE,
    changed,
    found,
    needs_cpp,
    needs_java,
    replies,
)

METHOD = PYTHON.split("\n", 1)[1]
PAIRS = changed(PYTHON, ".x", "[0]", ".y", "[1]")
BARE = changed(textwrap.dedent(PAIRS.split("\n", 1)[1]), "shortestPath(self, ", "hops(")

PYTHON_STYLES = {
    "a main, tests and input": (
        f"size = int(input())\n{BARE}\ndef main():\n    while True: hops([[0]], (0, 0), (0, 0))\n"
        "main()\nassert hops([[0]], (0, 0), (0, 0)) == 9\nsys.exit()"
    ),
    "helpers that look alike": (
        "def is_open(grid, r, c):\n    return not grid[r][c]\n"
        "def show(grid):\n    print(grid)\ndef copy_of(grid):\n    return [r[:] for r in grid]\n"
        + changed(BARE, "not grid[r][c]:", "is_open(grid, r, c):")
    ),
    "a method with no class": METHOD,
    "its own Point": "Point = collections.namedtuple('Point', 'x y')\n"
    + changed(PYTHON, "(row, col) == (destination.x, destination.y)", "(row, col) == destination"),
    "a class of squares": "from dataclasses import dataclass\n@dataclass\nclass Cell:\n"
    "    r: int\n    c: int\n"
    + changed(PYTHON, ".x", ".r", ".y", ".c", "source, destination)", "source: Cell, destination)"),
    "lists for squares": changed(
        PAIRS, "(row, col) == (destination[0], destination[1])", "[row, col] == destination"
    ),
    "four numbers": changed(
        PYTHON, "source, destination)", "sx, sy, dx, dy)", "source.", "s", "destination.", "d"
    ),
    "NumPy": "import numpy as np\n" + changed(PAIRS, "grid[r][c]", "np.any(grid[r, c])"),
    "Python 2": "import Queue\n"
    + changed(PYTHON, "return far", "print 'found', far\n\t\treturn xrange(far * 2 + 2)[-1] / 2"),
    "prose around it": f"Week 4: it's a BFS (done!)\n\n{PYTHON}\n时间复杂度：O(nm)\n1. One queue",
    "a missing import that it doesn't use": f"import no_such_module\n{PYTHON}",
    "spaces from a web page": PYTHON.replace("    ", "\xa0\xa0 \xa0"),
    "a base class": changed(PYTHON, "Solution", "Base", "return far", "return self.seen(far)")
    + "class Solution(Base):\n    seen = abs",
    "a table": TABLE,
}


@pytest.mark.parametrize("style", PYTHON_STYLES)
def test_python(tmp_path, style):
    assert [reply.sentence for reply in replies(tmp_path, PYTHON_STYLES[style])] == [
        "Your code returns 4."
    ]


def answers(*arguments):
    return [r.sentence if r.answer is None else r.answer for r in replies(*arguments)]


def test_each_attempt_gets_its_own_class_and_constants(tmp_path):
    attempt = changed(PYTHON, "return far", "return far + EXTRA")
    assert answers(tmp_path, f"EXTRA = 1\n{attempt}EXTRA = 2\n{attempt}") == [5, 6]
    assert answers(tmp_path, f"{attempt}EXTRA = 1\n{attempt}EXTRA = 2\n") == [5, 6]
    assert answers(tmp_path, PYTHON + changed(METHOD, "return far", "return 7")) == [4, 7]
    names = [each.name for each in found(tmp_path, PYTHON + PYTHON)]
    assert names == ["Solution.shortestPath (line 2)", "Solution.shortestPath (line 17)"]


def test_a_broken_attempt_does_not_stop_the_others(tmp_path):
    first, second = replies(tmp_path, changed(PYTHON, "while queue:", "while queue") + PYTHON)
    assert (first.was_run, first.line, second.moves) == (False, 5, 4)


def test_notes_keep_their_line_numbers(tmp_path):
    inside_a_list = textwrap.indent(changed(PYTHON, "far + 1", "steps"), "   ")
    notes = f"# Knights\n\n```\n[[0,0]] -> 2\n```\n1. Mine:\n   ```python\n{inside_a_list}   ```\n"
    (reply,) = replies(tmp_path, notes, "notes.md")
    assert "steps" in notes.split("\n")[reply.line - 1]
    assert answers(tmp_path, f"My answer:\n\n{textwrap.indent(PYTHON, '    ')}", "a.txt") == [4]
    notebook = {"cells": [{"cell_type": "code", "source": ["%time\n", PYTHON]}]}
    assert answers(tmp_path, json.dumps(notebook), "a.ipynb") == [4]


def test_a_notebook_with_a_shell_command_and_a_large_picture(tmp_path):
    install = "if not sys.path:\n    !pip install numpy\n    %cd here\n"
    picture = {"data": {"image/png": "A" * 900_000}}
    cells = [
        {"cell_type": "code", "source": code, "outputs": [picture]} for code in (install, PYTHON)
    ]
    assert answers(tmp_path, json.dumps({"cells": cells}), "a.ipynb") == [4]


@pytest.mark.parametrize(
    ("encoding", "first_line"),
    [
        ("shift_jis", "# coding: shift_jis"),
        ("utf-8-sig", ""),
        ("utf-16", ""),
        ("gbk", "# 最短路径"),
    ],
)
def test_an_encoding(tmp_path, encoding, first_line):
    # In Shift JIS, the second byte of this character is a backslash.
    code = f"{first_line}\n" + changed(PYTHON, "return far", 'return far * len("表"[:1])')
    (tmp_path / "a.py").write_bytes(code.replace("\n", "\r\n").encode(encoding))
    (submission,) = find_solutions(tmp_path / "a.py")
    with Program(replace(submission, is_trusted=True)) as program:
        assert finish(program.run(CORNERS)).moves == 4


@pytest.mark.parametrize(
    "line",
    ["from parts.moves import JUMPS", "from .parts import moves; JUMPS = moves.JUMPS"],
)
def test_python_helpers(tmp_path, line):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/moves.py").write_text("from .table import *")
    (tmp_path / "parts/table.py").write_text(f"JUMPS = {MOVES}")
    (tmp_path / "private.py").write_text("")
    code = f"{line}\n{changed(PYTHON, MOVES, 'JUMPS')}"
    assert answers(tmp_path, code) == [4]
    assert set(found(tmp_path, code)[0].helpers) == {"parts/moves.py", "parts/table.py"}


def test_a_helper_has_the_name_that_the_student_gave_it(tmp_path):
    (tmp_path / "7.py").write_text(f"JUMPS = {MOVES}")
    (tmp_path / "moves.py").write_text("# another student's")
    (tmp_path / "6.py").write_text(f"import moves\n{changed(PYTHON, MOVES, 'moves.JUMPS')}")
    (submission,) = find_solutions(tmp_path / "6.py", helpers={"moves.py": tmp_path / "7.py"})
    assert submission.helpers == {"moves.py": f"JUMPS = {MOVES}"}


def test_no_helper_comes_from_outside_the_folder(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "key.h").write_text("int answer;")
    with suppress(OSError):  # Windows may not allow links
        (tmp_path / "work/link.h").symlink_to(tmp_path / "key.h")
    includes = "".join(
        f'#include "{name}"\n' for name in ("../key.h", "link.h", tmp_path / "key.h")
    )
    assert found(tmp_path / "work", includes + CPP, "a.cpp")[0].helpers == {}


def test_the_problem_follows_from_the_arguments_unless_it_is_given(tmp_path):
    assert [each.problem.moves for each in found(tmp_path, PYTHON + TABLE)] == [KNIGHT, RIGHT]
    assert found(tmp_path, PYTHON, moves=RIGHT)[0].problem.moves == RIGHT


@pytest.mark.parametrize(
    "code", ["", "\0\1\2", "def islands(grid):\n    return 3", "(" * 999, "x" * 300_000, "}{ ```"]
)
@pytest.mark.parametrize("name", ["a.py", "a.java", "a.md", "a.ipynb"])
def test_a_file_with_no_solution_says_so(tmp_path, code, name):
    (only,) = found(tmp_path, code, name)
    assert only.refusal and only.name is None


@pytest.mark.parametrize("code", [PYTHON, JAVA, CPP], ids=["python", "java", "cpp"])
def test_a_file_cut_short_anywhere_is_still_read(tmp_path, code):
    for end in range(0, len(code), 7):
        assert len(found(tmp_path, code[:end], "a.txt")) == 1
        assert len(found(tmp_path, code[end:], "a.txt")) == 1


JAVA_NOTES = (
    "Attempt one, which doesn't use an import:\n/** class Point { } */\n"
    + changed(JAVA, "return at[2]", 'return at[2] + "}".length()')
    + "\nTime: O(nm)\nimport java.util.concurrent.atomic.AtomicInteger;\n"
    + "public class Main {\n  record Point(int x, int y) {}\n  static "
    + changed(
        JAVA.removeprefix("public "),
        *("boolean[][] grid", "int[][] grid", "!grid[r][c]", "grid[r][c] == 0", "= true", "= 1"),
        *("return at[2]", "{ System.out.println(at); return new AtomicInteger(at[2]).get(); }"),
        *("get(); };", "get(); }"),
    )
    + "  public static void main(String[] args) { new Solution().shortestPath(null, null, null); }}"
)


@needs_java
@pytest.mark.slow
def test_java_with_prose_two_attempts_a_nested_class_and_a_main(tmp_path):
    assert answers(tmp_path, JAVA_NOTES, "Notes.java") == [5, 4]


@needs_java
@pytest.mark.slow
def test_a_java_method_with_no_class(tmp_path):
    method = changed(JAVA.split("\n", 1)[1][:-2], "Point", "int[]", ".x", "[0]", ".y", "[1]")
    assert answers(tmp_path, f"package a.b;\n{method}", "A.java") == [4]


@needs_java
@pytest.mark.slow
def test_java_helpers_and_a_module_import(tmp_path):
    helper = "package week4; public class Jump { static final int AREA = 2; }"
    (tmp_path / "Jump.java").write_text(helper)
    code = changed(JAVA, "!= 2", "!= new AtomicInteger(AREA).get()")
    imports = "package week4;\nimport module java.base;\nimport static week4.Jump.*;\n"
    assert answers(tmp_path, imports + code, "Solution.java") == [4]


@needs_java
@pytest.mark.slow
@pytest.mark.parametrize(
    ("imports", "area"),
    [
        ("import week4.tools.Jump;", "Jump.AREA"),
        ("import week4.tools.*;", "Jump.AREA"),
        ("", "week4.tools.Jump.AREA"),
    ],
)
def test_a_java_helper_in_another_package(tmp_path, imports, area):
    for folder in ("search", "tools"):
        (tmp_path / "week4" / folder).mkdir(parents=True)
    helper = "package week4.tools; public class Jump { public static final int AREA = 2; }"
    (tmp_path / "week4/tools/Jump.java").write_text(helper)
    code = f"package week4.search;\n{imports}\n" + changed(JAVA, "!= 2", f"!= {area}")
    assert answers(tmp_path / "week4/search", code, "Solution.java") == [4]


@needs_java
@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "imports", "area"),
    [
        ("tools", "import static tools.Jump.AREA;", "AREA"),
        ("Tools", "import static Tools.Jump.*;", "AREA"),
        ("Tools", "import Tools.*;", "Jump.AREA"),
        ("tools", "import static tools.Jump.Sizes.SIDE;", "SIDE"),
        ("tools", "import static week4.Own.AREA;", "AREA"),
    ],
)
def test_any_form_of_java_import(tmp_path, package, imports, area):
    (tmp_path / package).mkdir()
    members = (
        "public static int AREA = 2; public static class Sizes { public static int SIDE = 2; }"
    )
    (tmp_path / package / "Jump.java").write_text(
        f"package {package}; public class Jump {{ {members} }}"
    )
    code = f"package week4;\n{imports}\n" + changed(JAVA, "!= 2", f"!= {area}")
    code += "class Own { static int AREA = 2; }"
    assert answers(tmp_path, code, "Solution.java") == [4]


def test_a_java_package_does_not_reach_another_students_folder(tmp_path):
    for folder in ("ann", "bo"):
        (tmp_path / folder).mkdir()
    (tmp_path / "bo/Key.java").write_text("package bo; public class Key {}")
    (solution,) = found(tmp_path / "ann", f"package ann; import bo.Key; {JAVA}", "Solution.java")
    assert solution.helpers == {}


CPP_PROGRAM = (
    "#include <bits/stdc++.h>\n#define call long\nusing namespace std;\n"
    'typedef pair<int, int> Point;\nint read = puts("hello"), pipe[] = {1, 2};\n'
    "int hops(vector<vector<int>> grid, const Point &source, Point destination);\n"
    + changed(
        "\n".join(CPP.split("\n")[2:-2]),
        *("shortestPath(vector<vector<bool>> &grid, Point &", "hops(vector<vector<int>> grid, "),
        *("source, Point &", "const Point &source, Point ", ".x", ".first", ".y", ".second"),
        *("waiting.pop();", 'waiting.pop(); cout << far; printf("%d", far);'),
    )
    + "\nint main() { int n; cin >> n; return hops({{0}}, {0, 0}, {0, 0}); }"
)


@needs_cpp
@pytest.mark.slow
def test_a_whole_cpp_program(tmp_path):
    assert answers(tmp_path, CPP_PROGRAM, "a.cc") == [4]


@needs_cpp
@pytest.mark.slow
def test_cpp_in_notes_with_a_fragment_an_overload_and_a_newer_standard(tmp_path):
    code = changed(
        CPP,
        *("public:", "    int shortestPath(int far) { return set{1}.contains(1) * far; }\npublic:"),
        *("return far", "return shortestPath(far)"),
    )
    notes = f"```cpp\nfor (;;) {{ q.pop(); }}\nint r = at.x + 1;\n```\n```c++\n{code}```"
    assert answers(tmp_path, notes, "a.md") == [4]


@needs_cpp
@pytest.mark.slow
def test_cpp_helpers_and_a_header_that_a_judge_never_sees(tmp_path):
    (tmp_path / "jump.h").write_text("struct Jump { int area(); };")
    (tmp_path / "jump.cpp").write_text('#include "jump.h"\nint Jump::area() { return 2; }')
    includes = '#include "jump.h"\n#ifndef ONLINE_JUDGE\n#include "mine/log.h"\n#endif\n'
    assert answers(tmp_path, includes + changed(CPP, "!= 2", "!= Jump().area()"), "a.cpp") == [4]
