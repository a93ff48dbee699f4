"""A starter runs as it stands, is not diagnosed, and passes once it is filled in."""

import re
import subprocess
import sys
import textwrap

import pytest

from game import judge
from game.cli import main
from game.judge.problems import BUNDLED
from game.judge.starters.writing import PLACEHOLDER, starter
from tests.judge.helpers import (  # noqa: F401
    CPP_COMPILER,
    CPP_MARKS,
    JAVA_MARKS,
    PYTHON,
    checked,
    doing,
    few_boards,
    problem_of,
)

pytestmark = pytest.mark.usefixtures("few_boards")

SUFFIXES = [".py", pytest.param(".java", marks=JAVA_MARKS), pytest.param(".cpp", marks=CPP_MARKS)]
TEACHERS = {
    "characters": r"""
        title = 'Week 3 coding: \u000a "walls" \'
        call = "escape(grid, source, destination)"
        moves = "maze"
        open = "'"
        barrier = '\'
        unreachable = "none"
    """,
    "path": """
        call = "route(source_row, source_col, destination_row, destination_col, grid)"
        returns = "path"
        first = 1
    """,
    "chessboard": 'call = "hops(source, destination)"\nunreachable = 10000000000',
}
# The answer on the example of each, worked out from its drawing.
EXAMPLES = {
    "lintcode-611": "3",
    "lintcode-630": "3",
    "steps-by-knight": "2",
    "binary-matrix": "5",
    "binary-maze": "5",
    "characters": "5",
    "path": "1 1 3 2 1 3 3 4",
    "chessboard": "3",
}

EARLIER_STARTER = """\
# Knight Path problem: lintcode-630

# What each move adds to the row and to the col.
MOVES = [
    (1, 2), (-1, 2), (2, 1), (-2, 1),
]


def shortestPath2(grid):
    # Write your code here.
    return -1
"""

# A student's search. The words in capitals depend on the problem.
BODIES = {
    ".py": """
        far = {(FROM_ROW, FROM_COL): [(FROM_ROW, FROM_COL)]}
        waiting = [(FROM_ROW, FROM_COL)] if IS_OPEN(FROM_ROW, FROM_COL) else []
        for row, col in waiting:
            way = far[row, col]
            if (row, col) == (TO_ROW, TO_COL):
                return ANSWER
            for down, over in MOVES:
                r, c = row + down, col + over
                if 0 <= r < ROWS and 0 <= c < COLS and IS_OPEN(r, c) and (r, c) not in far:
                    far[r, c] = way + [(r, c)]
                    waiting.append((r, c))
    """,
    ".java": """
        boolean[][] seen = new boolean[ROWS][COLS];
        Deque<List<int[]>> waiting = new ArrayDeque<>();
        int[] start = {FROM_ROW + FIRST, FROM_COL + FIRST};
        if (IS_OPEN(FROM_ROW, FROM_COL)) waiting.add(Collections.singletonList(start));
        while (!waiting.isEmpty()) {
            List<int[]> way = waiting.poll();
            int row = way.get(way.size() - 1)[0] - FIRST, col = way.get(way.size() - 1)[1] - FIRST;
            if (row == TO_ROW && col == TO_COL) return ANSWER;
            for (int[] move : MOVES) {
                int r = row + move[0], c = col + move[1];
                if (r < 0 || c < 0 || r >= ROWS || c >= COLS || seen[r][c]) continue;
                seen[r][c] = true;
                List<int[]> longer = new ArrayList<>(way);
                longer.add(new int[] {r + FIRST, c + FIRST});
                if (IS_OPEN(r, c)) waiting.add(longer);
            }
        }
    """,
    ".cpp": """
        vector<vector<bool>> seen(ROWS, vector<bool>(COLS));
        vector<vector<pair<int, int>>> ways;
        if (IS_OPEN(FROM_ROW, FROM_COL)) ways.push_back({{FROM_ROW + FIRST, FROM_COL + FIRST}});
        for (size_t next = 0; next < ways.size(); next++) {
            auto way = ways[next];
            int row = way.back().first - FIRST, col = way.back().second - FIRST;
            if (row == TO_ROW && col == TO_COL) return ANSWER;
            for (auto [down, over] : MOVES) {
                int r = row + down, c = col + over;
                if (r < 0 || c < 0 || r >= ROWS || c >= COLS || seen[r][c]) continue;
                seen[r][c] = true;
                auto longer = way;
                longer.push_back({r + FIRST, c + FIRST});
                if (IS_OPEN(r, c)) ways.push_back(longer);
            }
        }
    """,
}
LENGTHS = {".py": "len({})", ".java": "{}.length", ".cpp": "(int){}.size()"}


