"""Actions that move through a run."""

from dataclasses import replace

from game.state.modes.mode import Edit
from game.state.playback import END
from game.state.runs.choice import why_not_by_layer, why_not_by_square
from game.ui.action import Action, Groups
from game.ui.window import Window


def _play(window: Window) -> None:
    if not window.session.mode.can_play:
        window.session.enter(Edit)  # playing would give away what the mode asks
    window.session.playback.toggle()


def _why_not_by_layer(window: Window) -> str:
    view = window.session.view
    if reason := window.session.why_not_change:
        return reason
    if view.rival:
        return "Compare goes a square at a time."
    return view.own_code.why_no_steps if view.own_code else why_not_by_layer(view.method)


def _why_not_by_square(window: Window) -> str:
    session = window.session
    if (code := session.view.own_code) and code.why_no_steps:
        return code.why_no_steps
    return session.why_not_change or session.mode.why_not_step or why_not_by_square(session.board)


def _why_not_switch(window: Window) -> str:
    return _why_not_by_layer(window) or _why_not_by_square(window)


def _stepping(actions: dict[str, Action]) -> dict[str, Action]:
    """All are off while a mode keeps the search out of sight."""
    return {
        name: replace(action, why_not=lambda window: window.session.mode.why_not_step)
        for name, action in actions.items()
    }


def _speed(label: str, notches: int, icon: str, *keys: str) -> Action:
    return Action(
        label,
        lambda window: window.session.playback.change_speed(notches),
        keys,
        icon=icon,
        repeats=True,
    )


GROUPS: Groups = {
    "transport": _stepping(
        {
            "start": Action(
                "Go to the start",
                lambda window: window.session.playback.jump(0),
                ("Home",),
                icon="start",
            ),
            "back": Action(
                "Step back",
                lambda window: window.session.playback.step(-1),
                ("Left",),
                icon="back",
                repeats=True,
            ),
            "play": Action("Play or pause", _play, ("Space",), icon="play"),
            "forward": Action(
                "Step forward",
                lambda window: window.session.mode.step_forward(),
                ("Right",),
                icon="forward",
                repeats=True,
            ),
            "end": Action(
                "Go to the answer",
                lambda window: window.session.playback.jump(END),
                ("End",),
                icon="end",
            ),
        }
    ),
    "step by": {
        "by_layer": Action(
            "Layer",
            lambda window: window.session.step_by_square(False),
            tip="Each step adds a whole layer (Q switches)",
            why_not=_why_not_by_layer,
            is_on=lambda window: not window.session.run.by_square,
        ),
        "by_square": Action(
            "Square",
            lambda window: window.session.step_by_square(True),
            tip="Each step handles one square, beside the code (Q switches)",
            why_not=_why_not_by_square,
            is_on=lambda window: window.session.run.by_square,
        ),
    },
    "speed": {
        "slower": _speed("Slower", -1, "minus", "-"),
        "faster": _speed("Faster", 1, "plus", "+", "="),
    },
    "playing keys": {
        "switch_step": Action(
            "Step by layer or by square",
            lambda window: window.session.step_by_square(not window.session.run.by_square),
            ("Q",),
            why_not=_why_not_switch,
        ),
    },
}
