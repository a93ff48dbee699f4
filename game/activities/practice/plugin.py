"""The Practice menu, the actions of its games, and the score card."""

import random
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace

from pygame import Rect

from game.activities.practice.codes import LEVELS, SEEDS, Code, Kind, read_code
from game.activities.practice.open_the_way import OpenTheWay
from game.activities.practice.predict import Predict
from game.activities.practice.puzzles import TABLES
from game.activities.practice.round import BOARDS, PASS_MARK, Round, ScoreCard, level_key
from game.activities.practice.try_it import Try
from game.board import KNIGHT, BoardError
from game.core.activity import Activity
from game.core.scene import Mark
from game.core.text_field import TextField
from game.picture.fonts import Face
from game.picture.markers import sign_of
from game.picture.stamps import disc
from game.window.action import Action, Groups
from game.window.drawing.text import shrunk_to_fit
from game.window.plugin import Plugin
from game.window.popups import Entries, Prompt, menu_action
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets
from game.window.window import Window

SCORE, PIP = 66, 24


def _while_trying(run: Callable[[Try], str | None]) -> Callable[[Window], None]:
    def act(window: Window) -> None:
        if isinstance(game := window.session.activity, Try) and (remark := run(game)):
            window.say(remark)

    return act


def _move(number: int) -> Action:
    return Action(
        f"Move {number}",
        _while_trying(lambda game: game.make_move(number)),
        (str(number),),
        in_help="While trying: make that move",
    )


def _reveal(window: Window) -> None:
    if isinstance(game := window.session.activity, OpenTheWay):
        game.reveal()


def _go_on(label: str, onward: Callable[[Round], Round]) -> Action:
    def run(window: Window) -> None:
        if practice := window.session.find(Round):
            onward(practice).open()

    return Action(label, run, is_primary=label != "Skip")


def _new_round(window: Window, kind: Kind, level: int) -> None:
    Round(window.session, Code(kind, level, random.randrange(SEEDS))).open()


def _level(kind: Kind, level: int) -> Action:
    return Action(
        f"Level {level}",
        lambda window: _new_round(window, kind, level),
        tip=f"A round of {BOARDS} boards. {PASS_MARK} right pass the level",
        is_on=lambda window: level_key(kind, level) in window.progress.earned,
        detail=TABLES[kind][level].summary,
    )


def _practice_menu(window: Window) -> Entries:
    entries: Entries = []
    if not window.session.why_not_change:
        entries += "On this board", replace(TRY, label="Try it yourself"), PREDICT
    for kind in Kind:
        passed = [level for level in LEVELS if level_key(kind, level) in window.progress.earned]
        entries.append(f"{kind.label} · best: level {max(passed)}" if passed else kind.label)
        entries += [_level(kind, level) for level in LEVELS]
    entries += "", Action("Type a code…", _ask_for_code)
    if window.progress.earned:
        entries.append(Action("Reset progress…", _ask_to_reset))
    return entries


def _why_not_code(text: str) -> str:
    try:
        read_code(text)
    except BoardError as error:
        return str(error)
    return ""


def _ask_for_code(window: Window) -> None:
    typed = TextField(longest=40)
    go = Action("Open", lambda window: Round(window.session, read_code(typed.text)).open())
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


def score_card(widgets: Widgets, block: ScoreCard, width: int) -> BlockLayout:
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px

    def draw(rect: Rect) -> None:
        canvas.box(rect, theme.accent_wash, 12)
        left, pips = rect.x + px(16), rect.right - px(12) - len(block.results) * px(PIP + 5)
        for text, y, font, ink in (
            (block.title, -12, canvas.font(19, Face.BOLD), theme.text),
            (block.detail, 14, canvas.font(16, Face.MEDIUM), theme.quiet),
        ):
            fitted = shrunk_to_fit(text, font, pips - left - px(8))
            canvas.text(text, (left, rect.centery + y * canvas.scale), fitted, ink)
        for number, result in enumerate(block.results):
            if result is not None:
                pip = sign_of(Mark.RIGHT if result else Mark.WRONG, px(PIP), theme)
            elif number == block.current:
                pip = disc(px(PIP), theme.panel, theme.accent, px(3))
            else:
                pip = disc(px(PIP), theme.panel, theme.line, px(1.5))
            canvas.draw([pip.at((pips + (number + 0.5) * px(PIP + 5), rect.centery))])

    return BlockLayout(px(SCORE), draw)


def _toggle(kind: type[Activity], label: str, key: str, tip: str) -> Action:
    return Action(
        label,
        lambda window: window.session.toggle(kind),
        (key,),
        tip,
        is_on=lambda window: window.session.find(kind) is not None,
    )


def _step(label: str) -> Action:
    return Action(label, lambda window: window.session.activity.step_forward(), is_primary=True)


def _start(window: Window, flags: Namespace) -> None:
    """Open the level or the code that `--practice` names."""
    if wanted := getattr(flags, "practice", None):
        levels = {f"{kind.value}{level}": (kind, level) for kind in Kind for level in LEVELS}
        if level := levels.get(wanted.strip().upper()):
            _new_round(window, *level)
        else:
            Round(window.session, read_code(wanted)).open()


TRY = _toggle(Try, "Try it", "T", "Try it yourself: move the piece")
PREDICT = _toggle(Predict, "Predict", "P", "Predict the next layer")
_MENU = menu_action("practice_menu", "Practice", "Puzzles, and games on this board")

GROUPS: Groups = {
    "menu bar": _MENU,
    "first screen": {
        "try_yourself": replace(
            TRY, label="Try it yourself", keys=(), tip="Make the moves, then see if BFS beats you"
        )
    },
    "panel top": {
        "try": replace(TRY, is_shown=TRY.is_on),
        "predict": replace(PREDICT, is_shown=lambda window: not window.session.run.by_square),
    },
    "move keys": {f"move_{n}": _move(n) for n in range(1, len(KNIGHT.steps) + 1)},
    # A report asks for these by name, when they apply.
    "offered": {
        "check": _step("Check"),
        "next_layer": _step("Next layer"),
        "see_answer": _step("See the answer"),
        "take_back": Action(
            "Take back",
            _while_trying(Try.undo),
            why_not=lambda window: window.session.activity.why_not_undo,
        ),
        "no_path": Action("There is no path", _while_trying(Try.claim_no_path)),
        "try_again": Action("Try again", lambda window: window.session.try_again()),
        "reveal": Action("Show me", _reveal),
        "practice": replace(_MENU["practice_menu"], label="Practice…", opens_menu=False),
        "another_board": _go_on("Another board", Round.following),
        "skip_board": _go_on("Skip", Round.skipping),
        "new_round": _go_on("Another round", Round.following),
        "next_level": _go_on("Next level", Round.next_level),
    },
}

PLUGIN = Plugin(
    groups=GROUPS,
    menus={"practice_menu": _practice_menu},
    blocks={ScoreCard: score_card},
    start=_start,
)
