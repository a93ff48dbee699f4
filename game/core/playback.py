"""A position in a run, and the clock that moves it.

A position is the number of a step, which is a layer, a square or a line of code.
"""

import math
import sys

from game.runs.run import Run, StepSize

FRAME_RATE = 60
TARGET_RUN_SECONDS = 10  # The default speed plays a run by layers in about this time.
END = sys.maxsize
STEPS_PER_SECOND = (0.5, 1, 2, 4, 8, 15, 30, FRAME_RATE)
MOTION_SECONDS = {StepSize.LAYER: 0.7, StepSize.SQUARE: 1.6, StepSize.LINE: 0.55}
MAX_SPEED_UP = 4  # An animation is skipped if it would need speeding up by more than this.
LINES_PER_SQUARE = 15  # roughly
SLOWDOWN_FOR_READING = 4  # Steps smaller than a layer come with more text, so they get more time.


class Playback:
    """Plays a run, which is ready once its whole search has been worked out."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.is_playing = False
        self.chosen_speed: float | None = None  # in steps a second, once the user has chosen
        self.has_seen_end = False
        self.seconds_since_step = math.inf  # drives the animation of the last step forward
        # The wanted position may be past the end, since a run has no length until it is ready.
        self._wanted_position = 0
        self._wanted_time: float | None = None
        self._steps_due = 0.0

    @property
    def is_ready(self) -> bool:
        return self.run.preparation.done

    @property
    def is_ready_to_draw(self) -> bool:
        """Whether the position can be drawn. Early layers can be, while a long search goes on."""
        if self.is_ready:
            return True
        return self._wanted_time is None and self.run.can_show_while_preparing(
            self._wanted_position
        )

    @property
    def position(self) -> int:
        if self.is_ready:
            return min(self._wanted_position, self.run.last_position)
        return self._wanted_position if self.is_ready_to_draw else 0

    @property
    def at_end(self) -> bool:
        if self.is_ready:
            return self._wanted_position >= self.run.last_position
        return self._wanted_position == END

    def restart(self, run: Run) -> None:
        self.carry_over(run)
        self.is_playing = False
        self.go_to(0)

    def carry_over(self, run: Run) -> None:
        """Change the run and stay at the same position, or at the end."""
        self.run.close()
        self.run = run
        self.seconds_since_step = math.inf
        self.has_seen_end = False

    def switch(self, run: Run) -> None:
        """Change to a run with another step size, and keep the same place on the timeline."""
        self.hold_end()
        if self.is_ready and not self.at_end:
            time = self.run.time(self.position)
            self._wanted_time = math.floor(time) if run.by_layer else time
        self.carry_over(run)

    def hold_end(self) -> None:
        """If playback is at the end, keep it there even if an edit makes the run longer."""
        if self.is_ready and self.at_end and self.run.last_position > 0:
            self._wanted_position = END

    def go_to(self, position: int, animate: bool = False) -> None:
        self._wanted_position = max(position, 0)
        self._wanted_time = None
        self.seconds_since_step = 0.0 if animate else math.inf
        self.hold_end()
        self.update()

    def animate(self) -> None:
        """Play the current step's animation again."""
        self.seconds_since_step = 0.0

    def step(self, count: int) -> None:
        self.is_playing = False
        is_forward = count > 0
        end_is_unknown = not self.is_ready
        if self.at_end and (is_forward or end_is_unknown):
            return
        start = self.position if self.is_ready else self._wanted_position
        self.go_to(start + count, animate=is_forward)

    def jump(self, position: int) -> None:
        self.is_playing = False
        self.go_to(position, animate=position == END and not self.at_end)

    def toggle(self) -> None:
        self.is_playing = not self.is_playing
        # After a pause, the first step comes at once. A replay first shows the start for a step.
        self._steps_due = 0.0 if self.at_end else 1.0
        if self.is_playing and self.at_end:
            self.go_to(0)

    def update(self) -> None:
        """Settle the position once the run is ready, and stop playing at the end."""
        if not self.is_ready:
            return
        if self._wanted_time is not None:
            self._wanted_position = self.run.position_at(self._wanted_time)
            self._wanted_time = None
        if self.at_end:
            self.is_playing = False
            self.has_seen_end = True

    def tick(self, seconds: float) -> None:
        """Advance the clock by one frame that took `seconds`, and step if a step is due."""
        self.seconds_since_step += seconds
        if not self.is_playing or not self.is_ready_to_draw:
            return
        steps = self._take_due_steps(seconds)
        if steps == 0:
            return
        position = self.position + steps
        is_search_finished = self.is_ready
        if is_search_finished or self.run.can_show_while_preparing(position):
            self.go_to(position, animate=True)

    def _take_due_steps(self, seconds: float) -> int:
        """Return how many steps to take in this frame. A late frame doesn't take any extra."""
        speed = self.speed
        steps_due = self._steps_due + seconds * speed
        self._steps_due = steps_due % 1  # the fraction of a step is carried to the next frame
        if speed >= FRAME_RATE:
            return int(speed // FRAME_RATE)
        return 1 if steps_due >= 1 else 0

    def _expected_steps(self) -> int:
        """Return the number of steps to choose a speed for.

        As a rule this is typical for the board's size, so the speed doesn't give the answer away.
        """
        real = self.run.last_position
        typical = self._typical_steps()
        if real > 1.5 * typical:  # the run would take too long
            return real
        if not self.run.by_layer and 0 < real < typical / 2:  # its few steps would flash past
            return 2 * real  # an estimate between the two
        return typical

    def _typical_steps(self) -> int:
        if self.run.by_layer:
            return self.run.typical_time  # the timeline counts layers
        squares = self.run.board.square_count
        return squares * LINES_PER_SQUARE if self.run.step_size is StepSize.LINE else squares

    def speeds(self) -> list[float]:
        """Return the speeds on offer, in steps a second. A long run gets extra, faster ones."""
        speeds: list[float] = list(STEPS_PER_SECOND)
        steps = self._expected_steps()
        if steps > FRAME_RATE * TARGET_RUN_SECONDS:
            while steps > speeds[-1] * 2:
                speeds.append(speeds[-1] * 2)
        return speeds

    @property
    def speed(self) -> float:
        """The steps a second: the user's choice, or else the slowest that finishes in good time."""
        speeds = self.speeds()  # those that this run offers, slowest first
        if self.chosen_speed is not None:  # this run may not offer it, so round it down
            no_faster = [speed for speed in speeds if speed <= self.chosen_speed]
            return max(no_faster, default=speeds[0])
        steps = self._expected_steps()
        seconds = TARGET_RUN_SECONDS  # how long the whole run should take
        if not self.run.by_layer:  # each square or line has a sentence to read
            seconds *= SLOWDOWN_FOR_READING
        if self.run.step_size is StepSize.LINE:
            seconds *= LINES_PER_SQUARE
        needed_speed = max(1, steps / seconds)  # only the user may choose under 1 step a second
        slowest_in_time = min(speed for speed in speeds if speed >= needed_speed)
        return min(slowest_in_time, self.run.top_speed)  # a few runs set a limit, to stay readable

    @property
    def motion_seconds(self) -> float:
        """How long a step's animation lasts. During play, it ends before the next step is due."""
        usual_seconds = MOTION_SECONDS[self.run.step_size]
        if not self.is_playing:
            return usual_seconds
        seconds = min(usual_seconds, 0.9 / self.speed)
        return seconds if seconds * MAX_SPEED_UP >= usual_seconds else 0.0

    @property
    def step_progress(self) -> float:
        """How far the last step's motion has got, from 0 to 1."""
        if self.seconds_since_step >= MOTION_SECONDS[self.run.step_size]:
            return 1.0
        seconds = self.motion_seconds
        return self.seconds_since_step / seconds if self.seconds_since_step < seconds else 1.0

    def change_speed(self, notches: int) -> None:
        speeds = self.speeds()
        wanted = speeds.index(self.speed) + notches
        self.chosen_speed = speeds[min(max(wanted, 0), len(speeds) - 1)]

    def timeline_span(self) -> float:
        """Return the timeline's length. It doesn't show the run's length until the end is seen."""
        span: float = self.run.typical_time
        if not self.is_ready_to_draw:
            return span
        if self.has_seen_end:
            return self.run.time(self.run.last_position) or span
        while self.run.time(self.position) >= span:
            span *= 2
        return span
