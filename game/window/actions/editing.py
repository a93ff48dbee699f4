"""Actions that change the board.

A generator is a named way to make random barriers. The same seed makes the same barriers again.
"""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.board import KNIGHT, MAX_COST, MAX_SIDE, MOVE_SETS, RIGHT, Board, MoveSet, edits, presets
from game.runs.answer import Answer
from game.search.work import Work, in_background
from game.window.action import Action, Groups, why_busy
from game.window.popups import Menu, NumberField, Prompt
from game.window.window import Tool, Window

LAST_SEED = 9999
MAZE = "Maze"
MUD_COSTS = range(2, MAX_COST + 1)
SEEDS_TO_TRY = 50  # for a random board that has a path
MAX_SQUARES_TRIED = 400_000  # over all those seeds; a larger board nearly always has a path

Generator = Callable[[Board, int, int], Board]  # (board, seed, density) -> board
GENERATORS: dict[str, Generator] = {
    "Scattered": presets.scattered,
    "Rooms": lambda board, seed, density: presets.rooms(board, seed),
    "Corridors": lambda board, seed, density: presets.corridors(board, seed),
}


def _why_not_edit(window: Window) -> str:
    return window.session.why_locked


def _tool_action(name: Tool, key: str, tip: str) -> Action:
    """Return the action that selects a tool. `key` is its shortcut, and `tip` its tooltip."""

    def pick(window: Window) -> None:
        window.tool = name
        window.session.activity.give_way_to_tool()  # End any game, so that clicks edit again.

    def is_on(window: Window) -> bool:
        return window.tool == name and window.session.activity.edits_board

    label = name.title()
    return Action(
        label, pick, (key,), tip, why_not=_why_not_edit, is_on=is_on, in_help=f"{label} tool"
    )


def _pick_mud(window: Window) -> None:
    """Pick the Mud tool. If it is in use already, offer the other costs."""
    if window.tool == "mud":
        costs = map(_mud_cost_action, MUD_COSTS)
        window.show(Menu(["Cost of leaving a mud square", *costs], button_key="mud"))
        return
    window.tool = "mud"
    window.session.activity.give_way_to_tool()  # End any game, so that clicks edit again.
    window.say(
        f"Click or drag to add mud. A move that starts on this mud costs {window.mud_cost}. "
        "To choose another cost, press Mud again."
    )


def _mud_cost_action(cost: int) -> Action:
    def choose(window: Window) -> None:
        window.mud_cost = cost

    return Action(str(cost), choose, is_on=lambda window: window.mud_cost == cost)


def _random_mud(window: Window) -> None:
    seed = random.randint(0, LAST_SEED)
    session = window.session
    board = presets.mud_patches(session.board, seed, window.mud_cost)
    session.edit(board, generated=session.opened.is_generated)


def _clear(window: Window) -> None:
    board = window.session.board
    window.session.edit(edits.cleared(board), generated=True)
    if window.session.board == board:
        window.say("The board is already empty.")


def _corner_to_corner(window: Window) -> None:
    board = window.session.board
    window.session.edit(edits.corner_to_corner(board))
    if window.session.board == board:
        window.say("The source and the destination are already in opposite corners.")


def _swap(window: Window) -> None:
    board = window.session.board
    window.session.edit(edits.swapped(board))
    if board.source == board.destination:
        window.say("The source and the destination are on the same square.")


def _set_moves(window: Window, moves: MoveSet) -> None:
    board = window.session.board
    window.session.edit(replace(board, moves=moves))
    walls_stop_blocking = board.moves.has_walls and not moves.has_walls
    if walls_stop_blocking and board.barriers.any():
        window.say(
            f"The {moves.piece} {moves.on_barriers}. "
            "If you want barriers to work like solid walls, choose Maze."
        )


def _moves_action(moves: MoveSet) -> Action:
    return Action(
        moves.label,
        partial(_set_moves, moves=moves),
        icon=moves.name,
        tip=f"The {moves.piece} moves {moves.rule}",
        why_not=_why_not_edit,
        is_on=lambda window: window.session.board.moves == moves,
    )


def _switch_moves(window: Window) -> None:
    _set_moves(window, RIGHT if window.session.board.moves == KNIGHT else KNIGHT)


def _generate(window: Window, generator: str, board: Board, seed: int | None = None) -> None:
    """Show `board` with new random barriers. With no `seed`, try seeds until one leaves a path."""
    window.generator = generator  # The generator and the seed are kept, to use after a resize.
    if generator == MAZE:
        window.seed = random.randint(0, LAST_SEED) if seed is None else seed
        _make_maze_in_background(window, board)
        return
    seeds = _random_seeds_to_try(board) if seed is None else [seed]
    for candidate in seeds:
        window.seed = candidate
        new_board = GENERATORS[generator](board, candidate, window.density)
        is_last_try = candidate == seeds[-1]
        if is_last_try or _has_path(new_board):
            break
    window.session.edit(new_board, generated=True)


def _random_seeds_to_try(board: Board) -> list[int]:
    max_tries = 1 + MAX_SQUARES_TRIED // (board.rows * board.cols)  # A large board gets fewer.
    return random.sample(range(LAST_SEED), SEEDS_TO_TRY)[:max_tries]


