"""The Practice menu, the actions of its games, and their blocks in the panel."""

import random
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace

from pygame import Rect

from game.activities.practice.be_the_queue import BeTheQueue
from game.activities.practice.challenge import NOT_WITH_MUD, GameCard, PracticeButton, Win
from game.activities.practice.codes import EXAMPLE, SEEDS, PuzzleCode, Series, read_code
from game.activities.practice.open_a_path import OpenAPath
from game.activities.practice.predict import Predict
from game.activities.practice.round import BOARDS, PASS_MARK, QUIZZES, Round
from game.activities.practice.try_it import Try
from game.board import KNIGHT, UserError
from game.core.activity import Activity
from game.core.lesson_views import register_view
from game.core.session import SomeActivity
from game.core.text_field import TextField
from game.picture.fonts import Face
from game.picture.graphics import ring, star
from game.picture.legend import swatch
from game.window.action import Action, Groups
from game.window.drawing.text import shrunk_to_fit, wrapped
from game.window.plugin import Plugin
from game.window.popups import SEPARATOR, Entries, Prompt, menu_action
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets
from game.window.window import Window

CARD_HEIGHT = 66
ICON_SIDE = 20


def in_game(
    kind: type[SomeActivity], run: Callable[[SomeActivity], str | None]
) -> Callable[[Window], None]:
    """Return a button's function: it calls `run` on the game of this `kind`, if there is one."""

    def act(window: Window) -> None:
        game = window.session.find(kind)
        if game is None:
            return
        if message := run(game):
            window.say(message)

    return act


def _move_action(number: int) -> Action:
    run = in_game(Try, lambda game: game.make_move(number))
    in_help = "Make that move, in Try it"
    return Action(f"Move {number}", run, (str(number),), in_help=in_help)


def _open(window: Window, level_or_code: str) -> None:
    """Open the puzzle with this code. A level such as "R2" opens a random puzzle of that level."""
    read_code(level_or_code, random.randrange(SEEDS)).open(window.session)


def level_entry(code: PuzzleCode, tip: str) -> Action:
    """Return the menu entry for this code's level. It has a tick once the level is passed."""
    level = f"{code.letter}{code.level}"
    return Action(
        f"{level} · {code.kind.levels[code.level].summary}",
        lambda window: _open(window, level),
        tip=tip,
        is_on=lambda window: code.level_key in window.progress.earned,
    )


def _practice_menu(window: Window) -> Entries:
    entries: Entries = []
    if not window.session.why_locked:
        entries += ["On this board", replace(TRY, label="Try it yourself"), PREDICT]
    tip = f"Play a round of {BOARDS} boards. You need {PASS_MARK} correct answers to pass the level"
    for letter, kind in QUIZZES.items():
        entries.append(kind.label)
        entries += [level_entry(PuzzleCode(letter, level), tip) for level in kind.levels]
    entries += [SEPARATOR, Action("Type a code…", _ask_for_code)]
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
    """Show a prompt in which the student types the code of a puzzle to open."""
    typed = TextField(longest=40)
    open_code = Action("Open", lambda window: _open(window, typed.text))
    text = (
        "Every practice board shows a puzzle code. "
        "Everyone who types that code gets the same boards."
    )
    title = "Open a puzzle by its code"
    prompt = Prompt(
        title, text, [open_code], text_field=typed, placeholder=EXAMPLE, why_not_text=_why_not_code
    )
    window.show(prompt)


def _ask_to_reset(window: Window) -> None:
    reset = Action("Reset", lambda window: window.progress.reset())
    text = (
        "This erases the record of your finished lessons, passed levels and stars. "
        "Your boards will not be deleted."
    )
    window.show(Prompt("Reset your progress?", text, [reset], is_risky=True))


def game_card(widgets: Widgets, block: GameCard, width: int) -> BlockLayout:
    """Lay out a game's title, with its progress icons at the right and a line of detail below."""
    canvas = widgets.canvas
    margin = canvas.px(14)
    icon_side = canvas.px(ICON_SIDE)
    icon_spacing = canvas.px(ICON_SIDE + 4)
    text_width = width - 2 * margin
    icons_width = len(block.icons) * icon_spacing
    title_font = shrunk_to_fit(block.title, canvas.font(19, Face.BOLD), text_width - icons_width)
    detail_font = shrunk_to_fit(block.detail, canvas.font(16, Face.MEDIUM), text_width)

    def draw(rect: Rect) -> None:
        title_y = rect.centery - canvas.px(12)
        detail_y = rect.centery + canvas.px(14)
        canvas.box(rect, canvas.theme.accent_wash, radius=12)
        canvas.text(block.title, (rect.x + margin, title_y), title_font, canvas.theme.text)
        canvas.text(block.detail, (rect.x + margin, detail_y), detail_font, canvas.theme.quiet)
        icons_left = rect.right - margin - icons_width
        for number, icon in enumerate(block.icons):
            if icon is None:  # An empty place, such as a board that has not been played yet.
                graphic = ring(icon_side, canvas.theme.line, canvas.px(2))
            else:  # Such as a tick or a cross, drawn as it is in the legend.
                graphic = swatch(canvas.style, icon, icon_side, canvas.theme.panel)
            canvas.put(graphic, (icons_left + (number + 0.5) * icon_spacing, title_y))

    return BlockLayout(canvas.px(CARD_HEIGHT), draw)


