"""What a replay of Python shows after each line."""

from game.activities.compare.race import compare_with
from game.methods import BFS
from game.runs.queues import Queue
from game.runs.run import StepSize
from game.runs.scene import Mark
from tests.activities.own_code.conftest import LACKS_A_MOVE, MINE
from tests.judge.helpers import MOVES, PYTHON, TABLE, changed, doing
from tests.judge.searches import SEARCHES
from tests.oracle import truth_of
from tests.picture.drawn import Drawn


def entries(queue):
    return [card.note or card.name for card in queue.contents.cards]


def numbers(scene):
    shown = zip(*(scene.numbers.numbered_at >= 0).nonzero(), strict=True)
    return {(row, col): scene.numbers.values[row, col] for row, col in shown}


def test_each_line_shows_what_it_changed_queued_and_printed(desk):
    desk.check(
        changed(LACKS_A_MOVE, "seen.add((r, c))", "seen.add((r, c)); print(r, c)"), keeps_board=True
    )
    seen = []
    for line, _ in zip(desk.each_line(), range(11), strict=False):
        news = [str(each) for each in desk.code_view.variables if each.is_changed]
        seen.append((line, news, entries(desk.block(Queue)), desk.code_view.printed))
    assert [line for line, *_ in seen] == [3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14]
    assert seen[2] == (5, [], ["(0, 0, 0)"], "")
    assert seen[3] == (6, ["row = 0", "col = 0", "far = 0"], [], "")
    assert seen[6] == (10, ["r = 1", "c = 2"], [], "")
    assert seen[10] == (14, [], ["(1, 2, 1)"], "1 2\n")

    desk.session.step_by(StepSize.SQUARE)
    desk.settle()
    desk.session.playback.jump(1)
    assert entries(desk.block(Queue)) == ["(1, 2, 1)", "(2, 1, 1)"]
    assert desk.session.scene().marks == {(0, 0): Mark.CURRENT}
    assert numbers(desk.session.scene()) == {(0, 0): 0, (1, 2): 1, (2, 1): 1}


def test_each_of_two_queues_has_a_lane_under_its_own_name(desk):
    desk.check(SEARCHES["layers"], keeps_board=True)
    lanes = []
    for _ in desk.each_line():
        queues = [block for block in desk.report.blocks if isinstance(block, Queue)]
        lanes.append({queue.caption: entries(queue) for queue in queues})
    assert {"layer": ["(2,1)"], "following": ["(2,4)", "(2,0)"]} in lanes


def test_a_card_flies_in_when_it_is_queued_and_a_repeat_is_marked(desk):
    late = changed(PYTHON, "seen.add((r, c))", "seen.add((row, col))")
    desk.check(late, keeps_board=True)
    repeats = 0
    for line in desk.each_line():
        queue = desk.block(Queue)
        if line == 14 and queue.contents.size == len(queue.contents.cards):
            assert [each.card for each in queue.arrivals] == [queue.contents.cards[-1]]
        elif line != 3:
            assert queue.arrivals == ()
        squares = [card.square for card in queue.contents.cards]
        marked = sum(card.is_repeat for card in queue.contents.cards)
        assert marked == len(squares) - len(set(squares))
        repeats += marked
    assert repeats


def test_a_queue_of_squares_off_the_board_is_not_empty(desk):
    desk.check(changed(PYTHON, "0 <= c <", "-2 <= c < 0 and c <"), keeps_board=True)
    queues = [entries(desk.block(Queue)) for _ in desk.each_line()]
    assert ["(1, -2, 1)", "(2, -1, 1)"] in queues


def test_a_table_is_shown_on_the_squares_with_its_own_blank(desk):
    desk.check(TABLE)
    desk.session.playback.jump(0)
    assert set(Drawn(desk.session.scene()).labels().values()) == {"∞"}
    desk.session.playback.jump(desk.session.run.last_position - 1)
    reached = {at: far for at, far in numbers(desk.session.scene()).items() if far >= 0}
    assert reached == truth_of(desk.session.board).distances


def test_beside_bfs_it_keeps_its_source_and_its_numbers(desk):
    desk.check(changed(PYTHON, "far + 1", "far + 2"), keeps_board=True)
    compare_with(desk.session, BFS)
    desk.settle()
    desk.session.playback.jump(1)
    assert desk.code_view.source.lines_run[0] == 6
    assert [numbers(desk.session.scene(side))[1, 2] for side in (0, 1)] == [2, 1]
    desk.session.playback.jump(99)
    assert numbers(desk.session.scene(0))[MINE.destination] == 2 * truth_of(MINE).distance


def test_recursion_is_a_stack_of_calls(desk):
    search = f"""
        def go(r, c, far):
            if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c]:
                return -1
            if (r, c) == (destination.x, destination.y):
                return far
            grid[r][c] = True
            for down, over in {MOVES}:
                if (found := go(r + down, c + over, far + 1)) >= 0:
                    return found
            return -1
        return go(source.x, source.y, 0)
    """
    desk.check(doing(search), keeps_board=True)
    stacks = [entries(desk.block(Queue)) for _ in desk.each_line()]
    assert ["(2, 4, 2)", "(1, 2, 1)", "(0, 0, 0)"] in stacks
    assert stacks[0] == stacks[-1] == []
    assert all(stack[0].endswith(f" {len(stack) - 1})") for stack in stacks if stack)
