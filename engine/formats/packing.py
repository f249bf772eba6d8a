"""Runs of one-line puzzles to cells and back, with no Python work for each line.

This is a short cut for sides up to 9. It takes only lines whose reading is beyond doubt, and
leaves the first other line to the general readers.
"""

import cython

if cython.compiled:
    from cython.cimports.engine.native import Bytes, ConstBytes
else:
    from engine.native import Bytes, ConstBytes

LF = cython.declare(cython.uchar, 10)
CR = cython.declare(cython.uchar, 13)
DOT = cython.declare(cython.uchar, 46)
ZERO = cython.declare(cython.uchar, 48)
MAX_NOTE = cython.declare(cython.int, 32)  # a longer word beside a puzzle may be a damaged one

OTHER = cython.declare(cython.uchar, 0)
WORD = cython.declare(cython.uchar, 1)
BREAK = cython.declare(cython.uchar, 2)
_KINDS = bytes(
    WORD if chr(code).isalnum() or chr(code) in "._*-" else BREAK if chr(code) in " \t,;:'\"()|=>"
    else OTHER
    for code in range(128)
).ljust(256, b"\0")  # fmt: skip


def pack(block: bytes, offset: cython.Py_ssize_t, side: cython.int) -> tuple[bytes, int]:
    """The cells of the lines from `offset` on, and the offset of the first line not taken."""
    text: ConstBytes = block
    kinds: ConstBytes = _KINDS
    size: cython.Py_ssize_t = side * side
    used: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t
    packed = bytearray(2 * size)
    cells: Bytes = packed
    while offset + size < len(text):
        if used + 2 * size > len(cells):  # grown in steps, so that a short run costs little
            packed = packed + bytes(min(len(text) - offset, 63 * used) + size)
            cells = packed
        end = offset + size
        if (text[end] != LF and text[end] != CR) or not _convert(text, offset, cells, used, side):
            end = _pack_annotated(text, offset, kinds, cells, used, side)
            if end < 0:
                break
        offset = end + 1 + (text[end] == CR and end + 1 < len(text) and text[end + 1] == LF)
        used += size
    return bytes(memoryview(packed)[:used]), offset


def unpack(packed: bytes, size: cython.Py_ssize_t) -> bytearray:
    """One line of digits and dots for every `size` cells."""
    cells: ConstBytes = packed
    count: cython.Py_ssize_t = len(cells) // size
    lines = bytearray(count * (size + 1))
    text: Bytes = lines
    line: cython.Py_ssize_t
    cell: cython.Py_ssize_t
    value: cython.uchar
    for line in range(count):
        for cell in range(size):
            value = cells[line * size + cell]
            text[line * (size + 1) + cell] = value + ZERO if value else DOT
        text[line * (size + 1) + size] = LF
    return lines


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _convert(
    text: ConstBytes,
    start: cython.Py_ssize_t,
    cells: Bytes,
    used: cython.Py_ssize_t,
    side: cython.int,
) -> cython.bint:
    """Write one puzzle's cells at `used`, and say whether all its characters were cells."""
    cell: cython.Py_ssize_t
    value: cython.uchar
    highest: cython.uchar = 0
    for cell in range(side * side):
        value = text[start + cell]
        value = 0 if value == DOT else value ^ ZERO
        cells[used + cell] = value
        highest = max(highest, value)
    return highest <= side


@cython.cfunc
@cython.exceptval(check=False)
def _pack_annotated(
    text: ConstBytes,
    at: cython.Py_ssize_t,
    kinds: ConstBytes,
    cells: Bytes,
    used: cython.Py_ssize_t,
    side: cython.int,
) -> cython.Py_ssize_t:
    """Take a puzzle that has notes or its solution beside it. Returns the line's end, or -1."""
    size: cython.Py_ssize_t = side * side
    start: cython.Py_ssize_t
    cell: cython.Py_ssize_t
    lowest: cython.uchar
    spare: cython.Py_ssize_t = used  # moves past the puzzle once that is found
    while at < len(text):
        if text[at] == LF or text[at] == CR:
            return at if spare > used else -1
        if kinds[text[at]] != WORD:
            if text[at] > 127 or (kinds[text[at]] != BREAK and spare == used):
                return -1
            at += 1
            continue
        start = at
        if at + size < len(text) and _convert(text, at, cells, spare, side):
            at += size
        while at < len(text) and kinds[text[at]] == WORD:
            at += 1
        if at - start > MAX_NOTE:
            if at - start != size or not _convert(text, start, cells, spare, side):
                return -1
            lowest = 1
            for cell in range(size):
                lowest = min(lowest, cells[spare + cell])
            if lowest == 0:
                if spare > used:
                    return -1
                spare += size
    return -1
