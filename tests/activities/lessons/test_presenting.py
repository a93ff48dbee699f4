from collections import Counter
from dataclasses import replace

import pygame
import pytest

from game.activities import plugins
from game.activities.compare.graph import Graph
from game.activities.compare.race import compare_with
from game.activities.lessons.catalogue import GROUPS, our_course
from game.activities.lessons.lesson import session_of
from game.activities.lessons.pen import PEN_COLOUR
from game.activities.lessons.presenter import CONTROLS_STAY_SECONDS, is_presenting
from game.board import Board
from game.core.open_board import OpenBoard, lesson_board
from game.formats import Document, Lesson
from game.formats.knight import is_slide
from game.methods import METHODS
from game.picture.arrows import pen_for
from game.picture.fonts import Face
from game.picture.shapes import Text, plain_shapes
from game.runs.scene import ArrowKind
from game.storage.settings import Settings
from game.window.controls import BOARD
from game.window.drawing.canvas import Canvas
from game.window.drawing.screenshot import screenshot
from tests.core.helpers import settled
from tests.window.driver import Driver, motion, mouse_down, mouse_up
from tests.window.test_legibility import assert_tidy, written  # noqa: F401 (a fixture)


def presenting(lesson, size=(1280, 720), text_size=100):
    driver = Driver(size=size, lesson=lesson)
    driver.window.settings = replace(driver.window.settings, text_size=text_size, motion=False)
    driver.window.windowed_size = size
    driver.resize(size)
    return driver


def lines_drawn(driver):
    """Each as its text, its font and where it is."""
    lines, write = [], Canvas.text

    def recording(canvas, text, at, font, *rest):
        lines.append((text, font, write(canvas, text, at, font, *rest)))
        return lines[-1][2]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Canvas, "text", recording)
        driver.redraw()
    return lines


def largest_words(driver):
    frames = [
        driver.window.projection_in(pane.side).board_rect for pane in driver.window.panes.each
    ]
    lines = [line for line in lines_drawn(driver) if line[2].collidelist(frames) < 0]
    largest = max(font.size for _, font, _ in lines)
    return " ".join(text for text, font, _ in lines if font.size == largest).split()


def words_of_at_least(driver, size):
    return " ".join(text for text, font, _ in lines_drawn(driver) if font.size >= size).split()


def buttons(driver):
    """A graph's node and a close-up answer a click too, but they are part of the picture."""
    keys = [target.key for target in driver.window.controls.last_frame.targets if target.on_press]
    return [key for key in keys if not key.startswith(("node ", "close-up"))]


@pytest.mark.parametrize(("size", "text_size"), [((1024, 768), 100), ((1280, 720), 150)], ids=str)
@pytest.mark.slow
def test_every_question_and_explanation_is_whole_and_large(size, text_size, written):  # noqa: F811
    driver = presenting("1", size, text_size)
    for number, document in enumerate(our_course().lessons, 1):
        if is_slide(document):
            continue
        driver.session.open(lesson_board(number, our_course()))
        for key, words in (
            ("Home", document.lesson.question),
            ("End", document.lesson.explanation),
        ):
            driver.press(key)
            assert " ".join(words.split()) in " ".join(
                words_of_at_least(driver, 24 * size[0] / 1280)
            )
            assert buttons(driver) == []
            assert not driver.window.controls.last_frame.named("scroll"), number
            assert_tidy(driver, written)


def test_a_comparison_has_its_question_above_both_boards(written):  # noqa: F811
    driver = presenting("near")
    compare_with(driver.session, METHODS["a-star"])
    driver.press("PageDown")
    assert largest_words(driver) == ["Step", "1"]
    places = {text: rect for text, _, rect in lines_drawn(driver)}
    assert {"BFS", "A*"} <= set(places)
    assert places[driver.session.opened.lesson.question].bottom <= driver.window.layout.boards.top
    assert_tidy(driver, written)
    driver.frame(motion((5, 300)))
    assert "stop_comparing" in buttons(driver)
    assert_tidy(driver, written)


@pytest.mark.parametrize("lesson", ["moves", "late-marking", "wave"])
def test_the_pointer_brings_the_controls_back_and_the_board_stays_put(lesson, written):  # noqa: F811
    driver = presenting(lesson)
    board = driver.window.projection.board_rect
    before = pygame.image.tobytes(driver.picture().subsurface(board), "RGB")
    driver.frame(motion((3, 300)))
    assert {"play", "lessons_menu", "method_menu", "next_lesson"} <= set(buttons(driver))
    assert pygame.image.tobytes(driver.picture().subsurface(board), "RGB") == before
    driver.frame(seconds=CONTROLS_STAY_SECONDS)
    assert buttons(driver) == []
    driver.frame(motion((4, 300)))
    assert_tidy(driver, written)


