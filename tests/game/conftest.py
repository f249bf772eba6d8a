from types import SimpleNamespace

import pytest

from sudoku_tui.game import clock
from sudoku_tui.game.session import Session


@pytest.fixture
def launch():
    """Starts a session, as running the program does. All are closed afterwards."""
    sessions = []

    def launch():
        sessions.append(Session())
        return sessions[-1]

    yield launch
    for session in sessions:
        session.database.close()


@pytest.fixture
def time(monkeypatch):
    """The clock's time, which passes only when a test adds to `time.now`."""
    time = SimpleNamespace(now=0.0)
    monkeypatch.setattr(clock, "monotonic", lambda: time.now)
    return time
