"""`export`, with the words read back out of the files."""

import json
import os
import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from pypdf import PdfReader

from game.cli import main
from game.picture.figure import Figure, Panel, picture_of
from game.picture.fonts import Face, Font
from game.picture.pdf import PAPERS, pdf_of
from game.picture.shapes import Area, Box, Picture, Text
from game.picture.style import Style
from game.picture.svg import svg_of
from game.window.drawing.export import image_of
from tests.picture import scenes
from tests.picture.test_pixels import PICTURES, picture_named, worst_difference
from tests.picture.test_text import need_chinese

EMPTY = "S.......\n" + "........\n" * 6 + ".......G\n"
VECTORS = pytest.mark.parametrize("name", ["out.svg", "out.pdf"])


def lesson(**keys):
    lines = "".join(f"{key}: {value}\n" for key, value in keys.items())
    return (
        f"knight-path 1\n{lines}moves: knight\nsource: 0,0\ndestination: 7,7\nboard:\n"
        + "........\n" * 8
    )


@pytest.fixture
def export(tmp_path, monkeypatch, capsys):
    """Returns the exit code and what was said."""
    monkeypatch.chdir(tmp_path)

    def run(text, *words):
        Path("board.txt").write_text(text, encoding="utf-8")
        return main(["export", "board.txt", *words]), capsys.readouterr().err

    return run


def words_in(path):
    if Path(path).suffix == ".pdf":
        text = " ".join(page.extract_text() for page in PdfReader(path).pages)
    else:
        text = " ".join(line.text for line in ElementTree.parse(path).findall(".//{*}text"))
    return " ".join(text.split())


def bitmaps_in(path):
    if Path(path).suffix == ".pdf":
        return len(PdfReader(path).pages[0].images)
    return len(ElementTree.parse(path).findall(".//{*}image"))


@VECTORS
def test_a_figure_says_what_it_shows_and_holds_no_bitmap(export, name):
    assert export(EMPTY, name) == (0, "")
    words = words_in(name)
    assert words.startswith("BFS from (0,0) to (7,7) 8 × 8") and "6 moves" in words
    assert bitmaps_in(name) == 0 and "♞" not in words


@VECTORS
def test_only_a_board_seen_from_afar_is_a_bitmap(export, name):
    assert export(("." * 200 + "\n") * 200, name)[0] == 0
    assert bitmaps_in(name) == 1


@VECTORS
@pytest.mark.parametrize("method", ["bfs", "stack", "a-star", "greedy", "bidirectional"])
def test_a_step_shows_the_queue_that_the_trace_gives(export, capsys, name, method):
    assert export(EMPTY, name, "--method", method, "--step", "4") == (0, "")
    main(["solve", "board.txt", "--method", method, "--trace", "--json"])
    step = json.loads(capsys.readouterr().out)["trace"][3]
    foot = words_in(name).partition("Dequeue 4 ")[2]
    assert "square ({},{})".format(*step["taken"]) in foot
    cards = " ".join(re.findall(r"\((\d,\d)\) (?:layer|depth|total|estimate)", foot))
    assert " ".join(f"{row},{col}" for row, col in step["queue"]) in cards
    if method == "bidirectional":  # in its narrow lanes the count gives way to this word
        assert "enqueued" in foot
    else:
        where = "on the stack" if method == "stack" else "in the queue"
        assert f"{len(step['queue'])} {where}" in foot


def test_a_bare_figure_is_the_board_alone_and_cropped(export):
    export(lesson(title="Corners"), "out.svg", "--bare", "--layer", "1")
    assert set(words_in("out.svg").split()) == {"row", "col", *"01234567"}
    export(EMPTY, "out.png", "--bare")
    with Image.open("out.png") as image:
        ys, xs = np.nonzero(np.asarray(image.convert("L")) < 250)
        assert max(xs.min(), ys.min(), image.width - xs.max(), image.height - ys.max()) < 60


@VECTORS
def test_a_lesson_asks_its_question_and_explains_only_at_the_end_of_its_own_method(export, name):
    text = lesson(title="Deep", question="How far?", explanation="Too far.", method="stack")
    export(text, name)
    assert words_in(name).startswith("Deep How far? BFS with a stack") and "Too far." in words_in(
        name
    )
    for flags in (["--step", "0"], ["--method", "bfs"], ["--layer", "6"]):
        export(text, name, *flags)
        assert words_in(name).startswith("Deep How far?") and "Too far." not in words_in(name)
    assert "does not include" in export(text, name, "--source", "3,3")[1]
    assert "How far?" not in words_in(name)


def test_a_lesson_that_compares_has_both_boards(export):
    export(lesson(title="Race", compare="a-star"), "out.svg", "--step", "3")
    words = words_in("out.svg")
    assert "BFS · 3 explored" in words and "A* · 3 explored" in words
    assert "9 in the queue" in words and "12 in the queue" in words


@VECTORS
@pytest.mark.parametrize(
    "title", ['<b>&amp; "x" ]]> --></svg>', r"(a\b) {nb} **c** %s", "x ∈ S ≡ 8x8", "骑士的最短路径"]
)
def test_words_stay_text(export, name, title):
    if "骑" in title:
        need_chinese()
    assert export(lesson(title=title), name) == (0, "")
    assert title.replace(" ", "") in words_in(name).replace(" ", "")


