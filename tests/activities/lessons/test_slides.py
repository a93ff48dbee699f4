"""Slides on the screen, and a course as a PDF of its screens or as a handout."""

import math
import re
from dataclasses import replace
from pathlib import Path

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from game.activities import plugins
from game.activities.lessons.catalogue import GROUP_OF, GROUPS, NAMES, our_course
from game.activities.lessons.handout import write_handout
from game.activities.lessons.slide_export import FIRST_STEPS, PLAYED_SAMPLES, SAMPLES, write_slides
from game.activities.lessons.slide_layout import HEIGHT, lay_out_slide, lay_out_title_slide
from game.formats import Lesson
from game.methods import DIJKSTRA
from game.picture.fonts import Face
from game.picture.style import LIGHT
from game.search.work import finish
from game.storage.settings import Settings
from game.window.controls import BOARD
from tests.activities.lessons.test_presenting import lines_drawn
from tests.picture.test_figures import export, lesson, viewed, words_in  # noqa: F401 (a fixture)
from tests.picture.test_pixels import worst_difference
from tests.window.driver import Driver
from tests.window.test_export import exported, no_dialog  # noqa: F401 (a fixture)
from tests.window.test_legibility import assert_tidy, written  # noqa: F401 (a fixture)

# ruff: noqa: F811

SLIDE = """knight-path 1
title: Plan
question: |
  First line
  Second line
explanation: Because.
view: slide
code: |
  while queue:
      take(queue)
"""
MAZE = "moves: maze\nsource: 0,0\ndestination: 1,1\nboard:\n..\n#.\n"
WALK = f"knight-path 1\ntitle: Walk\nexplanation: Done.\nmethod: parents\nview: square\n{MAZE}"
GRAPH = f"knight-path 1\ntitle: Tree\nquestion: |\n  One\n  Two\nview: tree\n{MAZE}"
RACE = f"knight-path 1\ntitle: Race\ncompare: stack\n{MAZE}"
LECTURE = SLIDE + WALK + GRAPH + RACE


def texts(driver):
    """The lines on show. The colours of a line of code are joined."""
    lines = []
    code_row = None
    for text, font, rect in lines_drawn(driver):
        if font.face is Face.CODE and rect.centery == code_row:
            lines[-1] += text
        else:
            lines.append(text)
        code_row = rect.centery if font.face is Face.CODE else None
    return lines


def presenting(text, size=(1280, 720)):
    driver = Driver(text=text.encode(), size=size)
    driver.window.windowed_size, driver.window.notice = size, None
    driver.resize(size)
    return driver


def test_a_slide_has_no_board_and_explains_at_the_next_press():
    driver = presenting(LECTURE)
    shown = ["Plan", "First line", "Second line", "while queue:", "    take(queue)"]
    assert (texts(driver)[:5], driver.headline) == (shown, "Plan")
    assert "Because." not in texts(driver)
    assert driver.window.controls.last_frame.named(BOARD) is None
    driver.press("PageDown")
    assert texts(driver)[:6] == [*shown, "Because."]
    driver.press("PageDown")
    assert driver.window.controls.last_frame.named(BOARD)


def test_no_key_edits_or_searches_the_board_behind_a_slide():
    driver = Driver(text=LECTURE.encode())
    for key in "RCMGPTQ":
        driver.press(key)
        assert (driver.headline, driver.session.opened.is_edited) == ("Plan", False), key


@pytest.mark.parametrize("size", [(1024, 600), (700, 1100)], ids=str)
def test_a_long_listing_goes_on_at_the_next_press(size, written):
    code = [f"line_{number} = distance[square] + {number}" for number in range(30)]
    driver = presenting(SLIDE + "".join(f"  {line}\n" for line in code), size)
    shown = []
    while "Because." not in texts(driver):
        shown += [line for line in texts(driver) if line in code and line not in shown]
        assert_tidy(driver, written)
        driver.press("PageDown")
    assert shown == code
    assert driver.session.playback.at_end


@pytest.mark.parametrize("start", [presenting, lambda text: Driver(text=text.encode())])
def test_a_lesson_with_a_board_keeps_its_line_breaks_and_shows_its_code(start):
    text = lesson(question="|\n  One\n  Two", code="|\n  if a:\n      b")
    assert {"One", "Two", "if a:", "    b"} <= set(texts(start(text)))


