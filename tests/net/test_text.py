import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudoku_tui.text import printable, redact


def test_control_codes_go_and_words_stay():
    assert printable("a\x1b[2Jb\x07\x9b\u202e\ncafé\t×") == "a[2Jb café ×"


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_becomes_one_harmless_line(text):
    assert not {unicodedata.category(c) for c in printable(text)} & {"Cc", "Cf", "Cs", "Zl", "Zp"}


@pytest.mark.parametrize("start", ["http://ann", "HTTPS://", "ann", "//ann", "/go?to=http://ann"])
@pytest.mark.parametrize("password", ["secret", "p@ss", "a/b", "a#b?c", "a b", "a:b", "80/x"])
def test_a_password_is_hidden_however_it_is_typed(start, password):
    assert redact(f"{start}:{password}@host:80/a.txt") == f"{start}:***@host:80/a.txt"


@pytest.mark.parametrize("url", ["http://host:8000/a", "http://ann@host/", "https://host/@ann", ""])
def test_a_url_with_no_password_is_unchanged(url):
    assert redact(url) == url
