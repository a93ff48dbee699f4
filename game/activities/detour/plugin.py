"""Detour's menu entries, its buttons and its score."""

from dataclasses import replace

from pygame import Rect

from game.activities.detour.game import STARS, Detour, DetourButton, Score, best_stars
from game.activities.detour.puzzles import TIERS
from game.activities.practice.codes import Code, Series
from game.activities.practice.plugin import in_game, level_entry
from game.picture.fonts import Face
from game.picture.shapes import CENTRE
from game.picture.stamps import star
from game.window.action import Action
from game.window.drawing.text import shrunk_to_fit
from game.window.plugin import Plugin
from game.window.popups import Entries
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets
from game.window.window import Window

SCORE_HEIGHT = 100
STAR_PITCH = 86


def _record(window: Window, code: Code) -> str:
    best = best_stars(code, window.progress.earned)
    return "".join("★" if stars <= best else "☆" for stars in STARS)


def _menu(window: Window) -> Entries:
    codes = [Code("D", level) for level in TIERS]
    tip = "Place barriers to make the shortest path as long as it can be"
    entries = (replace(level_entry(code, tip), detail=_record(window, code)) for code in codes)
    return ["Detour: place barriers against BFS", *entries]


def score(widgets: Widgets, block: Score, width: int) -> BlockLayout:
    """Lay out the count and the level's record at the left, and the stars at the right."""
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    pitch = max(1, min(px(STAR_PITCH), width // 6))
    room = width - len(STARS) * pitch
    count = f"{block.moves} moves"
    record = f"Your best at this level: {_record(widgets.window, block.code)}"

    def draw(rect: Rect) -> None:
        upper = rect.y + px(38)
        lower = rect.y + px(84)
        font = shrunk_to_fit(count, canvas.font(58, Face.BOLD), room)
        canvas.text(count, (rect.x, upper), font, theme.path)
        font = shrunk_to_fit(record, canvas.font(17, Face.MEDIUM), room)
        canvas.text(record, (rect.x, lower), font, theme.quiet)
        for stars, goal in zip(STARS, block.goals, strict=True):
            x = rect.right - (len(STARS) - stars + 0.5) * pitch
            is_earned = stars <= block.stars
            canvas.put(star(pitch * 7 // 10, theme, is_earned), (x, upper))
            label = f"par {goal}" if stars == STARS[-1] else f"{goal} moves"
            canvas.text(label, (x, lower), canvas.font(15, Face.BOLD), theme.text, CENTRE)

    return BlockLayout(px(SCORE_HEIGHT), draw)


PLUGIN = Plugin(
    action_names=DetourButton,
    groups={
        "offered": {
            "hint": Action(
                "Hint",
                in_game(Detour, Detour.toggle_hint),
                tip="Every square that lies on a shortest path",
                is_on=lambda window: window.session.answer.expanded,
            ),
            "head_start": Action(
                "Head start",
                in_game(Detour, Detour.head_start),
                tip="Start again, with one barrier of a best answer",
            ),
            "start_again": Action("Start again", in_game(Detour, Detour.start_again)),
            "give_up": Action("Give up", in_game(Detour, Detour.give_up), tip="See a best answer"),
            "other_board": Action("Another board", in_game(Series, Series.go_on)),
        }
    },
    menus={"practice_menu": _menu},
    blocks={Score: score},
)