@pytest.mark.slow
def test_each_page_of_the_slides_is_the_screen_after_one_more_press(export):
    assert export(LECTURE, "out.pdf", "--slides") == (0, "")
    driver, data = presenting(LECTURE, (1920, 1080)), Path("out.pdf").read_bytes()
    pages = PdfReader("out.pdf").pages
    for number, page in enumerate(pages, 1):
        driver.frame(seconds=9)
        driver.frame(seconds=9)
        assert page.mediabox[2:] == [1920, 1080]
        # Code is compared a colour at a time, since a change of colour splits a word.
        on_screen = " ".join(text for text, _, _ in lines_drawn(driver)).split()
        assert set(on_screen) <= set(words_on(page)), number
        if number in (2, 5, len(pages) - 4):
            screen = Image.frombytes(
                "RGB", (1920, 1080), pygame.image.tobytes(driver.picture(), "RGB")
            )
            flags = "-f", str(number), "-l", str(number), "-r", "72", "-png", "-"
            viewers = viewed("pdftoppm", data, *flags)
            assert worst_difference(viewers.reduce(10), screen.reduce(10)) < 50
            # Only the screen kerns letters, so page 5's long caption in large type drifts.
            top = driver.window.layout.boards.top if number == 5 else 0
            box = 0, top, 1920, 1080
            assert worst_difference(viewers.reduce(4, box), screen.reduce(4, box)) < 50
        is_over = driver.session.opened.lesson_number == 4 and driver.session.playback.at_end
        assert is_over == (number == len(pages))
        driver.press("PageDown")


def words_on(page):
    words = []
    page.extract_text(visitor_text=lambda text, *_: words.extend(text.split()))
    return words


@pytest.mark.parametrize(
    ("keys", "count"),
    [({"method": "late-marking"}, FIRST_STEPS + SAMPLES), ({"play": "yes"}, PLAYED_SAMPLES)],
)
@pytest.mark.slow
def test_a_long_run_is_sampled_and_says_so(export, keys, count):
    text = lesson(view="square", explanation="The end.", **keys)
    code, said = export(text, "out.pdf", "--slides")
    pages = [page.extract_text() for page in PdfReader("out.pdf").pages]
    assert (code, "only some of the steps" in said, len(pages)) == (0, True, count + 1)
    assert all("some steps are skipped" in page for page in pages)
    assert ["The end." in page for page in pages] == [False] * count + [True]


@pytest.mark.slow
def test_the_note_on_a_group_numbers_a_lesson_as_its_slides_do(tmp_path):
    group = [NAMES.index(name) + 1 for name in GROUPS["Knight puzzles"]]
    path = tmp_path / "group.pdf"
    (note,) = finish(write_slides(our_course(), plugins(), Settings(), path, group))
    assert f"lesson {len(group)} shows {PLAYED_SAMPLES} of" in note
    assert f"{len(group)}/{len(group)}" in PdfReader(path).pages[-1].extract_text()


@pytest.mark.parametrize("flags", [["out.png"], ["out.pdf", "--bare"], ["out.pdf", "--step", "1"]])
def test_slides_are_whole_screens_in_a_pdf(export, flags):
    code, said = export(LECTURE, *flags, "--slides")
    assert (code, "--slides" in said, Path(flags[0]).exists()) == (2, True, False)


def test_slides_of_another_method_leave_the_explanation_out(export):
    export(WALK, "out.pdf", "--slides", "--method", "stack")
    assert "stack returns 2" in words_in("out.pdf") and "Done." not in words_in("out.pdf")


def test_the_window_writes_the_same_slides_as_the_command(export):
    export(SLIDE + WALK, "out.pdf", "--slides")
    assert words_in(exported(Driver(text=(SLIDE + WALK).encode()), "Slides")) == words_in("out.pdf")


def test_the_handout_has_slides_line_breaks_queues_and_code(export):
    assert export(LECTURE, "out.pdf") == (0, "")
    slide, walk, graph, *_ = pages_of("out.pdf")
    whole_slide = "1. Plan\nFirst line\nSecond line\nwhile queue:\n    take(queue)\nBecause.\n"
    assert slide.startswith(whole_slide)
    assert "Queue after step 1 · 1 in the queue" in walk and "parent[nxt] = square" in walk
    assert "One\nTwo" in graph


def test_a_handout_of_step_0_gives_no_answer(export):
    assert export(SLIDE + WALK, "out.pdf", "--step", "0") == (0, "")
    assert not {"Because.", "Done."} & set(words_in("out.pdf").split())


def test_a_slide_alone_is_a_figure_of_its_words(export):
    assert export(SLIDE, "out.pdf") == (0, "")
    assert words_in("out.pdf") == "Plan First line Second line while queue: take(queue) Because."


