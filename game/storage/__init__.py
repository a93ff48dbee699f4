"""Files on disk. Start with `files.py`, by which everything here is read and safely written.

    outputs        when a command may replace a file
    settings       small JSON files, such as the settings
    board_store    the autosaved board, and the recent ones
    course_store   the autosaved courses

The last three live in the *data folder*, which is ours, and not among the user's documents.
"""
