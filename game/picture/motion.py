"""Works out how far each animation has got, from the time since the last step."""

import math
from dataclasses import dataclass

from game.picture.shapes import Point
from game.runs.scene import Decoration, Scene

GROWING_SECONDS = 0.4
RIPPLE_SECONDS = 0.7
RESTING_SECONDS = 0.9  # The piece stays on the destination for this long.
HOP_SECONDS = 0.26

GROWTH_STAGES = 9  # There are few stages, because each needs its own sprites.
RIPPLE_STAGES = 14


@dataclass(frozen=True)
class Motion:
    """How far each moving part has got. A share goes from 0 to 1."""

    growth: float = 1.0  # the new squares' and arrows' share of their size
    found: float | None = None  # how far the ripple around the destination has spread
    traced: float = 1.0  # the share of the path that is drawn, back from the destination
    moves_made: float | None = None  # the moves that the piece has made along the path
    hop: float | None = None  # the share made of the user's last move
    carried: tuple[int, int] | None = None  # the pixel at which the pointer holds the piece
    overlay_seconds: float | None = None  # the time since the step, while an overlay moves


STILL = Motion()


class AnimatedDecoration(Decoration):
    """A decoration that may change how the board moves."""

    def motion(self, usual: Motion, age_seconds: float) -> Motion:
        """Return the motion so long after a step. While it moves, it sets `overlay_seconds`."""
        return usual


def eased(share: float) -> float:
    """Map progress from 0 to 1 on to a curve that starts and stops gently (smoothstep)."""
    return share * share * (3 - 2 * share)


def between(start: Point, end: Point, share: float) -> Point:
    """Return the point `share` of the way from `start` to `end`, eased and kept between them."""
    along = eased(min(max(share, 0), 1))
    return start[0] + (end[0] - start[0]) * along, start[1] + (end[1] - start[1]) * along


def motion_at(scene: Scene, age_seconds: float, step_seconds: float = GROWING_SECONDS) -> Motion:
    """Return the motion `age_seconds` after a step whose animation lasts `step_seconds`."""
    if scene.piece and scene.piece.came_from:
        is_moving = age_seconds < HOP_SECONDS
        motion = Motion(hop=age_seconds / HOP_SECONDS) if is_moving else STILL
    else:
        motion = _step_motion(scene, age_seconds, step_seconds)
    for overlay in scene.overlays:
        if isinstance(overlay, AnimatedDecoration):
            motion = overlay.motion(motion, age_seconds)
    return motion


def _step_motion(scene: Scene, age_seconds: float, step_seconds: float) -> Motion:
    """Return the motion of a search's step: new squares grow, and then any path is shown."""
    moves = max(len(scene.path), len(scene.mistaken_path)) - 1
    traced = 0 if moves > 0 else 1
    growing_seconds = min(GROWING_SECONDS, step_seconds * 0.6)
    if age_seconds < growing_seconds and scene.during_step is None:
        stage = math.floor(age_seconds / growing_seconds * GROWTH_STAGES) + 1
        return Motion(growth=stage / (GROWTH_STAGES + 1), traced=traced)
    if moves < 1:
        return STILL
    # The destination is reached when its square has grown, or when its card has arrived there.
    answer_starts = step_seconds * 0.8 if scene.during_step else growing_seconds
    return _answer_motion(age_seconds - answer_starts, moves)


def _answer_motion(age_seconds: float, moves: int) -> Motion:
    """Return the motion that shows a path of `moves` moves. It has three parts, in turn.

    A ripple spreads around the destination. The path is drawn back from there to the source. Then
    the piece travels along it.
    """
    if age_seconds < 0:
        return Motion(traced=0)
    if age_seconds < RIPPLE_SECONDS:
        stage = math.floor(age_seconds / RIPPLE_SECONDS * RIPPLE_STAGES)
        return Motion(found=stage / RIPPLE_STAGES, traced=0)

    age_seconds -= RIPPLE_SECONDS
    tracing_seconds = min(0.16 * moves, 1.2)
    if age_seconds < tracing_seconds:
        return Motion(traced=age_seconds / tracing_seconds)

    age_seconds -= tracing_seconds
    travel_seconds = min(0.36 * moves, 3.0)
    if age_seconds < travel_seconds + RESTING_SECONDS:
        return Motion(moves_made=min(1, age_seconds / travel_seconds) * moves)
    return STILL
