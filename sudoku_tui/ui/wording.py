"""Turns messages into text for the screen."""

from sudoku_tui.text import printable


def sentence(message: object) -> str:
    """An error's message, which is a bare phrase, with a capital and a full stop."""
    text = printable(str(message)).strip()
    first = text.partition(" ")[0]
    text = text[0].upper() + text[1:] if first.isalpha() else text  # but leave a name as it is
    return text if text.removesuffix('"').endswith((".", "?", "!")) else f"{text}."
