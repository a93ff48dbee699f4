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
from game.methods import DIJKSTRA
from game.window import desktop
from game.window.actions.menus import sections_with
from game.window.actions.opening import Request, open_request
from game.window.actions.saving import quit_or_ask
from game.window.input.events import Events
from game.window.plugin import Plugin
from game.window.views.frame import arrange, draw_frame
from game.window.views.guidance import is_first_screen
from game.window.views.widgets import TIP_DELAY_SECONDS
from game.window.window import Window

WORK_SECONDS = 0.006  # of each frame, for input and searching
# A drag starts the search again in every frame, so it gets longer if that lets the search finish.
DRAG_WORK_SECONDS = 0.014
MOST_SQUARES_SOLVED_LIVE = 100_000
LONGEST_WAIT_SECONDS = 0.1  # between two frames, while nothing moves
REPORT_HOLD_SECONDS = 0.2  # in fast play, the panel changes only this often
IDLE_POLLS_A_SECOND = 30  # how often to check for input while nothing moves
# When a game starts on squares smaller than the first size, they are zoomed to the second.
SMALLEST_PLAYED_SQUARE = 24
ENLARGED_SQUARE = 44

# From glibc's malloc.h.
M_TRIM_THRESHOLD = -1
M_MMAP_THRESHOLD = -3


