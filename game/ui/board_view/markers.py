"""Moved to painter.py."""

from game.ui.board_view.painter import draw_signposts, piece_rects

__all__ = ["draw_signposts", "piece_rects"]
