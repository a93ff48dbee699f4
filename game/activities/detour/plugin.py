"""Detour's menu entries, its buttons and its score."""

from dataclasses import replace

from pygame import Rect

from game.activities.detour.game import STARS, Detour, DetourButton, Score, best_stars
from game.activities.detour.puzzles import LEVELS
from game.activities.practice.codes import PuzzleCode, Series
from game.activities.practice.plugin import in_game, level_entry
from game.picture.fonts import Face
from game.picture.graphics import star
from game.picture.shapes import CENTRE
from game.window.action import Action
from game.window.drawing.text import shrunk_to_fit
from game.window.plugin import Plugin
from game.window.popups import Entries
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets
from game.window.window import Window

SCORE_HEIGHT = 100
STAR_SPACING = 86


def _best_stars_text(window: Window, code: PuzzleCode) -> str:
    best = best_stars(code, window.progress.earned)
    return "".join("★" if stars <= best else "☆" for stars in STARS)


def _menu(window: Window) -> Entries:
    codes = [PuzzleCode("D", level) for level in LEVELS]
    tip = "Place barriers to make the shortest path as long as possible"
    entries = (
        replace(level_entry(code, tip), detail=_best_stars_text(window, code)) for code in codes
    )
    return ["Detour: make the path longer", *entries]


def score_block(widgets: Widgets, block: Score, width: int) -> BlockLayout:
    """Lay out the moves and the level's record at the left, and the three stars at the right."""
    canvas = widgets.canvas
    star_width = max(1, min(canvas.px(STAR_SPACING), width // 6))  # Half the width, at most.
    text_width = width - len(STARS) * star_width
    count = f"{block.moves} moves"
    record = f"Your best at this level: {_best_stars_text(widgets.window, block.code)}"

    def draw(rect: Rect) -> None:
        upper_y = rect.y + canvas.px(38)
        lower_y = rect.y + canvas.px(84)
        font = shrunk_to_fit(count, canvas.font(58, Face.BOLD), text_width)
        canvas.text(count, (rect.x, upper_y), font, canvas.theme.path)
        font = shrunk_to_fit(record, canvas.font(17, Face.MEDIUM), text_width)
        canvas.text(record, (rect.x, lower_y), font, canvas.theme.quiet)
        for stars, goal in zip(STARS, block.goals, strict=True):  # `stars` is 1, 2 and then 3.
            stars_to_the_right = len(STARS) - stars
            x = rect.right - (stars_to_the_right + 0.5) * star_width
            is_earned = stars <= block.stars
            canvas.put(star(star_width * 7 // 10, canvas.theme, is_earned), (x, upper_y))
            label = f"{goal} moves"  # The distance that earns this star.
            font = shrunk_to_fit(label, canvas.font(15, Face.BOLD), star_width - canvas.px(4))
            canvas.text(label, (x, lower_y), font, canvas.theme.text, CENTRE)

    return BlockLayout(canvas.px(SCORE_HEIGHT), draw)


PLUGIN = Plugin(
    action_names=DetourButton,
    groups={
        "offered": {
            "hint": Action(
                "Hint",
                in_game(Detour, Detour.toggle_hint),
                tip="Show every square that is on a shortest path",
                is_on=lambda window: window.session.answer.shows_details,
            ),
            "head_start": Action(
                "Head start",
                in_game(Detour, Detour.head_start),
                tip="Start again, with one correct barrier already placed",
            ),
            "start_again": Action("Start again", in_game(Detour, Detour.start_again)),
            "give_up": Action("Give up", in_game(Detour, Detour.give_up), tip="Show the answer"),
            "other_board": Action("Another board", in_game(Series, Series.open_next_board)),
        }
    },
    menus={"practice_menu": _menu},
    blocks={Score: score_block},
)
