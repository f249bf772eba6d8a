"""Runs of one-line puzzles to cells and back, with no Python work for each line.

This is a short cut for sides from 6 to 9. It takes only lines whose reading is beyond doubt, and
leaves the first other line to the general readers. The loops over cells use no module constants
and leave by no `break`, so that the C compiler can vectorise them.
"""

import cython

if cython.compiled:
    from cython.cimports.engine.native import Bytes, ConstBytes
else:
    from engine.native import Bytes, ConstBytes

SIDES = range(6, 10)

LONGEST_NOTE = cython.declare(cython.int, 32)  # a longer word may be a damaged puzzle
WORD = cython.declare(cython.uchar, 1)
BREAK = cython.declare(cython.uchar, 2)  # any other character may start a comment or a record
_KINDS = bytearray(256)
for _code in range(128):
    if chr(_code).isalnum() or chr(_code) in "._*-":
        _KINDS[_code] = WORD
    elif chr(_code) in " \t,;:'\"()|=":
        _KINDS[_code] = BREAK


def pack(block: bytes, offset: cython.Py_ssize_t, side: cython.uchar) -> tuple[bytes, int, int]:
    """The cells of the lines from `offset` on, and where the last of those starts and ends."""
    text: ConstBytes = block
    kinds: ConstBytes = _KINDS
    length: cython.Py_ssize_t = len(block)
    size: cython.Py_ssize_t = side * side
    room: cython.Py_ssize_t = 16 * size  # little at first, so that a short run costs little
    used: cython.Py_ssize_t = 0
    last: cython.Py_ssize_t = offset
    end: cython.Py_ssize_t
    packed = bytearray(room)
    cells: Bytes = packed
    while offset + size < length:
        if used + 2 * size > room:
            more = min(length - offset, 256 * room) + size
            packed, room = packed.ljust(room + more), room + more
            cells = packed
        end = offset + size
        if not (_ends_line(text[end]) and _convert(text, offset, cells, used, side)):
            end = _pack_annotated(text, offset, length, kinds, cells, used, side)
            if end < 0:
                break
        last, offset = offset, end + 1
        if text[end] == ord("\r") and offset < length and text[offset] == ord("\n"):
            offset += 1
        used += size
    return bytes(memoryview(packed)[:used]), last, offset


def unpack(packed: bytes, size: cython.Py_ssize_t) -> bytearray:
    """One line of digits and dots for every `size` cells."""
    cells: ConstBytes = packed
    count: cython.Py_ssize_t = len(packed) // size
    lines = bytearray(count * (size + 1))
    text: Bytes = lines
    line: cython.Py_ssize_t
    cell: cython.Py_ssize_t
    value: cython.uchar
    for line in range(count):
        for cell in range(size):
            value = cells[line * size + cell]
            text[line * (size + 1) + cell] = value + ord("0") if value else ord(".")
        text[line * (size + 1) + size] = ord("\n")
    return lines


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _ends_line(code: cython.uchar) -> cython.bint:
    return code == ord("\n") or code == ord("\r")


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _convert(
    text: ConstBytes,
    start: cython.Py_ssize_t,
    cells: Bytes,
    used: cython.Py_ssize_t,
    side: cython.uchar,
) -> cython.bint:
    """Write one puzzle's cells at `used`, and say whether all its characters were cells."""
    size: cython.Py_ssize_t = side * side
    cell: cython.Py_ssize_t
    value: cython.uchar
    misfits: cython.uchar = 0
    for cell in range(size):
        value = text[start + cell] ^ ord("0")
        value *= value != ord(".") ^ ord("0")
        cells[used + cell] = value
        misfits |= value > side
    return not misfits


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _pack_annotated(
    text: ConstBytes,
    at: cython.Py_ssize_t,
    length: cython.Py_ssize_t,
    kinds: ConstBytes,
    cells: Bytes,
    used: cython.Py_ssize_t,
    side: cython.uchar,
) -> cython.Py_ssize_t:
    """Take a puzzle that has notes or its solution beside it. Returns the line's end, or -1."""
    size: cython.Py_ssize_t = side * side
    spare: cython.Py_ssize_t = used  # moves past the puzzle once that is found
    start: cython.Py_ssize_t
    cell: cython.Py_ssize_t
    blanks: cython.uchar
    is_grid: cython.bint
    while at < length:
        if _ends_line(text[at]):
            return at if spare > used else -1
        if kinds[text[at]] != WORD:
            if text[at] > 127 or (kinds[text[at]] != BREAK and spare == used):
                return -1
            at += 1
            continue
        start = at
        is_grid = at + size < length and _convert(text, at, cells, spare, side)
        if is_grid:
            at += size
        while at < length and kinds[text[at]] == WORD:
            at += 1
        if at - start > LONGEST_NOTE:
            if not is_grid or at - start != size:
                return -1
            blanks = 0
            for cell in range(size):
                blanks |= cells[spare + cell] == 0
            if blanks and spare > used:
                return -1
            spare += size * blanks
    return -1
