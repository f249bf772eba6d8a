"""The command line. Each module is imported only when a command needs it, to start quickly."""

import sys


def main() -> None:
    try:
        from sudoku_tui.cli.program import run  # worker processes import this package too

        status = run()
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)
