import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """No test touches the user's own saves, settings or proxies."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def corpus():
    """A folder of public puzzles, named by SUDOKU_CORPUS. It is not part of the project."""
    if "SUDOKU_CORPUS" not in os.environ:
        pytest.skip("SUDOKU_CORPUS is not set")
    return Path(os.environ["SUDOKU_CORPUS"])
