"""Actions that change the board."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.board import KNIGHT, MAX_SIDE, MOVE_SETS, RIGHT, Board, MoveSet, edits, presets
from game.search.work import Work, in_background
from game.window.action import Action, Groups, why_busy
from game.window.popups import NumberField, Prompt
from game.window.window import Tool, Window

LAST_SEED = 9999
MAZE = "Maze"

Preset = Callable[[Board, int, int], Board]  # (board, seed, density) -> board
PRESETS: dict[str, Preset] = {
    "Scattered": presets.scattered,
    "Rooms": lambda board, seed, density: presets.rooms(board, seed),
    "Corridors": lambda board, seed, density: presets.corridors(board, seed),
}


def _why_not_edit(window: Window) -> str:
    return window.session.why_not_change


def _tool(name: Tool, key: str, tip: str) -> Action:
    def pick(window: Window) -> None:
        window.tool = name
        window.session.stop_asking()

    def is_on(window: Window) -> bool:
        return window.tool == name and window.session.activity.edits_board

    label = name.title()
    return Action(
        label, pick, (key,), tip, why_not=_why_not_edit, is_on=is_on, in_help=f"{label} tool"
    )


def _clear(window: Window) -> None:
    board = window.session.board
    window.session.edit(edits.cleared(board), generated=True)
    if window.session.board == board:
        window.say("There is no barrier to clear.")


def _corner_to_corner(window: Window) -> None:
    board = window.session.board
    window.session.edit(edits.corner_to_corner(board))
    if window.session.board == board:
        window.say(f"The {board.moves.piece} and the flag are in their corners already.")


def _set_moves(window: Window, moves: MoveSet) -> None:
    board = window.session.board
    window.session.edit(replace(board, moves=moves))
    walls_stop_blocking = board.moves.has_walls and not moves.has_walls
    if walls_stop_blocking and board.barriers.any():
        window.say(f"The {moves.piece} {moves.on_barriers}. Maze moves make them walls again.")


def _moves(moves: MoveSet) -> Action:
    return Action(
        moves.label,
        partial(_set_moves, moves=moves),
        icon=moves.name,
        tip=f"The {moves.piece} goes {moves.rule}",
        why_not=_why_not_edit,
        is_on=lambda window: window.session.board.moves == moves,
    )


def _switch_moves(window: Window) -> None:
    _set_moves(window, RIGHT if window.session.board.moves == KNIGHT else KNIGHT)


def _generate(window: Window, preset: str, seed: int | None = None) -> None:
    if seed is None:
        seed = random.randint(0, LAST_SEED)
    window.seed = seed
    if preset == MAZE:
        window.start_file_job("Making a maze…", _make_maze(window, window.session.board))
    else:
        board = PRESETS[preset](window.session.board, window.seed, window.density)
        window.session.edit(board, generated=True)


def _make_maze(window: Window, before: Board) -> Work[None]:
    """The largest maze takes seconds, so the window carries on meanwhile."""
    maze = yield from in_background(partial(presets.maze, before, window.seed))
    if window.session.board is not before:
        window.say("The board changed while the maze was being made, so the maze was dropped.")
        return
    window.session.edit(maze, generated=True)
    if maze.moves != before.moves:
        window.say(f"Switched to {maze.moves.phrase}: {maze.moves.rule}.")


def _why_not_maze(window: Window) -> str:
    return _why_not_edit(window) or why_busy(window)


def _ask_for_seed(window: Window) -> None:
    seed = NumberField("Seed", window.seed, 0, LAST_SEED)
    density = NumberField("Density %", window.density, 0, 90)

    def choice(preset: str) -> Action:
        def run(window: Window) -> None:
            window.density = density.value
            _generate(window, preset, seed.value)

        return Action(preset, run, why_not=_why_not_maze if preset == MAZE else _why_not_edit)

    text = "The same seed and size give the same board. Density is for scattered barriers."
    choices = [*map(choice, PRESETS), choice(MAZE)]
    window.show(Prompt("Barriers from a seed", text, choices, [seed, density]))


def resize(window: Window, rows: int, cols: int) -> None:
    before = window.session.board
    window.session.edit(edits.resized(before, rows, cols))
    grew_a_lot = max(rows, cols) > 3 * max(before.shape)
    if grew_a_lot:
        window.say("The source and the flag kept their squares. C sets them corner to corner.")


def _ask_for_size(window: Window) -> None:
    board = window.session.board
    rows = NumberField("Rows", board.rows, 1, MAX_SIDE)
    cols = NumberField("Columns", board.cols, 1, MAX_SIDE)
    choice = Action("Resize", lambda window: resize(window, rows.value, cols.value))
    window.show(Prompt("Board size", "Type or slide. What fits is kept.", [choice], [rows, cols]))


GROUPS: Groups = {
    "tools": {
        "barrier": _tool("barrier", "B", "Click or drag to add and remove barriers"),
        "source": _tool("source", "S", "Click to place the piece"),
        "destination": _tool("destination", "D", "Click to place the flag"),
    },
    "moves menu": {name: _moves(moves) for name, moves in MOVE_SETS.items()},
    "editing keys": {"switch_moves": Action("Knight moves or right only", _switch_moves, ("M",))},
    "history": {
        "undo": Action(
            "Undo",
            lambda window: window.session.activity.undo(),
            ("Ctrl+Z",),
            why_not=lambda window: window.session.activity.why_not_undo,
            icon="undo",
            repeats=True,
        ),
        "redo": Action(
            "Redo",
            lambda window: window.session.activity.redo(),
            ("Ctrl+Y", "Ctrl+Shift+Z"),
            why_not=lambda window: window.session.activity.why_not_redo,
            icon="redo",
            repeats=True,
        ),
    },
    "offered": {
        "own_board": Action("Back to my board", lambda window: window.session.go_to_own_board())
    },
    "size menu": {
        "any_size": Action("Rows and columns…", _ask_for_size),
        "corners": Action("Corner to corner", _corner_to_corner, ("C",)),
    },
    "barriers menu": {
        "clear": Action("Clear barriers", _clear),
        "random": Action("Random barriers", lambda window: _generate(window, "Scattered"), ("R",)),
        "make_maze": Action(
            "Make a maze",
            lambda window: _generate(window, MAZE),
            tip="Walls with one way between any two squares. The source and the flag stay put",
            why_not=_why_not_maze,
        ),
        "rooms": Action("Rooms", lambda window: _generate(window, "Rooms")),
        "corridors": Action("Corridors", lambda window: _generate(window, "Corridors")),
        "seed": Action("From a seed…", _ask_for_seed),
    },
}
