"""A scene as plain shapes, and those as SVG and PDF. Nothing here needs a screen.

Start with `shapes.py`, and then `board.py`. It draws the squares with `tiles.py` up close and
`colour_field.py` from afar, and puts arrows, markers and tags on them. `lane.py` draws the queue,
and `figure.py` a whole picture for export. Colours are in `style.py` and `shades.py`.
"""
