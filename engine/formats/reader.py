"""The one loop that gives each part of an input to the reader that knows it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from engine.board import Board
from engine.errors import BadInput
from engine.formats.board_format import read_boards, starts_board
from engine.formats.entry import Batch, Entry, damaged, quote
from engine.formats.grids import read_grids, starts_grid, wrong_count
from engine.formats.json_format import read_json, starts_json
from engine.formats.lines import Line, Lines
from engine.formats.one_line import read_words
from engine.formats.rows import is_filler
from engine.formats.symbols import foreign
from engine.shape import CLASSIC, Shape

Data = str | bytes | Iterable[bytes]

_CHUNK = 2**18
_MAX_TITLE = 100
_WEB_PAGE = re.compile(r"<(?:!doctype\s+html|html|head|body|title|script|div|h1)\b", re.IGNORECASE)
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"PK\3\4": "a zip archive or a workbook (save the sheet as CSV)",
    b"\xd0\xcf\x11\xe0": "an Office document (save it as CSV or text)",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text (save it as plain text)",
}


def read(data: Data, shape: Shape | None = None) -> Iterator[Entry]:
    """Every puzzle in a text or a stream of bytes, in order; a damaged one keeps its place.

    `shape` overrides the box shape that the input states or implies. Raises BadInput if the
    input as a whole is no puzzle.
    """
    return (item for item in _read(data, shape, in_bulk=False) if isinstance(item, Entry))


def read_batches(data: Data, shape: Shape | None = None) -> Iterator[Entry | Batch]:
    """As `read`, but far faster: runs of one-line puzzles come as batches, without titles."""
    return _read(data, shape, in_bulk=True)


def parse(text: str, shape: Shape | None = None) -> Board:
    """The one puzzle in this text."""
    entries = list(islice(read(text, shape), 2))
    for entry in entries:
        if entry.error:
            raise entry.error
    if len(entries) > 1:
        raise BadInput(f"line {entries[1].line}: expected one puzzle, but another starts here")
    assert entries[0].board is not None
    return entries[0].board


def _read(data: Data, shape: Shape | None, in_bulk: bool) -> Iterator[Entry | Batch]:
    lines = Lines(_chunks(data))
    prose: Line | None = None  # the last line since `last` that held no puzzle
    last: Entry | None = None
    listed: Line | None = None  # the line just read, if it was an item in a list of puzzles
    while True:
        if in_bulk and listed and last and last.board and 6 <= last.board.shape.side <= 9:
            while batch := lines.take_batch(last.board.shape):
                yield batch
        if (line := lines.peek()) is None:
            break
        if last is None and _WEB_PAGE.search(line.text):
            raise BadInput("this is a web page, not a puzzle")
        entries = _read_next(lines, line, shape, last if listed else None)
        if entries is None:
            lines.drop()
            if not _is_stray(line, listed, last, lines):
                prose, listed = prose if is_filler(line) else line, None
                continue
            entries = [damaged(line.number, f"expected a puzzle, found {quote(line.text.strip())}")]
        for entry in entries:
            entry.title = _clean(entry.title or (prose.text if prose else ""))
            last = _reshaped(entry, shape)
            listed = line if entry.one_line or (listed and entry.error) else None
            prose = None
            yield last
    if last is None:
        found = f"; line {prose.number} has {quote(prose.text.strip())}" if prose else ""
        raise BadInput(f"no puzzle found{found or ': the input is empty'}")


def _read_next(
    lines: Lines, line: Line, shape: Shape | None, above: Entry | None
) -> Iterable[Entry] | None:
    """The puzzles that start on this line, or None if it is prose."""
    entries: Iterable[Entry]
    if starts_json(lines):
        return read_json(lines)
    if starts_board(lines):
        return read_boards(lines)
    if starts_grid(lines):
        entries = read_grids(lines, shape)
    elif entries := read_words(line):
        lines.drop()
    else:
        return None
    return (_checked(entry, above) for entry in entries)


def _is_stray(line: Line, listed: Line | None, last: Entry | None, lines: Lines) -> bool:
    """Whether a line with no puzzle stands where one belongs, and so is no title or footnote."""
    text = line.body.strip()
    if last is None or is_filler(line):
        return False
    if listed is None or line.gap:
        return not foreign(text.replace(" ", "")) and lines.peek(wait=False) is None
    if text.count('"') % 2:  # a CSV field with a line break in it
        return False
    for separator in ",;\t":
        if separator in listed.text and text.count(separator) >= listed.text.count(separator):
            return bool(text.strip(',;\t" '))
    following = lines.peek()
    if following is None or following.gap:
        return not foreign(text)
    return not last.title and bool(read_words(following))


def _checked(entry: Entry, above: Entry | None) -> Entry:
    """Refuse a 9×9 line that was cut at just the length of a smaller puzzle."""
    board = entry.board
    if board and entry.one_line and above and above.board and above.board.shape == CLASSIC:
        size = board.shape.size
        if 16 <= size < CLASSIC.size and board.filled <= size // 5:
            return damaged(entry.line, wrong_count(size))
    return entry


def _reshaped(entry: Entry, shape: Shape | None) -> Entry:
    if shape is not None and entry.board is not None and entry.board.shape != shape:
        if (side := entry.board.shape.side) != shape.side:
            problem = f"this grid has a side of {side}, but {shape} boxes make {shape.side}"
            return damaged(entry.line, problem)
        entry.board = Board(shape, entry.board.cells)
    return entry


def _clean(title: str) -> str:
    if title.lstrip().startswith("<"):
        return ""
    return "".join(filter(str.isprintable, " ".join(title[:_MAX_TITLE].split()))).strip(",; ")


def _chunks(data: Data) -> Iterator[bytes]:
    if isinstance(data, str):
        data = data.encode(errors="replace")
    if isinstance(data, bytes):
        whole = data
        data = (whole[start : start + _CHUNK] for start in range(0, len(whole), _CHUNK))
    chunks = iter(data)
    first = next(chunks, b"")
    for signature, kind in _NOT_TEXT.items():
        if first.startswith(signature):
            raise BadInput(f"this is {kind}, not a puzzle in text")
    return chain([first], chunks)
