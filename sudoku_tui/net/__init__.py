"""Boards over HTTP/1.0: `client` downloads, `server` serves, `headless` serves with no app."""

from engine.errors import SudokuError


class NetworkError(SudokuError):
    """A download failed, or the server cannot listen."""