def words_for(problem, suffix):
    words = {"ROWS": "8", "COLS": "8", "FIRST": str(problem.first_index)}
    if problem.is_given_grid:
        words |= {"ROWS": LENGTHS[suffix].format("grid"), "COLS": LENGTHS[suffix].format("grid[0]")}
    elif problem.is_given_size:
        words |= {"ROWS": "size", "COLS": "size"}
    for end, name in ("FROM", "source"), ("TO", "destination"):
        parts = [".first", ".second"] if suffix == ".cpp" else ["[0]", "[1]"]
        if name not in problem.arguments:
            parts = ["_row", "_col"]
        words[f"{end}_ROW"] = f"{name}{parts[0]} - {problem.first_index}"
        words[f"{end}_COL"] = f"{name}{parts[1]} - {problem.first_index}"
    if not problem.is_given_endpoints:
        words |= {"FROM_ROW": "0", "TO_ROW": f"{words['ROWS']} - 1"}
        words |= {"FROM_COL": "0", "TO_COL": f"{words['COLS']} - 1"}
    squares = "len(way)" if suffix == ".py" else "(int)way.size()"
    path = "[(r + 1, c + 1) for r, c in way]" if suffix == ".py" else "way"
    words["ANSWER"] = {"moves": f"{squares} - 1", "squares": squares, "path": path}[problem.returns]
    return words


def filled_in(text, problem, suffix):
    free = r"'\''" if problem.characters else problem.open_value

    def is_open(found):
        return f"grid[{found[1]}][{found[2]}] == {free}" if problem.is_given_grid else "1 == 1"

    words = words_for(problem, suffix)
    body = re.sub(r"IS_OPEN\((\w+), (\w+)\)", is_open, textwrap.dedent(BODIES[suffix]).strip())
    body = re.sub(r"\b[A-Z_]{4,}\b", lambda found: words.get(found[0], found[0]), body)
    (line,) = re.findall(rf"(?m)^.*{PLACEHOLDER}", text)
    return text.replace(line, textwrap.indent(body, re.match(" *", line)[0]))


def printed_by(path):
    """Run the file as a student would, without the judge."""
    command = [sys.executable, path]
    if path.suffix == ".java":
        command = ["java", path]
    elif path.suffix == ".cpp":
        command = [path.with_suffix(".exe")]
        subprocess.run([CPP_COMPILER, "-std=c++17", path, "-o", *command], check=True)
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("name", [*BUNDLED, *TEACHERS])
def test_a_starter_passes_once_it_is_filled_in(tmp_path, name, suffix):
    """No problem is given to the check: the starter names it."""
    problem = judge.load_problem(name) if name in BUNDLED else problem_of(tmp_path, TEACHERS[name])
    path = tmp_path / f"mine{suffix}"
    text = starter(problem, path)
    assert not re.search("queue|bfs|breadth|visit|layer", text, re.IGNORECASE)

    result = checked(tmp_path, filled_in(text, problem, suffix), path.name)
    assert (result.verdict, result.problem) == ("passed", problem.name)
    assert " ".join(re.findall(r"\d+", printed_by(path))) == EXAMPLES[name]
    if problem.returns != "path":
        assert f"answer is {EXAMPLES[name]}." in re.sub(r"\n(#|//)", "", text)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_untouched_starter_runs_and_is_told_to_get_started(tmp_path, suffix):
    path = tmp_path / f"mine{suffix}"
    text = starter(judge.load_problem("binary-maze"), path)
    result = checked(tmp_path, text, path.name)
    assert printed_by(path) == "-1\n"
    assert result.is_unstarted and result.score == 0
    assert (result.failure, result.hint, result.first_wrong) == (None, None, None)
    assert PLACEHOLDER in text.split("\n")[result.line - 1]


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("comment", ["", r"\1 Other words, such as: return 3"])
def test_a_starter_is_recognised_whatever_its_comments_say(tmp_path, suffix, comment):
    problem = judge.load_problem("lintcode-611")
    text = re.sub(r"(# |// ).*", comment, starter(problem, tmp_path / f"mine{suffix}"))
    assert checked(tmp_path, text, f"mine{suffix}", problem=problem).is_unstarted


