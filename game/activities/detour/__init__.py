"""Detour: the player places barriers to make the shortest path as long as it can be.

Start with `game.py`, which has the rules. Par is the longest that the path can be made: `par.py`
finds it, and `puzzles.py` draws the boards. `plugin.py` has the menu, the buttons and the score,
and `overlays.py` draws the barriers and the wave.
"""