def win_banner(widgets: Widgets, block: Win, width: int) -> BlockLayout:
    """Lay out a star and the sentence, on a gold background."""
    canvas = widgets.canvas
    font = canvas.font(19, Face.SEMIBOLD)
    lines = wrapped(block.text, font, max(1, width - canvas.px(80)))
    text_height = len(lines) * font.line_height

    def draw(rect: Rect) -> None:
        canvas.box(rect, canvas.theme.highlight, radius=12, edge=canvas.theme.frontier)
        canvas.put(star(canvas.px(40), canvas.theme), (rect.x + canvas.px(34), rect.centery))
        text_corner = rect.x + canvas.px(68), rect.centery - text_height // 2
        canvas.lines(lines, text_corner, font, canvas.theme.text)

    return BlockLayout(text_height + canvas.px(28), draw)


def _toggle(kind: type[Activity], label: str, key: str, tip: str) -> Action:
    """Return an action that starts this kind of game on the open board, or stops it."""
    return Action(
        label,
        lambda window: window.session.toggle(kind),
        (key,),
        tip,
        why_not=lambda window: NOT_WITH_MUD if window.session.board.has_mud else "",
        is_on=lambda window: window.session.find(kind) is not None,
    )


def _step(label: str) -> Action:
    return Action(label, lambda window: window.session.activity.step_forward(), is_primary=True)


def _start(window: Window, flags: Namespace) -> None:
    level_or_code = getattr(flags, "practice", None)
    if level_or_code is not None:
        _open(window, level_or_code)


_NEXT_BOARD = Action(
    "Another board", in_game(Series, lambda game: game.open_next_board()), is_primary=True
)
TRY = _toggle(Try, "Try it", "T", "Try to find a shortest path yourself")
PREDICT = _toggle(Predict, "Predict", "P", "Predict the next layer")
_MENU = menu_action("practice_menu", "Practice…", "Choose a puzzle")["practice_menu"]

GROUPS: Groups = {
    "first screen": {
        "try_yourself": replace(
            TRY, label="Try it yourself", keys=(), tip="Find a path, and then compare it with BFS"
        )
    },
    "panel top": {
        "try": replace(TRY, is_shown=TRY.is_on),
        "predict": replace(PREDICT, is_shown=lambda window: window.session.run.by_layer),
    },
    "move keys": {f"move_{n}": _move_action(n) for n in range(1, len(KNIGHT.deltas) + 1)},
    # A report asks for these by name, when they apply.
    "offered": {
        "check": _step("Check"),
        "next_layer": _step("Next layer"),
        "see_answer": _step("See the answer"),
        "take_back": Action(
            "Undo move",
            in_game(Try, Try.undo),
            why_not=lambda window: window.session.activity.why_not_undo,
        ),
        "no_path": Action("There is no path", in_game(Try, Try.claim_no_path)),
        "enqueues_none": Action(
            "Enqueue nothing", in_game(BeTheQueue, BeTheQueue.claim_enqueues_none)
        ),
        "try_again": Action("Try again", lambda window: window.session.try_again()),
        "reveal": Action("Show the answer", in_game(OpenAPath, OpenAPath.reveal)),
        "practice": replace(_MENU, opens_menu=False),
        "another_board": _NEXT_BOARD,
        "skip_board": Action("Skip", in_game(Round, Round.skip)),
        "new_round": replace(_NEXT_BOARD, label="Another round"),
        "next_level": Action(
            "Next level", in_game(Series, Series.open_next_level), is_primary=True
        ),
    },
}

register_view("predict", Predict)
register_view("try", Try)

PLUGIN = Plugin(
    action_names=PracticeButton,
    groups=GROUPS,
    menus={"practice_menu": _practice_menu},
    blocks={GameCard: game_card, Win: win_banner},
    start=_start,
)
