"""The steps that all forms share: decoding, limits and settling the endpoints."""

import numpy as np
import pytest

from game.board import MAX_SIDE, RIGHT, Board
from game.formats import MAX_TEXT_BYTES, write_lintcode
from tests.formats.helpers import board_of, notes_of, picture, question, refusal, seen

ONE_IS_OPEN = "[[1,0,1],[1,1,0]] source = [1,0] destination = [0,2]"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_and_line_ends_change_nothing(encoding, line_end):
    text = "Übung\n0\xa01\xa0D\nS 0 1\n".replace("\n", line_end)
    assert seen(text.encode(encoding)) == ".#D/S.#"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "No board"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x08!!", "spreadsheet, save it as CSV"),
        ("00\n00".encode("utf-16")[:-1], "can't tell its encoding"),
        ("[" * 100_000, "No board"),
        ("0" * (MAX_SIDE + 1), "limit is 4096"),
        ("0," * (MAX_SIDE * 3), "limit is 4096"),
        ("0\n" * (MAX_SIDE + 1), "limit is 4096"),
        ("0\n" * (MAX_SIDE * 3), "limit is 4096"),
        ("0" * 300_000, "Line 1 is too long"),
        ("[" + "[0]," * (MAX_SIDE + 9) + "]", "limit is 4096"),
        ("[[" + "0," * (MAX_SIDE + 1) + "]]", "limit is 4096"),
        ("\n" * 200_000 + "0", "too many"),
        ("some more words\n" * 20_000 + "[[0]]", "not part of a board"),
        ("[[0]]" + " word" * 60_000 + " source = [0,0]", "too long"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_what_is_no_board_or_past_a_limit_is_refused(data, said):
    assert said in refusal(data)


def test_the_size_limit_counts_bytes():
    assert "64 MiB" in refusal(bytes(MAX_TEXT_BYTES + 1))
    assert "64 MiB" in refusal("é" * (MAX_TEXT_BYTES // 2 + 1))


@pytest.mark.parametrize("shape", [(1, MAX_SIDE), (MAX_SIDE, 1), (MAX_SIDE, 2)])
def test_the_longest_side_is_allowed(shape):
    board = Board.empty(*shape)
    assert board_of(write_lintcode(board)) == board
    assert board_of("\n".join(",".join("0" * shape[1]) for _ in range(shape[0]))) == board


def test_the_largest_board_can_be_pasted_back():
    assert len(write_lintcode(Board.empty(MAX_SIDE, MAX_SIDE))) < MAX_TEXT_BYTES


def test_quoted_input_is_short_and_printable():
    message = refusal("0,0,0\n0,0,\x1b[31m\ud800" + "z" * 500)
    assert message.isprintable()
    assert len(message) < 150


def test_assumed_corners_point_to_the_other_move_set():
    assert "top left (0,0) to the bottom right (1,2)" in notes_of("000\n000")
    assert "uses knight moves" in notes_of("000\n000")
    assert "--moves right" in notes_of("000\n000")
    assert "630" not in notes_of("000\n000", moves=RIGHT)
    assert '"Right only"' in notes_of("000\n000", in_window=True)
    assert "--" not in notes_of("000\n000", in_window=True)


def test_one_missing_endpoint_is_named():
    assert "no destination" in notes_of("0S0\n000")
    assert "no source" in notes_of("0D0\n000")


def test_a_blocked_top_left_is_for_the_user_to_settle_except_in_the_window():
    assert "--source" in refusal("110\n000")
    assert seen("110\n000", in_window=True) == "##S/..D"
    assert "first open square (0,2)" in notes_of("110\n000", in_window=True)
    assert "Every square is a barrier" in refusal("111\n111", in_window=True)


def test_options_overrule_the_text():
    assert seen("S..\n..D", source=(1, 0), destination=(0, 0)) == "D../S.."


def test_a_blocked_destination_is_an_answer_and_a_blocked_source_an_error():
    assert "so the answer is -1" in notes_of("001", source=(0, 0), destination=(0, 2))
    assert refusal("001", source=(0, 2), destination=(0, 0)) == "The source (0,2) is on a barrier."


def test_both_endpoints_on_1_point_to_the_other_reading():
    asked = question(ONE_IS_OPEN)
    assert "--open 1" in str(asked)
    assert picture(asked.board(asked.suggested)) == ".#D/S.#"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("棋盘\n.#D\nS.#", "utf-8"),
        ("│.│#│D│\n│S│.│#│", "utf-8"),
        ("第3周作业\n0,1,D\nS,0,1", "gbk"),
        (".×D\nS.×", "utf-8"),
        (".×D\r\nS.×\r\n\x1a", "utf-8"),
    ],
)
def test_a_short_text_in_other_symbols_is_decoded(text, encoding):
    assert seen(text.encode(encoding)) == ".#D/S.#"


def test_the_encoding_may_show_only_after_a_large_grid():
    text = ("." * 600 + "\n") * 600 + "起点：（1，0）"
    assert board_of(text.encode()).source == (1, 0)


def test_1_can_mean_open():
    assert seen(ONE_IS_OPEN, open_value=1) == ".#D/S.#"
    assert seen("10D\nS10", open_value=1) == ".#D/S.#"
    assert seen("1,,D\nS,1,", open_value=1) == ".#D/S.#"


def test_a_map_has_no_1_to_turn_round():
    assert np.array_equal(board_of(".#.", open_value=1).barriers, [[False, True, False]])
    assert "has no effect" in notes_of(".#.", open_value=1)
    assert "--open" not in refusal("#.#", source=(0, 0), destination=(0, 2))
