import pytest

from sudoku_tui.ui.wording import sentence


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("no such file", "No such file."),
        ("r1c2 has no value left", "r1c2 has no value left."),
        ('it said "No such path."', 'It said "No such path."'),
        ('it said "gone"', 'It said "gone".'),
    ],
)
def test_a_message_becomes_one_sentence(message, shown):
    assert sentence(message) == shown
