"""Shapes, turned into pixels by pygame. Start with `canvas.py`, which the views draw on.

`render.py` draws each kind of shape, with `sprites.py` and `text.py`. `recording.py` spares the
parts of a frame that have not changed. `export.py`, `gif.py` and `screenshot.py` make files.
"""
