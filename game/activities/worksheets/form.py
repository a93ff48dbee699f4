"""The form for worksheets. It keeps its numbers, so the same boards can be had as a course too."""

from functools import partial
from pathlib import Path

from game.activities.worksheets.files import SUFFIXES, files_for, how_to_get_back, write_worksheets
from game.activities.worksheets.request import (
    LONGEST_TITLE,
    MAX_COLS,
    MAX_MOVES,
    MAX_ROWS,
    MAX_SHEETS,
    MIN_SIDE,
    USUAL_COUNT,
    USUAL_SHAPE,
    WorksheetRequest,
    new_seed,
    usual_range,
)
from game.board import UserError, counted
from game.core.text_field import TextField
from game.search.work import Work
from game.storage.files import documents_folder, is_missing
from game.storage.outputs import Outputs
from game.window.action import Action
from game.window.actions.file_choice import ask_to_replace, choose_and_write
from game.window.actions.saving import why_protected
from game.window.popups import NumberField, Prompt
from game.window.window import Window

LAST_REQUEST = "last worksheet request"  # A key in `Window.plugin_state`.


def ask_for_worksheets(window: Window) -> None:
    """Show the form, filled in with the last settings that were used, or else with the defaults."""
    moves = window.session.board.moves
    initial = window.plugin_state.get(LAST_REQUEST)
    if initial is None or initial.moves != moves:
        distances = usual_range(USUAL_SHAPE, moves)
        initial = WorksheetRequest(USUAL_COUNT, USUAL_SHAPE, distances, new_seed(), moves)
    fields = [
        NumberField("Students", initial.count, low=1, high=MAX_SHEETS),
        NumberField("Rows", initial.shape[0], low=MIN_SIDE, high=MAX_ROWS),
        NumberField("Columns", initial.shape[1], low=MIN_SIDE, high=MAX_COLS),
        NumberField("Min moves", initial.distances[0], low=1, high=MAX_MOVES),
        NumberField("Max moves", initial.distances[-1], low=1, high=MAX_MOVES),
        NumberField("Seed", initial.seed, low=0, high=999_999),
    ]
    title = TextField(initial.title, longest=LONGEST_TITLE)

    def submit(window: Window, suffix: str) -> None:
        count, rows, cols, low, high, seed = (field.value for field in fields)
        shape = rows, cols
        distances = range(low, high + 1)
        try:
            request = WorksheetRequest(count, shape, distances, seed, moves, title.text.strip())
        except UserError as error:  # The settings are impossible. Show the form again, with why.
            form.error_message = str(error)
            window.show(form)
        else:
            window.plugin_state[LAST_REQUEST] = request
            _choose_name(window, request, suffix)

    choices = [
        Action("PDF with key", partial(submit, suffix=".pdf")),
        Action("As a course", partial(submit, suffix=".knight")),
    ]
    text = (
        "Each student gets a different board. "
        "The length of its shortest path is between “Min moves” and “Max moves”. "
        "The same settings always give the same boards. "
        f"The boards use {moves.phrase}, like the board that is open now."
    )
    form = Prompt(
        "Worksheets", text, choices, fields, text_field=title, placeholder="Title (optional)"
    )
    window.show(form)


def _choose_name(window: Window, request: WorksheetRequest, suffix: str) -> None:
    """Ask for a file name, and write the worksheets there. Ask before replacing any file."""

    def write(path: Path) -> Work[None]:
        notes = yield from write_worksheets(request, path, Outputs(force=True))
        boards = counted(request.count, "board")
        sentences = [
            f"Knight Path saved {boards} in {path.absolute()}. "
            f"To make the same boards again, use the seed {request.seed}."
        ]
        _, *key_files = files_for(path)  # A PDF has one more file, for its key. A course has none.
        for key_file in key_files:
            sentences.append(f"The answer key is {key_file.name}, in the same folder.")
        window.say(" ".join([*sentences, *notes]))

    def write_or_ask(path: Path) -> Work[None]:
        if loss := _what_would_be_lost(path, request):
            ask_to_replace(window, path, write, loss)
        else:
            yield from write(path)

    suggested = (window.folder or documents_folder()) / f"worksheets{suffix}"
    suffixes = (suffix, *SUFFIXES)  # A name that has none of these gets the first.
    why_not = partial(why_protected, window.session.opened)  # Never replace the open board's file.
    choose_and_write(window, "Worksheets", suggested, suffixes, write_or_ask, why_not)


def _what_would_be_lost(path: Path, request: WorksheetRequest) -> str:
    taken = [str(file) for file in files_for(path) if not is_missing(file)]
    if not taken:
        return ""
    if len(taken) == 1:
        loss = f"{taken[0]} already exists. If you replace it, its contents will be lost."
    else:
        loss = (
            f"{' and '.join(taken)} already exist. "
            "If you replace them, their contents will be lost."
        )
    return f"{loss} {how_to_get_back(path, request)}".strip()
