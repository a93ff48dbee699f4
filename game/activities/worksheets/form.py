"""The form for worksheets. It keeps its numbers, so the same boards can be had as a course too."""

from functools import partial
from pathlib import Path

from game.activities.worksheets.files import (
    SUFFIXES,
    files_for,
    how_to_get_back,
    write_worksheets,
)
from game.activities.worksheets.request import (
    LEAST_SIDE,
    LONGEST_TITLE,
    MOST_COLS,
    MOST_MOVES,
    MOST_ROWS,
    MOST_SHEETS,
    USUAL_COUNT,
    USUAL_SHAPE,
    Request,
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


def ask_for_worksheets(window: Window) -> None:
    moves = window.session.board.moves
    last = window.kept.get(Request)
    if last is None or last.moves != moves:
        distances = usual_range(USUAL_SHAPE, moves)
        last = Request(USUAL_COUNT, USUAL_SHAPE, distances, new_seed(), moves)
    fields = [
        NumberField("Students", last.count, 1, MOST_SHEETS),
        NumberField("Rows", last.shape[0], LEAST_SIDE, MOST_ROWS),
        NumberField("Columns", last.shape[1], LEAST_SIDE, MOST_COLS),
        NumberField("Shortest", last.distances[0], 1, MOST_MOVES),
        NumberField("Longest", last.distances[-1], 1, MOST_MOVES),
        NumberField("Seed", last.seed, 0, 999_999),
    ]

    title = TextField(last.title, longest=LONGEST_TITLE)

    def make(window: Window, suffix: str) -> None:
        count, rows, cols, low, high, seed = (field.value for field in fields)
        try:
            distances = range(low, high + 1)
            request = Request(count, (rows, cols), distances, seed, moves, title.text.strip())
        except UserError as error:
            form.problem = str(error)
            window.show(form)
        else:
            window.kept[Request] = request
            _choose_name(window, request, suffix)

    choices = [
        Action("PDF with key", partial(make, suffix=".pdf")),
        Action("As a course", partial(make, suffix=".knight")),
    ]
    text = (
        "A different board for each student, with answers from the shortest distance to the "
        "longest. The same numbers give the same boards. "
        f"They have {moves.phrase}, as chosen in the Moves menu."
    )
    form = Prompt(
        "Worksheets", text, choices, fields, text_field=title, placeholder="A title, if you like"
    )
    window.show(form)


def _choose_name(window: Window, request: Request, suffix: str) -> None:
    def write(path: Path) -> Work[None]:
        notes = yield from write_worksheets(request, path, Outputs(force=True))
        boards = counted(request.count, "board")
        sentences = [f"Wrote {boards} from seed {request.seed} to {path.absolute()}."]
        _, *keys = files_for(path)  # A course has none.
        sentences += [f"The key is {key.name}, beside it." for key in keys]
        window.say(" ".join([*sentences, *notes]))

    def write_or_ask(path: Path) -> Work[None]:
        if loss := _what_would_be_lost(path, request):
            ask_to_replace(window, path, write, loss)
        else:
            yield from write(path)

    suggested = (window.folder or documents_folder()) / f"worksheets{suffix}"
    why_not = partial(why_protected, window.session.opened)
    choose_and_write(window, "Worksheets", suggested, (suffix, *SUFFIXES), write_or_ask, why_not)


def _what_would_be_lost(path: Path, request: Request) -> str:
    taken = [str(file) for file in files_for(path) if not is_missing(file)]
    if not taken:
        return ""
    if len(taken) == 1:
        loss = f"{taken[0]} already exists. All that it holds would be lost."
    else:
        loss = f"{' and '.join(taken)} already exist. All that they hold would be lost."
    return f"{loss} {how_to_get_back(path, request)}".strip()
