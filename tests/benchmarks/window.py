"""The window beside another checkout's: python -m tests.benchmarks.window [FOLDER] [WORD ...]

It needs Linux and a display, such as xvfb-run's. Words choose the parts whose names hold them.
Each part has a process of its own. The checkouts run at once on one core, so that a slow spell of
the machine falls on all alike. Times are processor times.
"""

import gc
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game import solve
from game.board import RIGHT, Board, presets
from game.methods import METHODS, TableMethod
from game.window.loop import tune_allocator
from tests.benchmarks.memory import megabytes
from tests.boards import corridor
from tests.window.driver import Driver, desktop, key_events, motion, mouse_down, mouse_up, wheel

WINDOWS = {"1280x720": (1280, 720), "2880x1800": (2880, 1800)}
# Numbered squares, many small ones, and a board seen from afar.
SHAPES = (9, 11), (26, 31), (150, 190)
GRAPH_SHAPES = (6, 7), (9, 11), (15, 17)  # small enough to be drawn as a graph
SAMPLED_FRAMES = 120
STEPPED_FRAMES = 100
PLAYED_FRAMES = 12  # from each of three places

# The real program. Its first sleep follows its first frame.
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


class View(NamedTuple):
    method: str
    step: str
    actions: tuple[str, ...] = ()  # more to perform
    rival: str = ""
    is_presented: bool = False
    shapes: tuple = SHAPES
    has_mud: bool = False


VIEWS = {
    "bfs-layer": View("bfs", "layer"),
    "bfs-square": View("bfs", "square"),
    "bfs-line": View("bfs", "line"),
    "a-star-square": View("a-star", "square"),
    "a-star-line": View("a-star", "line"),
    "stack-square": View("stack", "square"),
    "dfs-square": View("dfs", "square"),
    "dijkstra-square": View("dijkstra", "square", has_mud=True),
    "dijkstra-line": View("dijkstra", "line", has_mud=True),
    "both-ends-layer": View("bidirectional", "layer"),
    "both-ends-square": View("bidirectional", "square"),
    "parents-square": View("parents", "square"),
    "dp-layer": View("dp", "layer"),
    "dp-square": View("dp", "square"),
    "dp-line": View("dp", "line"),
    "compare-layer": View("bfs", "layer", rival="Bidirectional"),
    "compare-square": View("bfs", "square", rival="A*"),
    "graph-layer": View("bfs", "layer", ("tree",), shapes=GRAPH_SHAPES),
    "graph-square": View("bfs", "square", ("tree",), shapes=GRAPH_SHAPES),
    "proof": View("bfs", "layer", ("end", "why_not_shorter"), shapes=GRAPH_SHAPES + SHAPES[1:]),
    "presented-layer": View("bfs", "layer", is_presented=True),
    "presented-square": View("bfs", "square", is_presented=True),
    "presented-line": View("bfs", "line", is_presented=True),
}


def timed_frame(driver, *events):
    """Return a list of the frame's milliseconds, which is empty if there was nothing to draw."""
    began = time.process_time()
    if driver.frame(*events):
        return [(time.process_time() - began) * 1000]
    return []