def test_the_controls_stay_while_in_use_and_go_at_a_press_of_the_clicker():
    driver = presenting("near")
    driver.press("Tab")
    assert driver.window.controls.focus == BOARD
    driver.frame(motion(driver.pixel("play")))
    driver.press("Esc")
    driver.frame(seconds=2 * CONTROLS_STAY_SECONDS)
    assert "play" in buttons(driver)
    driver.press("PageDown")
    assert buttons(driver) == []


def test_no_stray_click_or_key_edits_until_a_tool_is_picked():
    driver = presenting("near")
    driver.click((4, 4))
    assert "pick a tool" in driver.notice
    driver.drag((0, 0), (3, 3))
    driver.press("R", "C", "M", "X", "Tab", "Right", "Enter")
    assert not driver.session.opened.is_edited
    assert "pick a tool" in driver.notice
    driver.click("barrier", (4, 4))
    assert driver.board.barriers[4, 4]
    driver.press("PageDown")
    driver.click((5, 5))
    assert not driver.board.barriers[5, 5]
    driver.press("F11")
    driver.click((5, 5))
    assert driver.board.barriers[5, 5]


@pytest.mark.parametrize("key", ["B", "."])
def test_a_blank_key_blanks_the_screen_and_the_next_key_only_brings_it_back(key):
    driver = presenting("near")
    before = pygame.image.tobytes(driver.picture(), "RGB")
    for way_back in (key, "PageDown", "Esc"):
        driver.press(key)
        assert not any(pygame.image.tobytes(driver.picture(), "RGB"))
        driver.press(way_back)
        assert pygame.image.tobytes(driver.picture(), "RGB") == before


def test_the_board_stays_put_from_the_question_to_the_explanation():
    driver = presenting("queue")
    frames = set()
    for key in ("Home", "PageDown", "End"):
        driver.press(key)
        frames.add(tuple(driver.window.projection.board_rect))
    assert len(frames) == 1


def test_code_is_18_points_and_cards_are_26():
    driver = presenting("611-open")
    driver.press("PageDown")
    points = {text: font.size * 540 / 720 for text, font, _ in lines_drawn(driver)}
    assert points["while "] >= 18
    assert points["(1,2)"] >= 26


def test_present_starts_the_course_and_the_clicker_says_when_it_is_over():
    driver = Driver(lesson="near")
    driver.choose("teach_menu", "Present")
    assert (driver.session.opened.lesson_number, is_presenting(driver.window)) == (1, True)
    driver.press("End", "PageDown")
    assert driver.notice == ""
    driver.session.open(lesson_board(len(our_course()), our_course()))
    driver.press("End", "PageDown")
    assert driver.notice == "That was the last lesson."


def test_full_screen_keeps_its_controls_on_the_users_own_board():
    driver = presenting("near")
    driver.session.open(driver.session.own_board)
    driver.press("PageDown")
    assert "play" in buttons(driver)


@pytest.mark.parametrize("full_screen", [False, True])
def test_larger_text_enlarges_the_code_the_queue_and_the_tags(full_screen):
    def sizes(text_size):
        driver = presenting("611-open", text_size=text_size)
        driver.window.windowed_size = driver.window.windowed_size if full_screen else None
        driver.press("PageDown", "PageDown")
        lines = lines_drawn(driver)
        board = driver.window.projection.board_rect.inflate(20, 20)
        return [
            next(font.size for text, font, _ in lines if "open_moves" in text),
            next(font.size for text, font, _ in lines if text == "(1,2)"),
            next(font.size for text, font, at in lines if text == "visited" and board.contains(at)),
        ]

    assert min(large / usual for usual, large in zip(sizes(100), sizes(150), strict=True)) >= 1.25


def test_marks_on_a_board_too_large_to_see_them_show_close_up():
    driver = Driver(lesson="hashed-key")
    assert not driver.window.controls.last_frame.named("close-up")
    driver.press("End")
    cards = [t.rect for t in driver.window.controls.last_frame.targets if t.key == "close-up"]
    lines = lines_drawn(driver)
    top, bottom = ({text for text, _, at in lines if card.contains(at)} for card in cards)
    assert "(0,13) key 10933" in top
    assert "(841,0) key 10933" in bottom
    assert not any(card.colliderect(driver.window.projection.board_rect) for card in cards)


