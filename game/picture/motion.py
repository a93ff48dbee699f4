"""Animation is worked out from the time since the last step, and changes no state."""

import math
from dataclasses import dataclass

from game.picture.shapes import Point
from game.runs.scene import Scene

GROWING_SECONDS = 0.4
FINDING_SECONDS = 0.7
RESTING_ON_FLAG_SECONDS = 0.9
HOP_SECONDS = 0.26

GROWTH_STAGES = 9  # few, since each has sprites of its own
FINDING_STAGES = 14


@dataclass(frozen=True)
class Motion:
    """How far each moving part has got. A share goes from 0 to 1."""

    growth: float = 1.0  # the new squares' and arrows' share of their size
    found: float | None = None  # how far the ripple round the flag has spread
    traced: float = 1.0  # the share of the path that is drawn, back from the flag
    hopped: float | None = None  # the moves that the piece has made along the path
    hop: float | None = None  # the share made of the user's last move
    carried: tuple[int, int] | None = None  # the pixel at which the pointer holds the piece
    overlay_seconds: float | None = None  # the time since the step, while an overlay moves


STILL = Motion()


def eased(share: float) -> float:
    """Start and stop gently."""
    return share * share * (3 - 2 * share)


def between(start: Point, end: Point, share: float) -> Point:
    """Return where a glide has got to. Before 0 it is at its start, and after 1 at its end."""
    along = eased(min(max(share, 0), 1))
    return start[0] + (end[0] - start[0]) * along, start[1] + (end[1] - start[1]) * along


def motion_at(scene: Scene, age_seconds: float, step_seconds: float = GROWING_SECONDS) -> Motion:
    """Return the motion so long after a step, whose own part lasts `step_seconds`."""
    if scene.piece and scene.piece.came_from:
        motion = _hop(age_seconds)
    else:
        motion = _step(scene, age_seconds, step_seconds)
    for overlay in scene.overlays:
        motion = overlay.motion(motion, age_seconds)
    return motion


def _hop(age_seconds: float) -> Motion:
    if age_seconds < HOP_SECONDS:
        return Motion(hop=age_seconds / HOP_SECONDS)
    return STILL


def _step(scene: Scene, age_seconds: float, step_seconds: float) -> Motion:
    moves = max(len(scene.path), len(scene.mistaken_path)) - 1
    traced = 0 if moves > 0 else 1
    growing_seconds = min(GROWING_SECONDS, step_seconds * 0.6)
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
