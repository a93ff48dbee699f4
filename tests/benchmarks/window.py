"""The window beside another checkout's: python -m tests.benchmarks.window [FOLDER] [PART ...]

It needs Linux and a display, such as xvfb-run's. Each part has a process of its own. The checkouts
run at once on one core, so that a slow spell of the machine falls on all alike. Times are processor
times, and each figure is the median of the rounds.
"""

import gc
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from game import solve
from game.board import Board, presets
from tests.benchmarks.memory import megabytes
from tests.boards import corridor
from tests.window.driver import Driver, desktop, key_events, motion, mouse_down, mouse_up, wheel

ROUNDS, FRAMES = 3, 120
# This is the real program. Its first sleep follows its first frame.
STARTING = """
import json, os, signal, time, game.cli
from tests.benchmarks.memory import megabytes
sleep, seen = time.sleep, []
def measuring(seconds):
    seen.append((time.monotonic(), time.process_time()))
    if seen[-1][0] - seen[0][0] > 5:
        (then, before), (now, after) = next(s for s in seen if s[0] > seen[0][0] + 1), seen[-1]
        figures = {"to the first frame, ms": seen[0][1] * 1000, "memory, MB": megabytes("VmHWM")}
        print(json.dumps(figures | {"idle, % of a core": 100 * (after - before) / (now - then)}))
        os.kill(os.getpid(), signal.SIGTERM)
    sleep(seconds)
time.sleep = measuring
game.cli.main([])
"""


def timed_frame(driver, *events):
    began = time.process_time()
    driver.frame(*events)
    return (time.process_time() - began) * 1000


def playing(driver):
    """Time frames spread over the whole run, with the path's animation."""
    playback, times = driver.session.playback, []
    playback.chosen_speed = 60
    for position in np.linspace(0, playback.run.last - 1, FRAMES).astype(int).tolist():
        playback.jump(position)
        playback.toggle()
        times.append(timed_frame(driver))
    return times + [timed_frame(driver) for _ in range(FRAMES // 4)]


def panning(driver, pixels_a_square):
    driver.press("0")
    x, y = driver.window.projection.viewport.center
    while driver.window.projection.cell < pixels_a_square:
        driver.settle(motion((x, y)), wheel(1))
    driver.frame(mouse_down((x, y), 3))
    way = [(x + round(150 * np.sin(n / 7)), y + round(150 * np.cos(n / 10))) for n in range(60)]
    times = [timed_frame(driver, motion(pixel, 3)) for pixel in way]
    driver.frame(mouse_up(way[-1], 3))
    return times


def assert_true_answer(driver):
    board = driver.board
    driver.press("End")
    distance = solve(board.barriers, board.source, board.destination).distance
    assert driver.headline == (f"{distance:,} moves" if distance > 0 else "No path (-1)")


def first_board(size):
    """Press Play, and time each frame that is drawn until the knight has reached the flag."""
    driver, times = Driver(size=size), []
    driver.frame(*key_events("Space"))
    while driver.session.playback.playing or driver.window.panes.are_moving(driver.session):
        began = time.process_time()
        if driver.frame():
            times.append((time.process_time() - began) * 1000)
    assert_true_answer(driver)
    return {
        "mean frame, ms": np.mean(times),
        "95% within, ms": np.percentile(times, 95),
        "memory, MB": megabytes("VmHWM"),
    }


def large_board(side, is_corridor=False):
    if is_corridor:
        driver = Driver(Board(corridor(side), (0, 0), (side - 4, 2)))
    else:
        driver = Driver(presets.scattered(Board.empty(side, side), 2, 20))
    assert_true_answer(driver)
    driver.window.autosave.flush()
    played = playing(driver)
    zooms = sorted({driver.window.projection.cell * 1.2, 3, 14, 30})
    panned = max(np.mean(panning(driver, cell)) for cell in zooms)
    return {
        "playing, ms": np.mean(played),
        "longest frame, ms": max(played),
        "panning at the worst zoom, ms": panned,
    }


def tree():
    driver = Driver(presets.scattered(Board.empty(16, 16), 2, 20))
    driver.press("G")
    played, panel = np.mean(playing(driver)), driver.window.layout.panel
    way = np.linspace(panel.bottomleft, panel.topright, 60).astype(int).tolist()
    driver.frame(seconds=60)
    pointed = np.mean([timed_frame(driver, motion(tuple(pixel))) for pixel in way])
    return {"playing, ms": played, "pointing at the panel, ms": pointed}


def painting():
    driver, dice, times = Driver(Board.empty(4096, 4096)), random.Random(1), []
    frame = driver.window.projection.frame.inflate(-120, -120)
    for stroke in range(40):
        x, y = dice.randrange(frame.left, frame.right), dice.randrange(frame.top, frame.bottom)
        down, over = dice.randint(-4, 4), dice.randint(-4, 4)
        way = [(x + over * n, y + down * n) for n in range(8)]
        events = [mouse_down(way[0]), *(motion(pixel, 1) for pixel in way), mouse_up(way[-1])]
        times += [timed_frame(driver, event) for event in events]
        # A pause follows each stroke, and now and then it is long enough for the search to end.
        times += [timed_frame(driver) for _ in range(120 if stroke % 20 == 0 else 5)]
    driver.press("End")
    peak = megabytes("VmHWM")
    assert_true_answer(driver)
    return {"mean frame, ms": np.mean(times), "longest frame, ms": max(times), "memory, MB": peak}


PARTS = {
    "2880x1800": partial(first_board, (2880, 1800)),
    "1280x720": partial(first_board, (1280, 720)),
    **{f"board-{side}": partial(large_board, side) for side in (36, 200, 1000, 4096)},
    "corridor-1000": partial(large_board, 1000, is_corridor=True),
    "tree-16": tree,
    "painting-4096": painting,
}


def measured(part, checkout):
    words = ["-c", STARTING] if part == "start" else ["-P", __file__, "--measure", part]
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"KNIGHT_PATH_HOME": home, "PYTHONPATH": str(checkout)}
        env |= {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
        output = subprocess.check_output([sys.executable, *words], cwd=checkout, env=env)
    return json.loads(output.splitlines()[0])


def main(words):
    others = [Path(word).resolve() for word in words if Path(word).is_dir()]
    checkouts = [Path(__file__).parents[2], *others]
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    pool = ThreadPoolExecutor(len(checkouts))
    for part in words[len(others) :] or [*PARTS, "start"]:
        figures = defaultdict(lambda: [[] for _ in checkouts])
        for _ in range(ROUNDS):
            for number, found in enumerate(pool.map(partial(measured, part), checkouts)):
                for name, figure in found.items():
                    figures[name][number].append(figure)
        for name, rounds in figures.items():
            ours, *theirs = np.median(rounds, axis=1)
            beside = "".join(f"  against {each:7.2f} ({ours / each:.2f}x)" for each in theirs)
            print(f"{part:14} {name:30} {ours:7.2f}{beside}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        # Open the display and set the process up just as the program does.
        desktop.open_display()
        gc.freeze()
        loop = vars(sys.modules[f"{desktop.__package__}.loop"])
        (loop.get("tune_allocator") or loop["prevent_long_pauses"])()  # That is its older name.
        print(json.dumps(PARTS[sys.argv[2]]()))
    else:
        main(sys.argv[1:])
