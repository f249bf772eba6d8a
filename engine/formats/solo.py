"""Game ids of Solo, from Simon Tatham's puzzle collection, such as `2x3:a5d4_6a5g4_2g5a3_6d2a`."""

import re

from engine.board import Board
from engine.errors import BadInput
from engine.formats.entry import Entry, damaged
from engine.formats.symbols import from_words
from engine.shape import Shape

_ID = re.compile(r"\b([0-9]{1,3})(?:x([0-9]{1,3})|(?=j))([a-z][a-z0-9]{0,12})?:([0-9a-z_]+)")
_RUNS = re.compile(r"[a-z_][0-9]+[a-z_][0-9]")  # no title has these, as `9x9:easy` does not
_VARIANTS = {"x": "X (diagonal)", "j": "jigsaw", "k": "killer"}


def read_solo_ids(text: str, line: int) -> list[Entry]:
    """The games in a line, which may also hold notes."""
    if ":" not in text:
        return []
    whole = text.strip().partition(",")[0]  # a variant's regions follow a comma
    ids = (found for found in _ID.finditer(text) if found[0] == whole or _RUNS.search(found[4]))
    return [_read_id(found, line) for found in ids]


def _read_id(match: re.Match[str], line: int) -> Entry:
    height, width, options, description = match.groups("")
    if variants := [name for letter, name in _VARIANTS.items() if letter in options]:
        problem = f"this is Solo's {' '.join(variants)} variant; only classic rules are supported"
        return damaged(line, problem)
    try:
        shape = Shape(int(width), int(height))  # Solo writes the height first
        board = Board(shape, from_words(_cells(description, shape))[0])
    except BadInput as error:
        return damaged(line, error)
    return Entry(board, line=line, one_line=True)


def _cells(description: str, shape: Shape) -> list[str]:
    """A number is a value, and a letter is a run of empty cells: `a` one, `z` 26."""
    parts = re.findall("[0-9]+|[a-z]", description)
    runs = [ord(part) - ord("a") + 1 if part.isalpha() else 1 for part in parts]
    if sum(runs) != shape.size:
        raise BadInput(f"a {shape} board has {shape.size} cells, but {sum(runs)} were found")
    pairs = zip(parts, runs, strict=True)
    return ["_" if part.isalpha() else part for part, run in pairs for _ in range(run)]
