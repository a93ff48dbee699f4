"""Moved to painter.py."""

from game.ui.board_view.painter import draw_legend, legend_height

__all__ = ["draw_legend", "legend_height"]
