"""Knight Path: run this file to open the window, or add --help for the commands."""

import sys

from game.cli import main

if __name__ == "__main__":
    sys.exit(main())
