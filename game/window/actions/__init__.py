"""What the user can ask for: editing, playing, viewing, opening and saving, a module each.

Start with `viewing.py`, the shortest. `menus.py` joins them all into one table of actions.
"""
