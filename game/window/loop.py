"""The event loop: input, then a slice of work, then a new picture if anything changed."""

import ctypes
import math
import signal
import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from game.board import UserError
from game.core.opening import resume_session
from game.core.playback import FRAME_RATE
from game.window import desktop
from game.window.actions.menus import sections_with
from game.window.actions.opening import Request, open_request
from game.window.actions.saving import quit_or_ask
from game.window.input.events import Events
from game.window.plugin import Plugin
from game.window.views.frame import arrange, draw_frame
from game.window.views.widgets import DELAY
from game.window.window import Window

WORK_SLICE = 0.006  # Each frame has this many seconds for input and searching.
LONGEST_WAIT = 0.1  # This many seconds pass between two frames while nothing moves.
IDLE_RATE = 30  # An idle window looks for input this many times a second.
SMALLEST_SQUARE, CLOSE_UP = 24, 44  # Squares under the first size are enlarged to the second.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # These are from glibc's malloc.h.


class Loop:
    def __init__(self, plugins: Sequence[Plugin], request: Request) -> None:
        """Open what was asked for. This needs no display, so bad input ends the program first."""
        session, settings, autosave, notes = resume_session()
        window = self.window = Window(session, settings, autosave, plugins, sections_with(plugins))
        self.events = Events(window, self.follow, self.refresh)
        self._title = ""
        self._moving = False  # The last picture caught something on its way.
        self._last_began = time.perf_counter()
        open_request(window, request, notes + window.progress.notes)

    def run(self) -> None:
        while self.window.running:
            self.paced_frame()

    def paced_frame(self) -> None:
        """Run a frame, and spend the rest of its time on work if there is any, or asleep."""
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
        """Run one frame, and return whether there was anything new to draw."""
        window, deadline = self.window, time.perf_counter() + WORK_SLICE
        # Time passes before input is read, so that what a key starts is seen from its start.
        self._pass_time(seconds)
        self.events.handle(desktop.events())
        self._work(deadline)
        for plugin in window.plugins:
            window.stale |= plugin.tick(window, seconds)
        if window.stale:  # Otherwise nothing has changed.
            self.note_changes()
        if problem := window.autosave.tick(seconds):
            window.say(problem, is_error=True)
        if window.is_quitting:
            quit_or_ask(window)
        drew = window.stale
        self.refresh()
        return drew

    def follow(self) -> None:
        """Bring the panes and the layout up to date with the session."""
        window, remarks = self.window, self.window.session.remarks
        if window.panes.follow(window.session):
            window.controls.scroll = 0
        for plugin in window.plugins:
            plugin.follow(window)
        window.layout = arrange(desktop.screen().get_size(), window)
        follow_piece(window)
        if remarks:
            window.say(" ".join([*([window.notice.text] if window.notice else []), *remarks]))
            remarks.clear()

    def refresh(self) -> None:
        window = self.window
        if not window.stale:
            return
        self.follow()
        window.stale = False
        frame = desktop.new_frame()
        drawn = window.controls.drawn = draw_frame(frame, window)
        self._moving = window.settings.motion and window.panes.are_moving(window.session)
        title = f"Knight Path — {drawn.headline}"
        desktop.show_frame(frame)
        if title != self._title:
            self._title = title
            desktop.set_title(title)

    def note_changes(self) -> None:
        window = self.window
        speed = window.session.playback.chosen_speed
        if speed != window.settings.speed:
            window.settings = replace(window.settings, speed=speed)
        window.progress.notice(window.session)
        if window.gesture is None:
            window.autosave.notice(window.session.opened, window.settings)
            if window.note and window.note.about is not window.session.opened:
                window.note, window.stale = None, True

    def finish(self) -> list[str]:
        """Save what is still unsaved. Returns a message for each thing that could not be."""
        window, problems = self.window, []
        window.gesture = None
        self.events.text.end_composition()
        for plugin in window.plugins:
            plugin.close(window)
        self.note_changes()
        if problem := window.autosave.flush():
            problems.append(problem)
        if window.file_job and window.file_job.is_save:
            try:
                window.file_job.task.advance(math.inf)
            except UserError as error:
                problems.append(str(error))
        window.cancel_file_job()
        return problems

    def _pass_time(self, seconds: float) -> None:
        window, controls, playback = self.window, self.window.controls, self.window.session.playback
        position = playback.position
        playback.tick(seconds)
        self.events.tick(seconds)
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
            except UserError as error:
                file_job.task.cancel()
                window.say(str(error), is_error=True)
            if file_job.task.done:
                window.file_job = None
        if window.session.task():
            window.stale = True
            window.session.work(deadline)


def run_window(plugins: Sequence[Plugin], request: Request) -> None:
    loop = Loop(plugins, request)
    desktop.open_display()
    tune_allocator()
    loop.follow()
    window = loop.window

    def stop(*_: object) -> None:
        window.running = False

    # They only set a flag, since an exception could land in the middle of an edit or a save.
    endings = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        endings.append(signal.SIGHUP)  # Its terminal was closed.
    handlers = {number: signal.signal(number, stop) for number in endings}
    try:
        loop.run()
    finally:  # Even after an unexpected exception, the board is saved before that is reported.
        problems = loop.finish()
        desktop.close_display()
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if problems:
        raise UserError(" ".join(problems))


def tune_allocator() -> None:
    """Have glibc return a large board's grids to the system, but keep a frame's scratch arrays."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(M_MMAP_THRESHOLD, 8 * 2**20)
        libc.mallopt(M_TRIM_THRESHOLD, 32 * 2**20)


def follow_piece(window: Window) -> None:
    """Keep an activity's piece in view as it moves. In between, the user may zoom and pan."""
    panes, piece = window.panes, window.session.activity.piece
    was, panes.piece = panes.piece, piece
    if piece is None or piece == was:
        return
    projection = window.projection
    if was is None:
        panes.cursor = piece
        if projection.cell < SMALLEST_SQUARE * projection.scale:
            factor = CLOSE_UP * projection.scale / projection.cell
            panes.camera.zoom_at(projection, projection.centre(piece), factor)
    for offset in (-2, 2, 0):
        square = window.session.board.nearest((piece[0] + offset, piece[1] + offset))
        panes.camera.reveal(window.projection, square)
