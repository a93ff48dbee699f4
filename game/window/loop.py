"""The event loop: input, then a slice of work, then a new picture if anything changed.

The work is the search, and any "file job": a file that is being chosen, read or written.
A pane is one board on the screen. A notice is a message that goes after a few seconds.
"""

import ctypes
import math
import signal
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.board import UserError
from game.core.opening import resume_session
from game.core.playback import FRAME_RATE
from game.methods import DIJKSTRA
from game.window import desktop
from game.window.actions.menus import sections_with
from game.window.actions.opening import Request, open_request
from game.window.actions.saving import quit_or_ask
from game.window.controls import StillParts
from game.window.input.events import Events
from game.window.plugin import Plugin
from game.window.views.frame import arrange, draw_frame
from game.window.views.guidance import is_first_screen
from game.window.views.widgets import TOOLTIP_DELAY_SECONDS
from game.window.window import Window

WORK_SECONDS = 0.006  # of each frame, for input and searching
# A drag starts the search again in every frame, so it gets longer if that lets the search finish.
DRAG_WORK_SECONDS = 0.014
MAX_SQUARES_SOLVED_LIVE = 100_000
LONGEST_WAIT_SECONDS = 0.1  # between two frames, while nothing moves
REPORT_HOLD_SECONDS = 0.2  # in fast play, the panel changes only this often
IDLE_POLLS_A_SECOND = 30  # how often to check for input while nothing moves
MIN_GAME_SQUARE_PX = 24  # A game that starts on smaller squares zooms in.
ZOOMED_GAME_SQUARE_PX = 44

# From glibc's malloc.h.
M_TRIM_THRESHOLD = -1
M_MMAP_THRESHOLD = -3