def pages_of(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def numbered(stem, count, between=" "):
    return between.join(f"{stem}{number}" for number in range(count))


def block(text):
    return "|\n" + "\n".join(f"  {line}" for line in text.split("\n"))


def found(stem, text):
    return list(dict.fromkeys(re.findall(rf"{stem}\d+", text)))


@pytest.mark.parametrize(
    ("keys", "is_title"),
    [
        ({}, True),
        ({"question": "CS 201\nWeek 5"}, True),
        ({"question": "- One\n- Two"}, False),
        ({"question": "word " * 40}, False),
        ({"question": "Why?", "explanation": "Because."}, False),
        ({"code": "x = 1"}, False),
    ],
)
def test_a_title_slide_has_only_a_title_and_a_short_question(keys, is_title):
    assert bool(lay_out_title_slide(Lesson("Graphs", view="slide", **keys))) == is_title


def test_a_title_slide_has_the_largest_type_and_takes_one_press():
    driver = presenting("knight-path 1\ntitle: Graphs\nquestion: Week 5\nview: slide\n" + SLIDE)
    sizes = {text: font.size for text, font, _ in lines_drawn(driver) if text}
    assert sizes == pytest.approx({"Graphs": 72, "Week 5": 30}, abs=1)
    driver.press("PageDown")
    assert driver.headline == "Plan"


PARAGRAPHS = st.tuples(st.sampled_from(["", "- ", "  - ", "\n"]), st.integers(1, 90))
PROSE = st.lists(PARAGRAPHS, max_size=8).map(
    lambda paragraphs: "\n".join(start + numbered("w", count) for start, count in paragraphs)
)
LISTINGS = st.lists(st.sampled_from(["", "if a:", "    b = c + 1"]), max_size=60).map("\n".join)


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 60), PROSE, LISTINGS, PROSE)
def test_pages_hold_every_word_in_order_at_18_points(title_length, question, code, explanation):
    title = numbered("t", title_length)
    layout = lay_out_slide(Lesson(title, question, explanation, code=code))
    words = []
    for page in layout.pages:
        assert page or len(layout.pages) == 1
        for placed in sorted(page, key=lambda placed: (placed.is_explanation, placed.x)):
            assert placed.passage.font.size >= 24
            assert layout.body_top + placed.y + placed.passage.height <= HEIGHT + 0.01
            words += [word for line in placed.passage.lines for word in line.text.split()]
    heading = [word for line in layout.heading.lines for word in line.text.split()]
    if heading == title.split():
        words = heading + words
    typed = " ".join([title, question, code, explanation])
    assert words == [word for word in typed.split() if word != "-"]
    assert not layout.steps[0].shows_explanation
    assert layout.steps[-1].page == len(layout.pages) - 1


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)], ids=str)
@pytest.mark.parametrize("text_size", [100, 150])
def test_no_word_on_a_full_slide_is_under_18_points(size, text_size):
    text = f"knight-path 1\ntitle: Long\nquestion: {numbered('q', 400)}\nview: slide\n"
    driver = presenting(text + SLIDE, size)
    driver.window.settings = replace(driver.window.settings, text_size=text_size)
    driver.resize(size)
    assert min(font.size for text, font, _ in lines_drawn(driver) if text) >= size[1] / 30


LONG = {
    "title": numbered("title", 24),
    "question": numbered("question", 400),
    "code": block(numbered("code", 130, " = 1\n")),
    "explanation": numbered("explanation", 300),
}
LONG_SLIDE = "knight-path 1\nview: slide\n" + "".join(f"{k}: {v}\n" for k, v in LONG.items())
LONG_WITH_BOARD = LONG_SLIDE.replace("view: slide\n", "") + MAZE


@pytest.mark.slow
@pytest.mark.parametrize("text", [LONG_SLIDE, LONG_WITH_BOARD], ids=["slide", "board"])
@pytest.mark.parametrize(("more", "flags"), [("", ["--slides"]), (SLIDE, []), ("", [])])
def test_a_pdf_loses_no_word_and_no_line_of_code(export, text, more, flags):
    assert export(text + more, "out.pdf", *flags) == (0, "")
    pages = pages_of("out.pdf")
    assert len(pages) > 2
    for key, typed in LONG.items():
        assert set(found(key, " ".join(pages))) >= set(found(key, typed)), key


