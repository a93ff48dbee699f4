"""The lane of cards as it is drawn, at rest and in motion, and the code beside it."""

import math
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from game.board import MOVE_SETS, Board, name_of, presets
from game.methods import METHODS
from game.picture.fonts import Face
from game.picture.lane import Lane, lane_height, lane_shapes
from game.picture.shapes import Area, Box, plain_shapes
from game.picture.style import LIGHT, Style
from game.runs.queues import Queue
from game.runs.run import StepSize
from game.runs.scene import Region
from game.search.trace import MoveResult
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import ON_SCREEN
from tests.window.driver import Driver, colour_so_far, key_events

FROM_THE_MIDDLE = Board(Board.empty(8, 8).barriers, (3, 3), (7, 7))


@pytest.fixture
def texts(monkeypatch):
    """Draws a frame, and gives each text with its rectangle, its font and the colour behind it."""
    found, write = [], Canvas.text

    def recording(canvas, text, at, font, colour, *align):
        ground = None
        if font.face is Face.CODE:
            ground = colour_so_far(canvas.surface, (int(at[0]), int(at[1])))[:3]
        found.append((text, write(canvas, text, at, font, colour, *align), font, ground))
        return found[-1][1]

    def draw(driver):
        found.clear()
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "text", recording)
            driver.redraw()
        return list(found)

    return draw


def stepped(name, steps, size=StepSize.SQUARE, board=FROM_THE_MIDDLE):
    driver = Driver(board)
    driver.session.choose_method(METHODS[name])
    driver.session.step_by(size)
    driver.settle()
    driver.session.playback.jump(steps)
    return driver


def cards(drawn):
    """The place of each card, in reading order."""
    names = [(text, rect) for text, rect, *_ in drawn if re.fullmatch(r"\(\d+,\d+\)", text)]
    return dict(sorted(names, key=lambda pair: (pair[1].centery, pair[1].x)))


def lit_line(drawn):
    return "".join(text for text, _, _, ground in drawn if ground == LIGHT.highlight).strip()


@pytest.mark.parametrize("name", ["bfs", "parents", "a-star", "stack", "greedy"])
def test_the_current_card_comes_first_and_the_others_in_the_order_that_they_will_leave(texts, name):
    driver = stepped(name, 1)
    trace = driver.session.run.trace
    waiting = [name_of(square) for square in trace.squares(trace.queue(trace.state_after(1)))]
    assert list(cards(texts(driver))) == ["(3,3)", *waiting]
    assert waiting[0] == name_of(trace.current(2).square)


def test_a_stack_is_a_column_and_a_queue_is_a_row(texts):
    column = cards(texts(stepped("stack", 1))).values()
    row = cards(texts(stepped("bfs", 1))).values()
    assert len(column) == len(row) == 9
    assert max(rect.centerx for rect in column) - min(rect.centerx for rect in column) <= 1
    assert len({rect.centery for rect in row}) == 1


def longest_queue(name):
    """Return a driver at the step with the most squares in its queues, and those queues."""
    driver = stepped(name, 0)
    run = driver.session.run

    def queues(position):
        return [block for block in run.report(position).blocks if isinstance(block, Queue)]

    position = max(
        range(run.last_position), key=lambda at: sum(each.contents.size for each in queues(at))
    )
    driver.session.playback.jump(position)
    return driver, queues(position)


@pytest.mark.parametrize(
    "name", ["bfs", "parents", "bidirectional", "a-star", "stack", "a-star-manhattan"]
)
def test_a_chessboards_longest_queue_shows_whole_in_reading_order_in_three_rows(name):
    _, queues = longest_queue(name)
    style = Style(LIGHT, 1, 1, ON_SCREEN)
    area = Area(0, 0, 1250, lane_height(style, rows=3))
    for queue in queues:
        lane = Lane(style, area, queue, (8, 8), depth=6)
        places = lane.places.centres
        in_reading_order = sorted(places, key=lambda card: places[card][::-1])
        assert in_reading_order == list(queue.contents.cards)
        assert len(places) == queue.contents.size
        areas = [Area.around(at, lane.card_width, lane.card_height) for at in places.values()]
        assert not any(one.touches(other) for one, other in combinations(areas, 2))


