"""`knight-path worksheet`, judged by the text that is read back out of its PDFs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from game.activities.worksheets import page as pages
from game.activities.worksheets.boards import variants_for
from game.activities.worksheets.request import (
    LONGEST_TITLE,
    MAX_COLS,
    MAX_MOVES,
    MAX_ROWS,
    WorksheetRequest,
)
from game.board import KING, KNIGHT, MAZE
from game.cli import main
from game.formats import ReadOptions, read_course
from game.picture.ruler import ON_PAPER
from game.picture.shapes import Area, Lines, Text
from game.search.work import finish
from game.storage import files
from tests.oracle import STEPS, truth_of

pytestmark = pytest.mark.slow  # Each test writes PDFs and reads them back.


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")


def make(words):
    return main(["worksheet", *words.split()])


def written():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def boards_in(path):
    return [r.document.board for r in read_course(Path(path).read_bytes(), ReadOptions())]


def squares(text):
    return [(int(row), int(col)) for row, col in re.findall(r"\((\d+),(\d+)\)", text)]


def queue_by_hand(board, dequeues):
    """The sheet's rules, followed to the letter."""
    queue, marked = [board.source], [board.source]
    for _ in range(dequeues):
        row, col = queue.pop(0)
        for down, over in STEPS[board.moves.name]:
            r, c = row + down, col + over
            on_board = 0 <= r < board.rows and 0 <= c < board.cols
            if on_board and not board.barriers[r, c] and (r, c) not in marked:
                marked.append((r, c))
                queue.append((r, c))
    return queue


def names(squares):
    return " ".join(f"({row},{col})" for row, col in squares)


def summary_row(number, board):
    """The answers to questions 2, 3 and 4, in that order."""
    truth = truth_of(board)
    path = names(truth.path)
    if others := truth.path_count - 1:
        path += f" or {others:,} other{'s' if others > 1 else ''}"
    return f" {number} {truth.distance} {path} {names(queue_by_hand(board, 3))} "


@pytest.mark.parametrize(
    "flags",
    [
        "--distance 5",
        "--size 5x5 --distance 2",
        "--size 6x14 --distance 8 --moves right",
        "--size 16x20 --distance 20",
        "--distance 6-9 --moves maze",
        "--distance 4-5 --moves king",
    ],
)
def test_each_key_agrees_with_the_oracle_and_a_hand_trace(flags):
    assert make(f"a.pdf --count 4 --seed 3 {flags}") == 0
    assert make(f"a.knight --count 4 --seed 3 {flags}") == 0
    *key_pages, all_answers = texts("a-key.pdf")
    keys = zip(texts("a.pdf"), key_pages, boards_in("a.knight"), strict=True)
    for number, (sheet, key, board) in enumerate(keys, 1):
        truth = truth_of(board)
        for text in (sheet, key):
            assert f"Variant {number} " in text
            assert squares(text)[:2] == [board.source, board.destination]
            order = re.findall(
                r"\(([+-]?\d),([+-]?\d)\)", re.search(r"order:[^a-z]*", text)[0].replace("−", "-")
            )
            assert [(int(down), int(over)) for down, over in order] == STEPS[board.moves.name]
        grid, path, paths, queue = re.search(
            rf"row 0 {' '.join(map(str, range(1, board.rows)))} (.*) 2\. What"
            r".* 3\. List(.*)Shortest paths: ([\d,]+).* 4\. List(.*)",
            key,
        ).groups()
        cells = [(r, c) for r in range(board.rows) for c in range(board.cols)]
        expected = [str(truth.distances.get(s, "–")) for s in cells if not board.barriers[s]]
        assert grid.split() == expected
        assert f"Answer: {truth.distance} moves" in key
        assert squares(path) == truth.path
        assert int(paths.replace(",", "")) == truth.path_count
        assert squares(queue) == queue_by_hand(board, int(re.search(r"after (\d) ", sheet)[1]))
        assert re.search(r"Set \w{4}", sheet)[0] in key
        assert summary_row(number, board) in all_answers
        assert "Student number" in sheet and "jump" not in sheet
        assert ("knight" in sheet) == (board.moves.name in ("knight", "right"))


def test_a_sheet_reads_and_is_ruled_the_same_whatever_its_answer():
    seen = set()
    for distance in (2, 5, 12):
        board = finish(
            variants_for(WorksheetRequest(1, (8, 8), range(distance, distance + 1), 3, KNIGHT))
        )[0].board
        shapes = pages.sheet_page(board, 1, "ABCD", "").shapes
        words = " ".join(shape.text for shape in shapes if isinstance(shape, Text))
        rules = [s for s in shapes if isinstance(s, Lines) and len(s.strokes) == 1]
        assert squares(words) == [board.source, board.destination]
        seen.add((re.sub(r"\(\d,\d\)", "", words), len(rules)))
    assert len(seen) == 1


