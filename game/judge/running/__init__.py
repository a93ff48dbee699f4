"""Runs other people's code in a child process, within limits, and leaves nothing behind.

Start with `calls.py`, which asks for one call and watches it. `child.py` is the process with its
pipes, and `confine.py` the limits and the sandbox.
"""
