"""The event loop: input, then a slice of work, then a new picture if anything changed."""

import math
import signal
import time
from dataclasses import replace

from game.board import BoardError
from game.state.playback import FRAME_RATE
from game.state.start import StartUp
from game.ui import desktop
from game.ui.commands.own_code import check_file
from game.ui.controls import LIT_LINE
from game.ui.following import follow_knight
from game.ui.input.events import Events
from game.ui.pauses import prevent_long_pauses
from game.ui.views.arrange import arrange
from game.ui.views.frame import draw_frame
from game.ui.views.tooltip import DELAY
from game.ui.window import Window

WORK_SLICE = 0.006  # seconds of each frame for input and searching
LONGEST_WAIT = 0.1  # seconds between two frames while nothing moves
IDLE_RATE = 30  # times a second that an idle window looks for input


class Loop:
    def __init__(self, start_up: StartUp) -> None:
        self.window = Window(start_up.session, start_up.settings, start_up.autosave)
        self.events = Events(self.window, self.follow, self.refresh)
        self._title = ""
        self._moving = False  # whether the last picture caught something on its way
        self._place_in_code: object = None
        self._last_began = time.perf_counter()
        self.window.report_reading(start_up.summary, start_up.notes + self.window.progress.notes)
        if not self.window.notice and (reminder := self.window.editor.reminder()):
            self.window.say(reminder)
        if start_up.solution:
            check_file(self.window, start_up.solution)
        self.follow()

    def run(self) -> None:
        while self.window.running:
            self.paced_frame()

    def paced_frame(self) -> None:
        """A frame, and then the rest of its time: for work if there is any, or else asleep."""
        began = time.perf_counter()
        drew = self.frame(began - self._last_began)
        self._last_began, due = began, began + 1 / (FRAME_RATE if drew else IDLE_RATE)
        if self.window.session.task():
            self._work_until_needed(due)
            return
        time.sleep(max(0, due - time.perf_counter()))
        if self._is_still and not (drew or self.window.gesture):
            # A look for input costs much less than a frame.
            while time.perf_counter() < began + LONGEST_WAIT and not desktop.has_input():
                time.sleep(1 / IDLE_RATE)

    @property
    def _is_still(self) -> bool:
        window = self.window
        is_moving = self._moving or window.session.playback.playing or self.events.is_repeating
        return not (is_moving or window.file_job)

    def _work_until_needed(self, due: float) -> None:
        """With nothing moving, the next frame can wait for input or for something new to show."""
        window, session, is_still = self.window, self.window.session, self._is_still
        due += LONGEST_WAIT * is_still
        before = session.playback.has_picture, session.playback.ready
        while session.task() and time.perf_counter() < due:
            session.work(min(due, time.perf_counter() + WORK_SLICE))
            window.stale = True
            is_new = before != (session.playback.has_picture, session.playback.ready)
            if is_new or (is_still and desktop.has_input()):
                return

    def frame(self, seconds: float) -> bool:
        """Returns whether there was anything new to draw."""
        window, deadline = self.window, time.perf_counter() + WORK_SLICE
        # Time passes before input is read, so that what a key starts is seen from its start.
        self._pass_time(seconds)
        self.events.handle(desktop.events())
        self._work(deadline)
        if window.gesture is None:
            window.stale |= window.checker.tick(seconds)
        if window.stale:  # or nothing has changed
            self.note_changes()
        if problem := window.autosave.tick(seconds):
            window.say(problem, is_error=True)
        drew = window.stale
        self.refresh()
        return drew

    def follow(self) -> None:
        """Bring the panes and the layout up to date with the session."""
        window, remarks = self.window, self.window.session.remarks
        if window.editor.is_open and window.session.view.own_code:
            window.checker.stop()
        window.editor.follow()
        self._follow_lit_line()
        if window.panes.follow(window.session):
            window.controls.scroll = 0
        window.panes.lift.turn(window.session.view.tree, window.controls.drawn.tree_area)
        window.layout = arrange(desktop.screen(), window)
        follow_knight(window)
        if remarks:
            window.say(" ".join([*([window.notice.text] if window.notice else []), *remarks]))
            remarks.clear()

    def _follow_lit_line(self) -> None:
        """Each step brings the lit line back into view, wherever the user had scrolled to."""
        session, controls = self.window.session, self.window.controls
        place = session.view.own_code and (session.run, session.playback.position)
        if place != self._place_in_code:
            self._place_in_code = place
            controls.revealed, controls.scroll = LIT_LINE if place else None, 0

    def refresh(self) -> None:
        window = self.window
        if not window.stale:
            return
        self.follow()
        window.stale = False
        drawn = window.controls.drawn = draw_frame(desktop.screen(), window)
        self._moving = window.settings.motion and window.panes.are_moving(window.session)
        title = f"Knight Path — {drawn.headline}"
        desktop.show_frame()
        if title != self._title:
            self._title = title
            desktop.set_title(title)

    def note_changes(self) -> None:
        window = self.window
        speed = window.session.playback.chosen_speed
        if speed != window.settings.speed:
            window.settings = replace(window.settings, speed=speed)
        window.progress.notice(window.session)
        window.editor.keep()
        if window.gesture is None:
            window.autosave.notice(window.session.opened, window.settings)
            if window.note and window.note.about is not window.session.opened:
                window.note, window.stale = None, True

    def finish(self) -> list[str]:
        """Save what is still unsaved. Returns a message for each thing that could not be."""
        window, problems = self.window, []
        window.gesture = None
        window.checker.close()
        self.events.text.end_composition()
        self.note_changes()
        if problem := window.autosave.flush():
            problems.append(problem)
        if window.file_job and window.file_job.is_save:
            try:
                window.file_job.task.advance(math.inf)
            except BoardError as error:
                problems.append(str(error))
        window.cancel_file_job()
        return problems

    def _pass_time(self, seconds: float) -> None:
        window, controls, playback = self.window, self.window.controls, self.window.session.playback
        position = playback.position
        playback.tick(seconds)
        self.events.tick(seconds)
        window.panes.lift.age += seconds
        tip_due = controls.resting < DELAY <= controls.resting + seconds
        controls.resting += seconds
        if notice := window.notice:
            notice.seconds_left -= seconds
            if notice.seconds_left <= 0:
                window.notice, window.stale = None, True
        window.stale |= self._moving or tip_due or playback.position != position

    def _work(self, deadline: float) -> None:
        window = self.window
        if file_job := window.file_job:
            window.stale = True
            try:
                file_job.task.advance(deadline)
            except BoardError as error:
                file_job.task.cancel()
                window.say(str(error), is_error=True)
            if file_job.task.done:
                window.file_job = None
        if window.session.task():
            window.stale = True
            window.session.work(deadline)


def run_window(start_up: StartUp) -> None:
    desktop.open_display()
    prevent_long_pauses()
    loop = Loop(start_up)
    window = loop.window

    def stop(*_: object) -> None:
        window.running = False

    # A flag and not an exception, which could land in the middle of an edit or a save.
    endings = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        endings.append(signal.SIGHUP)  # its terminal was closed
    handlers = {number: signal.signal(number, stop) for number in endings}
    try:
        loop.run()
    finally:  # after an unexpected exception too, so the board is safe before it is reported
        problems = loop.finish()
        desktop.close_display()
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if problems:
        raise BoardError(" ".join(problems))