@pytest.mark.parametrize(
    "name", ["bfs", "parents", "bidirectional", "a-star", "stack", "a-star-manhattan"]
)
def test_the_window_shows_or_counts_every_card_of_the_longest_queue_in_order(texts, name):
    driver, queues = longest_queue(name)
    lane = driver.window.layout.lane
    drawn = [
        (text, rect)
        for text, rect, *_ in texts(driver)
        if lane.contains(rect) and re.fullmatch(r"\(\d,\d\)|\d+ more", text)
    ]
    rects = [rect for _, rect in drawn]
    assert all(rect.collidelistall(rects) == [n] for n, rect in enumerate(rects))

    is_upright = lane.h > lane.w
    shown = []
    for text, _ in sorted(drawn, key=lambda pair: pair[1].y if is_upright else pair[1].x):
        shown += ["hidden"] * int(text.split()[0]) if text.endswith("more") else [text]
    cards = [card for queue in queues for card in (queue.current, *queue.contents.cards) if card]
    assert all(text in (card.name, "hidden") for text, card in zip(shown, cards, strict=True))
    assert len(shown) - shown.count("hidden") >= 8


def test_the_length_of_a_queue_shows_even_when_new_cards_fill_its_right_end(texts):
    driver, (queue,) = longest_queue("bfs")
    drawn = {text: rect for text, rect, *_ in texts(driver)}
    assert not drawn[f"{queue.contents.size} in the queue"].colliderect(drawn["enqueued"])


def test_a_long_queue_shows_its_two_ends_and_a_count(texts):
    driver = stepped("late-marking", 30)
    trace, drawn = driver.session.run.trace, texts(driver)
    waiting = [name_of(square) for square in trace.squares(trace.queue(trace.state_after(30)))]
    in_lane = sorted(
        (rect.x, text) for text, rect, *_ in drawn if re.fullmatch(r"\(\d,\d\)|\d+ more", text)
    )
    _, *shown = [text for _, text in in_lane]
    (gap,) = [place for place, text in enumerate(shown) if text.endswith("more")]
    hidden = int(shown[gap].split()[0])
    assert 0 < gap < len(shown) - 1
    assert shown[:gap] + shown[gap + 1 :] == waiting[:gap] + waiting[gap + hidden :]


def test_a_search_from_both_ends_has_two_lanes(texts):
    drawn = texts(stepped("bidirectional", 0))
    assert [text for text, *_ in drawn].count("front") == 2
    assert list(cards(drawn)) == ["(3,3)", "(7,7)"]


def way_of(driver, texts, name):
    """Press Right, and give the card's place in each frame that shows it."""
    way = []
    driver.frame(*key_events("Right"))
    while driver.session.playback.step_progress < 1:
        if rect := cards(texts(driver)).get(name):
            way.append(rect.center)
        driver.frame(seconds=0.05)
    return way


def test_a_new_card_flies_from_its_square_to_the_back_and_the_front_one_flies_to_its_own(texts):
    driver = stepped("bfs", 10, StepSize.LINE)
    square = driver.pixel((4, 5))
    way = way_of(driver, texts, "(4,5)")
    resting = cards(texts(driver))["(4,5)"].center
    assert math.dist(way[0], square) < 30 > math.dist(way[-1], resting)
    assert len(set(way)) > 5

    driver = stepped("bfs", 5, StepSize.LINE)
    resting = cards(texts(driver))["(3,3)"].center
    way = way_of(driver, texts, "(3,3)")
    assert math.dist(way[0], resting) < 30 > math.dist(way[-1], driver.pixel((3, 3)))


def test_a_press_by_square_runs_through_the_lines_one_at_a_time_and_comes_to_rest(texts):
    driver = stepped("bfs", 0, board=Board.empty(3, 3))
    driver.frame(*key_events("Right"))
    lit = []
    while driver.session.playback.step_progress < 1:
        line = lit_line(texts(driver))
        if lit[-1:] != [line]:
            lit.append(line)
        driver.frame(seconds=0.05)
    trace = driver.session.run.trace
    assert lit == [trace.listing.lines[number].strip() for number in trace.log.lines(1)]
    assert lit_line(texts(driver)) == "queue.append(nxt)"


def test_a_quick_clicker_cuts_the_motion_short():
    driver = stepped("bfs", 0)
    for position in (1, 2, 3):
        driver.frame(*key_events("Right"))
        assert driver.session.playback.position == position
        assert driver.window.step_progress == 0