def sampling(driver):
    """Time frames spread over the whole run, each with a new step, and then the arrival."""
    playback = driver.session.playback
    playback.chosen_speed = 60
    times = []
    for position in (
        np.linspace(0, playback.run.last_position - 1, SAMPLED_FRAMES).astype(int).tolist()
    ):
        playback.jump(position)
        playback.toggle()
        times += timed_frame(driver)
    for _ in range(SAMPLED_FRAMES // 4):
        times += timed_frame(driver)
    return times


def stepping(driver):
    """From a third of the way through, press Right whenever the last step has come to rest."""
    playback = driver.session.playback
    playback.jump(playback.run.last_position // 3)
    driver.redraw()
    times = []
    while len(times) < STEPPED_FRAMES and not playback.at_end:
        times += timed_frame(driver) or timed_frame(driver, *key_events("Right"))
    return times


def racing(driver):
    """Play with at least one new step in every frame, so that little can be used again."""
    playback = driver.session.playback
    playback.chosen_speed = max(60, playback.speed)
    times = []
    for quarters in (1, 2, 3):
        playback.jump(playback.run.last_position * quarters // 4)
        driver.redraw()
        playback.toggle()
        for _ in range(PLAYED_FRAMES):
            times += timed_frame(driver)
    return times


def panning(driver, pixels_a_square):
    driver.press("0")
    x, y = driver.window.projection.viewport.center
    while driver.window.projection.square_px < pixels_a_square:
        driver.settle(motion((x, y)), wheel(1))
    driver.frame(mouse_down((x, y), 3))
    way = [(x + round(150 * np.sin(n / 7)), y + round(150 * np.cos(n / 10))) for n in range(60)]
    times = []
    for pixel in way:
        times += timed_frame(driver, motion(pixel, 3))
    driver.frame(mouse_up(way[-1], 3))
    return times


def true_distance(board):
    return solve(board.barriers, board.source, board.destination, moves=board.moves.name).distance


def assert_true_answer(driver):
    driver.press("End")
    distance = true_distance(driver.board)
    assert driver.headline == (f"{distance:,} moves" if distance > 0 else "No path (-1)")


def solvable_board(shape, method):
    empty = Board.empty(*shape)
    if isinstance(method, TableMethod):
        empty = replace(empty, moves=RIGHT, destination=(shape[0] // 2, shape[1] - 1))
    for seed in range(100):
        board = presets.scattered(empty, seed, 17)
        if true_distance(board) > 0:
            return board
    raise AssertionError("No board has a path.")


def showing(view, shape, size):
    """Return a window that shows this view, or None if this checkout or this board has none."""
    driver = Driver(size=size, lesson="queue" if view.is_presented else None)
    window = driver.window
    method = METHODS[view.method]
    board = solvable_board(shape, method)
    if view.has_mud:
        board = presets.mud_patches(board, seed=1, cost=5)
    driver.session.edit(board)
    driver.session.choose_method(method)
    driver.settle()
    for name in (f"by_{view.step}", *view.actions):
        if name not in window.actions or window.actions[name].why_not(window):
            return None
        window.actions[name].perform(window)
        driver.settle()
    driver.redraw()
    if view.rival:
        driver.choose("compare", view.rival)
        driver.frame(motion((0, 0)))
    if view.is_presented:
        window.windowed_size = size
    driver.settle()
    driver.frame(seconds=60)  # past any notice, and the controls of a presentation
    window.autosave.flush()
    return driver


def one_view(view, size):
    """Each figure is that of the board on which it is worst."""
    figures = defaultdict(float)

    def note(name, value):
        figures[name] = max(figures[name], value)

    for shape in view.shapes:
        driver = showing(view, shape, size)
        if driver is None:
            continue
        for way in (stepping, racing):
            times = way(driver)
            note(f"{way.__name__}, ms", np.mean(times))
            note("longest frame, ms", max(times))
    return dict(sorted(figures.items()))


def first_board(size):
    """Press Play, and time each frame that is drawn until the knight has reached the flag."""
    driver = Driver(size=size)
    driver.frame(*key_events("Space"))
    times = []
    while driver.session.playback.is_playing or driver.window.panes.are_moving(driver.session):
        times += timed_frame(driver)
    assert_true_answer(driver)
    return {
        "mean frame, ms": np.mean(times),
        "longest frame, ms": max(times),
        "memory, MB": megabytes("VmHWM"),
    }


def large_board(side, is_corridor=False):
    if is_corridor:
        driver = Driver(Board(corridor(side), (0, 0), (side - 4, 2)))
    else:
        driver = Driver(presets.scattered(Board.empty(side, side), 2, 20))
    assert_true_answer(driver)
    driver.window.autosave.flush()
    played = sampling(driver)
    zooms = sorted({driver.window.projection.square_px * 1.2, 3, 14, 30})
    panned = max(np.mean(panning(driver, cell)) for cell in zooms)
    return {
        "playing, ms": np.mean(played),
        "longest frame, ms": played,
        "panning at the worst zoom, ms": panned,
    }


def recording():
    """Time the switch to steps by square, which records the whole search."""
    driver = Driver(presets.scattered(Board.empty(500, 500), 2, 20))
    driver.window.actions["by_square"].perform(driver.window)
    began = time.process_time()
    driver.session.work(deadline=math.inf)
    return {"recording, s": time.process_time() - began, "memory, MB": megabytes("VmHWM")}


def painting():
    driver = Driver(Board.empty(4096, 4096))
    dice = random.Random(1)
    frame = driver.window.projection.board_rect.inflate(-120, -120)
    times = []
    for stroke in range(40):
        x, y = dice.randrange(frame.left, frame.right), dice.randrange(frame.top, frame.bottom)
        down, over = dice.randint(-4, 4), dice.randint(-4, 4)
        way = [(x + over * n, y + down * n) for n in range(8)]
        for event in (mouse_down(way[0]), *(motion(pixel, 1) for pixel in way), mouse_up(way[-1])):
            times += timed_frame(driver, event)
        # A pause follows each stroke, and now and then it is long enough for the search to end.
        for _ in range(120 if stroke % 20 == 0 else 5):
            times += timed_frame(driver)
    driver.press("End")
    peak = megabytes("VmHWM")
    assert_true_answer(driver)
    return {"mean frame, ms": np.mean(times), "longest frame, ms": max(times), "memory, MB": peak}


class Part(NamedTuple):
    measure: Callable[[], dict] | None  # without one, the real program is started
    rounds: int = 1  # each figure is the median of so many


PARTS = {
    "start": Part(None, rounds=3),
    **{
        f"first-board@{name}": Part(partial(first_board, size), 3) for name, size in WINDOWS.items()
    },
    "board-200": Part(partial(large_board, 200), rounds=5),
    "board-1000": Part(partial(large_board, 1000)),
    "board-4096": Part(partial(large_board, 4096)),
    "corridor-1000": Part(partial(large_board, 1000, is_corridor=True)),
    "painting-4096": Part(painting),
    "recording-500": Part(recording),
    **{
        f"{view_name}@{window_name}": Part(partial(one_view, view, size))
        for window_name, size in WINDOWS.items()
        for view_name, view in VIEWS.items()
    },
}


def measured(name, checkout):
    words = ["-P", __file__, "--measure", name] if PARTS[name].measure else ["-c", STARTING]
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"KNIGHT_PATH_HOME": home, "PYTHONPATH": str(checkout)}
        env |= {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
        output = subprocess.check_output([sys.executable, *words], cwd=checkout, env=env)
    return json.loads(output.splitlines()[0])


def typical(rounds):
    """Of lists of frames, take each frame's median, so that a hiccup of the machine drops out."""
    return np.max(np.median(rounds, axis=0))


def report(name, checkouts):
    rounds_by_figure = defaultdict(lambda: [[] for _ in checkouts])
    with ThreadPoolExecutor(len(checkouts)) as pool:
        for _ in range(PARTS[name].rounds):
            for number, found in enumerate(pool.map(partial(measured, name), checkouts)):
                for figure, value in found.items():
                    rounds_by_figure[figure][number].append(value)
    for figure, rounds in rounds_by_figure.items():
        ours, *theirs = map(typical, filter(None, rounds))
        beside = "".join(f"  against {each:7.2f} ({ours / each:.2f}x)" for each in theirs)
        print(f"{name:27} {figure:30} {ours:7.2f}{beside}", flush=True)


def main(words):
    others = [Path(word).resolve() for word in words if Path(word).is_dir()]
    chosen = words[len(others) :] or PARTS
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    for name in PARTS:
        if any(word in name for word in chosen):
            report(name, [Path(__file__).parents[2], *others])


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        # Open the display and set the process up just as the program does.
        desktop.open_display()
        gc.freeze()
        tune_allocator()
        print(json.dumps(PARTS[sys.argv[2]].measure()))
    else:
        main(sys.argv[1:])
