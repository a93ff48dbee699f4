"""Detour's menu entries, its buttons and its score."""

from dataclasses import replace

from pygame import Rect

from game.activities.detour.game import STARS, Detour, Score, best_stars
from game.activities.detour.puzzles import TIERS
from game.activities.practice.codes import Code, Series
from game.activities.practice.plugin import CARD, PIP, draw_card, in_game, level_entry
from game.picture.fonts import Face
from game.picture.shapes import CENTRE
from game.picture.stamps import ring, star
from game.picture.tiles import roadblock
from game.window.action import Action
from game.window.actions import playing
from game.window.plugin import Plugin
from game.window.popups import Entries
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets
from game.window.window import Window

SCORE, STAR, STAR_PITCH = 104, 60, 84


def _record(window: Window, code: Code) -> str:
    best = best_stars(code, window.progress.earned)
    return "".join("★" if stars <= best else "☆" for stars in STARS)


def _menu(window: Window) -> Entries:
    codes = [Code("D", level) for level in TIERS]
    tip = "Place barriers to make the shortest path as long as it can be"
    entries = (replace(level_entry(code, tip), detail=_record(window, code)) for code in codes)
    return ["Detour: place barriers against BFS", *entries]


def score(widgets: Widgets, block: Score, width: int) -> BlockLayout:
    """Lay out the card with the barriers in hand, and under it the count and the stars."""
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    in_hand, used = roadblock(px(PIP + 4), theme), ring(px(PIP), theme.line, px(2))
    pips = [in_hand if number < block.left else used for number in range(block.barriers)]
    title = f"Detour {block.code.level} · {TIERS[block.code.level].summary}"
    detail = f"Your best {_record(widgets.window, block.code)} · code {block.code}"

    def draw(rect: Rect) -> None:
        draw_card(canvas, Rect(rect.topleft, (rect.w, px(CARD))), title, detail, pips)
        middle, pitch = rect.bottom - px(SCORE / 2), min(px(STAR_PITCH), rect.w / 5)
        count = canvas.text(
            str(block.moves), (rect.x, middle), canvas.font(76, Face.BOLD), theme.path
        )
        if count.right + px(90) < rect.right - 3 * pitch:
            at = count.right + px(10), middle + px(18)
            canvas.text("moves", at, canvas.font(24, Face.SEMIBOLD), theme.path)
        for stars, goal in zip(STARS, block.goals, strict=True):
            across, is_earned = (
                rect.right - (len(STARS) - stars + 0.5) * pitch,
                stars <= block.stars,
            )
            side = min(px(STAR), int(pitch))
            canvas.draw([star(side, theme, is_earned).at((across, middle - px(10)))])
            label, font = (
                f"par {goal}" if stars == STARS[-1] else str(goal),
                canvas.font(18, Face.BOLD),
            )
            ink = theme.text if is_earned else theme.quiet
            canvas.text(label, (across, middle + px(34)), font, ink, CENTRE)

    return BlockLayout(px(CARD + SCORE), draw)


PLUGIN = Plugin(
    groups={
        "offered": {
            "hint": replace(playing.GROUPS["offered"]["all_paths"], label="Hint"),
            "start_again": Action("Start again", in_game(Detour, lambda game: game.place(()))),
            "give_up": Action("Give up", in_game(Detour, Detour.give_up), tip="See a best answer"),
            "other_board": Action("Another board", in_game(Series, Series.go_on)),
        }
    },
    menus={"practice_menu": _menu},
    blocks={Score: score},
)
