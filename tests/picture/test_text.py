import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.picture import fonts
from game.picture.fonts import COMMON, Face, Font, FontFile, file_for, has
from game.picture.ruler import ON_PAPER
from game.window.drawing.text import ON_SCREEN, rendered

TEXT_FACES = [face for face in Face if face is not Face.SYMBOLS]
RULERS = pytest.mark.parametrize("ruler", [ON_SCREEN, ON_PAPER], ids=["screen", "paper"])
BODY = Font(Face.REGULAR, 20)


def need_chinese():
    if not (file_for("骑", Face.REGULAR) or os.environ.get("KNIGHT_PATH_REQUIRE_PICTURES")):
        pytest.skip("needs a font with Chinese, such as Noto Sans CJK")


def ink(text, face):
    return pygame.surfarray.array_alpha(rendered(text, Font(face, 30), (0, 0, 0)))


@pytest.mark.parametrize("face", TEXT_FACES)
def test_the_common_characters_really_are_in_every_face(face):
    common = filter(COMMON.fullmatch, map(chr, range(0x3000)))
    assert [c for c in common if not has(face.file, c)] == []


@pytest.mark.parametrize("face", [Face.REGULAR, Face.BOLD, Face.CODE])
@pytest.mark.parametrize("pair", ["∈≡", "♞♘", "骑士"])
def test_characters_that_a_face_lacks_are_not_boxes(face, pair):
    if pair == "骑士":
        need_chinese()
    one, other = (ink(f"a{character}b", face) for character in pair)
    assert not np.array_equal(one, other)  # as two boxes would be
    assert one.shape[1] == ink("ab", face).shape[1]
    assert abs(len(one) - ON_SCREEN.width_of(f"a{pair[0]}b", Font(face, 30))) <= 1


def test_chinese_takes_two_columns_of_code():
    code = Font(Face.CODE, 20)
    assert ON_SCREEN.width_of("# 骑士", code) == ON_SCREEN.width_of("# abcd", code)


@RULERS
def test_text_without_spaces_wraps_and_fills_its_lines(ruler):
    need_chinese()
    text = "用 BFS " + "骑士从起点出发，每一步走一个（日）字。" * 6
    for room in range(150, 300, 17):
        lines = ruler.wrapped(text, BODY, room)
        assert "".join(lines) == text
        assert all(room - 65 < ruler.width_of(line, BODY) <= room for line in lines[:-1])
        assert not any(line[0] in "，。）" or line[-1] == "（" for line in lines)


@RULERS
def test_words_wrap_at_spaces_and_one_too_long_is_cut(ruler):
    assert ruler.wrapped(" one  two,\nthree ", BODY, 90) == ("one two,", "three")
    lines = ruler.wrapped("w" * 500, BODY, 100)
    assert "".join(lines) == "w" * 500 and max(ruler.width_of(line, BODY) for line in lines) <= 100


@RULERS
def test_a_size_and_an_accented_letter_stay_whole(ruler):
    for room in range(80, 200, 7):
        assert any("12 × 8" in line for line in ruler.wrapped("a board of 12 × 8 here", BODY, room))
        assert {line[0] for line in ruler.wrapped("e\u0301" * 400, BODY, room)} == {"e"}


@pytest.mark.parametrize(
    "text", ["", "\0", "\ud800", "\u0301", "a\u200b\U000e0100", "🐴\U00030000"]
)
@pytest.mark.parametrize("face", [Face.REGULAR, Face.CODE])
def test_odd_text_can_be_drawn(text, face):
    assert ink(text, face).shape[1] >= 30


def test_windows_fonts_are_found_by_name_and_damaged_ones_passed_over(tmp_path, monkeypatch):
    (tmp_path / "Fonts").mkdir()
    (tmp_path / "Fonts" / "segoeui.ttf").write_text("damaged")
    (tmp_path / "Fonts" / "msyh.ttc").write_bytes(Face.SYMBOLS.file.path.read_bytes())
    monkeypatch.setenv("WINDIR", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    usable = [file for file in fonts.system_fonts("♞") if has(file, "♞")]
    assert usable[0] == FontFile(tmp_path / "Fonts" / "msyh.ttc")


def test_the_first_frame_looks_into_no_font():
    program = (
        "import sys; from tests.window.driver import Driver; Driver(); "
        "print(sorted({'PIL', 'fontTools', 'fpdf'} & set(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert done.stdout == "[]\n"
