"""Animation is worked out from the time since the last step, and changes no state."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from game.picture.shapes import Area, Shape
from game.picture.stamps import disc, icon
from game.picture.style import Style
from game.runs.scene import NO_SQUARES, Scene

# These are in seconds.
GROWING = 0.3
PAUSE = 0.35  # It comes between the last layer and the path.
HOP = 0.26
SWEEP, RETRACE = 0.5, 0.3
CHEER = 2.0

STAGES = 6  # A sprite is cached for each stage of growth.
CONFETTI = 70


@dataclass(frozen=True)
class Motion:
    """How far each moving part has got. A share goes from 0 to 1."""

    growth: float = 1.0  # The new squares and their arrows have this share of their size.
    traced: float = 1.0  # This share of the path is drawn, back from the destination.
    hopped: float | None = None  # The piece has made so many moves along the path.
    hop: float | None = None  # The piece has made this share of the student's last move.
    carried: tuple[int, int] | None = None  # The pointer holds the piece at this pixel.
    swept: float | None = None  # The wave has crossed this share of its layers.
    cheer: float | None = None  # The confetti has made this share of its flight.


STILL = Motion()


def motion_at(scene: Scene, age: float, steps_a_second: float = 0) -> Motion:
    """Return the motion so many seconds after a step. A win adds confetti once its move is made."""
    if scene.sweeps:
        motion, wait = _sweep(age), SWEEP + RETRACE
    elif scene.walk and scene.walk.came_from:
        motion, wait = Motion(hop=age / HOP) if age < HOP else STILL, HOP
    else:
        motion, wait = _step(scene, age, steps_a_second), 0
    if scene.is_won and wait <= age < wait + CHEER:
        return replace(motion, cheer=(age - wait) / CHEER)
    return motion


def _sweep(age: float) -> Motion:
    if age < SWEEP:
        return Motion(swept=age / SWEEP)
    return Motion(traced=min((age - SWEEP) / RETRACE, 1))


def _step(scene: Scene, age: float, steps_a_second: float) -> Motion:
    """First the layer grows, then the path is traced back, then the piece hops along it."""
    growing = min(GROWING, 0.6 / steps_a_second) if steps_a_second else GROWING
    if age < growing and steps_a_second <= 8:
        return Motion(math.ceil(age / growing * STAGES + 0.01) / (STAGES + 1), traced=0)
    moves = max(len(scene.path), len(scene.mistaken_path)) - 1
    if moves < 1:
        return STILL
    tracing, hopping = min(0.16 * moves, 1.2), min(0.36 * moves, 3.0)
    age -= GROWING + PAUSE
    if age < tracing:
        return Motion(traced=max(age, 0) / tracing)
    if age < tracing + hopping + 0.5:
        return Motion(hopped=min(1, (age - tracing) / hopping) * moves)
    return STILL


def partway(scene: Scene, motion: Motion) -> Scene:
    """Return the scene with its wave only as far as it has swept."""
    if motion.swept is None or (numbers := scene.numbers) is None:
        return scene
    now = int(motion.swept * (numbers.now + 1))
    frontier = np.argwhere(numbers.order == now)
    return replace(scene, numbers=replace(numbers, now=now), frontier=frontier, path=NO_SQUARES)


def confetti(style: Style, area: Area, motion: Motion) -> Iterator[Shape]:
    """Throw stars and dots up from the foot of the area. They fall back out of it."""
    if motion.cheer is None:
        return
    theme, dice = style.theme, random.Random(0)  # Every frame gets the same throws.
    colours = theme.frontier, theme.path, theme.frontier, theme.right, theme.placed
    for number in range(CONFETTI):
        colour, side = colours[number % len(colours)], style.px(dice.choice((22, 32, 44)))
        drift, height, delay = dice.uniform(-0.7, 0.7), dice.uniform(0.45, 1.1), dice.random() / 4
        if 0 < (flown := (motion.cheer - delay) / 0.75) < 1:
            scrap = icon("star", side, colour) if number % 3 else disc(side // 3, colour)
            rise = 4 * height * flown * (1 - flown)
            yield scrap.at(area.at(0.5 + drift * flown**0.7, 1.05 - rise))
