import pygame
import pytest

from game.activities import plugins
from game.window import desktop, loop
from game.window.actions.opening import Request
from tests.activities.editor.monkey import EditorMonkey
from tests.activities.own_code.monkey import OwnCodeMonkey
from tests.window.driver import key_events, open_hidden_display, started
from tests.window.monkey import Monkey


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_random_input_never_shows_a_wrong_answer(seed):
    monkey = Monkey(seed)
    monkey.run(3000)
    assert monkey.answers_checked > 20
    assert monkey.costs_checked > 0
    assert len(monkey.referee.verdicts) >= 3


@pytest.mark.slow
def test_random_input_never_breaks_the_rules_of_detour():
    monkey = Monkey(0)
    monkey.games = "D"
    monkey.run(2000)
    assert monkey.detour_referee.seen == {"begun", "refused", "won", "given up"}


@pytest.mark.slow
def test_random_input_in_the_editor_loses_no_lesson():
    monkey = EditorMonkey(0)
    monkey.run(1500)
    assert len(monkey.seen) > 3
    assert any(lesson.title.text for lesson in monkey.seen)


@pytest.mark.slow
def test_random_input_never_lets_a_wrong_solution_pass_for_the_answer():
    monkey = OwnCodeMonkey(0)
    monkey.run(800)
    assert monkey.replays_seen > 0


def test_an_unexpected_exception_saves_the_board_first(monkeypatch):
    def broken(*_, **__):
        raise ZeroDivisionError

    open_hidden_display((640, 400))
    monkeypatch.setattr(desktop, "open_display", lambda: None)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    monkeypatch.setattr(loop, "draw_frame", broken)
    before = started().session.board
    pygame.event.post(key_events("R")[0])
    with pytest.raises(ZeroDivisionError):
        loop.run_window(plugins(), Request())
    assert started().session.board != before