class Loop:
    """Runs the window, one frame at a time."""

    def __init__(self, plugins: Sequence[Plugin], request: Request) -> None:
        """Resume the last session, and open what the command line's `request` asks for.

        This needs no display, so bad input ends the program before a window appears.
        """
        session, settings, autosave, warnings = resume_session()
        window = Window(session, settings, autosave, plugins, sections=sections_with(plugins))
        window.check_action_names()  # Fail now if a plugin names a button that doesn't exist.
        self.window = window
        self.events = Events(
            window, update_layout=self.sync_with_session, update_controls=self.refresh
        )
        self._title = ""
        self._was_zoomed = False
        self._is_animating = False  # an animation was under way in the last picture
        self._report_age_seconds = 0.0  # since the panel's text last changed in fast play
        self._last_frame_began = time.perf_counter()
        open_request(window, request, notes=warnings + window.progress.notes)

    def run(self) -> None:
        while self.window.is_running:
            self.paced_frame()

    def paced_frame(self) -> None:
        """Run one frame. Until the next is due, work on any unfinished search, or sleep."""
        began = time.perf_counter()
        drew = self.frame(began - self._last_frame_began)
        self._last_frame_began = began
        frames_a_second = FRAME_RATE if drew else IDLE_POLLS_A_SECOND
        due = began + 1 / frames_a_second
        if self.window.session.task():  # The search is unfinished.
            self._search_until_next_frame(due)
            return
        time.sleep(max(0, due - time.perf_counter()))
        is_active = drew or self._changes_without_input or self.window.gesture
        if not is_active:
            _sleep_until_input(deadline=began + LONGEST_WAIT_SECONDS)

    @property
    def _changes_without_input(self) -> bool:
        is_playing = self._is_animating or self.window.session.playback.is_playing
        return is_playing or self.events.is_repeating or self.window.file_job is not None

    def _search_until_next_frame(self, due: float) -> None:
        """Work on the search until the next frame is `due`, or there is something new to show."""
        session = self.window.session
        is_idle = not self._changes_without_input
        if is_idle:  # No frame is needed soon, unless there is input.
            due += LONGEST_WAIT_SECONDS
        had_first_step = session.playback.is_ready_to_draw
        had_all_steps = session.playback.is_ready
        while session.task() and time.perf_counter() < due:
            session.work(min(due, time.perf_counter() + WORK_SECONDS))
            self.window.needs_redraw = True
            playback = session.playback
            if playback.is_ready_to_draw != had_first_step or playback.is_ready != had_all_steps:
                return  # There is something new to show.
            if is_idle and desktop.has_input():
                return

    def frame(self, seconds: float) -> bool:
        """Run one frame, `seconds` after the last. Return whether anything new was drawn."""
        window = self.window
        began = time.perf_counter()
        self._advance_timers(seconds)  # Do this first, so that new animations start from 0.

        events = desktop.events()
        if events:  # Fast play holds the panel's text still, but the result of input must show.
            window.held_report = None
        self.events.handle(events)

        self._work(deadline=began + self._work_seconds())
        for plugin in window.plugins:
            if plugin.tick(window, seconds):  # It returns whether it changed anything.
                window.needs_redraw = True

        if window.needs_redraw:  # Only then can the board or the settings have changed.
            self.update_autosave()
            _drop_note_about_old_board(window)
        if error_message := window.autosave.tick(seconds):
            window.say(error_message, is_error=True)
        if window.has_quit_request:
            window.has_quit_request = False
            quit_or_ask(window)

        has_new_picture = window.needs_redraw or self._is_animating
        if window.needs_redraw:
            self.refresh()
        elif self._is_animating:
            self._draw_animation()
        return has_new_picture

    def _work_seconds(self) -> float:
        """Return how long this frame may work. A drag on a small board gets time to solve it."""
        session = self.window.session
        is_small = session.board.barriers.size <= MAX_SQUARES_SOLVED_LIVE
        return DRAG_WORK_SECONDS if session.is_drafting and is_small else WORK_SECONDS

    def sync_with_session(self) -> None:
        """Update the window to match the session: its boards, tools, layout and message."""
        window = self.window
        for plugin in window.plugins:
            plugin.on_change(window)
        is_replaced_or_resized = window.panes.update(window.session)  # Painting doesn't count.
        if is_replaced_or_resized:
            window.controls.scroll = 0  # Show the top of the panel.
        self._turn_pan_off_if_zoomed_out()
        _reveal_controls_once_useful(window)  # such as the timeline and the Mud tool
        window.layout = arrange(desktop.screen().get_size(), window)
        _keep_game_piece_in_view(window)
        _say_sessions_remarks(window)  # such as why it had to change the method

    def _turn_pan_off_if_zoomed_out(self) -> None:
        """Only a zoomed board has a Pan button, so Pan must not stay on after zooming out."""
        window = self.window
        is_zoomed = window.panes.camera.zoom > 1
        has_zoomed_out = self._was_zoomed and not is_zoomed
        if has_zoomed_out and window.tool == "pan" and not window.why_not_edit:
            window.tool = "barrier"
        self._was_zoomed = is_zoomed

    def refresh(self) -> None:
        """Draw and show a new picture, if the last one is out of date."""
        window = self.window
        if not window.needs_redraw:
            return
        self.sync_with_session()
        self._limit_panel_updates_in_fast_play()
        window.needs_redraw = False
        self._draw()

        title = f"Knight Path — {window.controls.last_frame.headline}"
        if title != self._title:
            self._title = title
            desktop.set_title(title)

    def _draw_animation(self) -> None:
        """Draw a frame in which only an animation has moved on, so the rest can be used again."""
        window = self.window
        for pane in window.panes.each:
            pane.animate(window.session)
        self._draw(reuse=window.controls.last_frame.still_parts)

    def _draw(self, reuse: StillParts | None = None) -> None:
        window = self.window
        frame = desktop.new_frame()
        window.controls.last_frame = draw_frame(frame, window, still_parts=reuse)
        self._is_animating = window.settings.motion and window.panes.are_moving(window.session)
        desktop.show_frame(frame)

    def _limit_panel_updates_in_fast_play(self) -> None:
        """In fast play by square, keep each report for a moment, or its words would be a blur."""
        window = self.window
        if window.session.run.by_layer or not window.is_too_fast_to_read:
            window.held_report = None
        elif window.held_report is None or self._report_age_seconds >= REPORT_HOLD_SECONDS:
            window.held_report = window.session.report()
            self._report_age_seconds = 0.0

    def update_autosave(self) -> None:
        window = self.window
        speed = window.session.playback.chosen_speed
        if speed != window.settings.speed:
            window.settings = replace(window.settings, speed=speed)
        window.progress.notice(window.session)
        if window.gesture is None:  # A drag's edit is not final yet.
            window.autosave.notice(window.session.opened, window.settings)

    def finish(self) -> list[str]:
        """Save all unsaved work before quitting. Return a message for each save that fails."""
        window = self.window
        errors = []
        window.gesture = None  # Otherwise, the autosave would wait for the drag to end.
        self.events.text_entry.end_composition()  # Keep any half-typed character.
        for plugin in window.plugins:
            plugin.close(window)
        self.update_autosave()
        if error_message := window.autosave.flush():
            errors.append(error_message)
        if window.file_job and window.file_job.is_save:
            try:
                window.file_job.task.advance(math.inf)  # With no deadline, it runs to its end.
            except UserError as error:
                errors.append(str(error))
        window.cancel_file_job()
        return errors

    def _advance_timers(self, seconds: float) -> None:
        """Advance the playback, the keys' timers, the tooltip's delay and the notice's time."""
        window = self.window
        controls = window.controls
        playback = window.session.playback
        old_position = playback.position
        playback.tick(seconds)
        self.events.tick(seconds)
        self._report_age_seconds += seconds

        waited_before = controls.seconds_waited_for_tooltip
        waited_now = waited_before + seconds
        controls.seconds_waited_for_tooltip = waited_now
        has_tooltip_just_become_due = waited_before < TOOLTIP_DELAY_SECONDS <= waited_now

        if notice := window.notice:
            notice.seconds_left -= seconds
            if notice.seconds_left <= 0:
                window.notice = None
                window.needs_redraw = True
        if has_tooltip_just_become_due or playback.position != old_position:
            window.needs_redraw = True

    def _work(self, deadline: float) -> None:
        """Work on the file job and then on the search, until `deadline`."""
        window = self.window
        if file_job := window.file_job:
            window.needs_redraw = True
            try:
                file_job.task.advance(deadline)
            except UserError as error:
                file_job.task.cancel()
                window.say(str(error), is_error=True)
            if file_job.task.done:
                window.file_job = None
        if window.session.task():
            window.needs_redraw = True
            window.session.work(deadline)


