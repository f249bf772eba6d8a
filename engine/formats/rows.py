"""One line as one row of a grid, whatever stands between its cells."""

import re
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from engine.formats.lines import Line
from engine.formats.symbols import ALPHABET, BLANKS, foreign
from engine.shape import MAX_SIDE

MIN_SIDE = 4  # anything narrower needs the board format's header

_FILLER = re.compile(r"[ |]*([-*_])(?:\1|[ |])*+")
_WRAPPING = str.maketrans("", "", "\"'[](){}")
_DATE = re.compile(
    r"\s*(?:[0-9]{4}([-.])[01][0-9]\1[0-3][0-9]|[0-3][0-9]([-.])[01][0-9]\2[12][0-9]{3})\s*"
)


class Row(NamedTuple):
    cells: tuple[str, ...]  # an empty field is ""
    groups: int  # how many boxes its borders or spacing mark off
    is_sheet: bool = False  # its cells are the fields of a table

    @property
    def is_empty(self) -> bool:
        return not any(self.cells)

    @property
    def is_whole_puzzle(self) -> bool:
        """Whether these cells could also be all those of a smaller grid."""
        side = isqrt(len(self.cells))
        values = set(self.cells) - {"", *BLANKS}
        fitting = {*map(str, range(side + 1)), *ALPHABET[:side]}
        return side >= MIN_SIDE and side**2 == len(self.cells) and values <= fitting


def is_filler(line: Line) -> bool:
    """Whether the line is all dashes, stars or underscores: a border, or a row of blanks."""
    return _FILLER.fullmatch(line.body) is not None


@lru_cache(maxsize=2 * MAX_SIDE)  # readers look at a line several times
def split_row(line: Line) -> Row | None:
    """The line's cells, or None if it is no row. A row may hold one mistyped cell."""
    if len(line.body) > 8 * MAX_SIDE**2 or _DATE.fullmatch(line.body):
        return None
    text = line.body.translate(_WRAPPING)
    row = _split_fields(text, listed="]" in line.body or "}" in line.body) or _split_words(text)
    if row is None or len(row.cells) < MIN_SIDE:
        return None
    return row if _are_cells(row.cells) or _are_candidates(row) else None


def _split_fields(text: str, listed: bool) -> Row | None:
    """A row of a spreadsheet, a list in a program, or a table with a bar after every cell."""
    separator = max(",;\t|", key=text.count)
    if text.count(separator) < MIN_SIDE - 1:
        return None
    if separator == "|":
        text = text.strip().replace("||", "|") if " " in text.strip() else text.strip()
        text = text[1:-1] if text[0] == text[-1] == "|" else text
    elif listed:
        text = text.strip(" \t,;")
    cells = [field.strip() for field in text.split(separator)]
    if len(cells) < MIN_SIDE or any(" " in cell for cell in cells):
        return None
    if separator == "|" and min(map(len, cells)) > 1:
        return None  # these are boxes
    whole = (cell[:-2] if cell[:-2].isdigit() and cell[-2:] == ".0" else cell for cell in cells)
    return Row(tuple(whole), 1, is_sheet=True)


def _split_words(text: str) -> Row | None:
    """Cells with spaces between them, or run together in groups."""
    boxes = [box for box in re.split("[|!:]", text) if box.strip()]
    words = " ".join(boxes).replace(",", " ").replace("/", " ").split()
    lengths = sorted(map(len, words))
    if len(words) >= MIN_SIDE and lengths[0] == 1 and lengths[-1] <= 9:
        return Row(tuple(words), len(boxes))
    if len(words) >= 6 and not any(_mixes_blanks_and_values(word) for word in words):
        return Row(tuple(words), len(boxes))
    if words and (lengths[-1] > len(ALPHABET) or lengths[-1] >= 16 > lengths[0]):
        return None  # a whole puzzle, or one with a note beside it
    return Row(tuple("".join(words)), len(words))


def _mixes_blanks_and_values(word: str) -> bool:
    has_blank = "." in word or "_" in word or ("0" in word and len(word) > 2)
    return has_blank and len(set(word)) > 1


def _are_cells(cells: tuple[str, ...]) -> bool:
    odd = [cell for cell in cells if foreign(cell)]
    if len(odd) <= 1:
        return all(len(cell) <= 3 for cell in odd) and max(map(len, cells)) <= 9
    letters = "".join(odd)
    is_lettered = len(letters) == len(odd) and (letters.isupper() or letters.islower())
    if len(cells) > 9 and is_lettered and letters.isascii() and letters.isalpha():
        in_range = max(letters.upper()) < chr(ord("A") + len(cells) + 1)
        return len(set(letters)) >= len(letters) - 1 and (in_range or len(odd) < len(cells) / 2)
    return False


def _are_candidates(row: Row) -> bool:
    """Whether this is a bordered row of pencil marks, in which forum posts flag cells."""
    has_digits = all(re.search("[1-9]", cell) and len(cell) <= 12 for cell in row.cells)
    return len(row.cells) <= 9 and row.groups > 1 and has_digits