def test_a_click_on_a_close_up_edits_nothing_under_it():
    driver = Driver(Board.empty(45, 45))
    driver.press("Q", "Right")
    assert driver.window.projection.square_under(driver.pixel("close-up"))
    driver.click("close-up")
    assert not driver.session.opened.is_edited


@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize("repeats", [1, 20])
def test_once_stepping_starts_the_news_is_the_largest_text(repeats, text_size, written):  # noqa: F811
    driver = presenting("1", text_size=text_size)
    lesson = Lesson("Title", "Which square leaves next? " * repeats, view="square", method="a-star")
    driver.session.open(OpenBoard(Document(Board.empty(8, 8), lesson)))
    driver.settle()
    for _ in range(3):
        driver.press("PageDown")
        assert "is dequeued" in " ".join(largest_words(driver))
        assert_tidy(driver, written)


def test_layers_that_are_only_stepped_through_are_not_scored():
    driver = presenting("near")
    driver.press("P")
    while not driver.session.playback.at_end:
        driver.press("PageDown")
        words = " ".join(text for text, _, _ in lines_drawn(driver)).lower()
        assert "missed" not in words and "fully correct" not in words
    driver = presenting("near")
    driver.press("P")
    driver.click((1, 2), (2, 1))
    while not driver.session.playback.at_end:
        driver.press("PageDown")
    assert "1 of 1 layer fully correct" in [text for text, _, _ in lines_drawn(driver)]


def test_esc_leaves_full_screen_before_a_lessons_graph():
    driver = presenting("graph")
    driver.press("Esc")
    assert (driver.window.windowed_size, bool(driver.session.find(Graph))) == (None, True)


@pytest.mark.parametrize(("lesson", "push"), [("2", "queue.append"), ("18", "queue.put")])
def test_a_listing_that_is_short_of_room_shows_the_push(lesson, push):
    driver = Driver(lesson=lesson, size=(1280, 720))
    driver.window.settings = replace(driver.window.settings, text_size=150, motion=False)
    driver.press("Right", "Right")
    assert any(f"{push}(nxt" in text for text, _, _ in lines_drawn(driver))


def test_next_lesson_stays_under_the_pointer_at_large_text():
    driver = Driver(lesson="1")
    driver.window.settings = replace(driver.window.settings, text_size=150)
    driver.press("Home")
    pixel = driver.pixel("next_lesson")
    for _ in range(4):
        for key in ("Home", "End"):
            driver.press(key)
            assert driver.window.controls.last_frame.at(pixel).key == "next_lesson"
        driver.click("next_lesson")


def test_nine_tenths_of_the_core_lectures_characters_are_18_points_or_more():
    characters = Counter()
    for number in range(1, len(GROUPS["The core"]) + 1):
        session = settled(session_of(lesson_board(number, our_course())))
        for position in range(
            0, session.run.last_position + 1, 1 + session.run.last_position // 12
        ):
            session.playback.jump(position)
            page = screenshot(settled(session), plugins(), Settings())
            for shape, _ in plain_shapes(page.shapes):
                if isinstance(shape, Text):
                    points = shape.font.size * 540 / page.h
                    characters[points >= 18] += len(shape.text.replace(" ", ""))
    assert characters[True] / characters.total() >= 0.9


def pixels_in(driver, colour):
    return (pygame.surfarray.array3d(driver.picture()) == colour).all(axis=2)


@pytest.mark.parametrize("key", ["F5", "Shift+F5"])
def test_f5_starts_full_screen_where_the_lesson_is_and_never_leaves_it(key):
    driver = Driver(lesson="near")
    driver.press("Down", "Right", key, key)
    assert is_presenting(driver.window) and driver.headline == "Layer 1"


def test_in_full_screen_down_and_up_are_the_clickers_keys():
    driver = presenting("near")
    number = driver.session.opened.lesson_number
    driver.press("Down", "Down", "Up")
    assert driver.headline == "Layer 1"
    driver.press("End", "Down")
    assert driver.session.opened.lesson_number == number + 1
    driver.press("Tab", "Down")
    assert (driver.session.playback.position, driver.window.panes.cursor) == (0, (1, 0))


