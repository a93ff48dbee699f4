import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.cli import main
from game.picture.style import LIGHT

MAIN = Path(__file__).parents[2] / "main.py"
EXAMPLE = "[[0,0,0],[0,0,0],[0,0,0]] source = [2, 0] destination = [2, 2]"
EMPTY = "\n".join(["........"] * 8)


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *words):
        Path("board.txt").write_text(text)
        return main(words), *capsys.readouterr()

    return run


def without_display(*words, text=""):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, *words]
    return subprocess.run(command, input=text, capture_output=True, text=True, env=env, timeout=60)


def test_solve_prints_the_answer_the_path_and_the_count(run):
    assert run(EXAMPLE, "solve", "board.txt", "--count") == (
        0,
        "2\n(2,0) -> (0,1) -> (2,2)\n1\n",
        "",
    )


def test_no_path_is_an_answer(run):
    assert run(EXAMPLE, "solve", "board.txt", "--destination", "1,1")[:2] == (0, "-1\n")


def test_a_method_that_is_right_by_luck_is_not_called_wrong(run):
    _, out, err = run(".#..\n...D\nS.#.", "solve", "board.txt", "--method", "greedy")
    assert out.startswith("4\n")
    assert "shortest path. On this board, its answer is correct." in err


def test_json_of_a_mistaken_method(run):
    code, out, err = run(EMPTY, "solve", "board.txt", "--json", "--count", "--method", "stack")
    result = json.loads(out)
    assert len(result.pop("path")) == 9
    assert result == {
        "rows": 8,
        "cols": 8,
        "source": [0, 0],
        "destination": [7, 7],
        "moves": "knight",
        "method": "stack",
        "distance": 8,
        "path_count": "108",
        "pushes": 64,
        "true_distance": 6,
    }
    assert code == 0
    assert "bug on purpose" in err
    assert "--moves right" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["solve", "missing.txt"], "missing.txt"),
        (["solve", "board.txt", "--source", "9,9"], "(9,9)"),
        (["solve", "board.txt", "--source", "-1,0"], "(-1,0) is off"),
        (["solve", "board.txt", "--source", "a"], "'a'"),
        (["solve", "board.txt", "--method", "best"], "best"),
        (["solve", "board.txt", "--method", "dp"], "--moves right"),
        (["export", "board.txt", "out.jpg"], ".png or .gif"),
        (["export", "board.txt", "out.png", "--layer", "3"], "0 to 2"),
        (["export", "board.txt", "missing/out.png"], "Can't write"),
        (["--size", "5000x5"], "4096"),
        (["--lesson", "nope"], "thin-wall"),
    ],
)
def test_bad_input_gets_one_message_and_exit_2(run, words, cause):
    code, out, err = run(EXAMPLE, *words)
    assert (code, out, err.count("knight-path: ")) == (2, "", 1)
    assert cause in err


def test_solve_reads_standard_input_and_never_imports_pygame():
    result = without_display("-X", "importtime", MAIN, "solve", "-", text=EXAMPLE)
    assert result.stdout.startswith("2\n")
    assert "numpy" in result.stderr
    assert "pygame" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_with_no_display_gives_advice():
    result = without_display(MAIN)
    assert (result.returncode, result.stdout) == (2, "")
    assert "knight-path solve" in result.stderr


def test_export_needs_no_display(tmp_path):
    result = without_display(MAIN, "export", "-", tmp_path / "out.png", text=EXAMPLE)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    with Image.open(tmp_path / "out.png") as picture:
        assert min(picture.size) > 1500


def test_a_layer_is_not_the_answer(run):
    run(EXAMPLE, "export", "board.txt", "answer.png")
    run(EXAMPLE, "export", "board.txt", "layer.png", "--layer", "1")
    assert Path("answer.png").read_bytes() != Path("layer.png").read_bytes()


def test_a_gif_loops_with_a_frame_for_each_layer(run):
    assert run(EMPTY, "export", "board.txt", "out.gif")[0] == 0
    with Image.open("out.gif") as gif:
        assert (gif.n_frames, gif.info["loop"]) == (7, 0)
        gif.seek(6)
        last = np.asarray(gif.convert("RGB"), dtype=int)
    assert last[0, 0].tolist() == [255, 255, 255]
    assert (np.abs(last - LIGHT.path).max(axis=2) < 24).sum() > 5000


@pytest.mark.slow
def test_a_deep_search_is_sampled_and_says_so(run):
    _, _, err = run("\n".join(["." * 900] * 3), "export", "board.txt", "out.gif")
    with Image.open("out.gif") as gif:
        assert f"shows only {gif.n_frames} of them" in err


@pytest.mark.parametrize("name", ["out.png", "out.gif", "out.svg", "out.pdf"])
def test_export_replaces_its_own_picture_but_a_changed_one_only_by_force(run, name):
    export = ["export", "board.txt", name]
    assert [run(EXAMPLE, *export, "--layer", layer)[0] for layer in "01"] == [0, 0]
    for theirs in (Path(name).read_bytes() + b"\n", b"my slides", b""):
        Path(name).write_bytes(theirs)
        code, _, err = run(EXAMPLE, *export)
        assert (code, Path(name).read_bytes()) == (2, theirs) and "--force" in err
    assert run(EXAMPLE, *export, "--force")[0] == 0 and Path(name).stat().st_size > 0


def test_export_refuses_before_it_reads_the_board(run):
    Path("slides.pdf").write_bytes(b"%PDF-1.7")
    assert "--force" in run("no board", "export", "board.txt", "slides.pdf")[2]


@pytest.mark.parametrize("name", ["out.png", "out.gif", "out.svg", "out.pdf"])
def test_export_may_write_the_same_picture_again_with_no_record_of_it(run, home, name):
    assert run(EXAMPLE, "export", "board.txt", name)[0] == 0
    shutil.rmtree(home)
    assert run(EXAMPLE, "export", "board.txt", name)[0] == 0


@pytest.mark.parametrize("source", ["week", "week/1.knight"])
@pytest.mark.skipif(sys.platform == "win32", reason="needs a symbolic link")
def test_export_never_replaces_what_it_reads(run, source):
    Path("week").mkdir()
    Path("week/1.knight").write_text(text := "knight-path 1\nboard:\n...\n...\n")
    Path("out.pdf").symlink_to("week/1.knight")
    code, _, err = run("", "export", source, "out.pdf", "--force")
    assert (code, Path("out.pdf").read_text()) == (2, text) and "input files" in err
