"""Says why a solution is wrong, from its answers and its replay. Start with `hints.py`."""
