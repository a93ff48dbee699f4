"""Moved to painter.py."""

from game.ui.board_view.painter import inside_axes

__all__ = ["inside_axes"]
