"""One tree of errors. Every message is plain text, fit to show as it is."""


class SudokuError(Exception):
    """The base of every error that this project raises on purpose."""


class BadInput(SudokuError, ValueError):
    """A shape, a board or a text that cannot be used."""


class NoAnswer(SudokuError):
    """The input is well formed, but what was asked of it has no answer."""


class NoSolution(NoAnswer):
    """The board cannot be completed."""


class NotUnique(NoAnswer):
    """The board has several solutions, and the job needs exactly one."""


class Unreachable(NoAnswer):
    """No puzzle of the kind asked for exists, or none was found with the effort allowed."""


class TimedOut(NoAnswer):
    """The monitor's time ran out."""


class Cancelled(SudokuError):
    """The monitor's `stop` asked for the work to end."""
