"""Runs other people's code in a child process, within limits, and leaves nothing behind."""