def assert_fits_with_nothing_overlapping(page):
    assert page.w <= 595.3 and page.h <= 792
    areas = []
    for text in (shape for shape in page.shapes if isinstance(shape, Text)):
        width, height = ON_PAPER.width_of(text.text, text.font), text.font.size
        area = Area(text.at[0] - width * text.align, text.at[1] - height / 2, width, height)
        assert area.moved_inside(Area(0, 0, page.w, page.h).grown(-32)) == area, text.text
        assert not any(map(area.touches, areas)), text.text
        areas.append(area)


@pytest.mark.parametrize(
    ("count", "shape", "distance"), [(1, (8, 8), 4), (200, (8, 8), 5), (14, (16, 20), 20)]
)
def test_the_summary_answers_the_questions_for_every_variant(count, shape, distance):
    request = WorksheetRequest(count, shape, range(distance, distance + 1), 3, KNIGHT)
    variants = finish(variants_for(request))
    words = ""
    for page in pages.summary_pages(variants, "ABCD", request):
        assert_fits_with_nothing_overlapping(page)
        text = " ".join(shape.text for shape in page.shapes if isinstance(shape, Text))
        assert "2. Fewest moves 3. One shortest path 4. Queue after 3 dequeues" in text
        words += text
    for number, variant in enumerate(variants, 1):
        assert summary_row(number, variant.board) in words


@pytest.mark.parametrize("moves", [KNIGHT, MAZE, KING], ids=lambda moves: moves.name)
def test_the_fullest_page_fits_both_a4_and_letter(moves):
    farthest = range(MAX_MOVES, MAX_MOVES + 1)
    request = WorksheetRequest(
        1, (MAX_ROWS, MAX_COLS), farthest, 10**18, moves, "W" * LONGEST_TITLE
    )
    (variant,) = finish(variants_for(request))
    assert_fits_with_nothing_overlapping(pages.key_page(variant, 200, "ABCD", request))
    assert_fits_with_nothing_overlapping(pages.sheet_page(variant.board, 200, "ABCD", ""))
    widest = " ".join(["(10,10)", "(14,14)"] * MAX_MOVES)[: 8 * (MAX_MOVES + 1)]
    room = pages.BODY.w - pages.INDENT
    assert len(ON_PAPER.wrapped(widest, pages.ANSWER, room)) < pages.PATH_LINES


@pytest.mark.parametrize("title", ["Неделя 4: (BFS) \\ {nb} 100% <b>&", "第4周 board:\n--- #1"])
def test_a_title_stays_text(title):
    for name in ("a.pdf", "a.knight"):
        assert main(["worksheet", name, "--count", "2", "--title", title]) == 0
    title = " ".join(title.split())
    for page in texts("a.pdf") + texts("a-key.pdf"):
        assert page.replace(" ", "").startswith(title.replace(" ", ""))
    lessons = [reading.document.lesson for reading in read_course(Path("a.knight").read_bytes())]
    assert [lesson.title for lesson in lessons] == [f"{title}: Variant {n}" for n in (1, 2)]


@pytest.mark.parametrize("name", ["a.knight", "a.pdf"])
def test_with_no_record_only_the_same_files_may_be_written_again(name, home):
    make(f"{name} --count 1 --seed 1")
    shutil.rmtree(home)
    assert [make(f"{name} --count 1 --seed {seed}") for seed in (2, 1, 2)] == [2, 0, 0]


@pytest.mark.parametrize(("title", "said"), [("a", None), ("שלום", "from right to left")])
def test_a_title_that_a_pdf_cannot_draw_properly_gets_a_note(title, said, capsys, monkeypatch):
    monkeypatch.setattr("game.picture.fonts.file_for", lambda _, face: said and face.file)
    assert main(["worksheet", "a.pdf", "--count", "1", "--title", title]) == 0
    assert (said or "No font") in capsys.readouterr().err


def test_with_no_seed_it_says_how_to_get_the_same_boards_and_so_does_the_key(capsys):
    assert make("a.pdf --count 2") == 0
    out, err = capsys.readouterr()
    flags = err.partition("use ")[2].strip()
    assert out.split() == ["a.pdf", "a-key.pdf"] and "--seed" in flags
    assert all(flags in page for page in texts("a-key.pdf"))
    assert not any("seed" in page for page in texts("a.pdf"))
    assert make(f"b.pdf {flags}") == 0
    assert texts("b-key.pdf") == texts("a-key.pdf")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("a.png", "must end in .pdf or .knight"),
        ("a.pdf --count 0", "from 1 to 200"),
        ("a.pdf --count 201", "from 1 to 200"),
        ("a.pdf --size 2x9", "at least 3 rows"),
        ("a.pdf --size 40x40", "too large for one page"),
        ("a.pdf --distance -1", "1 or more"),
        ("a.pdf --distance 4-21", "at most 20"),
        ("a.pdf --distance 7-4", "4-7, not 7-4"),
        ("a.pdf --distance 4-", "such as 4-7"),
        (f"a.pdf --title {'a' * 81}", "80 characters"),
        ("a.pdf --size 3x3 --distance 9", "needs 10 squares"),
        ("a.pdf --size 3x3 --distance 8", "No suitable 3x3 board"),
        ("a.knight --size 3x3", "You asked for 30 boards, but only"),
        ("a.pdf --moves right --distance 8", "more than 7 moves"),
        ("a.pdf --seed -3", "from 0"),
        ("nowhere/a.pdf", "no folder nowhere"),
    ],
)
def test_a_refusal_gives_the_reason_and_writes_nothing(words, reason, capsys, monkeypatch):
    monkeypatch.setattr("game.activities.worksheets.boards.MAX_SQUARES_GENERATED", 50_000)
    assert make(words) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), written()) == ("", 1, {}) and reason in err


