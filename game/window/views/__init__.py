"""What the window shows. Each view draws itself and says what can be clicked.

Start with `frame.py`, which calls the rest: `bars.py`, `board.py`, `panel.py` with its blocks, and
a file for each popup. `widgets.py` has the buttons that they share.
"""