def test_a_lesson_whose_words_fit_beside_its_board_gets_no_extra_page(export):
    text = f"knight-path 1\ntitle: Walk\nquestion: How far?\nexplanation: Two.\n{MAZE}"
    export(text, "out.pdf", "--slides")
    assert len(pages_of("out.pdf")) == 3  # Layers 0 to 2


def test_a_picture_holds_all_its_code_or_is_refused(export):
    assert export(lesson(code=LONG["code"]), "out.svg") == (0, "")
    assert len(found("code", words_in("out.svg"))) == 130
    code, said = export(lesson(code=block("x = 1\n" * 400)), "long.png")
    assert (code, "too long" in said, Path("long.png").exists()) == (2, True, False)


def test_a_handout_puts_short_slides_several_to_a_page_and_splits_none(export):
    export(SLIDE * 9, "out.pdf")
    pages = pages_of("out.pdf")
    assert [page.count("Plan") for page in pages] == [4, 4, 1]
    assert [page.count("Because.") for page in pages] == [4, 4, 1]


def test_the_button_says_whether_a_page_or_the_explanation_comes_next():
    driver = Driver(text=(SLIDE + "  x = 1\n" * 14).encode())
    driver.click("next_page")
    assert "2 of 2" in texts(driver) and "Because." not in texts(driver)
    driver.click("explain_slide")
    assert "Because." in texts(driver)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["Slides", "Handout"])
def test_the_teach_menu_exports_the_group_on_show(kind):
    words = words_in(exported(Driver(lesson="late-marking"), kind))
    for number, name in enumerate(NAMES, 1):
        is_in_group = GROUP_OF[name] == GROUP_OF["late-marking"]
        if is_in_group or name in ("maze", "a-star"):
            assert (our_course().title(number) in words) == is_in_group, name


@pytest.mark.slow
def test_a_bundled_lesson_has_its_title_board_and_explanation_on_one_page(tmp_path):
    finish(write_handout(our_course(), tmp_path / "out.pdf"))
    pages = ["".join(page.split()) for page in pages_of(tmp_path / "out.pdf")]
    for number, document in enumerate(our_course().lessons, 1):
        heading = "".join(f"{number}. {document.lesson.title}".split())
        page = next(page for page in pages if heading in page)
        assert "".join(document.lesson.explanation.split())[-20:] in page, heading


MUD = "moves: maze\nsource: 1,0\ndestination: 1,4\nboard:\n.....\n.555.\n..#..\n"
MUD_LESSON = f"knight-path 2\ntitle: Mud\nquestion: How much?\nexplanation: Six.\n{MUD}"


@pytest.mark.parametrize("flags", [["--slides"], [], ["--layer", "6"]], ids=str)
def test_slides_and_handouts_show_mud_and_use_dijkstra_for_it(export, flags):
    assert export(MUD_LESSON * 2, "out.pdf", *flags) == (0, "")
    words = words_in("out.pdf")
    assert "Cost 6" in words and "cost 5" in words and "Six." in words


def test_a_gif_of_mud_has_a_frame_for_each_distance_and_keeps_the_muds_colour(export):
    assert export(MUD_LESSON, "out.gif") == (0, "")
    with Image.open("out.gif") as gif:
        assert gif.n_frames == 7
        counts = gif.convert("RGB").getcolors()
    assert sum(count for count, colour in counts if math.dist(colour, LIGHT.mud) < 12) > 20_000


def test_a_handout_shows_a_lesson_by_line_a_square_at_a_time(export):
    export(lesson(view="line") + SLIDE, "line.pdf")
    export(lesson(view="square") + SLIDE, "square.pdf")
    assert words_in("line.pdf") == words_in("square.pdf")


def test_a_handout_marks_the_lines_that_differ_from_bfs(export):
    assert export(SLIDE + WALK.replace("parents", "dijkstra"), "out.pdf") == (0, "")
    lines = "\n".join(pages_of("out.pdf")).splitlines()
    marked = [line.strip("▶ ") for line in lines if "▶" in line]
    assert marked == [DIJKSTRA.listing.lines[number].strip() for number in DIJKSTRA.listing.changed]


def test_a_short_run_that_plays_by_itself_keeps_every_step_on_slides(export):
    board = "moves: maze\nsource: 0,0\ndestination: 2,0\nboard:\n....\n.#.#\n....\n"
    text = f"knight-path 1\ntitle: Tree\nmethod: dfs\nview: tree\nplay: yes\n{board}"
    assert export(text, "out.pdf", "--slides") == (0, "")
    assert len(pages_of("out.pdf")) == 12  # the start, 8 pushes, 2 pops and the result
