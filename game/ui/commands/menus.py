"""The menus. Each is built as it opens, so that it is never out of date."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime

from game.methods import METHODS, Kind, Method
from game.state.runs.choice import why_not_method
from game.state.session import Session
from game.state.wording import counted
from game.storage.board_store import RecentBoard
from game.ui.action import Action, file_action
from game.ui.commands.editing import resize
from game.ui.commands.lessons_menu import lessons_menu
from game.ui.commands.opening import open_file
from game.ui.commands.own_code import OWN_CODE, why_not_compare
from game.ui.commands.table import GROUPS
from game.ui.popups import Menu
from game.ui.window import Window

Entries = list[Action | str]

SIDES = (3, 5, 8, 12, 20, 50, 200, 1000, 4096)
KINDS = {
    Kind.EXACT: "Correct methods",
    Kind.APPROXIMATE: "Not always shortest",
    Kind.MISTAKE: "What if… (deliberate mistakes)",
}


def _size_menu(window: Window) -> Entries:
    def entry(side: int) -> Action:
        return Action(
            f"{side} × {side}",
            lambda window: resize(window, side, side),
            is_on=lambda window: window.session.board.shape == (side, side),
        )

    return [*map(entry, SIDES), "", *GROUPS["size menu"].values()]


def _board_menu(window: Window) -> Entries:
    def entry(recent: RecentBoard) -> Action:
        preview, size = recent.preview(), f"{recent.rows} × {recent.cols}"
        label = f"{size}, {preview.title or counted(recent.barriers, 'barrier')}"
        saved = datetime.fromtimestamp(recent.saved_at)
        when = f"{saved:%H:%M:%S}" if saved.date() == date.today() else f"{saved:%d %b %H:%M}"
        action = file_action(label, lambda window: open_file(window, recent.path))
        return replace(action, detail=when, thumbnail=preview.thumbnail)

    entries: Entries = [*GROUPS["barriers menu"].values(), "", *GROUPS["files menu"].values()]
    if recents := window.autosave.store.recent():
        entries += ["Boards you edited", *map(entry, recents)]
    return entries


def _view_menu(window: Window) -> Entries:
    return [*GROUPS["view menu"].values(), "", *GROUPS["zoom"].values()]


def _methods(choose: Callable[[Session, Method], None], chosen: Method | None) -> Entries:
    def entry(method: Method) -> Action:
        return Action(
            method.label,
            lambda window: choose(window.session, method),
            tip=method.summary,
            why_not=lambda window: why_not_method(window.session.board, method),
            is_on=lambda window: method is chosen,
        )

    entries: Entries = []
    for kind, heading in KINDS.items():
        entries += [heading, *(entry(m) for m in METHODS.values() if m.kind is kind)]
    return entries


def _method_menu(window: Window) -> Entries:
    view = window.session.view
    methods = _methods(Session.choose_method, view.method)
    if view.rival:
        return [OWN_CODE, "", *methods]
    compare = Action(
        "Compare with…",
        lambda window: window.show(Menu(_rival_menu(window), "method_menu")),
        tip="Put another method beside this one, on the same board",
        why_not=why_not_compare,
    )
    return [compare, *GROUPS["method menu"].values(), OWN_CODE, "", *methods]


def _rival_menu(window: Window) -> Entries:
    view = window.session.view
    return [f"Compare {view.method.label} with", "", *_methods(Session.compare_with, view.rival)]


def _menu(
    key: str, label: str, tip: str, entries: Callable[[Window], Entries]
) -> tuple[str, Action]:
    def is_open(window: Window) -> bool:
        return isinstance(window.popup, Menu) and window.popup.under == key

    return key, Action(
        label,
        lambda window: window.show(Menu(entries(window), key)),
        tip=tip,
        is_on=is_open,
        opens_menu=True,
    )


MENUS = dict(
    [
        _menu("size_menu", "Size", "The board's size, rows × columns", _size_menu),
        _menu("lessons_menu", "Lessons", "Ready-made boards, each with a question", lessons_menu),
        _menu("board_menu", "Board", "Make, open, save and export boards", _board_menu),
        _menu("view_menu", "View", "Text size, theme and zoom", _view_menu),
        _menu("method_menu", "Method", "Choose another method, or compare two", _method_menu),
        _menu("rival_menu", "Rival", "The method to compare with", _rival_menu),
    ]
)
SIDE_MENUS = ("method_menu", "rival_menu")  # above each pane in Compare