def test_an_old_key_is_replaced_but_no_other_file_of_its_name(capsys):
    assert [make(f"a.pdf --count {count}") for count in (1, 2)] == [0, 0]
    assert len(texts("a-key.pdf")) == 3
    Path("a-key.pdf").write_bytes(Path("a.pdf").read_bytes())
    before = written()
    assert make("a.pdf --count 1") == 2
    assert written() == before and "a-key.pdf already exists" in capsys.readouterr().err


@pytest.mark.parametrize("had_files", [False, True])
@pytest.mark.parametrize("locked", ["a.pdf", "a-key.pdf"])
def test_if_either_file_cannot_be_written_both_stay_as_they_were(locked, had_files, monkeypatch):
    if had_files:
        make("a.pdf --count 1")
    before, rename = written(), files._rename_patiently

    def unless_locked(temporary, target):
        if target.name == locked:
            raise PermissionError("it is open in a viewer")
        rename(temporary, target)

    monkeypatch.setattr(files, "_rename_patiently", unless_locked)
    assert make("a.pdf --count 2") == 2
    assert written() == before


def test_a_terminal_sees_progress_that_only_grows(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    make("a.pdf --count 6 --seed 1 --distance 5")
    shares = [int(share) for share in re.findall(r"(\d+)%", capsys.readouterr().err)]
    assert shares == sorted(shares) and len(shares) > 6 and shares[-1] > 90


def test_a_course_needs_neither_pygame_nor_the_pdf_library():
    code = (
        "import sys, game.cli; game.cli.main(['worksheet', sys.argv[1]]);"
        "assert not {'pygame', 'fpdf'} & set(sys.modules)"
    )
    out = Path("a.knight").absolute()
    subprocess.run([sys.executable, "-c", code, out], check=True, cwd=Path(__file__).parents[3])
    assert len(boards_in(out)) == 30


@pytest.mark.parametrize("name", ["a.knight", "a.pdf"])
def test_a_file_that_it_did_not_make_or_that_has_changed_takes_force(name, capsys):
    Path("b.knight").write_text("knight-path 1\ntitle: Breadth-first search\nboard:\n...\n...\n")
    main(["export", "b.knight", "b.pdf"])
    make(f"{name} --count 2")
    ours = Path(name).read_bytes()
    changed = ours + b"1 0 obj\n%%EOF\n" if "pdf" in name else ours.replace(b"Variant 1", b"Ann")
    for data in (Path(name).with_stem("b").read_bytes(), changed, b""):
        Path(name).write_bytes(data)
        before = written()
        assert make(f"{name} --count 2") == 2
        assert written() == before and "--force" in capsys.readouterr().err
    assert make(f"{name} --count 2 --force") == 0 and written() != before


@pytest.mark.parametrize("name", ["a.knight", "a.pdf"])
def test_a_changed_key_that_is_forced_out_still_gives_its_flags(name, capsys):
    flags = "--count 2 --size 8x8 --distance 7-8 --seed 3 --moves maze"
    make(f"{name} {flags}")
    with Path(name.replace(".pdf", "-key.pdf")).open("ab") as key:
        key.write(b"\n")
    assert make(f"{name} --count 1 --force") == 0
    assert f"old boards again, use {flags}\n" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["a.knight", "a.pdf"])
def test_replacing_its_own_boards_says_how_to_get_them_back(name, capsys):
    def note(flags):
        assert make(f"{name} --distance 5 {flags}") == 0
        return capsys.readouterr().err

    def contents():
        return texts("a-key.pdf") if "pdf" in name else written()

    assert note("--count 1 --seed 3") == note("--count 2 --seed 3") == ""
    before = contents()
    flags = note("--count 2 --seed 4").partition("old boards again, use ")[2]
    assert "--seed 3" in flags and contents() != before
    assert "--seed 4" in note(flags) and contents() == before


@pytest.mark.parametrize("size", ["5x5", "8x8", "6x14", "14x8", "12x16", "16x20"])
def test_a_sheet_has_room_to_keep_the_queue_or_says_where_to(size):
    assert make(f"a.pdf --count 1 --seed 1 --size {size}") == 0
    (sheet,) = texts("a.pdf")
    is_full = size in ("12x16", "16x20")
    assert ("Working space" in sheet, "on the back of this page" in sheet) == (not is_full, is_full)