class Loop:
    def __init__(self, plugins: Sequence[Plugin], request: Request) -> None:
        """Open what was asked for. This needs no display, so bad input ends the program first."""
        session, settings, autosave, notes = resume_session()
        window = Window(session, settings, autosave, plugins, sections_with(plugins))
        window.check_action_names()
        self.window = window
        self.events = Events(window, self.follow, self.refresh)
        self._title = ""
        self._was_zoomed = False
        self._moving = False  # an animation was under way in the last picture
        self._held_seconds = 0.0
        self._last_began = time.perf_counter()
        open_request(window, request, notes + window.progress.notes)

    def run(self) -> None:
        while self.window.running:
            self.paced_frame()

    def paced_frame(self) -> None:
        """Run a frame, and spend the rest of its time on work if there is any, or asleep."""
        began = time.perf_counter()
        drew = self.frame(began - self._last_began)
        self._last_began = began
        due = began + 1 / (FRAME_RATE if drew else IDLE_POLLS_A_SECOND)
        if self.window.session.task():
            self._work_until_needed(due)
            return
        time.sleep(max(0, due - time.perf_counter()))
        if self._is_still and not (drew or self.window.gesture):
            # Checking for input costs much less than running a frame.
            while time.perf_counter() < began + LONGEST_WAIT_SECONDS and not desktop.has_input():
                time.sleep(1 / IDLE_POLLS_A_SECOND)

    @property
    def _is_still(self) -> bool:
        window = self.window
        is_moving = self._moving or window.session.playback.playing or self.events.is_repeating
        return not (is_moving or window.file_job)

    def _work_until_needed(self, due: float) -> None:
        """Work on the search until the next frame is needed, normally at the time `due`.

        If nothing is moving, that frame can wait until there is input or something new to show.
        """
        session = self.window.session
        is_still = self._is_still
        if is_still:
            due += LONGEST_WAIT_SECONDS
        readiness = session.playback.has_picture, session.playback.ready
        while session.task() and time.perf_counter() < due:
            session.work(min(due, time.perf_counter() + WORK_SECONDS))
            self.window.stale = True
            has_more_to_show = readiness != (session.playback.has_picture, session.playback.ready)
            if has_more_to_show or (is_still and desktop.has_input()):
                return

    def frame(self, seconds: float) -> bool:
        """Run one frame, `seconds` after the last. Return whether anything new was drawn."""
        window = self.window
        began = time.perf_counter()
        # Time passes before input is read, so that what a key starts is seen from its start.
        self._pass_time(seconds)
        events = desktop.events()
        if events:  # the panel must show at once whatever they change
            window.held_report = None
        self.events.handle(events)
        is_small = window.session.board.barriers.size <= MOST_SQUARES_SOLVED_LIVE
        is_solved_live = window.session.is_drafting and is_small
        self._work(began + (DRAG_WORK_SECONDS if is_solved_live else WORK_SECONDS))
        for plugin in window.plugins:
            window.stale |= plugin.tick(window, seconds)
        if window.stale:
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
        window = self.window
        session = window.session
        for plugin in window.plugins:
            plugin.follow(window)
        is_another_board = window.panes.follow(session)
        if is_another_board:
            window.controls.scroll = 0

        is_zoomed = window.panes.camera.zoom > 1
        has_zoomed_out = self._was_zoomed and not is_zoomed
        if has_zoomed_out and window.tool == "pan" and not window.why_not_edit:
            window.tool = "barrier"  # The Pan button has gone, so Pan must not stay on.
        self._was_zoomed = is_zoomed

        # These controls are hidden at first. Once they have appeared, they stay.
        if window.is_first_visit and not is_first_screen(session):
            window.is_first_visit = False
        if window.tool == "mud" or session.board.has_mud or DIJKSTRA in session.methods:
            window.offers_mud = True

        window.layout = arrange(desktop.screen().get_size(), window)
        _follow_piece(window)
        if session.remarks:
            said_already = [window.notice.text] if window.notice else []
            window.say(" ".join(said_already + session.remarks))
            session.remarks.clear()

    def refresh(self) -> None:
        """Draw and show a new picture, if the last one is out of date."""
        window = self.window
        if not window.stale:
            return
        self.follow()
        self._hold_report()
        window.stale = False
        frame = desktop.new_frame()
        window.controls.drawn = draw_frame(frame, window)
        self._moving = window.settings.motion and window.panes.are_moving(window.session)
        title = f"Knight Path — {window.controls.drawn.headline}"
        desktop.show_frame(frame)
        if title != self._title:
            self._title = title
            desktop.set_title(title)

    def _hold_report(self) -> None:
        """In fast play by square, change the panel less often, since its words would be a blur."""
        window = self.window
        if window.session.run.by_layer or not window.is_too_fast_to_read:
            window.held_report = None
        elif window.held_report is None or self._held_seconds >= REPORT_HOLD_SECONDS:
            window.held_report = window.session.report()
            self._held_seconds = 0.0

    def note_changes(self) -> None:
        """Pass the latest changes on to the settings, the student's progress and the autosave."""
        window = self.window
        speed = window.session.playback.chosen_speed
        if speed != window.settings.speed:
            window.settings = replace(window.settings, speed=speed)
        window.progress.notice(window.session)
        if window.gesture is None:
            window.autosave.notice(window.session.opened, window.settings)
            if window.note and window.note.about is not window.session.opened:
                window.note = None
                window.stale = True

    def finish(self) -> list[str]:
        """Save what is still unsaved. Returns a message for each thing that could not be."""
        window = self.window
        problems = []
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
        """Advance the playback and every timer by `seconds`."""
        window = self.window
        controls = window.controls
        playback = window.session.playback
        position = playback.position
        playback.tick(seconds)
        self.events.tick(seconds)
        is_tooltip_due = controls.resting < TIP_DELAY_SECONDS <= controls.resting + seconds
        controls.resting += seconds
        self._held_seconds += seconds
        if notice := window.notice:
            notice.seconds_left -= seconds
            if notice.seconds_left <= 0:
                window.notice = None
                window.stale = True
        if self._moving or is_tooltip_due or playback.position != position:
            window.stale = True

    def _work(self, deadline: float) -> None:
        """Work on the file job and then on the search, until `deadline`."""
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
    """Open the window on what the command line asked for, and run it until the user quits."""
    loop = Loop(plugins, request)
    desktop.open_display()
    tune_allocator()
    loop.follow()
    window = loop.window

    def stop(*_: object) -> None:
        window.running = False

    # A signal only sets a flag, since an exception could land in the middle of an edit or a save.
    stop_signals = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        stop_signals.append(signal.SIGHUP)  # sent when the terminal is closed
    old_handlers = {number: signal.signal(number, stop) for number in stop_signals}
    try:
        loop.run()
    finally:  # Even after an unexpected exception, the board is saved before that is reported.
        problems = loop.finish()
        desktop.close_display()
        for number, handler in old_handlers.items():
            signal.signal(number, handler)
    if problems:
        raise UserError(" ".join(problems))


def tune_allocator() -> None:
    """Make Linux's malloc return large arrays to the system, and keep small ones for reuse."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(M_MMAP_THRESHOLD, 8 * 2**20)
        libc.mallopt(M_TRIM_THRESHOLD, 32 * 2**20)


def _follow_piece(window: Window) -> None:
    """Keep an activity's piece in view as it moves. In between, the user may zoom and pan."""
    panes = window.panes
    piece = window.session.activity.piece
    previous = panes.piece
    panes.piece = piece
    if piece is None or piece == previous:
        return
    projection = window.projection
    if previous is None:
        panes.cursor = piece
        if projection.cell < SMALLEST_PLAYED_SQUARE * projection.scale:
            factor = ENLARGED_SQUARE * projection.scale / projection.cell
            panes.camera.zoom_at(projection, projection.centre(piece), factor)
    # Reveal the corners of the area that its moves reach. The piece comes last, so it always shows.
    for offset in (-2, 2, 0):
        square = window.session.board.nearest((piece[0] + offset, piece[1] + offset))
        panes.camera.reveal(window.projection, square)
