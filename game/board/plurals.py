from game.board.board import counted as counted