def test_with_motion_off_a_press_shows_its_end_at_once(texts):
    driver = stepped("bfs", 1)
    driver.window.settings = replace(driver.window.settings, motion=False)
    driver.frame(*key_events("Right"))
    at_once = texts(driver)
    driver.frame(seconds=60)
    assert texts(driver) == at_once
    assert not driver.frame()


@pytest.mark.parametrize("name", ["a-star", "bidirectional", "late-marking"])
@pytest.mark.parametrize("text_size", [100, 150])
def test_the_lit_line_is_in_view_at_any_text_size(texts, name, text_size):
    driver = stepped(name, 0, StepSize.LINE)
    driver.window.settings = replace(driver.window.settings, text_size=text_size, motion=False)
    log, lines = driver.session.run.trace.log, METHODS[name].listing.lines
    first_runs = {log.line(index): index + 1 for index in reversed(range(len(log) - 1))}
    for number, position in first_runs.items():
        driver.session.playback.jump(position)
        drawn = texts(driver)
        assert lit_line(drawn) == lines[number].strip()
        lit = [rect for _, rect, _, ground in drawn if ground == LIGHT.highlight]
        assert all(map(driver.window.layout.panel.contains, lit))


@pytest.mark.parametrize("name", ["bfs", "a-star"])
def test_once_the_answer_is_shown_the_timeline_spans_the_run(name):
    driver = stepped(name, 0)
    playback = driver.session.playback
    end = playback.run.time(playback.run.last_position)
    assert playback.timeline_span() > end
    driver.press("End", "Home")
    assert playback.timeline_span() == end


def test_in_a_race_the_cards_hold_still_long_enough_to_read_but_never_once_paused(texts):
    def cards(driver):
        lane = driver.window.layout.lane
        return [text for text, rect, _, _ in texts(driver) if lane.contains(rect)]

    board = Board.empty(30, 30)
    driver = stepped("bfs", 50, board=board)
    driver.session.playback.chosen_speed = 60
    driver.frame(*key_events("Space"))
    seen = set()
    for _ in range(30):
        driver.frame()
        seen.add(tuple(cards(driver)))
    assert 2 <= len(seen) <= 4  # in half a second

    driver.press("Space")
    driver.frame(seconds=5)
    position = driver.session.playback.position
    assert position > 80
    assert cards(driver) == cards(stepped("bfs", position, board=board))


def test_a_square_that_is_queued_again_says_so(texts):
    assert "repeat" in [text for text, *_ in texts(stepped("no-visited", 2))]
    assert "repeat" not in [text for text, *_ in texts(stepped("bfs", 2))]


def test_a_step_tries_all_eight_moves_and_draws_none_to_a_barrier_or_off_the_board():
    board = presets.starter()
    session = stepped("bfs", 3, board=board).session
    moves = session.run.trace.moves(3)
    results = Counter(result for _, result in moves)
    assert results == {MoveResult.ENQUEUED: 4, MoveResult.VISITED: 1, MoveResult.ILLEGAL: 3}
    illegal = [square for square, result in moves if result is MoveResult.ILLEGAL]
    reasons = Counter("barrier" if board.contains(square) else "off board" for square in illegal)
    assert reasons == {"off board": 2, "barrier": 1}
    arrows = session.scene().arrows_in(Region(slice(0, 8), slice(0, 8)))
    assert {arrow.end for arrow in arrows} == {square for square, _ in moves} - set(illegal)


def test_a_card_whose_distance_improves_is_outlined():
    driver = stepped("a-star", 12, board=replace(presets.starter(), moves=MOVE_SETS["king"]))
    (queue,) = [block for block in driver.session.report().blocks if isinstance(block, Queue)]
    assert [card.name for card in queue.improved] == ["(6,3)"]

    def outline_count(queue):
        style = Style(LIGHT, 1, 1, ON_SCREEN)
        lane = Lane(style, Area(0, 0, 1250, lane_height(style, rows=3)), queue, (8, 8), depth=6)
        shapes = [shape for shape, _ in plain_shapes(lane_shapes(lane))]
        return sum(isinstance(shape, Box) and shape.edge == LIGHT.text for shape in shapes)

    assert outline_count(queue) == outline_count(replace(queue, improved=())) + 1