def run_window(plugins: Sequence[Plugin], request: Request) -> None:
    """Open the window on what the command line asked for, and run it until the user quits."""
    loop = Loop(plugins, request)
    desktop.open_display()
    tune_allocator()  # so that the memory of a large board goes back to the system
    loop.sync_with_session()  # Lay the window out before the first event arrives.
    old_handlers = _stop_on_signals(loop.window)  # such as Ctrl+C
    try:
        loop.run()
    finally:  # Even after an unexpected exception, the board is saved before that is reported.
        errors = loop.finish()
        desktop.close_display()
        for number, handler in old_handlers.items():
            signal.signal(number, handler)
    if errors:
        raise UserError(" ".join(errors))


def _stop_on_signals(window: Window) -> dict[signal.Signals, Any]:
    """Make Ctrl+C and the like end the window's loop. Return each signal's old handler."""

    def stop(*_: object) -> None:
        window.is_running = False  # An exception could land in the middle of an edit or a save.

    stop_signals = [signal.SIGINT, signal.SIGTERM]
    # Closing the terminal sends SIGHUP. Windows has no such signal, and `nohup` ignores it.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        stop_signals.append(signal.SIGHUP)
    return {number: signal.signal(number, stop) for number in stop_signals}


def _sleep_until_input(deadline: float) -> None:
    while time.perf_counter() < deadline and not desktop.has_input():
        time.sleep(1 / IDLE_POLLS_A_SECOND)


def tune_allocator() -> None:
    """Make Linux's malloc return large arrays to the system, and keep small ones for reuse."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(M_MMAP_THRESHOLD, 8 * 2**20)
        libc.mallopt(M_TRIM_THRESHOLD, 32 * 2**20)


def _reveal_controls_once_useful(window: Window) -> None:
    """Show the controls that are hidden at first, once they are of use. After that, they stay."""
    session = window.session
    if window.is_first_visit and not is_first_screen(session):
        window.is_first_visit = False
    if window.tool == "mud" or session.board.has_mud or DIJKSTRA in session.methods:
        window.offers_mud = True


def _drop_note_about_old_board(window: Window) -> None:
    if window.gesture is None and window.note and window.note.about is not window.session.opened:
        window.note = None


def _say_sessions_remarks(window: Window) -> None:
    remarks = window.session.remarks
    if remarks:
        said_already = [window.notice.text] if window.notice else []
        window.say(" ".join(said_already + remarks))
        remarks.clear()


def _keep_game_piece_in_view(window: Window) -> None:
    """Pan to the piece that the user plays in a game, each time that it moves to a new square."""
    panes = window.panes
    square = window.session.activity.piece
    previous_square = panes.last_piece_square
    panes.last_piece_square = square
    if square is None or square == previous_square:
        return
    if previous_square is None:  # The game has just begun, so zoom in if the squares are small.
        panes.cursor = square
        projection = window.projection
        if projection.square_px < MIN_GAME_SQUARE_PX * projection.display_scale:
            factor = ZOOMED_GAME_SQUARE_PX * projection.display_scale / projection.square_px
            panes.camera.zoom_at(projection, projection.centre(square), factor)

    # A move goes up to 2 squares, so bring the corners of that range into view. The piece comes
    # last, in case the whole range doesn't fit. `nearest` keeps a corner on the board.
    row, col = square
    for wanted in ((row - 2, col - 2), (row + 2, col + 2), square):
        panes.camera.reveal(window.projection, window.session.board.nearest(wanted))
