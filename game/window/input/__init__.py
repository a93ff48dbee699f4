"""From the mouse and the keyboard to gestures and actions.

Start with `events.py`, which hands each of pygame's events on. `pointer.py` has the mouse,
`keyboard.py` the keys, and `key_names.py` what a key is called on each layout. `board_edits.py`
has what the mouse and the keyboard both do to a square.
"""
