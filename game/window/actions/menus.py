"""The window's own menus, and the whole table of actions.

An action's group decides where its button or menu entry appears. A menu is a list of `Entries`:
an action is a command, a plain string is a heading, and SEPARATOR is a line.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial

from game.board import counted
from game.core.session import Session
from game.methods import METHODS, Kind, Method, TableMethod
from game.storage.board_store import RecentBoard
from game.window.action import Action, Groups, file_action, why_busy
from game.window.actions import editing, opening, playing, saving, viewing
from game.window.plugin import Plugin
from game.window.popups import SEPARATOR, Entries, Menu, menu_action
from game.window.window import Window

SQUARE_SIZES = [(side, side) for side in (3, 5, 8, 12, 20, 50, 200, 1000, 4096)]
WIDE_SIZES = [(6, 10), (10, 16), (15, 24), (20, 32), (40, 64), (100, 160), (250, 400), (625, 1000)]

# The headings in a menu of methods.
EVERYDAY = "Methods"
SPECIALIST = "More methods"
MISTAKES = "Common mistakes"


def _moves_menu(window: Window) -> Entries:
    return ["Moves", *window.groups["moves menu"].values()]


def _size_menu(window: Window) -> Entries:
    """Return the entries of the Size menu: the ready-made sizes, and a way to type any other."""

    def entry(shape: tuple[int, int]) -> Action:
        rows, cols = shape
        return Action(
            f"{rows} × {cols}",
            lambda window: editing.resize(window, rows, cols),
            is_on=lambda window: window.session.board.shape == shape,
        )

    return [
        "Square",
        *map(entry, SQUARE_SIZES),
        "Wide, like the window",
        *map(entry, WIDE_SIZES),
        SEPARATOR,
        *window.groups["size menu"].values(),
    ]


def recent_board_entry(recent: RecentBoard) -> Action:
    preview = recent.preview()
    size = f"{recent.rows} × {recent.cols}"
    label = f"{size}, {preview.title or counted(recent.barriers, 'barrier')}"
    saved = datetime.fromtimestamp(recent.saved_at)
    when = f"{saved:%H:%M:%S}" if saved.date() == date.today() else f"{saved:%d %b %H:%M}"
    action = file_action(label, partial(opening.open_file, path=recent.path))
    return replace(action, detail=when, thumbnail=preview.thumbnail)


def _board_menu(window: Window) -> Entries:
    groups = window.groups
    entries: Entries = [
        *groups["barriers menu"].values(),
        SEPARATOR,
        *groups["pieces menu"].values(),
    ]
    entries += [SEPARATOR, *groups["files menu"].values()]
    entries += [action for action in groups["recent menu"].values() if action.is_shown(window)]
    if recents := window.autosave.store.recent():
        entries += ["Boards you edited", *map(recent_board_entry, recents)]
    return entries


def _view_menu(window: Window) -> Entries:
    return [*window.groups["view menu"].values(), SEPARATOR, *window.groups["zoom"].values()]


def method_entries(
    window: Window, choose: Callable[[Session, Method], None], chosen: Method | None
) -> Entries:
    """Return a menu of the methods that can run on this board, under their headings.

    An entry calls `choose` with its method, and the `chosen` method is ticked. A TableMethod (DP)
    is always listed, because choosing it changes the moves to suit it.
    """
    board = window.session.board
    groups: dict[str, Entries] = {EVERYDAY: [], SPECIALIST: [], MISTAKES: []}

    def entry_for(method: Method) -> Action:
        variant = method.for_moves(board.moves)  # A method's description depends on the moves.
        return Action(
            method.label,
            lambda window: choose(window.session, method),
            tip=variant.summary,
            is_on=lambda window: method is chosen,
            detail="not always shortest" if variant.kind is Kind.APPROXIMATE else "",
        )

    for method in METHODS.values():
        can_run = method.why_not(board) == ""  # There is no reason against it.
        if can_run or isinstance(method, TableMethod):
            heading = _heading_for(method.for_moves(board.moves))
            groups[heading].append(entry_for(method))
    entries: Entries = []
    for heading, group in groups.items():
        if group:
            entries += [heading, *group]
    return entries


def _heading_for(method: Method) -> str:
    if method.mistaken:
        return MISTAKES
    return SPECIALIST if method.is_specialist else EVERYDAY


def _method_menu(window: Window) -> Entries:
    return method_entries(window, Session.choose_method, window.session.methods[0])


def _export_menu(window: Window) -> None:
    entries: Entries = ["Export what you see", *window.groups["export menu"].values()]
    window.show(Menu(entries, "board_menu"))


def _cancel(window: Window) -> None:
    window.cancel_file_job()
    window.say("Cancelled.")


def _export_action(label: str, suffix: str, *keys: str) -> Action:
    """Return the action that exports the picture to a `suffix` file. `keys` are its shortcuts."""

    def why_not(window: Window) -> str:
        session = window.session
        # A GIF would show the search, which a game may be hiding.
        if suffix == ".gif" and (reason := session.activity.why_not_step):
            return reason
        if reason := why_busy(window):
            return reason
        return "" if session.playback.is_ready else "The search is still running."

    run = partial(saving.export_picture, suffix=suffix)
    return Action(label, run, keys, why_not=why_not, in_help=f"Export a {label}")


FILE_GROUPS: Groups = {
    "while busy": {"cancel": Action("Cancel", _cancel)},
    "files menu": {
        "open": file_action("Open…", opening.choose_and_open, "Ctrl+O"),
        "save": file_action("Save", saving.save, "Ctrl+S"),
        "save_as": file_action("Save as…", saving.save_as, "Ctrl+Shift+S"),
        "copy": file_action("Copy the board as text", saving.copy, "Ctrl+C"),
        "paste": file_action("Paste a board", opening.paste, "Ctrl+V"),
        "export": Action("Export…", _export_menu, tip="Save a picture or a GIF", why_not=why_busy),
    },
    "export menu": {
        "export_png": _export_action("PNG picture", ".png", "Ctrl+E"),
        "export_svg": _export_action("SVG figure", ".svg"),
        "export_pdf": _export_action("PDF figure", ".pdf"),
        "export_gif": _export_action("GIF of the search", ".gif", "Ctrl+Shift+E"),
    },
}

_MENUS_FILLED_BY_PLUGINS = {
    **menu_action("practice_menu", "Practice", "Play against BFS, or check your own code"),
    **menu_action("teach_menu", "Teach", "Make your own courses, handouts and worksheets"),
}
MENU_GROUPS: Groups = {
    "board settings": menu_action("moves_menu", "Moves", "Choose how the piece moves", _moves_menu)
    | menu_action("size_menu", "Size", "Choose the board's size, in rows × columns", _size_menu),
    "menu bar": menu_action("board_menu", "Board", "Make, open and save boards", _board_menu)
    | menu_action("view_menu", "View", "Change the text size, the theme or the zoom", _view_menu),
    "method": menu_action("method_menu", "Method", "Choose another method", _method_menu),
}


def sections_with(plugins: Sequence[Plugin]) -> dict[str, Groups]:
    """Return every action, including the plugins', as {section: {group: {action's name: action}}}.

    The help lists the sections in this order. The plugins' actions all go in one section.
    """
    plugin_groups: Groups = {}
    for plugin in plugins:  # Join the groups that have the same name.
        for group_name, actions in plugin.groups.items():
            plugin_groups.setdefault(group_name, {}).update(actions)
    # The Practice and Teach menus get a button in the menu bar only if a plugin has entries there.
    for menu_name, open_menu in _MENUS_FILLED_BY_PLUGINS.items():
        if any(menu_name in plugin.menus for plugin in plugins):
            plugin_groups.setdefault("menu bar", {})[menu_name] = open_menu
    return {
        "Edit": editing.GROUPS,
        "Play": playing.GROUPS,
        "Learn and teach": plugin_groups,
        "Files": FILE_GROUPS | MENU_GROUPS,
        "View": viewing.GROUPS,
    }
