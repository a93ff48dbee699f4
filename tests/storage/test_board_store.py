import shutil
from pathlib import Path

from game.board import Board
from game.formats import Document, read_board
from game.storage.board_store import BoardStore

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_recent_boards_open_and_stay_whatever_their_names_start_with(home):
    shutil.copytree(FIXTURES / "data-folder-1", home, copy_function=shutil.copyfile)
    store = BoardStore(home)
    store.save_recent("key", Document(Board.empty(2, 2)))
    shapes = [read_board(r.path.read_bytes()).document.board.shape for r in store.recent()]
    assert sorted(shapes) == [(2, 2), (3, 3), (3, 3), (4, 5), (6, 9)]
