"""Round trips and refusals, on boards and texts that Hypothesis makes up."""

import json
from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from game.board import KNIGHT, MOVE_SETS, UserError
from game.formats import Document, write_lintcode
from tests.formats.helpers import board_of, boards, refusal, seeded, write_knight
from tests.formats.invariants import check_any_input


def lines_of(separator, symbols="01"):
    return lambda rows: "\n".join(
        separator.join(symbols[cell] if cell in (0, 1) else cell for cell in row) for row in rows
    )


def as_lists(rows):
    return "[" + ",\n".join(f"[{line}]" for line in lines_of(", ")(rows).split("\n")) + "]"


def as_printed_rows(rows):
    return "\n".join(f"[{line}]" for line in lines_of(", ")(rows).split("\n"))


def as_strings(rows):
    return json.dumps(lines_of("", ".#")(rows).split("\n"), indent=2)


printers = st.sampled_from(
    [
        as_lists,
        *map(lines_of, ["", " ", ",", ";", "\t"]),
        lines_of("", ".#"),
        lines_of(" ", ".X"),
        lines_of(",", ["", "1"]),
    ]
)


def cells_of(board):
    return board.barriers.astype(int).tolist()


@seeded
@given(boards(), st.sampled_from(list(MOVE_SETS.values())))
def test_copied_text_pastes_back_whatever_the_current_move_set(board, current):
    assert board_of(write_lintcode(board), default_moves=current, in_window=True) == board


@seeded
@given(boards(), st.sampled_from([None, 0, 4]), st.booleans())
def test_json_reads_back(board, indent, sort_keys):
    fields = {"source": board.source, "grid": board.barriers.tolist(), "goal": board.destination}
    text = json.dumps(fields | {"moves": board.moves.name}, indent=indent, sort_keys=sort_keys)
    assert board_of(text) == board


@seeded
@given(boards(), st.sampled_from([bool, int, float]), st.sampled_from([str, repr]))
def test_what_numpy_prints_reads_back(board, dtype, show):
    found = board_of(show(board.barriers.astype(dtype)), source=board.source)
    assert np.array_equal(found.barriers, board.barriers)


@seeded
@given(boards(min_side=2), printers, st.sampled_from(["", "My board\n", "{} {}\n", "{1}x{0}\n\n"]))
def test_every_layout_reads_back_under_a_title_or_size(board, printer, heading):
    ends = f"\nsource = {board.source}\ndestination = {board.destination}"
    cells = cells_of(board)
    text = heading.format(*board.shape) + printer(cells) + ends
    assert board_of(text) == replace(board, moves=KNIGHT)


# None of these may be passed over in silence.
INSTRUCTIONS = [
    *("1 means open", "0 = wall", "# = floor", ". is a wall", "X marks the goal", "1 path"),
    *("Inverted", "Transposed maze", "King's board", "Bishop puzzle", "Torus", "Right only"),
    *("1-based", "Board from 1", "Rows start at 1", "origin: (1, 1)", "(col, row)", "y x"),
    *("Obstacle in the first cell", "Knight in the second field"),
    *("4 directions", "moves: rook", "moves = 3", "No jumping", "Up, down, left, right"),
    *("barriers: (0,1), (1,2)", "wall: 1,0", "Wall 1 1", "Board 2 2", "via (1,1)", "Knight on a3"),
    *(
        "grid[0][1] = 1",
        "grid.reverse()",
        "grid = -grid",
        "grid = grid.T",
        "start[0] += 2",
        "del grid[0]",
    ),
    *("source, goal = goal, source", "solve(grid, goal, source)", "k = 1", "one_based = true"),
    *("Ziel: 0,1", "1 ist frei", "König", "Les cases comptent dès 1", "1表示可以走", "只能向右"),
    *("迷宫 从1开始", "1は通路", "Ход короля", "الصف الأول هو 1", "Explanation: 1 is the path"),
]


@settings(seeded, max_examples=400)
@given(
    boards(min_side=2),
    printers,
    st.sampled_from(INSTRUCTIONS),
    st.sampled_from(["{}", "# {}", "// {}", "/* {} */", "**{}**", "Week 3: {}", '"{}",', "({})"]),
    st.data(),
)
def test_an_added_instruction_is_never_passed_over(board, printer, instruction, dress, data):
    lines = [*printer(cells_of(board)).split("\n"), f"source = {board.source}", ""]
    place = data.draw(st.integers(0, len(lines) - 1))
    if data.draw(st.booleans()):
        lines.insert(place, dress.format(instruction))
    else:
        lines[place] += "  // " + instruction
    assert refusal("\n".join(lines))


@settings(seeded, max_examples=200)
@given(boards(min_side=3), printers, st.lists(st.sampled_from(INSTRUCTIONS), max_size=3), st.data())
def test_confirming_gives_the_grid_as_written_or_a_refusal(board, printer, instructions, data):
    lines = printer(cells_of(board)).split("\n")
    for instruction in instructions:
        lines.insert(data.draw(st.integers(0, len(lines))), instruction)
    options = {"source": board.source, "destination": board.destination, "moves": board.moves}
    try:
        found = board_of("\n".join(lines), **options)
    except UserError:
        assert instructions
    else:
        assert found == board


@seeded
@given(boards(min_side=3), st.sampled_from([as_printed_rows, as_strings]), st.data())
def test_wrapped_rows_read_back_and_a_damaged_one_is_never_dropped(board, printer, data):
    cells = cells_of(board)
    assert np.array_equal(board_of(printer(cells), source=board.source).barriers, board.barriers)
    row = data.draw(st.sampled_from(cells))
    row[-1:] = data.draw(st.sampled_from([[], ["?"], ["wall"], [0, 0]]))
    assert refusal(printer(cells), in_window=True)


@seeded
@given(boards(min_side=3), printers, st.sampled_from("27O?&"), st.data())
def test_one_wrong_cell_anywhere_is_refused(board, printer, wrong, data):
    cells = cells_of(board)
    row = data.draw(st.integers(0, board.rows - 1))
    col = data.draw(st.integers(0, board.cols - 1))
    cells[row][col] = wrong
    assert f'"{wrong}" at ({row},{col})' in refusal(printer(cells), source=board.source)


@seeded
@given(boards(min_side=3), printers, st.data())
def test_one_short_row_anywhere_is_refused(board, printer, data):
    cells = cells_of(board)
    row = data.draw(st.integers(0, board.rows - 1))
    cells[row].pop()
    assert f"Row {row} " in refusal(printer(cells), source=board.source)


@seeded
@given(boards(), st.sampled_from(["knight", "lintcode"]), st.binary(max_size=4), st.data())
def test_damaged_text_gives_a_sound_board_or_a_clear_error(board, form, junk, data):
    text = write_knight(Document(board)) if form == "knight" else write_lintcode(board).encode()
    cut = data.draw(st.integers(0, len(text)))
    check_any_input(text[:cut] + junk + text[cut + data.draw(st.integers(0, 3)) :])
