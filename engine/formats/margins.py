"""What surrounds a grid's cells: labels, and a spreadsheet's empty rows and columns."""

from collections.abc import Sequence

from engine.formats.rows import Rows

_USUAL_SIDES = (4, 6, 8, 9, 12, 16, 25, 36)


def trimmed(rows: Rows, side: int) -> tuple[Rows, int]:
    """The rows and their width, without whatever is beyond doubt no part of a grid."""
    top = rows[0][1]
    labels = top.cells[1:] if top.is_sheet and not top.cells[0] else top.cells
    is_title = len(top.cells) < 9 and len(top.cells) != side and len(rows) % side == 1
    if is_title or (len(rows) == len(labels) + 1 and _is_counting(labels)):
        rows = rows[1:]
    if any(len(row.cells) != side for _, row in rows):
        return rows, side
    if side == len(rows) + 1 and _is_counting([row.cells[0] for _, row in rows]):
        return _columns(rows, slice(1, None)), side - 1
    if not top.is_sheet:
        return rows, side
    if side not in _USUAL_SIDES:
        rows, side = _without_empty_columns(rows, side)
    return _without_empty_rows(rows, side), side


def _is_counting(cells: Sequence[str]) -> bool:
    numbers = [str(number) for number in range(len(cells) + 1)]
    return list(cells) in (numbers[1:], numbers[:-1])


def _columns(rows: Rows, kept: slice) -> Rows:
    return [(number, row._replace(cells=row.cells[kept])) for number, row in rows]


def _without_empty_columns(rows: Rows, side: int) -> tuple[Rows, int]:
    columns = list(zip(*(row.cells for _, row in rows), strict=True))
    narrower = max(usual for usual in _USUAL_SIDES if usual < side)
    too_big = {str(value) for value in range(narrower + 1, side + 1)}
    kept = _window([any(column) for column in columns], narrower)
    if kept and all(map(too_big.isdisjoint, columns)):
        return _columns(rows, kept), narrower
    return rows, side


def _without_empty_rows(rows: Rows, side: int) -> Rows:
    filled = [not row.is_empty for _, row in rows]
    if kept := _window(filled, side):
        return rows[kept]
    if len(rows) > 2 * side and not any(filled[side :: side + 1]):  # one between each two grids
        return [row for index, row in enumerate(rows) if index % (side + 1) != side]
    if sum(filled) == side:
        return [(number, row) for number, row in rows if not row.is_empty]
    return rows


def _window(filled: list[bool], length: int) -> slice | None:
    """The one stretch of this length that holds everything filled, if there is only one."""
    if not any(filled):
        return None
    earliest = max(0, len(filled) - filled[::-1].index(True) - length)
    latest = min(filled.index(True), len(filled) - length)
    return slice(earliest, earliest + length) if earliest == latest else None
