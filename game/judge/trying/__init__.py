"""The test boards, and the built program that is asked about them. Start with `program.py`."""
