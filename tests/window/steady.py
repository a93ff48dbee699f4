"""Takes the machine's speed and the program's own dice out of a run, so that a seed repeats it."""

import random
from concurrent.futures import wait
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from types import SimpleNamespace
from unittest import mock

TICK = 0.001  # seconds that pass at each look at the clock


@contextmanager
def steady_time(seed):
    dice = random.Random(seed)
    clock = SimpleNamespace(perf_counter=count(0, TICK).__next__)

    def wait_by_the_dice(futures, timeout):
        """The thread's work is done, but seems to last a few frames, so input meets it midway."""
        wait(futures)
        return SimpleNamespace(not_done=dice.random() < 0.95)

    with (
        mock.patch("game.window.loop.time", clock),
        mock.patch("game.search.work.time", clock),
        mock.patch("concurrent.futures.wait", wait_by_the_dice),
        mock.patch("game.window.actions.editing.random", dice),
        mock.patch("game.activities.practice.plugin.random", dice),
        # The time beside a recent board sets its menu's width.
        mock.patch(
            "game.window.actions.menus.datetime", fromtimestamp=lambda _: datetime(2000, 1, 1)
        ),
        mock.patch("secrets.randbelow", dice.randrange),
    ):
        yield