def test_control_characters_become_spaces_and_spoil_no_file(tmp_path):
    odd = "a\0b\x1b\ud800\uffffc"
    picture = Picture(200, 40, [Text(odd, (5, 20), Font(Face.REGULAR, 20), (0, 0, 0))], odd)
    for name, data in (("a.svg", svg_of(picture)), ("a.pdf", pdf_of([picture]))):
        (tmp_path / name).write_bytes(data)
        assert words_in(tmp_path / name) == "a b c"


def test_a_character_that_no_font_has_is_named_and_still_text(export, monkeypatch):
    monkeypatch.setattr("game.picture.fonts.system_fonts", lambda character: [])
    code, said = export(lesson(title="a \U00012000 b"), "out.pdf")
    assert code == 0 and "U+12000" in said and "a \U00012000 b" in words_in("out.pdf")


def test_a_course_is_a_handout_with_a_page_for_each_lesson(export):
    course = "".join(lesson(title=title, question=f"{title}?") for title in ("One", "Two", "Six"))
    assert export(course, "out.pdf") == (0, "")
    pages = PdfReader("out.pdf").pages
    assert [page.extract_text().split()[:3] for page in pages] == [
        ["1.", "One", "One?"],
        ["2.", "Two", "Two?"],
        ["3.", "Six", "Six?"],
    ]
    assert {tuple(page.mediabox[2:]) for page in pages} == {PAPERS["A4"]}
    assert "In lesson 1: There is no layer 9" in export(course, "out.pdf", "--layer", "9")[1]
    Path("board").mkdir()
    Path("board/a.knight").write_text(course)
    assert main(["export", "board", "all.pdf"]) == 0 and words_in("all.pdf") == words_in("out.pdf")


def test_a_handout_page_with_two_boards_is_upright_too(export):
    course = "".join(
        f"knight-path 1\n{key}board:\n" + "........\n" * 8 for key in ("", "compare: stack\n")
    )
    assert export(course, "out.pdf")[0] == 0
    sizes = [tuple(page.mediabox[2:]) for page in PdfReader("out.pdf").pages]
    assert sizes == [PAPERS["A4"]] * 2


def test_a_gif_follows_the_method_and_keeps_its_size(export, capsys):
    assert export(EMPTY, "out.gif", "--method", "a-star", "--step", "3") == (0, "")
    export(EMPTY, "bfs.gif", "--step", "3")
    with Image.open("out.gif") as gif, Image.open("bfs.gif") as bfs:
        assert (gif.n_frames, gif.size) == (4, bfs.size)
        gif.seek(3), bfs.seek(3)
        board = 0, 200, gif.width, 800
        assert worst_difference(gif.crop(board), bfs.crop(board)) > 100


def test_a_gif_rests_longest_on_its_last_frame(export):
    export(EMPTY, "out.gif")
    with Image.open("out.gif") as gif:
        times = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert times == [900] * 6 + [3000]


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--step", "999"], "no step 999"),
        (["--step", "-1"], "no step -1"),
        (["--step", "1", "--layer", "1"], "not allowed with"),
        (["--method", "stack", "--layer", "1"], "Use --step"),
        (["--method", "dp"], "right"),
    ],
)
def test_what_cannot_be_drawn_is_refused(export, flags, reason):
    code, said = export(EMPTY, "out.svg", *flags)
    assert (code, reason in said, Path("out.svg").exists()) == (2, True, False)


def test_the_input_is_never_written_over(tmp_path, capsys):
    (board := tmp_path / "a.png").write_text(EMPTY)
    assert main(["export", str(board), str(tmp_path / ".." / tmp_path.name / "a.png")]) == 2
    assert "input files" in capsys.readouterr().err and board.read_text() == EMPTY


def test_a_panel_can_draw_another_view_in_the_boards_place():
    def tree(style, area):
        return [Box(area, (1, 2, 3))]

    picture = picture_of(Figure([Panel(scenes.WAVE, draw=tree, aspect=2)]), Style(), bare=True)
    image = image_of(picture)
    assert image.getpixel((image.width // 2, image.height // 2)) == (1, 2, 3)
    assert 1.9 < image.width / image.height < 2.1


@pytest.mark.parametrize("height", [2100, 1000])
@pytest.mark.parametrize("paper", PAPERS)
def test_a_picture_too_large_for_the_paper_is_shrunk_into_its_margins(paper, height):
    picture = Picture(2000, height, [Box(Area(0, 0, 2000, height), (0, 0, 0))])
    image = viewed("pdftoppm", pdf_of([picture], paper), "-r", "72", "-png", "-")
    left, top, right, _ = image.convert("L").point(lambda grey: 255 - grey).getbbox()
    assert image.size == pytest.approx(PAPERS[paper], abs=1)
    assert (left, top, image.width - right) == pytest.approx((36, 36, 36), abs=1.5)


def viewed(program, data, *flags):
    if not (shutil.which(program) or os.environ.get("KNIGHT_PATH_REQUIRE_PICTURES")):
        pytest.skip(f"needs {program}")
    done = subprocess.run([program, *flags], input=data, capture_output=True, check=True)
    assert done.stderr == b""
    return Image.open(BytesIO(done.stdout))


@pytest.mark.parametrize("name", PICTURES)
@pytest.mark.slow
def test_svg_and_pdf_look_like_the_window(name):
    picture = picture_named(name)
    ours = image_of(picture)
    pdf = viewed("pdftoppm", pdf_of([picture]), "-r", "288", "-png", "-").reduce(4)
    assert worst_difference(pdf, ours) < 70
    # It ignores the fonts in the file, so its letters have other shapes.
    assert worst_difference(viewed("rsvg-convert", svg_of(picture)), ours) < 110