def _has_path(board: Board) -> bool:
    answer = Answer(board)
    answer.search_task.advance(math.inf)
    answer.close()
    return answer.distance >= 0


def _generating(generator: str) -> Callable[[Window], None]:
    return lambda window: _generate(window, generator, window.session.board)


def _make_maze_in_background(window: Window, board: Board) -> None:
    """Turn `board` into a maze, which can be slow. Show it unless the user edits meanwhile."""
    shown_at_start = window.session.board

    def make_and_show() -> Work[None]:
        maze = yield from in_background(partial(presets.maze, board, window.seed))
        if window.session.board is not shown_at_start:
            window.say(
                "The maze was not added, because the board changed while the maze was being made."
            )
            return
        window.session.edit(maze, generated=True)
        if maze.moves != shown_at_start.moves:
            window.say(f"The piece now uses {maze.moves.phrase}. Each move goes {maze.moves.rule}.")

    window.start_file_job("Making a maze…", make_and_show())  # Any slow work can be a file job.


def _why_not_maze(window: Window) -> str:
    return _why_not_edit(window) or why_busy(window)


def _ask_for_seed(window: Window) -> None:
    """Open a prompt for a seed and a density, with a button for each generator."""
    seed = NumberField("Seed", window.seed, low=0, high=LAST_SEED)
    density = NumberField("Density %", window.density, low=0, high=90)

    def button_for(generator: str) -> Action:
        def run(window: Window) -> None:
            window.density = density.value
            _generate(window, generator, window.session.board, seed.value)

        why_not = _why_not_maze if generator == MAZE else _why_not_edit
        return Action(generator, run, why_not=why_not)

    text = (
        "The seed is a number that chooses the random barriers. "
        "The same seed and board size always give the same board. "
        "Density is the percentage of squares that become barriers. "
        "The density has an effect only when you press “Scattered”."
    )
    choices = [button_for(generator) for generator in (*GENERATORS, MAZE)]
    window.show(Prompt("Barriers from a seed", text, choices, fields=[seed, density]))


def resize(window: Window, rows: int, cols: int) -> None:
    """Resize the board. One drawn by hand keeps what fits, and a random one is made again."""
    session = window.session
    before = session.board
    if before.shape == (rows, cols):
        return
    board = edits.resized_with_endpoints(before, rows, cols)
    is_random = session.opened.is_generated
    if is_random and board.has_mud:  # Make the mud again.
        board = presets.mud_patches(board, window.seed, window.mud_cost)
    if is_random and before.barriers.any():  # Make the barriers again.
        _generate(window, window.generator, board)
    else:
        session.edit(board, generated=is_random)
    session.playback.jump(0)  # Rewind the search.
    grew_a_lot = max(rows, cols) > 2 * max(before.shape)
    if grew_a_lot and board.destination == before.destination:
        window.say(
            "The destination has not been moved. Drag the destination if you want it in the "
            "new part of the board."
        )


def _ask_for_size(window: Window) -> None:
    board = window.session.board
    rows = NumberField("Rows", board.rows, low=1, high=MAX_SIDE)
    cols = NumberField("Columns", board.cols, low=1, high=MAX_SIDE)
    choice = Action("Resize", lambda window: resize(window, rows.value, cols.value))
    text = "Type a number, or drag a slider. The barriers that fit on the new board will be kept."
    window.show(Prompt("Board size", text, [choice], [rows, cols]))


GROUPS: Groups = {
    "tools": {
        "barrier": _tool_action("barrier", "B", "Click or drag to add and remove barriers"),
        "mud": replace(
            _tool_action("mud", "U", "Click or drag to add and remove mud"),
            run=_pick_mud,
            is_shown=lambda window: window.offers_mud,
        ),
        "source": _tool_action("source", "S", "Click a square to move the source there"),
        "destination": _tool_action(
            "destination", "D", "Click a square to move the destination there"
        ),
    },
    "moves menu": {name: _moves_action(moves) for name, moves in MOVE_SETS.items()},
    "editing keys": {
        "switch_moves": Action("Switch right-only moves on or off", _switch_moves, ("M",))
    },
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
    },
    "pieces menu": {
        "swap": Action("Swap source and destination", _swap, ("X",)),
        "corners": Action("Move them to opposite corners", _corner_to_corner, ("C",)),
    },
    "quick edits": {
        "random": Action("Random", _generating("Scattered"), ("R",), "Scatter barriers at random"),
        "clear": Action("Clear", _clear, tip="Remove all barriers and mud"),
    },
    "barriers menu": {
        "make_maze": Action(
            "Make a maze",
            _generating(MAZE),
            tip="Make walls that leave exactly one path between any two squares",
            why_not=_why_not_maze,
        ),
        "rooms": Action("Make rooms", _generating("Rooms")),
        "corridors": Action("Make corridors", _generating("Corridors")),
        "seed": Action("From a seed…", _ask_for_seed),
        "paint_mud": Action(
            "Paint mud", _pick_mud, tip="Add squares that cost more to cross", why_not=_why_not_edit
        ),
        "random_mud": Action("Random mud", _random_mud),
    },
}
