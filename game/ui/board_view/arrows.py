"""Moved to painter.py."""

from game.ui.board_view.painter import draw_arrows

__all__ = ["draw_arrows"]
