"""Works out how far each animation has got, from the time since the last step.

A `Motion` holds the progress of each animation, and `STILL` is the one in which all have ended.
The window keeps an image for each size that it draws, so sizes change in a few stages.
"""

import math
from dataclasses import dataclass

from game.picture.shapes import Point
from game.runs.scene import Decoration, Scene

GROWING_SECONDS = 0.4
RIPPLE_SECONDS = 0.7
RESTING_SECONDS = 0.9  # The piece stays on the destination for this long.
HOP_SECONDS = 0.26
TRACING_SECONDS_PER_MOVE = 0.16
MAX_TRACING_SECONDS = 1.2
TRAVEL_SECONDS_PER_MOVE = 0.36
MAX_TRAVEL_SECONDS = 3.0

GROWING_SHARE_OF_STEP = 0.6  # In a quick step, the squares grow for only this share of it.
QUEUE_SHARE_OF_STEP = 0.8  # By then the destination's card has flown from the queue to its square.

GROWTH_STAGES = 9  # There are few stages, because each needs its own sprites.
RIPPLE_STAGES = 14


@dataclass(frozen=True)
class Motion:
    """How far each moving part has got. A share goes from 0 to 1."""

    grown_share: float = 1.0  # the new squares' and arrows' share of their size
    ripple_share: float | None = None  # how far the ripple around the destination has spread
    path_share: float = 1.0  # the share of the path that is drawn, back from the destination
    moves_made: float | None = None  # the moves that the piece has made along the path
    move_share: float | None = None  # the share made of the user's last move
    dragged_to: tuple[int, int] | None = None  # the pixel at which the pointer holds the piece
    overlay_seconds: float | None = None  # the time since the step, while an overlay moves

    @property
    def user_moves_piece(self) -> bool:
        return self.move_share is not None or self.dragged_to is not None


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
        motion = Motion(move_share=age_seconds / HOP_SECONDS) if is_moving else STILL
    else:
        motion = _step_motion(scene, age_seconds, step_seconds)
    for overlay in scene.overlays:
        if isinstance(overlay, AnimatedDecoration):
            motion = overlay.motion(motion, age_seconds)
    return motion


def _step_motion(scene: Scene, age_seconds: float, step_seconds: float) -> Motion:
    """Return the motion `age_seconds` into a search's step, which lasts `step_seconds`.

    First the newly visited squares grow. Then, if the step has found a path, the path is shown.
    """
    path_moves = max(len(scene.path), len(scene.mistaken_path)) - 1
    has_queue_animation = scene.during_step is not None
    if has_queue_animation:  # The queue's cards move instead, and the squares appear at full size.
        first_part_seconds = step_seconds * QUEUE_SHARE_OF_STEP
        growth = 1.0
    else:
        first_part_seconds = min(GROWING_SECONDS, step_seconds * GROWING_SHARE_OF_STEP)
        growth = _growth(age_seconds, growing_seconds=first_part_seconds)
    if path_moves <= 0:  # There is no path to show.
        return Motion(grown_share=growth)
    if age_seconds < first_part_seconds:  # It is too early to show the path.
        return Motion(grown_share=growth, path_share=0)
    return _answer_motion(age_seconds - first_part_seconds, path_moves)


def _growth(age_seconds: float, growing_seconds: float) -> float:
    """Return the new squares' share of their full size, which is never 0."""
    if age_seconds >= growing_seconds:
        return 1.0
    stage = math.floor(age_seconds / growing_seconds * GROWTH_STAGES)
    return (stage + 1) / (GROWTH_STAGES + 1)


def _answer_motion(age_seconds: float, moves: int) -> Motion:
    """Return the motion that shows a path of `moves` moves. It has three parts, in turn.

    A ripple spreads around the destination. The path is drawn back from there to the source. Then
    the piece travels along it.
    """
    if age_seconds < RIPPLE_SECONDS:  # The ripple's share is rounded down to one of a few stages.
        stage = math.floor(age_seconds / RIPPLE_SECONDS * RIPPLE_STAGES)
        return Motion(ripple_share=stage / RIPPLE_STAGES, path_share=0)

    age_seconds -= RIPPLE_SECONDS
    tracing_seconds = min(TRACING_SECONDS_PER_MOVE * moves, MAX_TRACING_SECONDS)
    if age_seconds < tracing_seconds:
        return Motion(path_share=age_seconds / tracing_seconds)

    age_seconds -= tracing_seconds
    travel_seconds = min(TRAVEL_SECONDS_PER_MOVE * moves, MAX_TRAVEL_SECONDS)
    if age_seconds < travel_seconds + RESTING_SECONDS:  # The piece rests on the destination.
        return Motion(moves_made=min(1, age_seconds / travel_seconds) * moves)
    return STILL
