"""Knight Path: run this file to open the window, or add --help for the commands."""

import sys

# Even an old Python must be able to read this file, so that it can say what to do.
TOO_OLD = (
    "Knight Path needs Python 3.11 or newer. "
    "Install it from python.org, delete any .venv folder, and start again. "
    "Or run 'uv run main.py', which installs Python for you.\n"
)
NOT_INSTALLED = (
    "This Python has no {}. Start Knight Path with the first command in README.md, which "
    "installs what it needs, or with 'uv run main.py'.\n"
)

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.stderr.write(TOO_OLD)
        sys.exit(2)
    try:
        from game.cli import main

        sys.exit(main())
    except ModuleNotFoundError as error:
        sys.stderr.write(NOT_INSTALLED.format(error.name))
        sys.exit(2)