@pytest.mark.parametrize("lesson", ["in-order", "why-shortest", "moves", "summary"])
@pytest.mark.parametrize("step", ["PageDown", "PageUp"])
def test_a_drag_draws_with_the_pen_until_the_next_step(lesson, step):
    driver = presenting(lesson)
    before = driver.session.report()
    start, end = (200, 300), (900, 300)
    driver.settle(motion(start), mouse_down(start), motion(end, held=1), mouse_up(end))
    assert driver.session.report().blocks[0] == before.blocks[0] and driver.notice == ""
    driver.frame(seconds=2 * CONTROLS_STAY_SECONDS)
    assert pixels_in(driver, PEN_COLOUR)[200:900, 300].all()
    driver.press(step)
    assert not pixels_in(driver, PEN_COLOUR).any()


def test_the_code_stays_under_the_pens_drawing_when_the_controls_go():
    def place_of_code():
        return next(rect for text, _, rect in lines_drawn(driver) if text == "while ")

    driver = presenting("in-order")
    driver.press("PageDown")
    driver.drag((0, 0), (2, 2))
    place = place_of_code()
    driver.frame(motion((3, 300)))
    driver.frame(seconds=2 * CONTROLS_STAY_SECONDS)
    assert (buttons(driver), place_of_code()) == ([], place)


def test_with_a_tool_a_drag_edits_and_a_click_still_answers_a_question():
    driver = presenting("near")
    driver.frame(motion((3, 300)))
    driver.click("barrier")
    driver.drag((4, 4), (4, 6))
    assert driver.board.barriers[4, 4:7].all() and not pixels_in(driver, PEN_COLOUR).any()
    driver = presenting("why-shortest")
    driver.press("End")
    driver.click((0, 1))
    assert driver.headline == "Your path: 1 move"


@pytest.mark.parametrize("lesson", ["why-shortest", "in-order", "parents", "near"])
@pytest.mark.parametrize("square", [(0, 1), (2, 3)], ids=str)
def test_after_an_edit_and_undo_the_lesson_goes_on_where_it_was(lesson, square):
    driver = presenting(lesson)
    driver.press(*["PageDown"] * 3)
    before = pygame.image.tobytes(driver.picture(), "RGB")
    driver.frame(motion((3, 300)))
    driver.click("barrier", square, (1, 0))
    assert driver.board.barriers[square]
    driver.press("Ctrl+Z", "Ctrl+Z", "PageDown", "PageUp")
    assert pygame.image.tobytes(driver.picture(), "RGB") == before


def test_the_queue_shows_two_layers_when_the_explanation_says_so():
    driver = presenting("in-order")
    driver.press("End")
    lines = lines_drawn(driver)
    assert "only squares of these two layers" in " ".join(text for text, _, _ in lines)
    in_lane = {text for text, _, rect in lines if driver.window.layout.lane.contains(rect)}
    assert {"(2,0)", "layer 2", "(0,3)", "layer 3"} <= in_lane


def shows_code(driver):
    return any(text == "while " for text, _, _ in lines_drawn(driver))


def test_hiding_the_panel_hides_the_code_and_keeps_the_queue(written):  # noqa: F811
    driver = presenting("in-order")
    driver.press("PageDown")
    cell = driver.window.projection.square_px
    assert shows_code(driver)
    driver.press("W")
    assert not shows_code(driver) and driver.window.projection.square_px > 1.3 * cell
    assert "(1,0)" in [text for text, _, _ in lines_drawn(driver)]
    assert_tidy(driver, written)


def test_a_star_is_presented_with_large_squares_and_shows_its_code_only_by_line():
    driver = presenting("a-star")
    driver.press("PageDown")
    assert not shows_code(driver) and driver.window.projection.square_px >= 55
    driver.press("L", "Home", *["PageDown"] * 4)
    assert any("queue" in text for text, font, _ in lines_drawn(driver) if font.face is Face.CODE)


def test_the_path_to_a_square_that_is_pointed_at_stays_until_the_next_press():
    driver = presenting("maze")
    driver.press(*["PageDown"] * 4)
    colour = pen_for(driver.window.theme, ArrowKind.PARENT).colour
    x, y = driver.pixel((0, 1.5))
    assert not pixels_in(driver, colour)[x, y]
    driver.frame(motion(driver.pixel((0, 3))))
    driver.frame(seconds=2 * CONTROLS_STAY_SECONDS)
    assert buttons(driver) == [] and pixels_in(driver, colour)[x, y]
    driver.press("PageDown")
    assert not pixels_in(driver, colour)[x, y]
