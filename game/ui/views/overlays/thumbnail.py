"""A small board as a picture the size of an icon."""

import numpy as np
import pygame

from game.board import Board
from game.ui.controls import Pixel
from game.ui.drawing.canvas import Canvas


def draw_thumbnail(canvas: Canvas, board: Board, centre: Pixel, side: int) -> None:
    theme, cell = canvas.theme, side / max(board.shape)
    colours = np.array([theme.light_square, theme.barrier], dtype=np.uint8)
    squares = pygame.surfarray.make_surface(colours[board.barriers.T.astype(int)])
    rect = pygame.Rect(0, 0, max(1, round(board.cols * cell)), max(1, round(board.rows * cell)))
    rect.center = centre
    canvas.outline(rect, theme.line, canvas.px(1))
    canvas.surface.blit(pygame.transform.scale(squares, rect.size), rect)
    for (row, col), colour in ((board.source, theme.accent), (board.destination, theme.path)):
        piece = pygame.Rect((0, 0), (max(round(cell), canvas.px(4)),) * 2)
        piece.center = int(rect.x + (col + 0.5) * cell), int(rect.y + (row + 0.5) * cell)
        canvas.fill(piece.clamp(rect), colour)
