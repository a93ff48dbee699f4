"""`solve --size`, `--trace` and the progress of `--count`."""

import json
import sys
from pathlib import Path

import pytest

from game.board import Board
from game.cli import main
from tests.oracle import truth_of


@pytest.fixture
def solve(capsys):
    return lambda words: (main(["solve", *words.split()]), *capsys.readouterr())


def test_the_trace_in_the_manual_is_what_is_printed(solve):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    words, printed = manual.split("$ knight-path solve ")[1].split("```")[0].split("\n", 1)
    assert solve(words) == (0, printed, "")


def test_a_size_alone_goes_from_corner_to_corner_and_says_so(solve):
    code, out, notes = solve("--size 3x4 --moves right")
    assert (code, out.split()[0]) == (0, "3")
    assert "(0,0)" in notes
    assert "(2,3)" in notes


def test_a_trace_from_both_ends_gives_the_queue_of_the_side_that_moved(solve):
    trace = json.loads(solve("--size 8x8 --method bidirectional --trace --json")[1])["trace"]
    assert trace[1] == {
        "taken": [7, 7],
        "distance": 0,
        "pushed": [[6, 5], [5, 6]],
        "queue": [[6, 5], [5, 6]],
        "side": "destination",
    }


@pytest.mark.parametrize(("name", "gives"), [("a-star", False), ("greedy", True)])
def test_only_an_inexact_method_gives_the_true_distance(solve, name, gives):
    assert ("true_distance" in json.loads(solve(f"--size 8x8 --method {name} --json")[1])) == gives


def test_a_trace_may_have_just_2000_dequeues(solve):
    row, col = list(truth_of(Board.empty(40, 50)).distances)[-1]
    printed = solve(f"--size 40x50 --destination {row},{col} --trace --json")[1]
    assert len(json.loads(printed)["trace"]) == 2000


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "FILE"),
        ("board.txt --size 3x3", "together with a FILE"),
        ("--size 3x3 --source 3,0", "off the 3x3 board"),
        ("--size 5000x3", "4096"),
        ("--size 3x4 --moves right --method dp --trace", "no queue"),
        ("--size 41x50 --trace", "2,000"),
    ],
)
def test_a_refusal_names_its_cause(solve, words, cause):
    code, out, message = solve(words)
    assert (code, out) == (2, "")
    assert cause in message


@pytest.mark.parametrize("terminal", [True, False])
def test_only_a_terminal_sees_the_counts_progress(solve, monkeypatch, terminal):
    monkeypatch.setattr("game.cli.solve.QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    _, out, errors = solve("--size 201x201 --source 0,0 --destination 0,199 --count")
    assert out.splitlines()[2].isdigit()
    assert ("Counting paths" in errors, errors.endswith(" \r")) == (terminal, terminal)


def test_an_estimate_that_suits_the_moves_is_no_mistake(solve):
    code, out, notes = solve("--size 8x8 --moves maze --method a-star-manhattan --json")
    assert (code, json.loads(out)["distance"]) == (0, 14)
    assert "mistake" not in notes
    assert "true_distance" not in out


def test_the_flags_of_a_question_give_the_answer(solve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("maze").write_text("Walk up, down, left or right.\nS#D\n...\n")
    code, out, message = solve("maze")
    assert (code, out) == (2, "")
    assert solve("maze " + message[message.index("--source") :])[1].split()[0] == "4"


def test_a_slide_has_no_answer(solve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("slide").write_text("knight-path 1\nview: slide\n")
    code, out, message = solve("slide")
    assert (code, out) == (2, "")
    assert "only slides" in message


@pytest.fixture
def solve_mud(solve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    header = "knight-path 2\nmoves: maze\nsource: 1,0\ndestination: 1,4\n"
    Path("mud.knight").write_text(header + "board:\n.....\n.555.\n..#..\n")
    return lambda words="": solve(f"mud.knight {words}")


def test_on_mud_the_default_is_dijkstra_and_the_first_line_is_the_cost(solve_mud):
    code, out, notes = solve_mud("--source 1,1")
    assert (code, out.splitlines()[0]) == (0, "9")
    assert "ignores" not in notes
    result = json.loads(solve_mud("--source 1,1 --json")[1])
    assert (result["method"], result["cost"], result["distance"]) == ("dijkstra", 9, 5)


def test_only_a_board_with_mud_has_a_cost(solve):
    assert "cost" not in json.loads(solve("--size 4x4 --method dijkstra --json")[1])


def test_a_method_that_ignores_mud_is_shown_beside_the_least_cost(solve_mud):
    code, out, notes = solve_mud("--method bfs")
    assert (code, out.splitlines()[0]) == (0, "4")
    assert "Its path costs 16, and the lowest cost is 6." in notes
    result = json.loads(solve_mud("--method greedy --json")[1])
    assert (result["distance"], result["cost"], result["true_distance"]) == (4, 16, 4)


def test_a_trace_on_mud_gives_costs_as_distances(solve_mud):
    trace = json.loads(solve_mud("--source 1,1 --trace --json")[1])["trace"]
    assert [row["distance"] for row in trace[:2]] == [0, 5]
    assert trace[-1]["distance"] == 9


def test_paths_are_not_counted_on_mud(solve_mud):
    code, out, message = solve_mud("--count")
    assert (code, out) == (2, "")
    assert "every move has the same cost" in message


@pytest.mark.parametrize(
    ("asked", "flags", "warns"),
    [
        ("dijkstar", "", True),
        ("a-star", "", True),
        ("A-Star", "--method a-star", False),
        ("bfs", "", False),
    ],
)
def test_it_says_so_if_the_file_asks_for_another_method(
    solve, tmp_path, monkeypatch, asked, flags, warns
):
    monkeypatch.chdir(tmp_path)
    keys = f"method: {asked}\nmoves: maze\nsource: 0,0\ndestination: 0,2"
    Path("a.knight").write_text(f"knight-path 1\n{keys}\nboard:\n...\n")
    code, out, notes = solve(f"a.knight {flags}")
    assert (code, out.split()[0]) == (0, "2")
    assert (f"asks for the method '{asked}', but this result is from bfs" in notes) == warns
    assert bool(notes) == warns
