"""Frames, memory, start-up and idling, in a real window: python -m tests.benchmarks.window

It needs Linux and a display, such as xvfb-run's.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from game import solve
from game.board import Board, presets
from game.core.wording import answer_headline
from game.window import desktop
from game.window.pauses import prevent_long_pauses
from tests.benchmarks.memory import megabytes
from tests.boards import corridor
from tests.window.driver import Driver, motion, mouse_down, mouse_up, pygame, wheel

FRAMES = 240
# The real program, which also says when it shows a frame.
ANNOUNCING = """
import game.cli, game.window.desktop
show = game.window.desktop.show_frame
game.window.desktop.show_frame = lambda: (show(), print(flush=True))
game.cli.main([])
"""


def report(what, figure, unit, most):
    print(
        f"{what:58} {figure:7.1f} {unit:3} target {most} {'met' if figure <= most else 'MISSED'}",
        flush=True,
    )


def timed_frame(driver, *events):
    began = time.perf_counter()
    driver.frame(*events)
    return (time.perf_counter() - began) * 1000


def playing(driver):
    """Frames spread over the whole run, the path's animation included."""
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
    way = [
        (x + round(150 * np.sin(n / 15)), y + round(150 * np.cos(n / 20))) for n in range(FRAMES)
    ]
    times = [timed_frame(driver, motion(pixel, 3)) for pixel in way]
    driver.frame(mouse_up(way[-1], 3))
    return times


def one_rect_a_square(driver):
    projection, surface, began = driver.window.projection, desktop.screen(), time.perf_counter()
    cell, left, top = projection.cell, projection.left, projection.top
    for row, cells in enumerate(driver.board.barriers.tolist()):
        for col, barrier in enumerate(cells):
            colour = (43, 50, 64) if barrier else (251, 250, 246)
            pygame.draw.rect(surface, colour, (left + col * cell, top + row * cell, 1, 1))
    return (time.perf_counter() - began) * 1000


def assert_true_answer(driver):
    board = driver.board
    driver.press("End")
    assert driver.headline == answer_headline(
        solve(board.barriers, board.source, board.destination).distance
    )


def frames():
    sides = (8, 36, 200, 1000, 4096)
    boards = {f"{side}x{side}": presets.scattered(Board.empty(side, side), 2, 20) for side in sides}
    boards["3x4096"] = Board.empty(3, 4096)
    boards["1000x1000 corridor"] = Board(corridor(1000), (0, 0), (996, 2))
    for name, board in boards.items():
        driver = Driver(board)
        assert_true_answer(driver)
        assert driver.session.answer.distance > 0
        driver.window.autosave.flush()
        times = playing(driver)
        report(f"{name}: playing, 95% of frames within", np.percentile(times, 95), "ms", 16)
        if name == "1000x1000":
            theirs, ours = one_rect_a_square(driver), np.median(times)
            print(
                f"{name}: a rect a square {theirs:.0f} ms, median frame {ours:.1f} ms, "
                f"{theirs / ours:.0f}x (target 50x)"
            )
        zooms = sorted({driver.window.projection.cell * 1.2, 3, 14, 30})
        worst = max(np.percentile(panning(driver, cell), 95) for cell in zooms)
        report(f"{name}: panning, the same, at the worst zoom", worst, "ms", 16)


def painting():
    driver, dice, times = Driver(Board.empty(4096, 4096)), random.Random(1), []
    frame = driver.window.projection.frame.inflate(-120, -120)
    for stroke in range(200):
        x, y = dice.randrange(frame.left, frame.right), dice.randrange(frame.top, frame.bottom)
        down, over = dice.randint(-4, 4), dice.randint(-4, 4)
        way = [(x + over * n, y + down * n) for n in range(8)]
        events = [mouse_down(way[0]), *(motion(pixel, 1) for pixel in way), mouse_up(way[-1])]
        times += [timed_frame(driver, event) for event in events]
        # A pause after each stroke, and now and then one long enough for the search to end.
        times += [timed_frame(driver) for _ in range(120 if stroke % 20 == 0 else 5)]
    driver.press("End")
    report("4096x4096: longest frame in 200 strokes", max(times), "ms", 50)
    median, most = np.percentile(times, (50, 99))
    print(f"{len(times):,} frames, median {median:.1f} ms, 99% within {most:.1f} ms")
    report("4096x4096: peak memory after them", megabytes("VmHWM"), "MB", 400)
    assert_true_answer(driver)


def starting_and_idling():
    def cpu_seconds(pid):
        fields = Path(f"/proc/{pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    starts = []
    for run in range(5):
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", ANNOUNCING], stdout=subprocess.PIPE
        ) as program:
            assert program.stdout.readline()
            starts.append(time.perf_counter() - began)
            if run == 0:
                time.sleep(1)
                before = cpu_seconds(program.pid)
                time.sleep(10)
                report(
                    "idle, share of a core over 10 s",
                    (cpu_seconds(program.pid) - before) * 10,
                    "%",
                    2,
                )
            program.terminate()
    report("start to first frame, median of 5", np.median(starts) * 1000, "ms", 700)


PARTS = {part.__name__: part for part in (frames, painting, starting_and_idling)}

if __name__ == "__main__":
    if len(sys.argv) == 1:  # each part in a process of its own, so that peak memory is its own
        for name in PARTS:
            subprocess.run([sys.executable, "-m", __spec__.name, name], check=True)
    else:
        with tempfile.TemporaryDirectory() as os.environ["KNIGHT_PATH_HOME"]:
            desktop.open_display()
            prevent_long_pauses()  # as the program does
            PARTS[sys.argv[1]]()
