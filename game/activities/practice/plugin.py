"""The Practice menu, the actions of its games, and their blocks in the panel."""

import random
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace

from pygame import Rect

from game.activities.practice.be_the_queue import BeTheQueue
from game.activities.practice.challenge import Card, PracticeButton, Win
from game.activities.practice.codes import EXAMPLE, SEEDS, Code, Series, read_code
from game.activities.practice.open_the_way import OpenTheWay
from game.activities.practice.predict import Predict
from game.activities.practice.round import BOARDS, PASS_MARK, QUIZZES, Round
from game.activities.practice.try_it import Try
from game.board import KNIGHT, UserError
from game.core.activity import Activity
from game.core.lesson_views import register_view
from game.core.session import SomeActivity
from game.core.text_field import TextField
from game.picture.fonts import Face
from game.picture.legend import swatch
from game.picture.stamps import ring, star
from game.window.action import Action, Groups
from game.window.drawing.text import shrunk_to_fit, wrapped
from game.window.plugin import Plugin
from game.window.popups import RULE, Entries, Prompt, menu_action
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets
from game.window.window import Window

CARD_HEIGHT = 66
PIP_SIDE = 24


def in_game(
    kind: type[SomeActivity], run: Callable[[SomeActivity], str | None]
) -> Callable[[Window], None]:
    """Return an action's function: it calls `run` on the game, if one of that kind is on.

    Whatever `run` returns is said to the user.
    """

    def act(window: Window) -> None:
        game = window.session.find(kind)
        if game is None:
            return
        if remark := run(game):
            window.say(remark)

    return act


def _move(number: int) -> Action:
    run = in_game(Try, lambda game: game.make_move(number))
    return Action(f"Move {number}", run, (str(number),), in_help="While trying: make that move")


def _open(window: Window, level_or_code: str) -> None:
    read_code(level_or_code, random.randrange(SEEDS)).open(window.session)


def level_entry(code: Code, tip: str) -> Action:
    level = f"{code.letter}{code.level}"
    return Action(
        f"{level} · {code.kind.levels[code.level].summary}",
        lambda window: _open(window, level),
        tip=tip,
        is_on=lambda window: code.level_key in window.progress.earned,
    )


def _practice_menu(window: Window) -> Entries:
    entries: Entries = []
    if not window.session.why_not_change:
        entries += ["On this board", replace(TRY, label="Try it yourself"), PREDICT]
    tip = f"A round of {BOARDS} boards. {PASS_MARK} right pass the level"
    for letter, kind in QUIZZES.items():
        entries.append(kind.label)
        entries += [level_entry(Code(letter, level), tip) for level in kind.levels]
    entries += [RULE, Action("Type a code…", _ask_for_code)]
    if window.progress.earned:
        entries.append(Action("Reset progress…", _ask_to_reset))
    return entries


def _why_not_code(text: str) -> str:
    try:
        read_code(text)
    except UserError as error:
        return str(error)
    return ""


def _ask_for_code(window: Window) -> None:
    typed = TextField(longest=40)
    go = Action("Open", lambda window: _open(window, typed.text))
    text = "Every practice board shows its code. A code gives everyone the same boards."
    window.show(
        Prompt(
            "Open a puzzle by its code",
            text,
            [go],
            text_field=typed,
            placeholder=EXAMPLE,
            why_not_text=_why_not_code,
        )
    )


def _ask_to_reset(window: Window) -> None:
    reset = Action("Reset", lambda window: window.progress.reset())
    text = (
        "This forgets the lessons you finished and the levels and stars you won. Your boards stay."
    )
    window.show(Prompt("Reset your progress?", text, [reset], is_risky=True))


def card(widgets: Widgets, block: Card, width: int) -> BlockLayout:
    """Lay out two lines at the left, and the pips at the right."""
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    pitch = px(PIP_SIDE + 6)
    empty = ring(px(PIP_SIDE), theme.line, px(2))

    def draw(rect: Rect) -> None:
        canvas.box(rect, theme.accent_wash, 12)
        left = rect.x + px(16)
        pips_left = rect.right - px(12) - len(block.pips) * pitch
        room = pips_left - left - px(8)
        font = shrunk_to_fit(block.title, canvas.font(19, Face.BOLD), room)
        canvas.text(block.title, (left, rect.centery + px(-12)), font, theme.text)
        font = shrunk_to_fit(block.detail, canvas.font(16, Face.MEDIUM), room)
        canvas.text(block.detail, (left, rect.centery + px(14)), font, theme.quiet)
        for number, item in enumerate(block.pips):
            pip = swatch(canvas.style, item, px(PIP_SIDE), theme.panel) if item else empty
            canvas.put(pip, (pips_left + (number + 0.5) * pitch, rect.centery))

    return BlockLayout(px(CARD_HEIGHT), draw)


def banner(widgets: Widgets, block: Win, width: int) -> BlockLayout:
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    font = canvas.font(19, Face.SEMIBOLD)
    lines = wrapped(block.text, font, max(1, width - px(80)))
    height = len(lines) * font.line_height

    def draw(rect: Rect) -> None:
        canvas.box(rect, theme.lit, 12, theme.frontier)
        canvas.put(star(px(40), theme), (rect.x + px(34), rect.centery))
        canvas.lines(lines, (rect.x + px(68), rect.centery - height // 2), font, theme.text)

    return BlockLayout(height + px(28), draw)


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
    level_or_code = getattr(flags, "practice", None)
    if level_or_code is not None:
        _open(window, level_or_code)


_GO_ON = Action("Another board", in_game(Series, lambda game: game.go_on()), is_primary=True)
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
        "predict": replace(PREDICT, is_shown=lambda window: window.session.run.by_layer),
    },
    "move keys": {f"move_{n}": _move(n) for n in range(1, len(KNIGHT.steps) + 1)},
    # A report asks for these by name, when they apply.
    "offered": {
        "check": _step("Check"),
        "next_layer": _step("Next layer"),
        "see_answer": _step("See the answer"),
        "take_back": Action(
            "Take back",
            in_game(Try, Try.undo),
            why_not=lambda window: window.session.activity.why_not_undo,
        ),
        "no_path": Action("There is no path", in_game(Try, Try.claim_no_path)),
        "no_pushes": Action("It pushes none", in_game(BeTheQueue, BeTheQueue.claim_no_pushes)),
        "try_again": Action("Try again", lambda window: window.session.try_again()),
        "reveal": Action("Show me", in_game(OpenTheWay, OpenTheWay.reveal)),
        "practice": replace(_MENU["practice_menu"], label="Practice…", opens_menu=False),
        "another_board": _GO_ON,
        "skip_board": Action("Skip", in_game(Round, Round.skip)),
        "new_round": replace(_GO_ON, label="Another round"),
        "next_level": Action("Next level", in_game(Series, Series.go_up), is_primary=True),
    },
}

register_view("predict", Predict)
register_view("try", Try)

PLUGIN = Plugin(
    action_names=PracticeButton,
    groups=GROUPS,
    menus={"practice_menu": _practice_menu},
    blocks={Card: card, Win: banner},
    start=_start,
)
