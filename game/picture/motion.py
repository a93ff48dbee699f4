"""Animation is worked out from the time since the last step, and changes no state."""

import math
from dataclasses import dataclass

from game.core.scene import Scene

GROWING = 0.3  # seconds
PAUSE = 0.35  # between the last layer and the path
HOP = 0.26  # one jump of the student's
STAGES = 6  # a sprite is cached for each stage of growth


@dataclass(frozen=True)
class Motion:
    growth: float = 1.0  # of the new squares and their arrows
    traced: float = 1.0  # the share of the path drawn so far, back from the destination
    hopped: float | None = None  # jumps made by the knight, while it is on its way
    hop: float | None = None  # the share of the student's last jump that the knight has made
    carried: tuple[int, int] | None = None  # the pixel at which the pointer holds the knight


STILL = Motion()


def motion_at(scene: Scene, age: float, steps_a_second: float = 0) -> Motion:
    """First the layer grows, then the path is traced back, then the knight hops along it."""
    if scene.walk and scene.walk.came_from:
        return Motion(hop=age / HOP) if age < HOP else STILL
    growing = min(GROWING, 0.6 / steps_a_second) if steps_a_second else GROWING
    if age < growing and steps_a_second <= 8:
        return Motion(math.ceil(age / growing * STAGES + 0.01) / (STAGES + 1), traced=0)
    jumps = max(len(scene.path), len(scene.mistaken_path)) - 1
    if jumps < 1:
        return STILL
    tracing, hopping = min(0.16 * jumps, 1.2), min(0.36 * jumps, 3.0)
    age -= GROWING + PAUSE
    if age < tracing:
        return Motion(traced=max(age, 0) / tracing)
    if age < tracing + hopping + 0.5:
        return Motion(hopped=min(1, (age - tracing) / hopping) * jumps)
    return STILL
