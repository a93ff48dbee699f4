"""Actions for a student who plays: Try it yourself, Practice, and the first screen's offers."""

import random
from collections.abc import Callable
from dataclasses import replace

from game.board import KNIGHT, BoardError
from game.state.lessons import lesson_board
from game.state.modes.open_the_way import OpenTheWay
from game.state.modes.try_it import OVER, Try
from game.state.practice.codes import LEVELS, SEEDS, Code, Kind, read_code
from game.state.practice.puzzles import TABLES
from game.state.practice.round import BOARDS, PASS_MARK, Round
from game.state.text.field import TextField
from game.ui.action import Action, Groups
from game.ui.popups import Menu, Prompt
from game.ui.window import Window


def _while_trying(run: Callable[[Try], str | None]) -> Callable[[Window], None]:
    def act(window: Window) -> None:
        if isinstance(mode := window.session.mode, Try) and (remark := run(mode)):
            window.say(remark)

    return act


def _move(number: int) -> Action:
    return Action(
        f"Move {number}",
        _while_trying(lambda mode: mode.make_move(number)),
        (str(number),),
        in_help="While trying: make that move",
    )


def _why_not_take_back(window: Window) -> str:
    mode = window.session.mode
    return mode.why_not_take_back if isinstance(mode, Try) else ""


def _why_not_claim(window: Window) -> str:
    return "" if window.session.mode.is_asking else OVER


def _watch_bfs(window: Window) -> None:
    playback = window.session.playback
    playback.jump(0)
    playback.toggle()


def _start_lessons(window: Window) -> None:
    """At the first one that is not finished."""
    window.session.open(lesson_board(window.progress.next_lesson()))


def _reveal(window: Window) -> None:
    if isinstance(mode := window.session.mode, OpenTheWay):
        mode.reveal()


def _go_on(label: str, onward: Callable[[Round], Round]) -> Action:
    def run(window: Window) -> None:
        if practice := window.session.practice:
            window.session.practise(onward(practice))

    return Action(label, run)


def _level(kind: Kind, level: int) -> Action:
    return Action(
        f"Level {level}",
        lambda window: window.session.practise(Round(Code(kind, level, random.randrange(SEEDS)))),
        tip=f"A round of {BOARDS} boards. {PASS_MARK} right pass the level",
        is_on=lambda window: window.progress.has_passed(kind, level),
        detail=TABLES[kind][level].summary,
    )


def _practice_menu(window: Window) -> None:
    entries: list[Action | str] = []
    for kind in Kind:
        best = window.progress.best_level(kind)
        entries.append(f"{kind.label} · best: level {best}" if best else kind.label)
        entries += [_level(kind, level) for level in LEVELS]
    window.show(Menu([*entries, "", *GROUPS["practice menu"].values()], "lessons_menu"))


def _why_not_code(text: str) -> str:
    try:
        read_code(text)
    except BoardError as error:
        return str(error)
    return ""


def _ask_for_code(window: Window) -> None:
    typed = TextField(longest=40)
    go = Action("Open", lambda window: window.session.practise(Round(read_code(typed.text))))
    text = "Every practice board shows its code. A code gives everyone the same round."
    window.show(
        Prompt(
            "Open a puzzle by its code",
            text,
            [go],
            text_field=typed,
            placeholder=str(Code(Kind.ROUTE, 2, 4817)),
            why_not_text=_why_not_code,
        )
    )


def _ask_to_reset(window: Window) -> None:
    reset = Action("Reset", lambda window: window.progress.reset())
    text = "This forgets the lessons you finished and the levels you passed. Your boards stay."
    window.show(Prompt("Reset your progress?", text, [reset], is_risky=True))


TRY = Action(
    "Try it",
    lambda window: window.session.toggle(Try),
    ("T",),
    "Try it yourself: move the knight",
    is_on=lambda window: isinstance(window.session.mode, Try),
)

GROUPS: Groups = {
    "move keys": {f"move_{n}": _move(n) for n in range(1, len(KNIGHT.steps) + 1)},
    "practice menu": {
        "type_code": Action("Type a code…", _ask_for_code),
        "reset_progress": Action(
            "Reset progress…",
            _ask_to_reset,
            why_not=lambda window: "There is no progress yet." if window.progress.is_empty else "",
        ),
    },
    # A report asks for these by name, when they apply.
    "offered to a player": {
        "watch_bfs": Action("Watch BFS", _watch_bfs, tip="Play the search on this board"),
        "try_yourself": replace(TRY, label="Try it yourself", keys=(), tip=""),
        "start_lessons": Action("Start the lessons", _start_lessons),
        "take_back": Action("Take back", _while_trying(Try.take_back), why_not=_why_not_take_back),
        "no_path": Action(
            "There is no path", _while_trying(Try.claim_no_path), why_not=_why_not_claim
        ),
        "try_again": Action("Try again", lambda window: window.session.try_again()),
        "reveal": Action("Show me", _reveal),
        "practice": Action("Practice…", _practice_menu, tip="Puzzles on generated boards"),
        "another_board": _go_on("Another board", Round.following),
        "skip_board": _go_on("Skip", Round.skipping),
        "new_round": _go_on("Another round", Round.following),
        "next_level": _go_on("Next level", Round.next_level),
    },
}
