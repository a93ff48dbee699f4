"""How soon the window answers, and frames in each view: python -m tests.benchmarks.answering

It needs a display, such as xvfb-run's.
"""

import os
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np

from game import solve
from game.activities.compare.race import compare_with
from game.board import Board, edits, presets
from game.core.wording import answer_headline
from game.methods import METHODS
from game.window import desktop
from game.window.pauses import prevent_long_pauses
from tests.benchmarks.window import playing, timed_frame
from tests.judge.helpers import PYTHON, changed, doing
from tests.window.driver import Driver, key_events, motion

FRAME = 1000 / 60
ROUNDS = 5
USUAL = "8x8: plain BFS"


def timed(call):
    began = time.perf_counter()
    result = call()
    return (time.perf_counter() - began) * 1000, result


def until_answered(driver, board, headline):
    """Milliseconds to the frame that shows it. The loop then goes straight on to count paths."""
    shown_at, began = {}, time.perf_counter()
    with mock.patch.object(
        desktop, "set_title", lambda t: shown_at.update({t: time.perf_counter()})
    ):
        driver.session.edit(board)
        driver.window.stale = True
        while not driver.session.shows_answer:
            driver.loop.paced_frame()
        driver.loop.refresh()
    return (shown_at[f"Knight Path — {headline}"] - began) * 1000


def edit_to_answer():
    for side in (1000, 4096):
        driver, ours, theirs = Driver(Board.empty(side, side)), [], []
        driver.window.settings = replace(driver.window.settings, motion=False)
        driver.press("End")
        for row in range(10, 17):
            board = edits.painted(driver.board, [((row, 9), (row, 9))], True)
            driver.window.autosave.flush()
            took, found = timed(lambda b=board: solve(b.barriers, b.source, b.destination))
            theirs.append(took)
            ours.append(until_answered(driver, board, answer_headline(found.distance)))
        window, engine = np.median(ours), np.median(theirs)
        print(
            f"{side}x{side}: edit to answer {window:.0f} ms, game.solve {engine:.0f} ms, "
            f"{window / engine:.1f}x"
        )


def stepping_during_a_search():
    driver = Driver()
    driver.session.edit(Board.empty(4096, 4096))
    driver.press = lambda name: driver.frame(*key_events(name))
    driver.press("End")
    while driver.session.answer.search.depth < 100:
        driver.loop.paced_frame()
    for key, wanted in (("Home", "Layer 0"), ("Right", "Layer 1")):
        driver.press(key)
        frames = 1
        while driver.headline != wanted:
            driver.frame()
            frames += 1
        assert not driver.session.playback.ready
        print(f"4096x4096: {key} during the search shows in frame {frames}")


def counted_corridor():
    barriers = np.zeros((2048, 2048), dtype=bool)
    for band, top in enumerate(range(4, 2046, 6)):  # four rows wide, so that paths multiply
        barriers[top : top + 2, slice(-4) if band % 2 == 0 else slice(4, None)] = True
    driver = Driver(Board(barriers, (0, 0), (2047, 2047)))
    driver.press("End")
    assert driver.session.answer.path_count > 10**10_000
    driver.frame(seconds=60)
    yield "2048x2048 corridor, counted", [timed_frame(driver, motion((n, 9))) for n in range(99)]


def compare():
    for side in (8, 300):
        driver = Driver(presets.scattered(Board.empty(side, side), 2, 20))
        compare_with(driver.session, METHODS["a-star"])
        driver.settle()
        yield f"{side}x{side}: Compare with A*", playing(driver)


def tree():
    for side in (8, 16):
        driver = Driver(Board.empty(side, side))
        driver.press("G")
        yield f"{side}x{side}: the tree", playing(driver)


def try_it():
    driver, times = Driver(Board.empty(12, 12)), []
    driver.press("T")
    for key in "1414" * 3:
        times += [timed_frame(driver, *key_events(key)), *(timed_frame(driver) for _ in range(19))]
    assert driver.headline == "Your move"
    yield "12x12: Try it", times


def a_replayed_solution():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "mine.py")).write_text(changed(PYTHON, ", (-2, -1)]", "]"))
        driver = Driver(solution=path)
        for side in (8, 300):
            driver.session.edit(presets.scattered(Board.empty(side, side), 2, 20))
            driver.settle()
            assert driver.session.run.last > 100
            yield f"{side}x{side}: a replayed solution", playing(driver)
        path.write_text(doing("while True:\n    pass"))
        times = []
        while driver.headline not in ("Your code is too slow", "Your code never ends"):
            times.append(timed_frame(driver))
            if not driver.session.task():
                time.sleep(1 / 60)
        driver.loop.finish()
        yield "Checking a solution that never ends", times


def plain_bfs():
    yield USUAL, playing(Driver(presets.starter()))


def afresh(part):
    with tempfile.TemporaryDirectory() as os.environ["KNIGHT_PATH_HOME"]:
        return list(part() or ())


def frames_in_each_view():
    """Views take turns, so that a slow spell of the machine falls on all alike."""
    views = plain_bfs, counted_corridor, compare, tree, try_it, a_replayed_solution
    within = defaultdict(list)
    for view in views * ROUNDS:
        for what, times in afresh(view):
            within[what].append(np.percentile(times, 95))
    print(f"95% of frames within, in the best and the worst of {ROUNDS} rounds")
    for what, rounds in within.items():
        best, ratio = min(rounds), min(rounds) / min(within[USUAL])
        print(
            f"{what:38} {best:5.1f} and {max(rounds):5.1f} ms; "
            f"the best is {best / FRAME:.2f} of a frame, and {ratio:.1f}x plain BFS"
        )


if __name__ == "__main__":
    desktop.open_display()
    prevent_long_pauses()  # as the program does
    afresh(edit_to_answer)
    afresh(stepping_during_a_search)
    frames_in_each_view()