def test_a_starter_that_an_earlier_version_wrote_is_recognised(tmp_path):
    assert checked(tmp_path, EARLIER_STARTER).is_unstarted


@pytest.mark.parametrize(
    ("first", "path"), [(0, "(0,0) (2,1) (0,2) (2,3)"), (1, "(1,1) (3,2) (1,3) (3,4)")]
)
def test_the_example_counts_squares_as_the_problem_does(tmp_path, first, path):
    problem = problem_of(tmp_path, f'call = "hops(grid, source, destination)"\nfirst = {first}')
    assert path in starter(problem, tmp_path / "mine.py").replace("\n#", "")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    return -1", "    return 2"),
        ("    return -1", "    return -1\n    moves = 0"),
        ("    return -1", "    moves = 0\n    return -1"),
        ("MOVES", "jumps"),
    ],
)
def test_a_starter_with_any_code_in_it_is_judged(tmp_path, old, new):
    text = starter(judge.load_problem("lintcode-611"), tmp_path / "mine.py")
    assert checked(tmp_path, text.replace(old, new)).verdict == "wrong"


def test_a_teachers_starter_is_never_checked_as_a_problem_of_ours(tmp_path):
    problem = problem_of(tmp_path, 'call = "shortestPath(grid, source, destination)"\nfirst = 1')
    (tmp_path / "mine.py").write_text(starter(problem, tmp_path / "mine.py"))
    (submitted,) = judge.find_solutions(tmp_path / "mine.py", helpers={})
    (tmp_path / "week4.toml").unlink()
    (alone,) = judge.find_solutions(tmp_path / "mine.py")
    assert "week4.toml" in alone.refusal.message and submitted.refusal == alone.refusal


def test_new_writes_a_file_and_never_replaces_one(tmp_path, capsys):
    path = tmp_path / "mine.py"
    assert main(["new", str(path)]) == 0
    assert main(["check", str(path), "--trust"]) == 1
    said = capsys.readouterr().out
    assert "(lintcode-611): not started" in said and "Write your code at line" in said

    path.write_text(PYTHON)
    for name, cause in ("mine.py", "exists"), ("mine.js", "must end in"), ("no/a.py", "no such"):
        assert main(["new", str(tmp_path / name)]) == 2
        assert cause in capsys.readouterr().err
    assert path.read_text() == PYTHON


@pytest.mark.parametrize("name", ["shortestPath", "bfs"])
def test_someone_who_retypes_our_listing_is_told_what_open_moves_stands_for(tmp_path, name):
    code = doing("for nxt in grid.open_moves(source):\n    return 1\nreturn -1")
    hint = checked(tmp_path, code.replace("shortestPath", name)).hint
    assert "grid.open_moves(square) means the open squares that are one move away" in hint


def test_their_own_open_moves_is_not_taken_for_ours(tmp_path):
    own = "class Grid:\n    def open_moves(self, at):\n        return []\n"
    code = own + doing("grid = Grid()\nreturn len(grid.open_moves(source))")
    assert "open_moves" not in (checked(tmp_path, code).hint or "")
