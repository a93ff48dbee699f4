"""Detour: the player places barriers to make the shortest path as long as possible.

Start with `game.py`, which has the rules. `puzzles.py` generates the boards, and `best_barriers.py`
finds the best answer to each. `plugin.py` has the menu, the buttons and the score, and
`overlays.py` draws the player's barriers and the animation after each click.
"""
