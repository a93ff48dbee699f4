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

GROWING_SECONDS = 0.3
FINDING_SECONDS = 0.7
RESTING_ON_FLAG_SECONDS = 0.9
HOP_SECONDS = 0.26
SWEEP_SECONDS = 0.5
RETRACE_SECONDS = 0.3
CHEER_SECONDS = 2.0

GROWTH_STAGES = 6  # few, since each has sprites of its own
FINDING_STAGES = 14
CONFETTI = 70


@dataclass(frozen=True)
class Motion:
    """How far each moving part has got. A share goes from 0 to 1."""

    growth: float = 1.0  # the new squares' and arrows' share of their size
    found: float | None = None  # how far the ripple round the flag has spread
    traced: float = 1.0  # the share of the path that is drawn, back from the flag
    hopped: float | None = None  # the moves that the piece has made along the path
    hop: float | None = None  # the share made of the student's last move
    carried: tuple[int, int] | None = None  # the pixel at which the pointer holds the piece
    swept: float | None = None  # the share of its layers that a quick wave has crossed
    cheer: float | None = None  # the confetti's share of its flight


STILL = Motion()


def eased(share: float) -> float:
    """Start and stop gently."""
    return share * share * (3 - 2 * share)


def motion_at(scene: Scene, age_seconds: float, step_seconds: float = GROWING_SECONDS) -> Motion:
    """Return the motion so long after a step, whose own part lasts `step_seconds`."""
    if scene.sweeps:
        motion = _sweep(age_seconds)
        cheer_starts = SWEEP_SECONDS + RETRACE_SECONDS
    elif scene.walk and scene.walk.came_from:
        motion = Motion(hop=age_seconds / HOP_SECONDS) if age_seconds < HOP_SECONDS else STILL
        cheer_starts = HOP_SECONDS
    else:
        motion = _step(scene, age_seconds, step_seconds)
        cheer_starts = 0
    cheer = (age_seconds - cheer_starts) / CHEER_SECONDS
    if scene.is_won and 0 <= cheer < 1:
        return replace(motion, cheer=cheer)
    return motion


def _sweep(age_seconds: float) -> Motion:
    if age_seconds < SWEEP_SECONDS:
        return Motion(swept=age_seconds / SWEEP_SECONDS)
    return Motion(traced=min((age_seconds - SWEEP_SECONDS) / RETRACE_SECONDS, 1))


def _step(scene: Scene, age_seconds: float, step_seconds: float) -> Motion:
    moves = max(len(scene.path), len(scene.mistaken_path)) - 1
    traced = 0 if moves > 0 else 1
    growing_seconds = min(GROWING_SECONDS, step_seconds * 0.7)
    if age_seconds < growing_seconds and scene.on_the_way is None:
        stage = math.floor(age_seconds / growing_seconds * GROWTH_STAGES) + 1
        return Motion(growth=stage / (GROWTH_STAGES + 1), traced=traced)
    if moves < 1:
        return STILL
    # The flag is found when its square has grown, or when its card has landed there.
    arrival_starts = step_seconds * 0.8 if scene.on_the_way else growing_seconds
    return _arrival(age_seconds - arrival_starts, moves)


def _arrival(age_seconds: float, moves: int) -> Motion:
    """A ripple shows the flag found, the path is drawn back from it, and the piece rides it."""
    if age_seconds < 0:
        return Motion(traced=0)
    if age_seconds < FINDING_SECONDS:
        stage = math.floor(age_seconds / FINDING_SECONDS * FINDING_STAGES)
        return Motion(found=stage / FINDING_STAGES, traced=0)
    age_seconds -= FINDING_SECONDS
    tracing_seconds = min(0.16 * moves, 1.2)
    if age_seconds < tracing_seconds:
        return Motion(traced=age_seconds / tracing_seconds)
    age_seconds -= tracing_seconds
    riding_seconds = min(0.36 * moves, 3.0)
    if age_seconds < riding_seconds + RESTING_ON_FLAG_SECONDS:
        return Motion(hopped=min(1, age_seconds / riding_seconds) * moves)
    return STILL


def partway(scene: Scene, motion: Motion) -> Scene:
    """Return the scene with its wave only as far as it has swept."""
    numbers = scene.numbers
    if motion.swept is None or numbers is None:
        return scene
    now = int(motion.swept * (numbers.now + 1))
    frontier = np.argwhere(numbers.order == now)
    return replace(scene, numbers=replace(numbers, now=now), frontier=frontier, path=NO_SQUARES)


def confetti(style: Style, area: Area, motion: Motion) -> Iterator[Shape]:
    """Throw stars and dots up from the foot of the area. They fall back out of it."""
    if motion.cheer is None:
        return
    theme = style.theme
    colours = theme.frontier, theme.path, theme.frontier, theme.right, theme.placed
    dice = random.Random(0)  # every frame gets the same throws
    for number in range(CONFETTI):
        side = style.px(dice.choice((22, 32, 44)))
        drift = dice.uniform(-0.7, 0.7)
        height = dice.uniform(0.45, 1.1)
        delay = dice.random() / 4
        flown = (motion.cheer - delay) / 0.75
        if 0 < flown < 1:
            colour = colours[number % len(colours)]
            scrap = icon("star", side, colour) if number % 3 else disc(side // 3, colour)
            rise = 4 * height * flown * (1 - flown)
            yield scrap.at(area.at(0.5 + drift * flown**0.7, 1.05 - rise))
