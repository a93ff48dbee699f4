"""Actions that move through a run, and that explore its answer."""

from collections.abc import Callable

from game.core.playback import END
from game.runs.run import StepSize
from game.window.action import Action, Groups
from game.window.window import Window


def _go_to_start(window: Window) -> None:
    window.session.playback.jump(0)


def _step_back(window: Window) -> None:
    window.session.playback.step(-1)


def _step_forward(window: Window) -> None:
    window.session.activity.step_forward()


def _go_to_end(window: Window) -> None:
    window.session.playback.jump(END)


def _play(window: Window) -> None:
    if not window.session.activity.can_play:
        window.session.stop_asking()  # playing would give away what is being asked
    window.session.playback.toggle()


def _why_not_step_by(window: Window, size: StepSize) -> str:
    session = window.session
    reason = session.why_locked or session.run.why_not_step_by(size)
    if size is StepSize.LAYER:
        return reason
    return reason or session.activity.why_not_step


def _step_size_action(size: StepSize, label: str, tip: str, *keys: str) -> Action:
    return Action(
        label,
        lambda window: window.session.step_by(size),
        keys,
        tip,
        why_not=lambda window: _why_not_step_by(window, size),
        is_on=lambda window: window.session.run.step_size is size,
        in_help=f"Step by {label.lower()}",
    )


def _next_step_size(window: Window) -> StepSize:
    """Return the step size that Q switches to: by square, or from there by layer or by line."""
    run = window.session.run
    if run.step_size is not StepSize.SQUARE:
        return StepSize.SQUARE
    if run.why_not_step_by(StepSize.LAYER):
        return StepSize.LINE
    return StepSize.LAYER


def _playback_action(label: str, run: Callable[[Window], object], key: str, icon: str) -> Action:
    """Return a button beside the timeline. It is off while an activity hides the search."""

    def why_not(window: Window) -> str:
        return window.session.activity.why_not_step

    return Action(label, run, (key,), why_not=why_not, icon=icon, repeats=key in ("Left", "Right"))


def _speed_action(label: str, notches: int, icon: str, *keys: str) -> Action:
    """Return the action that moves this many `notches` along the list of speeds."""

    def change(window: Window) -> None:
        playback = window.session.playback
        before = playback.speed
        playback.change_speed(notches)
        if playback.speed == before:
            window.say(f"You can't make the animation any {label.lower()}.")

    return Action(label, change, keys, icon=icon, repeats=True)


def _why_not_paths(window: Window) -> str:
    """Return why the user can't go through the other shortest paths, or nothing if they can."""
    session = window.session
    if len(session.methods) > 1:
        return "While you compare two methods, each method shows only its own path."
    if reason := session.answer.why_not_count_paths:
        return reason
    method = session.run.method
    is_bfs = method is not None and method.same_as_bfs
    if not is_bfs:
        return (
            "This method shows only the path that it found. "
            "To see the other shortest paths, choose BFS."
        )
    if not session.shows_answer:
        return "To see the shortest paths, first choose BFS and let the search finish."
    if session.answer.distance < 0:
        return "There is no path."
    return "There is only one shortest path." if session.answer.path_count == 1 else ""


def _other_path_action(label: str, direction: int, key: str) -> Action:
    """Return the action that shows the next (1) or the previous (-1) shortest path."""
    return Action(
        label,
        lambda window: window.session.answer.turn(direction),
        (key,),
        f"{label} shortest path",
        why_not=_why_not_paths,
        repeats=True,
    )


def _expand_action(label: str, tip: str) -> Action:
    def toggle(window: Window) -> None:
        answer = window.session.answer
        answer.shows_details = not answer.shows_details

    return Action(label, toggle, tip=tip, is_on=lambda window: window.session.answer.shows_details)


def play_from_start(window: Window) -> None:
    playback = window.session.playback
    playback.jump(0)
    playback.toggle()


GROUPS: Groups = {
    "playback": {
        "start": _playback_action("Go to the start", _go_to_start, "Home", "start"),
        "back": _playback_action("Step back", _step_back, "Left", "back"),
        "play": _playback_action("Play or pause", _play, "Space", "play"),
        "forward": _playback_action("Step forward", _step_forward, "Right", "forward"),
        "end": _playback_action("Go to the answer", _go_to_end, "End", "end"),
    },
    "step by": {
        "by_layer": _step_size_action(
            StepSize.LAYER,
            "Layer",
            "Each step shows a whole layer of the search. "
            "Press Q to switch between this and one square for each step",
        ),
        "by_square": _step_size_action(
            StepSize.SQUARE,
            "Square",
            "Each step shows one square of the search. "
            "Press Q to switch between this and a whole layer for each step",
        ),
        "by_line": _step_size_action(
            StepSize.LINE, "Code line", "Each step runs one line of the code", "L"
        ),
    },
    "speed": {
        "slower": _speed_action("Slower", -1, "minus", "-"),
        "faster": _speed_action("Faster", 1, "plus", "+", "="),
    },
    "playing keys": {
        "switch_step": Action(
            "Step by layer or by square",
            lambda window: window.session.step_by(_next_step_size(window)),
            ("Q",),
            why_not=lambda window: _why_not_step_by(window, _next_step_size(window)),
        ),
    },
    # A report asks for these by name, when they apply.
    "offered": {
        "watch_bfs": Action(
            "Watch BFS", play_from_start, tip="Play the search on this board", is_primary=True
        ),
        "next_path": _other_path_action("Next", 1, "N"),
        "previous_path": _other_path_action("Previous", -1, "Shift+N"),
        "all_paths": _expand_action(
            "Show all paths", "Show every square and move that is on a shortest path"
        ),
        "explain": _expand_action(
            "Show what blocks it",
            "Show the squares that can be reached, and the barriers that block the path",
        ),
    },
}
